package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// limb returns a triangle that two joints hold equally, with a morph target.
func limb(first, second mgl64.Mat4) *Scene {
	n := mgl32.Vec3{1, 1, 0}.Normalize()
	m := &Mesh{
		Positions: []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 1, 1}},
		Normals:   []mgl32.Vec3{n, n, n},
		Tangents:  slices.Repeat([]mgl32.Vec4{{0, 0, 1, 1}}, 3),
		Triangles: []Triangle{{Vertices: [3]uint32{0, 1, 2}}},
		Targets:   []Target{{Vertices: []uint32{0}, Positions: []mgl32.Vec3{{2, 0, 0}}, Normals: []mgl32.Vec3{{0, -2 * n[1], 0}}}},
	}
	for range m.Positions {
		m.AppendInfluences([]Influence{{Joint: 0, Weight: 1}, {Joint: 1, Weight: 1}}, 0)
	}
	return &Scene{
		Nodes: []Node{{Name: "a", Parent: -1}, {Name: "b", Parent: 0}},
		Parts: []Part{{Name: "limb", Mesh: m, Offset: mgl64.Ident4(), Materials: []int{-1}}},
		Skins: []Skin{{Joints: []int{0, 1}, InverseBind: []mgl64.Mat4{mgl64.Ident4(), mgl64.Ident4()}}},
		Rest:  Pose{World: []mgl64.Mat4{first, second}, Weights: []float64{0}},
	}
}

func room(n int) Vertices {
	return Vertices{Positions: make([]mgl64.Vec3, n), Normals: make([]mgl32.Vec3, n), Tangents: make([]mgl32.Vec4, n)}
}

// wantFirst checks vertex 0, asked for as the second of a subset.
func wantFirst(t *testing.T, s *Scene, position mgl64.Vec3, normal mgl32.Vec3, tangent mgl32.Vec4) {
	t.Helper()
	var d Deformer
	out := room(2)
	d.Set(s, &s.Parts[0], &s.Rest)
	d.Deform([]uint32{2, 0}, out)
	off := out.Positions[1].Sub(position).Len() + float64(out.Normals[1].Sub(normal.Normalize()).Len()+out.Tangents[1].Sub(tangent).Len())
	if !(off < 1e-6) {
		t.Errorf("got %v, %v, %v; want %v, %v, %v", out.Positions[1], out.Normals[1], out.Tangents[1], position, normal, tangent)
	}
}

func TestSkinsBlendFromLinearToDualQuaternion(t *testing.T) {
	// A quarter turn about the line x = 0, y = 1, and a scale of 3 along it.
	turn := mgl64.Translate3D(1, 1, 0).Mul4(mgl64.HomogRotate3DZ(math.Pi / 2)).Mul4(mgl64.Scale3D(1, 1, 3))
	linear, dual := mgl64.Vec3{1, 1, 2}, mgl64.Vec3{math.Sqrt2, 1, 2}
	for _, share := range []float32{0, 0.25, 1} {
		s := limb(mgl64.Ident4(), turn)
		s.Parts[0].Mesh.Positions[0][2], s.Parts[0].Mesh.DualQuaternion = 1, []float32{share, 0, 0}
		wantFirst(t, s, linear.Add(dual.Sub(linear).Mul(float64(share))), mgl32.Vec3{0, 1, 0}, mgl32.Vec4{0, 0, 1, 1})
	}
}

func TestNormalsStayUprightAndOutwardUnderAMirroringStretch(t *testing.T) {
	m := mgl64.Scale3D(-2, 1, 1)
	for _, change := range []func(*Part){
		func(*Part) {},
		func(p *Part) { p.Skin = -1 },
		func(p *Part) { p.Mesh.DualQuaternion = []float32{1, 1, 1} },
	} {
		s := limb(m, m)
		change(&s.Parts[0])
		wantFirst(t, s, mgl64.Vec3{-2, 0, 0}, mgl32.Vec3{-1, 2, 0}, mgl32.Vec4{0, 0, 1, -1})
	}
}

func TestMorphsComeBeforeTheOffsetAndTheNode(t *testing.T) {
	s := limb(mgl64.HomogRotate3DZ(math.Pi/2), mgl64.Ident4())
	s.Parts[0].Skin, s.Parts[0].Offset, s.Rest.Weights[0] = -1, mgl64.Translate3D(5, 0, 0), 0.5
	wantFirst(t, s, mgl64.Vec3{0, 7, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec4{0, 0, 1, 1})
}

func TestRoundedWeightsLoseNothingFarFromTheOrigin(t *testing.T) {
	far := mgl64.Translate3D(1e7, 0, 0)
	s := limb(far, far)
	m := s.Parts[0].Mesh
	m.Influences[0].Weight, m.Influences[1].Weight = 2.0/3, 1.0/3
	wantFirst(t, s, mgl64.Vec3{1e7 + 1, 0, 0}, mgl32.Vec3{1, 1, 0}, mgl32.Vec4{0, 0, 1, 1})
}

func TestAWarmDeformerDoesNotAllocate(t *testing.T) {
	s, out := limb(mgl64.Ident4(), mgl64.Scale3D(0, 0, 0)), room(3)
	s.Parts[0].Mesh.DualQuaternion, s.Rest.Weights[0] = []float32{0, 0.5, 1}, 1
	var d Deformer
	n := testing.AllocsPerRun(2, func() {
		d.Set(s, &s.Parts[0], &s.Rest)
		d.Deform(nil, out)
	})
	if want := (mgl64.Vec3{0, 0.5, 0.5}); n != 0 || out.Positions[2] != want {
		t.Errorf("%v allocations and %v; want none and %v", n, out.Positions[2], want)
	}
}

func TestInfluencesAreMergedSortedAndNormalized(t *testing.T) {
	var m Mesh
	weighted := m.AppendInfluences([]Influence{{1, 2}, {7, 3}, {4, 0}, {5, -1}, {7, 3}}, 9)
	unweighted := m.AppendInfluences([]Influence{{1, 0}}, 9)
	if !weighted || unweighted || !slices.Equal(m.InfluenceStart, []uint32{0, 2, 3}) || !slices.Equal(m.Influences, []Influence{{7, 0.75}, {1, 0.25}, {9, 1}}) {
		t.Errorf("got %v, %v, %v, %v", weighted, unweighted, m.InfluenceStart, m.Influences)
	}
}
