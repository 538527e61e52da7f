package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Deformer evaluates a part exactly. The zero value is ready for Set. It keeps
// its scratch space, so it allocates nothing once warm, and serves one goroutine.
type Deformer struct {
	mesh    *Mesh
	skinned bool
	bones   []affine // of each joint, or the one of a rigid part
	duals   []dual

	// What the morph targets add to each vertex; empty when none is in use.
	positions, normals, tangents []mgl64.Vec3
}

// Vertices receives deformed vertices, in world space. A nil slice is not
// computed; any other has room for every vertex asked for, and the mesh has its attribute.
type Vertices struct {
	Positions []mgl64.Vec3
	// Normals are of unit length, or zero where the pose scales the mesh
	// to nothing. A mirrored surface's normals still point outward.
	Normals []mgl32.Vec3
	// Tangents are as Normals. W changes sign where the pose mirrors the mesh.
	Tangents []mgl32.Vec4
}

// Set chooses the part and pose to evaluate. Only the part's Skin, Node and
// FirstWeight must be those of s: its Mesh may have been rebuilt.
func (d *Deformer) Set(s *Scene, part *Part, pose *Pose) {
	d.mesh, d.skinned = part.Mesh, part.Skin >= 0
	d.bones = resize(d.bones, part.Bones(s))
	for i := range d.bones {
		bone := part.Bone(s, i)
		d.bones[i].setProduct(&pose.World[bone.Node], &bone.Bind)
	}
	d.duals = d.duals[:0]
	if d.skinned && d.mesh.DualQuaternion != nil {
		for i := range d.bones {
			d.duals = append(d.duals, dualOf(&d.bones[i]))
		}
	}
	d.positions, d.normals, d.tangents = d.positions[:0], d.normals[:0], d.tangents[:0]
	for i := range d.mesh.Targets {
		if t, w := &d.mesh.Targets[i], pose.Weights[part.FirstWeight+i]; w != 0 {
			d.positions = d.morph(d.positions, t.Vertices, t.Positions, w)
			d.normals = d.morph(d.normals, t.Vertices, t.Normals, w)
			d.tangents = d.morph(d.tangents, t.Vertices, t.Tangents, w)
		}
	}
}

func (d *Deformer) morph(sums []mgl64.Vec3, vertices []uint32, offsets []mgl32.Vec3, w float64) []mgl64.Vec3 {
	if len(sums) == 0 && len(offsets) > 0 {
		sums = resize(sums, len(d.mesh.Positions))
		clear(sums)
	}
	for i := range offsets {
		sum, o := &sums[vertices[i]], &offsets[i]
		sum[0] += w * float64(o[0])
		sum[1] += w * float64(o[1])
		sum[2] += w * float64(o[2])
	}
	return sums
}

// Deform writes vertex subset[i] to entry i of out. A nil subset is every vertex.
func (d *Deformer) Deform(subset []uint32, out Vertices) {
	mesh, count := d.mesh, len(subset)
	if subset == nil {
		count = len(mesh.Positions)
	}
	normals, tangents := out.Normals != nil, out.Tangents != nil
	var blend affine
	for i := range count {
		v := uint32(i)
		if subset != nil {
			v = subset[i]
		}
		m := d.matrix(v, &blend)
		if out.Positions != nil {
			x, y, z := m.direction(morphed(&mesh.Positions[v], d.positions, v))
			p := &out.Positions[i]
			p[0], p[1], p[2] = x+m[9], y+m[10], z+m[11]
		}
		if !normals && !tangents {
			continue
		}
		sign := m.handedness()
		if normals {
			x, y, z := m.normal(morphed(&mesh.Normals[v], d.normals, v))
			out.Normals[i] = Unit(sign*x, sign*y, sign*z)
		}
		if tangents {
			t := &mesh.Tangents[v]
			out.Tangents[i] = Unit(m.direction(morphed((*mgl32.Vec3)(t[:3]), d.tangents, v))).Vec4(float32(sign) * t[3])
		}
	}
}

// matrix returns what takes a vertex to the world: a bone, or blend filled in.
func (d *Deformer) matrix(v uint32, blend *affine) *affine {
	if !d.skinned {
		return &d.bones[0]
	}
	influences, linear := d.mesh.InfluencesOf(v), 1.0
	if len(d.duals) > 0 {
		linear -= float64(d.mesh.DualQuaternion[v])
	}
	if len(influences) == 1 && linear == 1 {
		return &d.bones[influences[0].Joint]
	}
	// The weights sum to 1 only in single precision, which would show far from the origin.
	var sum float64
	for _, in := range influences {
		sum += float64(in.Weight)
	}
	*blend = affine{}
	scale := linear / sum
	for _, in := range influences {
		blend.addScaled(&d.bones[in.Joint], scale*float64(in.Weight))
	}
	if linear < 1 {
		m := blendDuals(d.duals, influences)
		blend.addScaled(&m, 1-linear)
	}
	return blend
}

func morphed(base *mgl32.Vec3, sums []mgl64.Vec3, v uint32) (x, y, z float64) {
	x, y, z = float64(base[0]), float64(base[1]), float64(base[2])
	if len(sums) == 0 {
		return x, y, z
	}
	return x + sums[v][0], y + sums[v][1], z + sums[v][2]
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
