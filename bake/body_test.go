package bake

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

func capsuleJoints(d *baked.Data) []string {
	return lists.Map(d.Skeleton.Capsules, func(c pose.Capsule) string { return d.Skeleton.Joints[c.Joint].Name })
}

func springJoints(d *baked.Data) []string {
	return lists.Map(d.Skeleton.Springs, func(s pose.Spring) string { return d.Skeleton.Joints[s.Joint].Name })
}

func TestACapsuleFitsEachLimbAtAnyScale(t *testing.T) {
	m := newTube(40, 16).withSword().clip("bend", math.Pi/2, bending).model()
	for _, scale := range []float64{1, 0.01, 50} {
		a, _, err := m.Bake(t.Context(), &Options{Scale: scale, NoLODs: true})
		if err != nil {
			t.Fatal(err)
		}
		shape, err := body.NewShape(a)
		if err != nil {
			t.Fatal(err)
		}
		bent := graph.ClipPose(0, math.Pi/2)
		// The upper half now lies along -X, and the sword beyond it.
		for at, want := range map[[2]float64]string{
			{0, 0.1}: "hips", {0, 0.5}: "hips", {0.08, 0.8}: "hips", {-0.5, 1}: "elbow", {-0.9, 1}: "elbow",
			{0.14, 0.5}: "", {0, 1.5}: "", {-0.5, 0.85}: "", {-1.5, 1.02}: "",
		} {
			hit, _ := shape.Raycast(&bent, mgl32.Ident4(), surface.Single(mgl64.Vec3{at[0], at[1], 5}.Mul(scale)), mgl32.Vec3{0, 0, -1})
			if hit.Joint != want {
				t.Errorf("at scale %g, a ray through %v meets %q, want %q", scale, at, hit.Joint, want)
			} else if want != "" {
				wantNear(t, "the distance", hit.Distance/scale, 4.9, 0.03)
			}
		}
	}
}

func TestOptionsAdjustAddAndRemoveCapsules(t *testing.T) {
	m := smallTube().clip("bend", 1, bending).model()
	fitted, _ := mustBake(t, m, &Options{Scale: 2, Yaw: math.Pi})
	d, _ := mustBake(t, m, &Options{Scale: 2, Yaw: math.Pi, Capsules: []Capsule{
		{Joint: "hips", Off: true}, {Joint: "elbow", Radius: 0.5}, {Joint: "elbow", To: &mgl32.Vec3{1, 0, 0}, Radius: 0.2}, {Joint: "hand"},
	}})
	wider := fitted.Skeleton.Capsules[1]
	wider.Radius = 0.25
	if got := d.Skeleton.Capsules; !slices.Equal(capsuleJoints(d), []string{"elbow", "elbow", "hand"}) || got[0] != wider ||
		mgl32.Vec3(got[1].To).Sub(mgl32.Vec3{-0.5, 0, 0}).Len() > 1e-6 || got[1].From != [3]float32{} || got[1].Radius != 0.1 || got[2].Radius <= 0 {
		t.Errorf("got %+v", got)
	}
}

func TestASpringSwingsAJointAndAllBelowIt(t *testing.T) {
	m := smallTube().withSword().clip("bend", 1, bending).model()
	d, _ := mustBake(t, m, &Options{Springs: []Spring{{Joint: "elbow", Stiffness: new(1.0), Gravity: 9.8, Radius: 0.02}}})
	if !slices.Equal(springJoints(d), []string{"elbow", "hand"}) || !slices.Equal(capsuleJoints(d), []string{"hips"}) {
		t.Fatalf("got springs on %q and capsules on %q", springJoints(d), capsuleJoints(d))
	}
	s := d.Skeleton.Springs[0]
	if s.Tail != [3]float32{0, 1, 0} || s.Gravity != [3]float32{0, -9.8, 0} || s.Damping != DefaultDamping || s.Radius != 0.02 || !slices.Equal(s.Colliders, []uint16{0}) {
		t.Errorf("got %+v", s)
	}
	wantNear(t, "the stiffness of one swing a second", float64(s.Stiffness), 4*math.Pi*math.Pi, 1e-4)
	wantNear(t, "the sword's tail, at twice its centroid", float64(d.Skeleton.Springs[1].Tail[1]), 2.0/3, 1e-6)

	d, _ = mustBake(t, m, &Options{Springs: []Spring{{Joint: "elbow", Collide: []string{}}, {Joint: "hand", Off: true}}})
	if !slices.Equal(springJoints(d), []string{"elbow"}) || d.Skeleton.Springs[0].Colliders != nil {
		t.Errorf("got %+v", d.Skeleton.Springs)
	}
	_, r := mustBake(t, smallTube().model(), &Options{Springs: []Spring{{Joint: "hand"}}})
	wantWarning(t, r, `"hand"`, "nothing swings")
}

func TestAnAvatarsSpringsComeFromItsFile(t *testing.T) {
	avatar := smallTube()
	avatar.Colliders = []scene.Collider{{Node: hand, Radius: 9}, {Node: hips, To: mgl64.Vec3{0, 0.5, 0}, Radius: 0.2}}
	avatar.Springs = []scene.Spring{{Center: -1, Colliders: []int{1}, Joints: []scene.SpringJoint{
		{Node: elbow, Tail: mgl64.Vec3{0, 0.5, 0}, Radius: 0.05, Stiffness: 1, Drag: 0.5, Gravity: mgl64.Vec3{0, -0.1, 0}},
	}}}
	d, _ := mustBake(t, avatar.model(), &Options{Scale: 2})
	// A step of 1/60 s halves the speed, and adds 1 m/s toward the rest pose for a bone of 0.5 m.
	s, capsules := d.Skeleton.Springs[0], d.Skeleton.Capsules
	if s.Stiffness != 120 || s.Damping != 60 || s.Gravity[1] != -12 || s.Radius != 0.1 || !slices.Equal(s.Colliders, []uint16{1}) ||
		len(capsules) != 2 || capsules[1] != (pose.Capsule{To: [3]float32{0, 0.5, 0}, Radius: 0.2, SpringsOnly: true}) {
		t.Errorf("got %+v and %+v", s, capsules)
	}
	pendant := smallTube().withSword()
	pendant.Parts, pendant.Springs, pendant.Colliders = pendant.Parts[1:], avatar.Springs, avatar.Colliders
	if d, _ = mustBake(t, pendant.model(), nil); d.Skeleton == nil || len(d.Skeleton.Springs) != 1 {
		t.Error("a model of rigid parts lost its spring")
	}
	if d, _ = mustBake(t, avatar.model(), &Options{Springs: []Spring{{Joint: "hips", Off: true}}}); d.Skeleton.Springs != nil || len(d.Skeleton.Capsules) != 2 {
		t.Errorf("switched off, got %+v and %+v", d.Skeleton.Springs, d.Skeleton.Capsules)
	}
}

func TestBadCapsulesAndSpringsAreRefused(t *testing.T) {
	m := smallTube().clip("bend", 1, bending).model()
	for want, options := range map[string]Options{
		`capsule "hip": no such joint (did you mean "hips"?)`: {Capsules: []Capsule{{Joint: "hip"}}},
		"a positive number":                   {Capsules: []Capsule{{Joint: "hips", Radius: -1}}},
		"must be finite":                      {Capsules: []Capsule{{Joint: "hips", To: &mgl32.Vec3{float32(math.NaN())}}}},
		"limit is 1024":                       {Capsules: slices.Repeat([]Capsule{{Joint: "hips"}}, 1025)},
		`spring "elbo": no such joint`:        {Springs: []Spring{{Joint: "elbo"}}},
		"from 0 to a million":                 {Springs: []Spring{{Joint: "elbow", Damping: new(-1.0)}}},
		`collide with "hip": no such capsule`: {Springs: []Spring{{Joint: "elbow", Collide: []string{"hip"}}}},
		"--mode bone":                         {Mode: ModeVertex, Springs: []Spring{{Joint: "elbow"}}},
	} {
		wantRefusal(t, m, options, want)
	}
}

func TestTheKnightsLimbsHaveCapsulesAndHisGearHasNone(t *testing.T) {
	d, _ := mustBake(t, openShared(t, "gltf/KayKit_Knight.glb"), &Options{Clips: []Clip{{Source: "Idle"}}, NoLODs: true, Materials: MaterialOptions{Off: true}})
	got := capsuleJoints(d)
	for _, joint := range []string{"head", "chest", "upperarm.l", "lowerarm.r", "hand.r", "upperleg.l", "lowerleg.r", "foot.l"} {
		if !slices.Contains(got, joint) {
			t.Errorf("%s has no capsule among %q", joint, got)
		}
	}
	if slices.ContainsFunc(got, func(joint string) bool {
		return slices.Contains(partNames(openShared(t, "gltf/KayKit_Knight.glb").scene), joint) || joint == "handslot.r"
	}) {
		t.Errorf("got %q", got)
	}
}

func TestASwordThatIsSkinnedToAHandIsNoPartOfIt(t *testing.T) {
	m := must(t)(Open("../testdata/squire.glb", nil))
	bake := func(dropped ...string) []pose.Capsule {
		d, _ := mustBake(t, m, &Options{Scale: 1, Clips: []Clip{{Source: "idle"}}, NoLODs: true, Materials: MaterialOptions{Off: true}, DropParts: dropped})
		return slices.DeleteFunc(d.Skeleton.Capsules, func(c pose.Capsule) bool { return !strings.HasPrefix(d.Skeleton.Joints[c.Joint].Name, "hand") })
	}
	if armed, bare := bake(), bake("Sword", "Shield"); len(armed) != 2 || !slices.Equal(armed, bare) {
		t.Errorf("the hands are %+v, but %+v when empty", armed, bare)
	}
}
