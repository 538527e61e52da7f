package retarget

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// withArm adds a skinned arm behind the back, ahead of the real ones in the order of the nodes.
func withArm(s *scene.Scene, chest int, side float64, names ...string) {
	at := chest + 1
	shift := func(node *int) {
		if *node >= at {
			*node += len(names)
		}
	}
	for i := range s.Nodes {
		shift(&s.Nodes[i].Parent)
	}
	skin, mesh := &s.Skins[0], s.Parts[0].Mesh
	for i := range skin.Joints {
		shift(&skin.Joints[i])
	}
	for i, name := range names {
		world := translation(mgl64.Vec3{side * 0.3 * float64(i+1), 1.6, -0.3})
		s.Nodes, s.Rest.World = slices.Insert(s.Nodes, at+i, scene.Node{Name: name, Parent: chest + i}), slices.Insert(s.Rest.World, at+i, world)
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{})
		mesh.AppendInfluences([]scene.Influence{{Joint: uint32(len(skin.Joints)), Weight: 1}}, 0)
		skin.Joints, skin.InverseBind = append(skin.Joints, at+i), append(skin.InverseBind, world.Inv())
	}
}

func TestTheRealArmsAreTakenFromAmongMore(t *testing.T) {
	for _, extra := range []string{
		"robo_shoulder.L robo_upper_arm.L robo_forearm.L robo_hand.L",
		"LeftArm2 LeftForeArm2 LeftHand2",
		"LeftArm.001 LeftForeArm.001 LeftHand.001,RightArm.001 RightForeArm.001 RightHand.001",
		"LeftBackArm LeftBackForeArm LeftBackHand,RightBackArm RightBackForeArm RightBackHand",
	} {
		s := usual("Mixamo").skinned()
		for i, names := range strings.Split(extra, ",") {
			withArm(s, 4, float64(1-2*i), strings.Fields(names)...)
		}
		r := NewRig(s)
		h, ok := r.Humanoid()
		if b := r.Body(); !ok || findHumanoid(r, r.labels).limbs[leftSide][arm][clavicle] >= 0 || b.LeftHand != "mixamorig:LeftHand" || b.RightHand != "mixamorig:RightHand" {
			t.Errorf("with %s: got %+v and %+v", extra, b, h)
		}
	}
}

func TestAHandMayBeCalledAFist(t *testing.T) {
	b := usual("Quaternius")
	b.limbs = strings.Replace(b.limbs, "Palm", "Fist", 1)
	if body := NewRig(b.skinned()).Body(); body.LeftHand != "Fist.L" || body.RightHand != "Fist.R" {
		t.Errorf("got %+v", body)
	}
}

func TestEveryHumanoidHasItsHeight(t *testing.T) {
	for name := range schemes {
		r := NewRig(usual(name).skinned())
		if h, ok := r.Humanoid(); !ok || math.Abs(h.Height-1.8) > 0.05 {
			t.Errorf("%s: got %+v", name, h)
		}
	}
}

func TestTwinsAreFoundByName(t *testing.T) {
	names := strings.Fields("b_LeftLeg01_015 b_LeftLeg02_016 b_RightLeg02_020 b_RightLeg01_019 Tail Ear.L ear_r LWing RWing Sword.R")
	if got, want := findTwins(names), []bool{true, true, true, true, false, true, true, true, true, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnAddedPartKeepsTheImageFoundBesideIt(t *testing.T) {
	file := func(image string) *scene.Scene {
		s := &scene.Scene{Materials: []scene.Material{{Material: baked.DefaultMaterial()}}}
		if image != "" {
			s.Unlinked = map[int]*scene.Image{-1: {Data: []byte(image)}, 0: {Data: []byte(image)}}
		}
		return s
	}
	for _, images := range [][2]string{{"", ""}, {"yeti", "yeti"}, {"yeti", "club"}, {"yeti", ""}, {"", "club"}} {
		for _, material := range []int{-1, 0} {
			model, part := file(images[0]), file(images[1])
			dst := *model
			at := addMaterial(&dst, part, material)
			if !sameImage(dst.Unlinked[at], part.Unlinked[material]) || (at == material) != (images[0] == images[1]) || len(model.Unlinked) > 2 {
				t.Errorf("%q, material %d: it became %d, with %v", images, material, at, dst.Unlinked[at])
			}
		}
	}
}

func TestABodyIsTurnedOnlyIfItPlainlyFacesAway(t *testing.T) {
	swap := strings.NewReplacer("Left", "Right", "Right", "Left")
	for _, c := range []struct {
		degrees, want float64
		swapped       bool
	}{{180, 180, false}, {-90, 90, false}, {50, 0, false}, {0, 0, true}, {180, 180, true}} {
		s := usual("Mixamo").skinned()
		turn := mgl64.HomogRotate3DY(c.degrees * degree)
		for i := range s.Nodes {
			if s.Rest.World[i] = turn.Mul4(s.Rest.World[i]); c.swapped {
				s.Nodes[i].Name = swap.Replace(s.Nodes[i].Name)
			}
		}
		for i, joint := range s.Skins[0].Joints {
			s.Skins[0].InverseBind[i] = s.Rest.World[joint].Inv()
		}
		if h, ok := NewRig(s).Humanoid(); !ok || math.Abs(h.Yaw/degree-c.want) > 1e-6 {
			t.Errorf("%+v: got %+v", c, h)
		}
	}
}
