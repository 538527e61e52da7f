package asset

import (
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
)

func TestMeshHoldsOnlyItsLOD(t *testing.T) {
	d := model()
	d.LODs[1].Triangles = [][3]uint32{{5, 3, 4}}
	mesh, err := wrap(d).NewMesh(1)
	if err != nil {
		t.Fatal(err)
	}
	if want := [][][3]uint32{nil, {{2, 0, 1}}}; !reflect.DeepEqual(mesh.Parts, want) || len(mesh.Positions) != 3 {
		t.Fatalf("got %v of %d vertices", mesh.Parts, len(mesh.Positions))
	}
	pose := graph.ClipPose(bakedtest.Mirror, 0)
	if n := testing.AllocsPerRun(5, func() { err = mesh.Deform(&pose) }); n != 0 || err != nil {
		t.Fatalf("%v allocations: %v", n, err)
	}
	if mesh.Positions[0].Sub(mgl32.Vec3{-2, 1, 1}).Len() > 5e-3 || mesh.Tangents[0][3] != -1 || mesh.UVs[0] != (mgl32.Vec2{0.375, 0.25}) {
		t.Errorf("vertex 0 is at %v, with tangent %v and UV %v", mesh.Positions[0], mesh.Tangents[0], mesh.UVs[0])
	}

	pose = graph.ClipPose(3, 0)
	wantError(t, mesh.Deform(&pose), "clip 3", "0 to 2")
	_, err = wrap(d).NewMesh(2)
	wantError(t, err, "LOD 2", "0 to 1")
}

func TestMeshBlendsThroughAFade(t *testing.T) {
	bakedtest.Each(t, func(t *testing.T, d *baked.Data) {
		d.Graph.Transitions[0].Duration = 2
		player := graph.NewPlayer(wrap(d).Graph())
		player.SetTrigger("turn")
		player.Advance(0.5)
		var pose graph.Pose
		player.Pose(&pose)
		mesh, err := wrap(d).NewMesh(0)
		if err == nil {
			err = mesh.Deform(&pose)
		}
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range mesh.Positions {
			want := bakedtest.Position(i, bakedtest.Slide, 0.5).Mul(0.75).Add(bakedtest.Position(i, bakedtest.Turn, 0.5).Mul(0.25))
			if !(got.Sub(want).Len() < 5e-3) {
				t.Errorf("vertex %d is at %v, want %v", i, got, want)
			}
		}
	})
}

func TestBoundsHoldEveryFrame(t *testing.T) {
	info := wrap(model()).Info()
	lo, hi := mgl32.Vec3{-2, -1, -1}, mgl32.Vec3{9, 1, 1.38}
	for axis := range 3 {
		if below, above := lo[axis]-info.Min[axis], info.Max[axis]-hi[axis]; min(below, above) < 0 || max(below, above) > 0.3 {
			t.Errorf("got %v to %v, want just beyond %v to %v", info.Min, info.Max, lo, hi)
		}
	}
}
