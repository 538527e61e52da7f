package retarget

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/importer"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

const exact = 1e-6

func TestAnyHumanoidDancesAsItselfToAnyOthersClip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vary := func(name string) build {
		b, legs := usual(name), 0.5+random.Float64()
		b.thigh, b.shin, b.foot, b.arm = b.thigh*legs, b.shin*legs, b.foot*legs, 0.2+0.2*random.Float64()
		b.armDrop, b.yaw, b.axes, b.looseFeet = 1.3*random.Float64(), math.Pi*float64(random.IntN(2)), random.Uint64(), name == "Quaternius"
		return b
	}
	names := slices.Sorted(maps.Keys(schemes))
	for _, to := range names {
		for _, from := range names {
			t.Run(from+" to "+to, func(t *testing.T) {
				model, other := vary(to), vary(from)
				m, at := play(t, model.skinned(), other.skinned())
				wantDance(t, model, at, exact, exact)
				if wantWarnings(t, m); !m.Corrected || math.Abs(m.Scale-model.thigh/other.thigh) > exact {
					t.Errorf("corrected: %v, with a scale of %g", m.Corrected, m.Scale)
				}
			})
		}
	}
}

func TestJointsRolledAboutTheirBonesAreCorrected(t *testing.T) {
	b := usual("Mixamo")
	for _, angle := range []float64{0.3, math.Pi / 2} {
		model, other := b.skinned(), b.skinned()
		knee, roll := NewRig(model).find("LeftLeg"), mgl64.HomogRotate3DY(angle)
		model.Rest.World[knee] = model.Rest.World[knee].Mul4(roll)
		model.Skins[0].InverseBind[knee-1] = model.Rest.World[knee].Inv()
		_, at := play(t, model, other)
		if _, want := b.pose(dancing(1)); turnBetween(at(1)[knee], want[knee].Mul4(roll)) > exact {
			t.Errorf("a roll of %g is not kept", angle)
		}
	}
}

func TestAPlantedFootStaysOnTheFloorWhateverTheLeg(t *testing.T) {
	b := usual("Unreal")
	b.thigh, b.shin, b.foot = 0.2, 0.5, 0.2
	model := b.skinned()
	r := NewRig(model)
	_, at := play(t, model, usual("Mixamo").skinned())
	for _, seconds := range []float64{0, 0.5, 1} {
		p := at(seconds)
		if y := p.at(r.find("ball_l")).Y(); math.Abs(y) > 1e-3 {
			t.Errorf("at %g s the toe is at a height of %g", seconds, y)
		}
		// The other's foot stays under its hip.
		if d := p.bone(r.find("thigh_l"), r.find("foot_l")); math.Hypot(d.X(), d.Z()) > 1e-3 {
			t.Errorf("at %g s the foot slides by %v", seconds, d)
		}
		wantOwnLengths(t, r, p)
	}
}

func wantOwnLengths(t *testing.T, r *Rig, p pose) {
	t.Helper()
	for node, inBody := range r.inBody {
		if !inBody {
			continue
		}
		if got, want := p.bone(r.parent(node), node).Len(), r.rest().bone(r.parent(node), node).Len(); math.Abs(got-want) > 1e-4 {
			t.Errorf("the bone to %s is %g long, not %g", r.name(node), got, want)
		}
	}
}

func TestAFirstFrameIsNotTakenForANeutralPose(t *testing.T) {
	other := firstFrame(usual("Mixamo").skinned(), 0)
	t.Run("of the same rig", func(t *testing.T) {
		m, at := play(t, usual("Mixamo").skinned(), other)
		if wantDance(t, usual("Mixamo"), at, exact, exact); m.Corrected {
			t.Error("it is corrected")
		}
	})
	for name, warnings := range map[string][]string{"Mixamo": nil, "Unreal": {"guess"}} {
		t.Run("of a shorter "+name, func(t *testing.T) {
			b := usual(name)
			b.thigh, b.shin = 0.3, 0.3
			if name != "Mixamo" {
				b.axes, b.armDrop = 7, 0.8
			}
			m, at := play(t, b.skinned(), other)
			wantDance(t, b, at, 1e-3, 1e-3)
			wantWarnings(t, m, warnings...)
		})
	}
}

func TestAFileOfTheSameRigMayLackJoints(t *testing.T) {
	b := usual("KayKit")
	b.trunk = "hips spine chest neck head"
	model := b.skinned()
	model.Nodes[5].Parent, model.Nodes[6].Parent, model.Nodes[13].Parent = 4, 3, 3
	other := firstFrame(model, 0)
	other.Nodes = slices.Clone(other.Nodes)
	other.Nodes[5].Name = "something else"
	m, _ := play(t, model, other)
	if wantWarnings(t, m, `"head"`); m.Corrected {
		t.Error("it is corrected")
	}
}

func TestAPosedModelIsMeasuredByItsSkin(t *testing.T) {
	b := usual("KayKit")
	b.axes = 3
	model := b.skinned()
	model.Rest = *motion.At(model, model.Clips[0], 0.2)
	_, at := play(t, model, usual("Unreal").skinned())
	wantDance(t, b, at, exact, exact)
}

func TestPairsByHandStandInForNames(t *testing.T) {
	b := usual("KayKit")
	b.axes, b.armDrop, b.thigh, b.shin = 5, 0.7, 0.3, 0.3
	model, other := renamed(b.skinned()), usual("VRoid").skinned()
	if _, err := New(NewRig(model), NewRig(other), nil).Clips(model); !errors.Is(err, ErrTooFew) {
		t.Errorf("without pairs: %v", err)
	}
	pairs := []Pair{{"n1", "of a third file"}}
	for node := 1; node < len(model.Nodes); node++ {
		pairs = append(pairs, Pair{model.Nodes[node].Name, other.Nodes[node].Name})
	}
	_, at := play(t, model, other, pairs...)
	wantDance(t, b, at, exact, exact)
}

func TestAPairByHandOutranksARole(t *testing.T) {
	model := usual("KayKit").skinned()
	m, at := play(t, model, usual("Unreal").skinned(), Pair{Joint: "head"})
	head := NewRig(model).find("head")
	if turnBetween(at(1)[head], at(1)[head-1]) > exact {
		t.Error("the head nods")
	}
	if j := m.Joints()[head]; j != (Joint{Joint: "head", By: ByHand}) {
		t.Errorf("got %+v", j)
	}
}

func TestAVRMsOwnListStandsInForNames(t *testing.T) {
	b := usual("VRoid")
	b.yaw = math.Pi
	named := b.skinned()
	model := renamed(named)
	model.Humanoid = map[int]string{}
	for node, n := range named.Nodes {
		model.Humanoid[node] = n.Name
	}
	_, at := play(t, model, usual("Mixamo").skinned())
	wantDance(t, b, at, exact, exact)
	h, _ := NewRig(model).Humanoid()
	if body := NewRig(model).Body(); body != (Body{"n4", "n7", "n14"}) || h.Yaw != math.Pi {
		t.Errorf("got %+v and %+v", body, h)
	}
}

func TestALimbThatPointsTheWrongWayIsInDoubt(t *testing.T) {
	b := usual("KayKit")
	b.armDrop = math.Pi
	m, _ := play(t, b.skinned(), usual("Unreal").skinned())
	wantWarnings(t, m, `"upperarm.l" follows "upperarm_l"`)
}

func open(t *testing.T, name string) *scene.Scene {
	t.Helper()
	s, err := importer.Read(shared.Path(t, "models/"+name), importer.Options{Limits: scene.DefaultLimits()})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEachClipOfARealModelIsSeenToBeOfItsRig(t *testing.T) {
	for _, name := range []string{"gltf/KayKit_Knight.glb", "gltf/Fox.glb", "gltf/CesiumMan.glb", "gltf/Kenney_Character.glb", "fbx/Quaternius_Male_Casual.fbx", "fbx/Quaternius_Robot.fbx"} {
		s := open(t, name)
		rig := NewRig(s)
		if New(rig, rig, nil).Corrected {
			t.Errorf("%s is not its own rig", name)
		}
		for i, c := range s.Clips {
			if New(rig, NewRig(firstFrame(s, i)), nil).Corrected {
				t.Errorf("%s: %s is taken for another rig's", name, c.Name)
			}
		}
	}
}

func TestAKayKitClipPlaysOnAQuaterniusMan(t *testing.T) {
	man, knight := open(t, "fbx/Quaternius_Male_Casual.fbx"), *open(t, "gltf/KayKit_Knight.glb")
	knight.Clips = slices.DeleteFunc(knight.Clips, func(c scene.Clip) bool { return c.Name != "Walking_A" })
	m, at := play(t, man, &knight)
	wantWarnings(t, m)
	ours, theirs := NewRig(man), NewRig(&knight)
	lowest := math.Inf(1)
	for i := range 20 {
		seconds := knight.Clips[0].Duration * float64(i) / 20
		p, from := at(seconds), pose(motion.At(&knight, knight.Clips[0], seconds).World)
		wantOwnLengths(t, ours, p)
		if gap := p.bone(ours.find("LowerLeg.L_end"), ours.find("Foot.L")).Len(); gap > 0.01 {
			t.Errorf("the foot is %g from the leg", gap)
		}
		arm, want := p.bone(ours.find("UpperArm.R"), ours.find("LowerArm.R")), from.bone(theirs.find("upperarm.r"), theirs.find("lowerarm.r"))
		if off := angleBetween(arm, want); off > degree {
			t.Errorf("the arm points %g degrees off", off/degree)
		}
		lowest = min(lowest, p.at(ours.find("Foot.L")).Y())
	}
	if rest := ours.rest().at(ours.find("Foot.L")).Y(); math.Abs(lowest-rest) > 0.05 {
		t.Errorf("the ankle comes down to %g, and stands at %g", lowest, rest)
	}
}

func TestHelpersAreNotTakenForJoints(t *testing.T) {
	for _, name := range []string{"ik_hand_l", "handIK.l", "upperarm_twist_01_l", "HeadTop_End", "MCH-thigh.L", "index_metacarpal_l", "Knight_Helmet", "handslot.r", "MiddleHand.L", ""} {
		if l := labelOf(name); l.word != noWord {
			t.Errorf("%s is read as %v", name, l)
		}
	}
}

func TestFingersAreKnownInEachScheme(t *testing.T) {
	for _, name := range []string{"mixamorig:RightHandIndex2", "index_01_r", "DEF-f_index.01.R", "rightIndexProximal", "Bip01 R Finger12", "IndexFinger1_R", "rIndex1"} {
		if l := labelOf(name); l != (label{wordIndex, rightSide}) {
			t.Errorf("%s is read as %v", name, l)
		}
	}
}

// damaged returns a humanoid with some of its joints renamed, hung elsewhere, moved onto others or flattened.
func damaged(random *rand.Rand, name string) *scene.Scene {
	s := usual(name).skinned()
	for range random.IntN(6) {
		node := 1 + random.IntN(len(s.Nodes)-1)
		switch other := random.IntN(node); random.IntN(5) {
		case 0:
			s.Nodes[node].Name, s.Nodes[other].Name = s.Nodes[other].Name, s.Nodes[node].Name
		case 1:
			s.Nodes[node].Name = fmt.Sprint("n", node)
		case 2:
			s.Nodes[node].Parent = other - random.IntN(2)
		case 3:
			s.Rest.World[node] = s.Rest.World[other]
		default:
			s.Rest.World[node] = s.Rest.World[node].Mul4(scaling(0))
		}
	}
	return s
}

func TestAnyTwoRigsGiveFinitePosesOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 200 {
		model, other := damaged(random, "KayKit"), damaged(random, []string{"KayKit", "Rigify"}[i%2])
		if random.IntN(2) == 0 {
			other = firstFrame(other, 0)
		}
		wantFinite(t, model, other, Pair{model.Nodes[random.IntN(len(model.Nodes))].Name, other.Nodes[random.IntN(len(other.Nodes))].Name})
	}
}

func wantFinite(t *testing.T, model, other *scene.Scene, pairs ...Pair) {
	t.Helper()
	m := New(NewRig(model), NewRig(other), pairs)
	clips, err := m.Clips(model)
	if err != nil {
		return
	}
	sum := m.Scale
	for _, j := range m.Joints() {
		sum += j.Turn
	}
	for _, world := range motion.At(model, clips[0], 1).World {
		sum += world.Det() + position(world).Len()
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		t.Fatalf("a joint is nowhere, among %v and %v", model.Nodes, other.Nodes)
	}
}

func FuzzLabelsMakeAWholeHumanoidOrNone(f *testing.F) {
	f.Add("Bip01 L Finger02", "hips", uint8(3), uint8(9))
	f.Add("thigh.r", "LeftArm", uint8(1), uint8(4))
	f.Fuzz(func(t *testing.T, a, b string, i, j uint8) {
		model, other := usual("KayKit").skinned(), usual("Unreal").skinned()
		model.Nodes[int(i)%len(model.Nodes)].Name, other.Nodes[int(j)%len(other.Nodes)].Name = a, b
		wantFinite(t, model, other)
		wantFinite(t, model, firstFrame(other, 0))
	})
}

func TestAMeshModeledAroundItsMiddleStandsWhereItsClipsDo(t *testing.T) {
	b := usual("Mixamo")
	sunk := b.skinned()
	for node := 1; node < len(sunk.Nodes); node++ {
		sunk.Rest.World[node] = translation(mgl64.Vec3{0.2, -1, 0.7}).Mul4(sunk.Rest.World[node])
		sunk.Parts[0].Mesh.Positions[node-1][1] -= 0.02 // level with its joint, so that the toes are on the floor
	}
	other := b
	other.scheme, other.axes = schemes["Unreal"], 3
	_, at := play(t, sunk, other.skinned())
	wantDance(t, b, at, 1e-4, 1e-3)
	_, at = play(t, other.skinned(), sunk)
	wantDance(t, other, at, 1e-4, 1e-3)

	b.limbs = "%Arm %ForeArm %Hand %UpLeg %A %B %C"
	if m, _ := play(t, b.skinned(), sunk); math.Abs(m.Scale-1) > 1e-4 {
		t.Errorf("for legs without knees, distances are scaled by %g", m.Scale)
	}
}

func TestJointsAreKnownWithTheirSkeletonsNameAppended(t *testing.T) {
	for _, b := range []build{usual("Unreal"), {scheme{"a b c d", "e% f% g% h% i% j% k%", "1", "2"}, 0.4, 0.4, 0.3, 0.1, 0, 0, 0, false}} {
		model := b.skinned()
		for node := range model.Nodes {
			model.Nodes[node].Name += "_Armature.001"
		}
		model.Nodes[0].Name = "Armature.001_rootJoint"
		m, at := play(t, model, b.skinned())
		wantDance(t, b, at, exact, exact)
		wantWarnings(t, m)
	}
}

func TestTheSkeletonThatMovesVerticesIsChosenAmongCopies(t *testing.T) {
	b := usual("Unreal")
	model := b.skinned()
	count, skin := len(model.Nodes), &model.Skins[0]
	for node, n := range model.Nodes {
		if n.Name = "DEF_" + n.Name; n.Parent >= 0 {
			n.Parent += count
		}
		model.Nodes, model.Rest.World = append(model.Nodes, n), append(model.Rest.World, model.Rest.World[node])
		skin.Joints, skin.InverseBind = append(skin.Joints, count+node), append(skin.InverseBind, model.Rest.World[node].Inv())
	}
	_, at := play(t, model, usual("Mixamo").skinned())
	wantDance(t, b, func(seconds float64) pose { return at(seconds)[:count] }, exact, exact)
}

func TestAFootTipsOverItsEndIfNothingBendsItsToes(t *testing.T) {
	b := usual("Mixamo")
	b.limbs = "%Arm %ForeArm %Hand %UpLeg %Leg %Foot %Shoe"
	model, other := usual("Unreal").skinned(), b.skinned()
	tip := mgl64.Vec3{0.1, 0, 2*b.foot + 0.03} // on the floor, under the foremost vertex
	other.Clips[0].Motion = motion.Func(func(_ float64, p *scene.Pose) {
		copy(p.World, pose(other.Rest.World).placed(about(mgl64.QuatRotate(0.5, left), tip)))
	})
	_, at := play(t, model, other)
	toe := NewRig(model).find("ball_l")
	if y := transform(at(0)[toe].Mul4(model.Rest.World[toe].Inv()), tip).Y(); math.Abs(y) > 1e-4 {
		t.Errorf("the tip is at a height of %g", y)
	}
}

func TestAControlInAJointsPlaceIsNotTakenForIt(t *testing.T) {
	s := usual("Unreal").skinned()
	// The toe becomes the real foot, and the foot a control above it that moves no vertex.
	control := NewRig(s).find("foot_l")
	s.Nodes[control].Name, s.Nodes[control+1].Name, s.Rest.World[control+1] = "OB_foot_l", "foot_l", s.Rest.World[control]
	s.Parts[0].Mesh.InfluencesOf(uint32(control - 1))[0].Joint++
	r := NewRig(s)
	if got := findHumanoid(r, r.labels).limbs[leftSide][leg][foot]; got != control+1 {
		t.Errorf("the foot is %s", r.name(got))
	}
}
