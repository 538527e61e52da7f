package baked

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Decoder deforms a model on the CPU, as the shaders do on the GPU. It
// allocates nothing once warm, and is not safe for concurrent use.
type Decoder struct {
	data     *Data
	timeline pose.Timeline
	frames   []pose.Frame
	columns  []mgl32.Vec3 // four for each bone, in model space

	// For a model with a skeleton.
	rig     *pose.Rig
	blend   pose.Blend
	joints  []pose.Placed
	changes []float32 // of the morph targets
	morphed bool
}

// NewDecoder returns a decoder of d, which must be valid and have its Texels.
func NewDecoder(d *Data) *Decoder {
	dec := &Decoder{data: d, timeline: d.Timeline(), columns: make([]mgl32.Vec3, 4*d.Bones), rig: d.Rig()}
	if dec.rig != nil {
		dec.joints, dec.changes = make([]pose.Placed, dec.rig.Posed()), make([]float32, len(dec.rig.Morphs))
	}
	return dec
}

// Check returns a clip that a pose refers to and the model lacks, and false, if there is one.
func (dec *Decoder) Check(p *graph.Pose) (lacked int, ok bool) { return dec.timeline.Check(pose.Of(p)) }

// AppendPositions appends the model-space position of each of Data.Points. An
// empty pose is the first frame of the first clip.
func (dec *Decoder) AppendPositions(dst []mgl32.Vec3, p *graph.Pose) []mgl32.Vec3 {
	dec.locate(p)
	return dec.appendPositions(dst)
}

// AppendFrame is AppendPositions for exactly one frame of a clip.
func (dec *Decoder) AppendFrame(dst []mgl32.Vec3, clip, frame int) []mgl32.Vec3 {
	frame += dec.timeline.First[clip]
	dec.frames = append(dec.frames[:0], pose.Frame{Index: frame, Weight: 1})
	dec.blend.SetMoment(dec.rig, pose.Moment{Frame: frame, Next: frame})
	return dec.appendPositions(dst)
}

func (dec *Decoder) appendPositions(dst []mgl32.Vec3) []mgl32.Vec3 {
	d := dec.data
	dst, positions := extend(dst, len(d.Points))
	if d.Mode == VertexMode {
		center := dec.blendVectors(positions)
		for i := range positions {
			accumulate(&positions[i], &center, 1)
		}
		return dst
	}
	dec.blendBones()
	for i := range d.Points {
		p := &d.Points[i]
		rest := p.RestPosition()
		if dec.morphed {
			rest = dec.morph(rest, p.Morphs, dec.rig.OffsetUnit)
		}
		rx, ry, rz := rest[0], rest[1], rest[2]
		var x, y, z float32
		for k := 0; k < len(p.Weights) && p.Weights[k] != 0; k++ {
			m, w := dec.bone(p.Bones[k]), float32(p.Weights[k])*(1.0/FullWeight)
			x += w * (m[0][0]*rx + m[1][0]*ry + m[2][0]*rz + m[3][0])
			y += w * (m[0][1]*rx + m[1][1]*ry + m[2][1]*rz + m[3][1])
			z += w * (m[0][2]*rx + m[1][2]*ry + m[2][2]*rz + m[3][2])
		}
		out := &positions[i]
		out[0], out[1], out[2] = x, y, z
	}
	return dst
}

// AppendBases appends the model-space basis of each of Data.Vertices, or zero
// ones if there are no normals. Where frames disagree on Mirrored, their weights vote.
func (dec *Decoder) AppendBases(dst []Basis, p *graph.Pose) []Basis {
	d := dec.data
	dst, bases := extend(dst, len(d.Vertices))
	dec.locate(p)
	switch {
	case d.Normals == NoNormals:
		clear(bases)
	case d.Mode == VertexMode:
		dec.blendBases(bases)
	default:
		dec.blendBones()
		for i := range d.Vertices {
			v := &d.Vertices[i]
			rest := d.Normals.Get(v.Basis[:])
			if dec.morphed {
				rest.Normal = dec.morph(rest.Normal, v.Morphs, pose.NormalUnit)
			}
			bases[i] = dec.skinBasis(rest, &d.Points[v.Point])
		}
	}
	return dst
}

func (dec *Decoder) locate(p *graph.Pose) {
	if dec.rig != nil {
		dec.blend.Set(dec.rig, pose.Of(p))
	} else {
		dec.frames = dec.timeline.AppendFrames(dec.frames[:0], pose.Of(p))
	}
}

// morph returns v with a run of the skeleton's offsets added.
func (dec *Decoder) morph(v mgl32.Vec3, run uint32, unit float32) mgl32.Vec3 {
	by := dec.rig.Morphed(run, dec.changes)
	return mgl32.Vec3{v[0] + unit*by.X, v[1] + unit*by.Y, v[2] + unit*by.Z}
}

// blendVectors sets dst to the weighted sum of the frames' scaled vectors, and
// returns that of their centers.
func (dec *Decoder) blendVectors(dst []mgl32.Vec3) (center mgl32.Vec3) {
	d, size := dec.data, 4*dec.data.FrameTexels()
	clear(dst)
	for _, s := range dec.frames {
		frame, src := &d.Frames[s.Index], d.Texels[s.Index*size:]
		accumulate(&center, &frame.Center, s.Weight)
		scale := s.Weight * frame.Scale
		if d.Precision == Float {
			for i := range dst {
				v := Float.Get(src[12*i:])
				accumulate(&dst[i], &v, scale)
			}
			continue
		}
		half := halves()
		for i := range dst {
			word, out := binary.LittleEndian.Uint64(src[8*i:]), &dst[i]
			out[0] += scale * half[uint16(word)]
			out[1] += scale * half[uint16(word>>16)]
			out[2] += scale * half[uint16(word>>32)]
		}
	}
	return center
}

func (dec *Decoder) blendBones() {
	if dec.rig != nil {
		dec.blend.Place(dec.joints)
		dec.morphed = dec.blend.Changes(dec.changes)
		for i := range dec.rig.Bones {
			*dec.bone(uint16(i)) = dec.rig.Bones[i].Columns(dec.joints)
		}
		return
	}
	center := dec.blendVectors(dec.columns)
	for i := 3; i < len(dec.columns); i += 4 {
		accumulate(&dec.columns[i], &center, 1)
	}
}

func (dec *Decoder) bone(i uint16) *[4]mgl32.Vec3 {
	return (*[4]mgl32.Vec3)(dec.columns[4*int(i):])
}

func (dec *Decoder) blendBases(dst []Basis) {
	d, size := dec.data, 4*dec.data.FrameTexels()
	offset := 4 * d.Vectors() * d.Precision.Texels()
	for i := range dst {
		var normal, tangent mgl32.Vec3
		var mirrored float32
		for _, s := range dec.frames {
			b := d.Normals.Get(d.Texels[s.Index*size+offset:])
			accumulate(&normal, &b.Normal, s.Weight)
			accumulate(&tangent, &b.Tangent, s.Weight)
			if b.Mirrored {
				mirrored += s.Weight
			}
		}
		dst[i] = orthonormal(normal, tangent, mirrored > 0.5)
		offset += 4 * d.Normals.Texels()
	}
}

func (dec *Decoder) skinBasis(b Basis, p *Point) Basis {
	var m [3]mgl32.Vec3
	var largest float32
	for c := range m {
		for k := 0; k < len(p.Weights) && p.Weights[k] != 0; k++ {
			accumulate(&m[c], &dec.bone(p.Bones[k])[c], float32(p.Weights[k]))
		}
		largest = max(largest, mgl32.Abs(m[c][0]), mgl32.Abs(m[c][1]), mgl32.Abs(m[c][2]))
	}
	// Scale does not matter here, and its cube could leave the range of a float32.
	for c := range m {
		m[c] = m[c].Mul(1 / max(largest, 1e-30))
	}
	cofactors := [3]mgl32.Vec3{m[1].Cross(m[2]), m[2].Cross(m[0]), m[0].Cross(m[1])}
	side := sign(m[0].Dot(cofactors[0]))
	var normal, tangent mgl32.Vec3
	for c := range m {
		accumulate(&normal, &cofactors[c], side*b.Normal[c])
		accumulate(&tangent, &m[c], b.Tangent[c])
	}
	return orthonormal(normal, tangent, b.Mirrored != (side < 0))
}

// orthonormal makes a Basis of blended vectors, which may have canceled out.
func orthonormal(normal, tangent mgl32.Vec3, mirrored bool) Basis {
	if normal.LenSqr() < 1e-30 {
		normal = mgl32.Vec3{0, 0, 1}
	}
	normal = normal.Normalize()
	length := tangent.LenSqr()
	accumulate(&tangent, &normal, -normal.Dot(tangent))
	if tangent.LenSqr() < 1e-8*length+1e-30 {
		tangent = mgl32.Vec3{normal[2], 0, -normal[0]}
		if mgl32.Abs(normal[1]) > 0.5 {
			tangent = mgl32.Vec3{normal[1], -normal[0], 0}
		}
	}
	return Basis{normal, tangent.Normalize(), mirrored}
}

// accumulate takes pointers because the compiler keeps no array in registers.
func accumulate(sum, v *mgl32.Vec3, weight float32) {
	sum[0] += weight * v[0]
	sum[1] += weight * v[1]
	sum[2] += weight * v[2]
}

// extend returns s with n more elements, and those elements.
func extend[T any](s []T, n int) (all, added []T) {
	all = slices.Grow(s, n)[:len(s)+n]
	return all, all[len(s):]
}

// halves holds the value of every half float, which is quicker than converting.
var halves = sync.OnceValue(func() *[1 << 16]float32 {
	table := new([1 << 16]float32)
	for bits := range table {
		table[bits] = float16.Frombits(uint16(bits)).Float32()
	}
	return table
})
