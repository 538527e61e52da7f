package bake

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

func triangleCounts(r *Report) []int {
	return lists.Map(r.LODs, func(l LODReport) int { return l.Triangles })
}

func TestOnlyADenseModelGetsAChain(t *testing.T) {
	dense := newTube(62, 32).clip("bend", 1, bending).model()
	_, r := mustBake(t, dense, nil)
	if len(r.LODs) != 5 {
		t.Fatalf("got %v", r.LODs)
	}
	for i, want := range []float64{3968, 2081, 1091, 572, 300} {
		wantNear(t, "a LOD's triangles", float64(r.LODs[i].Triangles), want, want/20)
	}
	_, none := mustBake(t, dense, &Options{NoLODs: true})
	_, sparse := mustBake(t, smallTube().model(), nil)
	if len(none.LODs) != 1 || len(sparse.LODs) != 1 {
		t.Errorf("got %v when switched off, and %v when sparse", none.LODs, sparse.LODs)
	}
}

func lodPoints(d *baked.Data, lod int, seconds float64) (points []mgl64.Vec3) {
	all := pointsAt(d, 0, seconds)
	for _, corners := range d.LODs[lod].Triangles {
		for _, v := range corners {
			points = append(points, all[d.Vertices[v].Point])
		}
	}
	return points
}

func TestASimplifiedLimbStillBends(t *testing.T) {
	// Straight, the tube needs no ring at its elbow. A model whose clips are elsewhere must keep one too.
	for _, model := range []tube{newTube(40, 8).clip("bend", 1.5, bending), newTube(40, 8), newTube(40, 8).clip("T-pose", 3, morphing(0))} {
		d, _ := mustBake(t, model.model(), &Options{LODs: []LOD{{Ratio: 0.1}}})
		wantNear(t, "the LOD's triangles", float64(len(d.LODs[1].Triangles)), 64, 4)
		wantPoint(t, lodPoints(d, 1, 0), mgl64.Vec3{0, 1, 0}, 0.25)
	}
}

func TestAnArtistsLODIsBoundByJointName(t *testing.T) {
	// The LOD lists its nodes and joints in another order, and has no sword.
	low := newTube(4, 4)
	low.Nodes = []scene.Node{{Name: "rig:elbow", Parent: -1}, {Name: "rig:hips", Parent: -1}}
	low.Rest.World = []mgl64.Mat4{low.Rest.World[elbow], low.Rest.World[hips]}
	low.Skins[0].Joints, low.Parts[0].Name = []int{1, 0}, "Body_LOD1"
	m := smallTube().withSword().clip("bend", 1, bending).model()
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, r := mustBake(t, m, &Options{Mode: mode, LODs: []LOD{{Model: low.named("low.glb")}, {Ratio: 0.5}}})
		if counts := triangleCounts(r); len(counts) != 3 || counts[0] != 161 || counts[2] != 32 || !slices.Equal(r.Parts, []string{"body", "sword"}) {
			t.Fatalf("got %v triangles, and parts %q", counts, r.Parts)
		}
		wantPoint(t, lodPoints(d, 2, 1), bending(1).tip().Add(mgl64.Vec3{0, 0, 0.1}), 2e-3)
		wantWarning(t, r, "low.glb", `"sword"`)
		if r.LODs[2].Error < 0.02 {
			t.Errorf("a square strays only %g from an octagon", r.LODs[2].Error)
		}
	}
	low.Nodes[0].Name, low.Nodes[1].Name = "a", "b"
	wantRefusal(t, m, Options{LODs: []LOD{{Model: low.named("low.glb")}}}, "low.glb", "same skeleton")
}

func TestEveryLODOfTheSquireHasSoundNormals(t *testing.T) {
	t.Parallel()
	m, err := Open("../testdata/squire.glb", nil)
	if err != nil {
		t.Fatal(err)
	}
	options := Options{Mode: ModeBone, Rate: 2, LODs: []LOD{{Ratio: 0.15}}}
	bone, _ := mustBake(t, m, &options)
	options.Mode = ModeVertex
	vertex, _ := mustBake(t, m, &options)
	if !slices.Equal(bone.LODs[1].Triangles, vertex.LODs[1].Triangles) {
		t.Fatal("the modes have different LODs")
	}
	a, b, apart := basesAt(bone, 0), basesAt(vertex, 0), 0
	for i := range a {
		if a[i].Normal.Dot(b[i].Normal) < 0.9 {
			apart++
		}
	}
	// A vertex that the simplifier moves across a joint may differ.
	if apart > len(a)/100 {
		t.Errorf("the modes disagree on %d of %d normals", apart, len(a))
	}
}
