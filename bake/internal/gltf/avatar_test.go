package gltf_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// avatar has two meshes with the targets Smile and Blink, and hair that forks.
func avatar(extensions string) *file {
	f := triangle()
	f.primitive()["targets"] = list{
		object{"POSITION": f.floats("VEC3", 0, 0, 4, 0, 0, 0, 0, 0, 0)}, object{"POSITION": f.floats("VEC3", 2, 0, 0, 2, 0, 0, 0, 0, 0)},
	}
	f.at("meshes", 0)["extras"] = object{"targetNames": list{"Smile", "Blink"}}
	f.add("nodes", object{"name": "Lashes", "mesh": f.add("meshes", f.at("meshes", 0))})
	f.add("nodes", object{"name": "Hair", "children": list{3, 4}, "scale": list{2, 2, 2}})
	f.add("nodes", object{"name": "Tip", "translation": list{0, -1, 0}})
	f.add("nodes", object{"name": "Fork", "translation": list{1, 0, 0}})
	f.doc["extensions"] = json.RawMessage(extensions)
	return f
}

const (
	vrm0 = `{"VRM": {"blendShapeMaster": {"blendShapeGroups": [{"name": "Neutral"}, {"name": "Blink", "presetName": "blink", "binds": [
			{"mesh": 0, "index": 0, "weight": 50}, {"mesh": 0, "index": 1, "weight": 100}, {"mesh": 1, "index": 1, "weight": 25}]}]},
		"secondaryAnimation": {"colliderGroups": [{"node": 0, "colliders": [{"offset": {"x": 1, "y": 2, "z": 3}, "radius": 0.5}]}],
			"boneGroups": [{"comment": "hair", "stiffiness": 2, "dragForce": 0.4, "hitRadius": 0.1, "gravityPower": 3,
				"gravityDir": {"x": 0, "y": -1, "z": 1}, "center": -1, "bones": [2, 3], "colliderGroups": [0, 7]}]}}}`
	vrm1 = `{"VRMC_vrm": {"expressions": {"preset": {"neutral": {}}, "custom": {"Blink": {"morphTargetBinds": [
			{"node": 0, "index": 0, "weight": 0.5}, {"node": 0, "index": 1, "weight": 1}, {"node": 1, "index": 1, "weight": 0.25}]}}}},
		"VRMC_springBone": {"colliders": [{"node": 9, "shape": {"sphere": {}}}, {"node": 0, "shape": {"capsule": {"offset": [1, 2, 3], "tail": [4, 5, 6], "radius": 0.5}}}],
			"colliderGroups": [{"colliders": [0, 1]}],
			"springs": [{"name": "hair", "center": 0, "colliderGroups": [0], "joints": [{"node": 2, "gravityPower": 3, "hitRadius": 0.1}, {"node": 3}]},
				{"name": "upward", "joints": [{"node": 4}, {"node": 2}]}]}}`
)

func TestAnExpressionIsAMorphTargetOfEachMeshThatItMoves(t *testing.T) {
	for _, extensions := range []string{vrm0, vrm1} {
		s := avatar(extensions).load(t)
		for i, want := range [][]mgl32.Vec3{{{2, 0, 2}, {2, 0, 0}}, {{0.5, 0, 0}, {0.5, 0, 0}}} {
			targets := s.Parts[i].Mesh.Targets
			if len(targets) != 3 || targets[1].Name != "Blink_target" || targets[2].Name != "Blink" || !targets[2].Expression || !slices.Equal(targets[2].Positions, want) {
				t.Errorf("part %d has %+v", i, targets)
			}
		}
		if len(s.Rest.Weights) != 6 {
			t.Errorf("%d weights", len(s.Rest.Weights))
		}
	}
}

func TestAnAvatarBringsItsSprings(t *testing.T) {
	for extensions, want := range map[string]string{
		vrm0: "[{hair [{2 [0 -1 0] 0.1 2 0.4 [0 -3 -3]} {3 [0 -0.035 0] 0.1 2 0.4 [0 -3 -3]}] -1 [0]} {hair [{4 [0.035 0 0] 0.1 2 0.4 [0 -3 -3]}] -1 [0]}] [{0 [1 2 -3] [1 2 -3] 0.5}]",
		vrm1: "[{hair [{2 [0 -1 0] 0.1 1 0.5 [0 -3 0]}] 0 [0]}] [{0 [1 2 3] [4 5 6] 0.5}]",
	} {
		s := avatar(extensions).load(t)
		var springs []string
		for _, spring := range s.Springs {
			var joints []string
			for _, j := range spring.Joints {
				joints = append(joints, fmt.Sprintf("{%d %.6g %g %g %g %g}", j.Node, j.Tail, j.Radius, j.Stiffness, j.Drag, j.Gravity))
			}
			springs = append(springs, fmt.Sprint("{"+spring.Name+" ", joints, spring.Center, spring.Colliders, "}"))
		}
		if got := fmt.Sprint(springs, s.Colliders); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	s := avatar(vrm1).load(t)
	wantWarning(t, s, `spring "upward"`)
	wantWarning(t, s, "collider")
	s = avatar(`{"VRMC_springBone": {"springs": 7}, "VRMC_vrm": {"expressions": 7}}`).load(t)
	wantWarning(t, s, "springs are damaged")
	wantWarning(t, s, "expressions are damaged")
}

func TestAClipKnowsItsKeys(t *testing.T) {
	f := avatar(`{}`)
	f.animate("weights", "LINEAR", []float32{8, 8 + 1.0/24, 9}, f.floats("SCALAR", 0, 0, 1, 1, 0, 0))
	if c := f.load(t).Clips[0]; c.FirstKey != 8 || c.KeyRate != 24 || !slices.Equal(c.Animates, []bool{true, true, false, false}) {
		t.Errorf("got %+v", c)
	}
}
