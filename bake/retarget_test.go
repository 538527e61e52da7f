package bake

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

func openCase(t *testing.T, name string) *Model {
	t.Helper()
	m, err := Open(shared.Path(t, "cases/"+name), nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func must(t *testing.T) func(*Model, error) *Model {
	return func(m *Model, err error) *Model {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
}

func TestALegKeepsItsLengthAndAxes(t *testing.T) {
	for name, length := range map[string]float64{"short_leg.gltf": 0.6, "rolled_leg.gltf": 1, "numbered_leg.gltf": 1} {
		d, r := mustBake(t, must(t)(openCase(t, name).WithAnimations(openCase(t, "bend.gltf"))), nil)
		// The knee, halfway down, bends by 30 degrees.
		sin, cos := math.Sincos(math.Pi / 6)
		foot, half := mgl64.Vec3{length / 2 * sin, length / 2 * (1 - cos), 0}, mgl64.Vec3{0.1 * cos, 0.1 * sin, 0}
		wantPoint(t, pointsAt(d, 0, 1), foot.Add(half), 1e-3)
		wantPoint(t, pointsAt(d, 0, 1), foot.Sub(half), 1e-3)
		wantPoint(t, pointsAt(d, 0, 0), mgl64.Vec3{0.1, 0, 0}, 1e-3)
		wantNear(t, "the scale", r.Retargets[0].Scale, length, 1e-6)
		if len(r.Warnings) > 0 {
			t.Errorf("%s: %q", name, r.Warnings)
		}
	}
}

func TestAFailedMatchCanBeCompletedByHand(t *testing.T) {
	other := mixamoFile("horse.fbx", bending)
	other.scene.Nodes = []scene.Node{{Name: "a", Parent: -1}, {Name: "b"}}
	m := smallTube().model()
	_, err := m.WithAnimations(other)
	if failed, ok := errors.AsType[*RetargetError](err); !ok || !slices.Equal(failed.Retarget.Nodes, []string{"a", "b"}) || len(failed.Retarget.Joints) != 2 {
		t.Fatalf("got %#v", err)
	}
	mapped := must(t)(m.WithJointMap([]JointPair{{"hips", "a"}, {"elbow", "b"}}, other))
	d, r := mustBake(t, must(t)(mapped.WithAnimations(other)), nil)
	if wantStance(t, d, 0, 1, bending(1)); r.Retargets[0].Joints[1] != (JointMatch{Joint: "elbow", From: "b", By: MatchByMap}) {
		t.Errorf("got %+v", r.Retargets)
	}
	for pair, hint := range map[JointPair]string{{"elbo", "b"}: `"elbow"`, {"elbow", "c"}: `no other file has a joint "c"`} {
		if _, err := m.WithJointMap([]JointPair{pair}, other); err == nil || !hasAll(err.Error(), []string{"tube.glb", hint}) {
			t.Errorf("%v: got %v", pair, err)
		}
	}
}

// dagger is a file with one triangle, whose tip is 1 above its origin.
func dagger() *Model {
	s := smallTube().withSword()
	s.Nodes, s.Skins, s.Rest.World = []scene.Node{{Name: "dagger", Parent: -1}}, nil, []mgl64.Mat4{mgl64.Ident4()}
	s.Parts = s.Parts[1:]
	s.Parts[0].Node = 0
	return s.named("dagger.glb")
}

func TestARigidPartIsFixedToAJointWhateverItsUnit(t *testing.T) {
	body := smallTube().clip("bend", 1, func(float64) stance { return bending(math.Pi / 2) })
	m := must(t)(body.model().WithParts(Part{Model: dagger(), Joint: "hand", Offset: mgl32.Vec3{0, 0.5, 0}, Rotation: mgl32.Vec3{math.Pi / 2}, Scale: 3}))
	d, r := mustBake(t, m, &Options{Height: 4})
	if wantPoint(t, pointsAt(d, 0, 0), mgl64.Vec3{-3, 2, 6}, 5e-3); !slices.Equal(r.Parts, []string{"body", "sword"}) {
		t.Errorf("got %q", r.Parts)
	}

	small := smallTube()
	small.Rest.World[hand] = small.Rest.World[hand].Mul4(mgl64.Scale3D(0.01, 0.01, 0.01))
	d, _ = mustBake(t, must(t)(small.model().WithParts(Part{Model: dagger(), Joint: "hand"})), nil)
	wantPoint(t, pointsAt(d, 0, 0), mgl64.Vec3{0, 3, 0}, 5e-3)
}

func TestPartsGoByTheirSkeleton(t *testing.T) {
	// The outfit's joints have other axes, and its morph target follows the body's.
	outfit, turn := smallTube().withSword().withMorph(), mgl64.HomogRotate3DX(1)
	outfit.Parts[0].Mesh.Targets[0].Positions[0] = mgl32.Vec3{0, 0, 2}
	outfit.Parts[1].FirstWeight = 1
	outfit.Rest.World[elbow] = outfit.Rest.World[elbow].Mul4(turn)
	outfit.Skins[0].InverseBind[elbow] = outfit.Rest.World[elbow].Inv()
	at := func(s float64) stance { return stance{bend: s, morph: s} }
	body := smallTube().withMorph().clip("bend", 1, at).model()
	d, r := mustBake(t, must(t)(body.WithParts(Part{Model: outfit.named("coat.glb")})), &Options{DropParts: []string{"body"}, HideParts: []string{"sword"}})
	if !slices.Equal(r.Parts, []string{"coat_body", "sword"}) || !d.Parts[1].Hidden || len(body.Info().Parts) != 1 {
		t.Errorf("got %v", d.Parts)
	}
	wantStance(t, d, 0, 0, at(0))
	points := pointsAt(d, 0, 1)
	wantPoint(t, points, at(1).tip().Add(mgl64.Vec3{0, 0, 0.1}), 3e-3)
	wantPoint(t, points, mgl64.Vec3{-2 * math.Sin(1), 1 + 2*math.Cos(1), 0}, 3e-3)
	wantPoint(t, points, mgl64.Vec3{0, 0, 2.1}, 3e-3)
}

func TestAnAddedPartStaysAtAnArtistsLOD(t *testing.T) {
	m := must(t)(smallTube().model().WithParts(Part{Model: dagger(), Joint: "hand"}))
	if _, r := mustBake(t, m, &Options{LODs: []LOD{{Model: newTube(2, 4).model()}}}); r.LODs[1].Triangles != 16+1 || len(r.Warnings) > 0 {
		t.Errorf("got %v and %q", r.LODs, r.Warnings)
	}
}

func TestAPartOfAnotherCharacterKeepsItsPlaceAndTexture(t *testing.T) {
	knight, mage := openShared(t, "gltf/KayKit_Knight.glb"), openShared(t, "game/Mage.glb")
	only := func(m *Model, part string) []mgl64.Vec3 {
		others := slices.DeleteFunc(partNames(m.scene), func(name string) bool { return name == part })
		d, _ := mustBake(t, m, &Options{Clips: []Clip{{Source: "Idle"}}, DropParts: others, NoLODs: true, Materials: MaterialOptions{Off: true}})
		return pointsAt(d, 0, 0.5)
	}
	want := only(knight, "Knight_Helmet")
	for _, joint := range []string{"", "head"} {
		m := must(t)(mage.WithParts(Part{Model: knight, Meshes: []string{"Knight_Helmet"}, Name: "helmet", Joint: joint}))
		got := only(m, "helmet")
		for i := 0; i < len(want); i += 50 {
			wantPoint(t, got, want[i], 2e-3)
		}
		material := m.scene.Materials[m.scene.Parts[len(m.scene.Parts)-1].Materials[0]]
		if !slices.Equal(m.scene.Images[material.Maps[0].Texture].Data, knight.scene.Images[0].Data) {
			t.Error("the helmet has another texture")
		}
	}
}

func TestBadPartsAreRefused(t *testing.T) {
	for want, part := range map[string]Part{
		"name a joint for it":      {Model: dagger()},
		`(did you mean "hand"?)`:   {Model: dagger(), Joint: "hnad"},
		`(did you mean "sword"?)`:  {Model: dagger(), Joint: "hand", Meshes: []string{"swrod"}},
		"is from a joint":          {Model: smallTube().model(), Scale: 2},
		"must be finite":           {Model: dagger(), Joint: "hand", Scale: math.NaN()},
		`already a part named "bo`: {Model: dagger(), Joint: "hand", Name: "body"},
		"no mesh":                  {Model: mixamoFile("walk.fbx", walking)},
		"no Model":                 {},
	} {
		if _, err := smallTube().model().WithParts(part); err == nil || !hasAll(err.Error(), []string{"tube.glb", want}) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
