package body_test

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// unlikeness returns the distance from a's points to the nearest of b's that three in four stay within, as a share of a's size.
func unlikeness(a, b []mgl32.Vec3) float32 {
	var gaps []float32
	var size float32
	for i := 0; i < len(a); i += len(a)/150 + 1 {
		least := float32(math.MaxFloat32)
		for _, q := range b {
			least = min(least, q.Sub(a[i]).LenSqr())
		}
		gaps, size = append(gaps, least), max(size, a[i].Sub(a[0]).Len())
	}
	slices.Sort(gaps)
	return float32(math.Sqrt(float64(gaps[len(gaps)*3/4]))) / size
}

// The meshes are symmetric, so a mirrored pose's points must be the plain pose's, reflected.
func TestAMirroredClipIsThePlainOneReflected(t *testing.T) {
	for _, file := range []string{
		"models/gltf/CesiumMan.glb", "models/gltf/Fox.glb", "models/gltf/RiggedFigure.gltf",
		"models/gltf/RobotExpressive.glb", "models/fbx/Quaternius_Male_Casual.fbx",
		"models/fbx/Quaternius_Robot.fbx", "models/game/Yeti.fbx", "models/game/Frog.fbx", "models/fbx/maya_kenney_character_7700_binary.fbx",
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			a := bakeFile(t, shared.Path(t, file), bake.Options{Rate: 4})
			var worst, plain float32
			for _, clip := range a.Info().Clips[:min(len(a.Info().Clips), 6)] {
				own := points(a, poseOf(playing(a, nil, clip.Name, &graph.PlayOptions{Offset: 0.3})))
				reflected := slices.Clone(own)
				for i := range reflected {
					reflected[i][0] *= -1
				}
				mirrored := points(a, poseOf(playing(a, nil, clip.Name, &graph.PlayOptions{Offset: 0.3, Mirror: true})))
				worst, plain = max(worst, unlikeness(mirrored, reflected)), max(plain, unlikeness(own, reflected))
			}
			if worst > 0.01 {
				t.Errorf("it is off by %.3f of its size, where the plain pose is by %.3f", worst, plain)
			}
		})
	}
}

func TestMirroredFadesAndLayersExchangeTheKnightsJoints(t *testing.T) {
	a := knight(t)
	def := &graph.Definition{Layers: []graph.LayerDefinition{
		{Name: "Upper", Joints: []string{"spine"}, ModelSpace: true}, {Name: "Add", Additive: true, ReferenceClip: "Running_A"},
	}}
	pose := func(mirror bool) *graph.Pose {
		p := playing(a, def, "Running_Strafe_Left", &graph.PlayOptions{Mirror: mirror})
		p.Play("2H_Melee_Attack_Spin", &graph.PlayOptions{Mirror: mirror, Fade: 0.6})
		p.Layer("Upper").Play("1H_Melee_Attack_Chop", &graph.PlayOptions{Mirror: mirror, Fade: 0.5})
		p.Layer("Add").Play("Running_A", &graph.PlayOptions{Mirror: mirror})
		p.Advance(0.35)
		return poseOf(p)
	}
	plain, mirrored := pose(false), pose(true)
	for own, other := range map[string]string{"hand.l": "hand.r", "hand.r": "hand.l", "toes.l": "toes.r", "lowerleg.r": "lowerleg.l", "head": "head"} {
		want := position(a, plain, other)
		want[0] *= -1
		wantNear(t, own, position(a, mirrored, own), want, 2e-3)
	}
}

func turnOnly(m mgl32.Mat4) mgl32.Mat4 { return m.Mat3().Mat4() }

func TestAModelSpaceLayerTurnsItsJointsAsItsClipDoes(t *testing.T) {
	a := knight(t)
	def := &graph.Definition{Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{"spine"}, ModelSpace: true}}}
	for _, base := range []string{"Running_Strafe_Left", "2H_Melee_Attack_Spin"} {
		both, under, shot := playing(a, def, base, nil), playing(a, nil, base, nil), playing(a, nil, "1H_Ranged_Shoot", nil)
		both.Layer("Upper").Play("1H_Ranged_Shoot", nil)
		for range 6 {
			for _, p := range []*graph.Player{both, under, shot} {
				p.Advance(0.11)
			}
			for _, joint := range []string{"spine", "head", "hand.r"} {
				wantMatrix(t, joint, turnOnly(socket(a, poseOf(both), joint)), turnOnly(socket(a, poseOf(shot), joint)), 1e-3)
			}
			wantMatrix(t, "a foot", socket(a, poseOf(both), "foot.l"), socket(a, poseOf(under), "foot.l"), 1e-5)
		}
		// Half the weight is half the way there.
		both.Layer("Upper").SetWeight(0.5)
		turn := func(p *graph.Player) mgl32.Quat { return mgl32.Mat4ToQuat(socket(a, poseOf(p), "spine")) }
		from, to := turn(under), turn(shot)
		half := from.Add(to.Scale(float32(math.Copysign(1, float64(from.Dot(to)))))).Normalize()
		wantMatrix(t, "the spine at half weight", turn(both).Mat4(), half.Mat4(), 1e-3)

		both.Layer("Upper").SetWeight(1)
		target := mgl32.Vec3{0.1, 1.1, 0.5}
		both.Reach("hand.r", target, 1, &graph.ReachOptions{Middle: "lowerarm.r"})
		if got := position(a, poseOf(both), "hand.r"); base == "Running_Strafe_Left" {
			wantNear(t, "a reach on top", got, target, 1e-3)
		}
	}
}

// A clip added to its own reference is that clip.
func TestAnAdditiveLayerMeasuresFromItsReference(t *testing.T) {
	a := knight(t)
	chop := poseOf(playing(a, nil, "1H_Melee_Attack_Chop", &graph.PlayOptions{Offset: 0.5}))
	layered := func(l graph.LayerDefinition, base string) *body.Body {
		l.Name, l.Additive = "Add", true
		p, b := playing(a, &graph.Definition{Layers: []graph.LayerDefinition{l}}, base, nil), must(body.New(a))
		p.Layer("Add").Play("1H_Melee_Attack_Chop", &graph.PlayOptions{Offset: 0.5})
		b.SetPose(poseOf(p))
		return b
	}
	fromClip, fromRest := layered(graph.LayerDefinition{ReferenceClip: "Running_A"}, "Running_A"), layered(graph.LayerDefinition{ReferenceRest: true}, "Running_A")
	running, chopping := must(body.New(a)), must(body.New(a))
	running.SetPose(poseOf(playing(a, nil, "Running_A", nil)))
	chopping.SetPose(chop)
	for i, j := range running.Joints() {
		wantMatrix(t, j.Name, fromClip.Model(i), chopping.Model(i), 1e-3)
		base, clip, got := running.Local(i), chopping.Local(i), fromRest.Local(i)
		wantMatrix(t, j.Name, got.Rotation.Mat4(), base.Rotation.Mul(j.Rest.Rotation.Inverse()).Mul(clip.Rotation).Mat4(), 1e-3)
		wantNear(t, j.Name, got.Translation, base.Translation.Add(clip.Translation).Sub(j.Rest.Translation), 1e-4)
	}
}

func TestReachBendsOnlyTheLegOfAFootThatHangsFromTheRoot(t *testing.T) {
	for file, leg := range map[string][3]string{
		"cases/feet_on_root.gltf":               {"LeftUpLeg", "LeftLeg", "LeftFoot"},
		"models/fbx/Quaternius_Male_Casual.fbx": {"UpperLeg.L", "LowerLeg.L", "Foot.L"},
		"models/fbx/Quaternius_Robot.fbx":       {"UpperLeg.R", "LowerLeg.R", "Foot.R"},
		"models/gltf/RobotExpressive.glb":       {"UpperLeg.L", "LowerLeg.L", "Foot.L"},
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			a := bakeFile(t, shared.Path(t, file), bake.Options{Rate: 4})
			for _, clip := range a.Info().Clips[:min(len(a.Info().Clips), 4)] {
				reachWithFoot(t, a, playing(a, nil, clip.Name, &graph.PlayOptions{Offset: 0.1}), leg)
			}
		})
	}
}

func reachWithFoot(t *testing.T, a *asset.Asset, p *graph.Player, leg [3]string) {
	before := poseOf(p)
	hip, foot := position(a, before, leg[0]), position(a, before, leg[2])
	size := hip.Sub(foot).Len()
	target := foot.Add(hip.Sub(foot).Mul(0.3)).Add(mgl32.Vec3{0.1, 0, 0.3}.Mul(size))
	p.Reach(leg[2], target, 1, nil)
	after := poseOf(p)
	wantNear(t, leg[2], position(a, after, leg[2]), target, 1e-3*size)
	onShin := func(p *graph.Pose) mgl32.Vec3 {
		return mgl32.TransformCoordinate(position(a, p, leg[2]), socket(a, p, leg[1]).Inv())
	}
	wantNear(t, "the foot, from the shin,", onShin(after), onShin(before), 1e-3*size)

	joints := must(body.New(a)).Joints()
	moves := make([]bool, len(joints))
	for i, j := range joints {
		if moves[i] = slices.Contains(leg[:], j.Name) || j.Parent >= 0 && moves[j.Parent]; !moves[i] {
			wantMatrix(t, j.Name, socket(a, after, j.Name), socket(a, before, j.Name), 1e-4*size)
		}
	}
}
