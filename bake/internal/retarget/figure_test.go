package retarget

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
)

// scheme names a humanoid's joints. In those of a limb, % stands for the side.
type scheme struct {
	trunk, limbs, left, right string
}

var schemes = map[string]scheme{
	"Mixamo":       {"mixamorig:Hips mixamorig:Spine mixamorig:Spine1 mixamorig:Spine2 mixamorig:Head", "%Arm %ForeArm %Hand %UpLeg %Leg %Foot %ToeBase", "mixamorig:Left", "mixamorig:Right"},
	"Sketchfab":    {"Hips_01 Spine_02 Spine1_03 Head_05", "%Arm_06 %ForeArm_07 %Hand_08 %UpLeg_09 %Leg_010 %Foot_011 %ToeBase_012", "Left", "Right"},
	"Unreal":       {"pelvis spine_01 spine_02 spine_03 spine_04 spine_05 head", "upperarm_% lowerarm_% hand_% thigh_% calf_% foot_% ball_%", "l", "r"},
	"Rigify":       {"DEF-spine DEF-spine.001 DEF-spine.003 DEF-spine.006", "DEF-upper_arm.% DEF-forearm.% DEF-hand.% DEF-thigh.% DEF-shin.% DEF-foot.% DEF-toe.%", "L", "R"},
	"VRoid":        {"J_Bip_C_Hips J_Bip_C_Spine J_Bip_C_Chest J_Bip_C_Head", "%UpperArm %LowerArm %Hand %UpperLeg %LowerLeg %Foot %ToeBase", "J_Bip_L_", "J_Bip_R_"},
	"KayKit":       {"hips spine chest head", "upperarm.% lowerarm.% hand.% upperleg.% lowerleg.% foot.% toes.%", "l", "r"},
	"three.js":     {"hips spine chest head", "upperarm% lowerarm% hand% upperleg% lowerleg% foot% toes%", "l", "r"},
	"Quaternius":   {"Body Hips Abdomen Torso Head", "UpperArm.% LowerArm.% Palm.% UpperLeg.% LowerLeg.% Foot.% Toe.%", "L", "R"},
	"Biped":        {"Bip01_Pelvis Bip01_Spine Bip01_Spine1 Bip01_Head", "%UpperArm %Forearm %Hand %Thigh %Calf %Foot %Toe0", "Bip01 L ", "Bip01 R "},
	"Auto-Rig Pro": {"root.x spine_01.x spine_02.x head.x", "arm_stretch.% forearm_stretch.% hand.% thigh_stretch.% leg_stretch.% foot.% toes_01.%", "l", "r"},
	"Synty":        {"Hips Spine_01 Spine_02 Head", "Shoulder_% Elbow_% Hand_% UpperLeg_% LowerLeg_% Ankle_% Ball_%", "L", "R"},
	"MMD":          {"Hips Spine Chest Head", "%arm %elbow %wrist %leg %knee %ankle %toe", "Left ", "Right "},
}

// build describes a humanoid whose poses have a closed form.
type build struct {
	scheme
	thigh, shin, arm float64 // lengths
	foot             float64 // the ankle's height, and half the way from it to the toe
	armDrop, yaw     float64 // of the neutral pose
	axes             uint64  // seeds a rotation of each joint's axes; 0 for none
	looseFeet        bool    // they hang from the root
}

func usual(name string) build {
	return build{scheme: schemes[name], thigh: 0.45, shin: 0.45, arm: 0.3, foot: 0.08}
}

// stride is a pose. Its angles are from a T-pose, and its lengths are shares of the leg.
type stride struct {
	travel, turn, bow, nod, armDrop, elbow, squat, kick float64
}

func dancing(t float64) stride {
	return stride{travel: 2 * t, turn: t, bow: 0.2 + 0.3*t, nod: -0.4 * t, armDrop: 1 - t, elbow: 0.6 + t, squat: 0.1 + 0.5*t, kick: 0.9}
}

// pose returns the nodes, and where a stride puts them.
func (b build) pose(s stride) (nodes []scene.Node, world pose) {
	add := func(name string, parent int, at mgl64.Vec3, turn mgl64.Mat4) int {
		nodes, world = append(nodes, scene.Node{Name: name, Parent: parent}), append(world, world.world(parent, translation(at).Mul4(turn)))
		return len(nodes) - 1
	}
	none, x := mgl64.Ident4(), mgl64.HomogRotate3DX
	length, trunk := b.thigh+b.shin, strings.Fields(b.trunk)
	root := add("Armature", -1, mgl64.Vec3{}, mgl64.HomogRotate3DY(b.yaw))
	hips := add(trunk[0], root, mgl64.Vec3{0, b.foot + length*math.Cos(s.squat), length * s.travel}, mgl64.HomogRotate3DY(s.turn))
	chest, spine := hips, float64(len(trunk)-2)
	for _, name := range trunk[1 : len(trunk)-1] {
		chest = add(name, chest, up.Mul(0.4/spine), x(s.bow/spine))
	}
	add(trunk[len(trunk)-1], chest, up.Mul(0.2), x(s.nod))
	for i, side := range []string{b.left, b.right} {
		out, name := float64(1-2*i), func(j int) string { return strings.ReplaceAll(strings.Fields(b.limbs)[j], "%", side) }
		node := add(name(0), chest, mgl64.Vec3{0.2 * out, 0.1, 0}, mgl64.HomogRotate3DZ(-out*s.armDrop))
		node = add(name(1), node, left.Mul(out*b.arm), mgl64.HomogRotate3DY(-out*s.elbow))
		add(name(2), node, left.Mul(out*b.arm), none)
		node = add(name(3), hips, left.Mul(0.1*out), x(-s.squat-float64(i)*s.kick))
		node = add(name(4), node, up.Mul(-b.thigh), x(2*s.squat))
		if node = add(name(5), node, up.Mul(-b.shin), x(-s.squat)); b.looseFeet {
			nodes[node].Parent = root
		}
		add(name(6), node, mgl64.Vec3{0, -b.foot, 2 * b.foot}, none)
	}
	random := rand.New(rand.NewPCG(b.axes, 0))
	for node := 1; node < len(world) && b.axes != 0; node++ {
		q := mgl64.Quat{W: random.NormFloat64(), V: mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}}
		world[node] = world[node].Mul4(q.Normalize().Mat4())
	}
	return nodes, world
}

// skinned returns a model with a vertex beside each joint, and the dance as its clip.
func (b build) skinned() *scene.Scene {
	nodes, rest := b.pose(stride{armDrop: b.armDrop})
	mesh, skin := &scene.Mesh{}, scene.Skin{}
	for node := 1; node < len(nodes); node++ {
		mesh.Positions = append(mesh.Positions, surface.Single(rest.at(node)).Add(mgl32.Vec3{0.01, 0.02, 0.03}))
		mesh.AppendInfluences([]scene.Influence{{Joint: uint32(node - 1), Weight: 1}}, 0)
		skin.Joints, skin.InverseBind = append(skin.Joints, node), append(skin.InverseBind, rest[node].Inv())
	}
	return &scene.Scene{
		Nodes: nodes, Rest: scene.Pose{World: rest}, Skins: []scene.Skin{skin},
		Parts: []scene.Part{{Name: "body", Mesh: mesh, Offset: mgl64.Ident4()}},
		Clips: []scene.Clip{{Name: "dance", Duration: 1, Motion: motion.Func(func(t float64, p *scene.Pose) {
			_, world := b.pose(dancing(t))
			copy(p.World, world)
		})}},
	}
}

// firstFrame returns a file with only one of the clips of s, which stores that clip's first frame as its pose.
func firstFrame(s *scene.Scene, clip int) *scene.Scene {
	return &scene.Scene{Nodes: s.Nodes, Rest: *motion.At(s, s.Clips[clip], 0), Clips: s.Clips[clip:][:1]}
}

// play returns the match, and the poses that the other file's first clip gives the model.
func play(t *testing.T, model, other *scene.Scene, pairs ...Pair) (*Match, func(seconds float64) pose) {
	t.Helper()
	m := New(NewRig(model), NewRig(other), pairs)
	clips, err := m.Clips(model)
	if err != nil {
		t.Fatal(err)
	}
	return m, func(seconds float64) pose { return motion.At(model, clips[0], seconds).World }
}

// wantDance compares the clip with how b itself would dance, joint by joint.
func wantDance(t *testing.T, b build, at func(float64) pose, metres, radians float64) {
	t.Helper()
	for _, seconds := range []float64{0, 0.4, 1} {
		nodes, want := b.pose(dancing(seconds))
		for node, got := range at(seconds) {
			if off, turn := position(got).Sub(want.at(node)).Len(), turnBetween(got, want[node]); !(off <= metres && turn <= radians) {
				t.Fatalf("at %g s, %s is %.3g m and %.3g degrees off", seconds, nodes[node].Name, off, turn/degree)
			}
		}
	}
}

func wantWarnings(t *testing.T, m *Match, words ...string) {
	t.Helper()
	if !slices.EqualFunc(m.Warnings, words, strings.Contains) {
		t.Errorf("got warnings %q, want some with %q", m.Warnings, words)
	}
}

func renamed(s *scene.Scene) *scene.Scene {
	result := *s
	result.Nodes = slices.Clone(s.Nodes)
	for node := range result.Nodes {
		result.Nodes[node].Name = fmt.Sprint("n", node)
	}
	return &result
}
