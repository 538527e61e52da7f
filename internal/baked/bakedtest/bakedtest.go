// Package bakedtest makes a small baked model whose poses have a closed form.
package bakedtest

import (
	"bytes"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// The clips of the model. Bone 0 stays still, and bone 1 moves.
const (
	Slide  = iota // 3 frames in 1 s: 8 meters a second along +X
	Turn          // 4 frames in 1.25 s: a radian a second about +Y
	Mirror        // 1 frame: scaled by (-2, 1, 1)
)

var (
	// Rest holds the points at rest: a triangle of part 0, then one of part 1.
	Rest = []mgl32.Vec3{{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, 1}, {-1, 1, 1}, {1, -1, 1}}
	// Follow says how far each point follows bone 1.
	Follow = []float32{0, 0, 0.2, 1, 1, 1}
	// Basis is that of every vertex at rest.
	Basis = baked.Basis{Normal: mgl32.Vec3{0.6, 0, 0.8}, Tangent: mgl32.Vec3{0.8, 0, -0.6}}
)

// Bone returns the matrix of bone 1.
func Bone(clip int, seconds float32) mgl32.Mat4 {
	switch clip {
	case Slide:
		return mgl32.Translate3D(8*seconds, 0, 0)
	case Turn:
		return mgl32.HomogRotate3DY(seconds)
	}
	return mgl32.Scale3D(-2, 1, 1)
}

// Position returns where a point is at the time of a frame.
func Position(point, clip int, seconds float32) mgl32.Vec3 {
	return mgl32.TransformCoordinate(Rest[point], skin(point, clip, seconds))
}

func skin(point, clip int, seconds float32) mgl32.Mat4 {
	return Bone(clip, seconds).Mul(Follow[point]).Add(mgl32.Ident4().Mul(1 - Follow[point]))
}

// Each runs a test on the model in every mode, precision and storage of normals.
func Each(t *testing.T, test func(*testing.T, *baked.Data)) {
	for mode, m := range []string{"vertex", "bone"} {
		for precision, p := range []string{"half", "float"} {
			for normals, n := range []string{"none", "packed", "separate"} {
				t.Run(m+"-"+p+"-"+n, func(t *testing.T) {
					test(t, Model(baked.Mode(mode), baked.Precision(precision), baked.Normals(normals)))
				})
			}
		}
	}
}

// Model returns a new copy of the model. Its socket "hand" is bone 1, and is
// absent from the clip Mirror.
func Model(mode baked.Mode, precision baked.Precision, normals baked.Normals) *baked.Data {
	d := &baked.Data{
		Mode: mode, Precision: precision, Normals: normals, PageSize: 16, Bones: 2 * int(mode),
		Parts:     []baked.Part{{Name: "body"}, {Name: "sword", Hidden: true}},
		LODs:      []baked.LOD{{Triangles: [][3]uint32{{0, 1, 2}, {3, 4, 5}}}, {Triangles: [][3]uint32{{0, 1, 2}}, Error: 0.5}},
		Groups:    []uint16{0, 1},
		Materials: []baked.Material{baked.DefaultMaterial()},
		Textures:  []baked.Texture{{Width: 2, Height: 1, Pix: bytes.Repeat([]byte{200, 100, 50, 255}, 3)}},
		Clips: []graph.Clip{
			{Name: "Slide", Duration: 1, Rate: 2, Loop: true, Events: []graph.Event{{Name: "step", Time: 0.25}}},
			{Name: "Turn", Duration: 1.25, Rate: 2},
			{Name: "Mirror", Rate: 2},
		},
		Sockets: []pose.Track{{Name: "hand", Clips: make([][]mgl32.Mat4, 3)}},
		Graph: &graph.Definition{
			Default:     "Slide",
			Parameters:  []graph.Parameter{{Name: "turn", Type: graph.Trigger}},
			States:      []graph.StateDefinition{{Name: "Slide", Clip: "Slide"}, {Name: "Turn", Clip: "Turn"}},
			Transitions: []graph.Transition{{From: "Slide", To: "Turn", When: []string{"turn"}, Duration: 0.25}},
		},
	}
	d.Materials[0].Maps[baked.BaseColorMap].Texture = 0
	for i := range Rest {
		addVertex(d, i)
	}
	for clip, c := range d.Clips {
		for k := range c.Frames() {
			seconds := float32(min(float64(k)/c.Rate, c.Duration))
			addFrame(d, clip, seconds)
			if track := d.Sockets[0].Clips; clip != Mirror {
				track[clip] = append(track[clip], Bone(clip, seconds))
			}
		}
	}
	return d
}

func addVertex(d *baked.Data, i int) {
	p := baked.Point{Part: uint16(i / 3)}
	v := baked.Vertex{Point: uint32(i), Color: [4]uint8{255, 255, 255, 255}, UV: [2]mgl32.Vec2{{float32(i) / 8, 0.25}}}
	for axis, x := range Rest[i] {
		p.Rest[axis] = uint16((x + 1) / 2 * 65535)
	}
	if d.Mode == baked.BoneMode {
		follow := uint16(Follow[i]*baked.FullWeight + 0.5)
		p.Bones, p.Weights = [baked.Influences]uint16{0, 1}, [baked.Influences]uint16{baked.FullWeight - follow, follow}
		if Follow[i] > 0.5 {
			p.Bones, p.Weights = [baked.Influences]uint16{1, 0}, [baked.Influences]uint16{follow, baked.FullWeight - follow}
		}
		d.Normals.Put(v.Basis[:], Basis)
	}
	d.Points, d.Vertices = append(d.Points, p), append(d.Vertices, v)
}

func addFrame(d *baked.Data, clip int, seconds float32) {
	frame := baked.Frame{Center: mgl32.Vec3{4 * seconds, 0.5, 0}, Scale: 4 + 2*seconds}
	toFrame := mgl32.Scale3D(1/frame.Scale, 1/frame.Scale, 1/frame.Scale).Mul4(mgl32.Translate3D(-frame.Center[0], -frame.Center[1], 0))
	grow := func(texels int) []byte {
		d.Texels = append(d.Texels, make([]byte, 4*texels)...)
		return d.Texels[len(d.Texels)-4*texels:]
	}
	empty := baked.Box{Min: [3]int8{127, 127, 127}, Max: [3]int8{-127, -127, -127}}
	boxes := []baked.Box{empty, empty}
	for i := range Rest {
		v, box := mgl32.TransformCoordinate(Position(i, clip, seconds), toFrame), &boxes[i/3]
		for axis, x := range v.Mul(baked.BoxUnit) {
			box.Min[axis] = min(box.Min[axis], int8(math.Floor(float64(x)-0.1)))
			box.Max[axis] = max(box.Max[axis], int8(math.Ceil(float64(x)+0.1)))
		}
		if d.Mode == baked.VertexMode {
			d.Precision.Put(grow(d.Precision.Texels()), v)
		}
	}
	d.Frames, d.Boxes = append(d.Frames, frame), append(d.Boxes, boxes...)
	if d.Mode == baked.BoneMode {
		for _, m := range []mgl32.Mat4{toFrame, toFrame.Mul4(Bone(clip, seconds))} {
			for c := range 4 {
				d.Precision.Put(grow(d.Precision.Texels()), m.Col(c).Vec3())
			}
		}
		return
	}
	for i := range Rest {
		m := skin(i, clip, seconds).Mat3()
		d.Normals.Put(grow(d.Normals.Texels()), baked.Basis{
			Normal:   m.Inv().Transpose().Mul3x1(Basis.Normal).Normalize(),
			Tangent:  m.Mul3x1(Basis.Tangent).Normalize(),
			Mirrored: m.Det() < 0,
		})
	}
}
