package gltf

import (
	"maps"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

func TestAVRMNamesItsJoints(t *testing.T) {
	for extension, want := range map[string]struct {
		joints   map[int]string
		backward bool
		warnings int
	}{
		`"VRM": {"humanoid": {"humanBones": [{"bone": "hips", "node": 1}, {"bone": "jaw", "node": 9}, {"bone": "head"}]}}`: {map[int]string{0: "hips"}, true, 0},
		`"VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 0}, "jaw": {"node": -1}}}}`:                             {map[int]string{1: "head"}, false, 0},
		`"VRMC_vrm_animation": {"humanoid": {"humanBones": 7}}`:                                                            {nil, false, 1},
	} {
		text := `{"asset": {"version": "2.0"}, "nodes": [{}, {"children": [0]}], "extensions": {` + extension + `}}`
		s, err := Import(scene.Source{Data: []byte(text), Limits: scene.DefaultLimits()})
		if err != nil {
			t.Fatal(err)
		}
		if !maps.Equal(s.Humanoid, want.joints) || s.Backward != want.backward || len(s.Warnings) != want.warnings {
			t.Errorf("%s: got %v, %v and %q", extension, s.Humanoid, s.Backward, s.Warnings)
		}
	}
}
