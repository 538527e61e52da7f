package gltf_test

import (
	"slices"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

func partNames(s *scene.Scene) (names []string) {
	for _, p := range s.Parts {
		names = append(names, p.Name)
	}
	return names
}

func TestNamesAreUniqueAndAJointKeepsItsOwn(t *testing.T) {
	f := triangle()
	f.at("nodes", 0)["name"] = "Hip"
	f.skin(make([]uint8, 12), 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
	f.add("nodes", object{"mesh": 0})
	f.add("nodes", object{"mesh": 0})
	f.add("nodes", object{"name": "Épée 1", "children": list{4}})
	for _, name := range []string{"Run", "", "Run"} {
		f.animate("scale", "STEP", []float32{0, 1, 2}, 0)["name"] = name
	}
	s := f.load(t)
	wantNodes := []scene.Node{
		{Name: "Hip_2", Parent: -1}, {Name: "Hip", Parent: -1}, {Name: "Knee", Parent: -1},
		{Name: "node3", Parent: -1}, {Name: "Épée 1", Parent: -1}, {Name: "node4", Parent: 4},
	}
	if !slices.Equal(s.Nodes, wantNodes) {
		t.Errorf("nodes %v, want %v", s.Nodes, wantNodes)
	}
	if got, want := partNames(s), []string{"Hip", "node3", "Épée 1"}; !slices.Equal(got, want) {
		t.Errorf("parts %q, want %q", got, want)
	}
	for i, want := range []string{"Run", "clip1", "Run_2"} {
		if s.Clips[i].Name != want {
			t.Errorf("clip %d is %q, want %q", i, s.Clips[i].Name, want)
		}
	}
}

func TestChoosesTheScene(t *testing.T) {
	scenes := list{object{}, object{"nodes": list{0}}, object{"nodes": list{1}}}
	for name, c := range map[string]struct {
		change object
		want   []string
	}{
		"the default":          {object{"scenes": scenes, "scene": 2}, []string{"Hat"}},
		"the first with nodes": {object{"scenes": scenes}, []string{"Body"}},
		"no scenes":            {object{}, []string{"Body", "Hat"}},
		"no nodes":             {object{"nodes": list{}}, []string{"node0"}},
		"no mesh":              {object{"nodes": list{object{}}}, nil},
	} {
		f := triangle()
		f.add("nodes", object{"name": "Hat", "mesh": 0})
		for key, v := range c.change {
			f.doc[key] = v
		}
		s := f.load(t)
		if got := partNames(s); !slices.Equal(got, c.want) {
			t.Errorf("%s: parts %q, want %q", name, got, c.want)
		}
		if c.change["scenes"] != nil {
			wantWarning(t, s, "not in the default scene")
		}
	}
}

func TestALongChainOfNodesListedChildFirst(t *testing.T) {
	f := triangle()
	for i := range 10_000 {
		f.add("nodes", object{"children": list{i}, "translation": list{0, 0, 0.5}})
	}
	wantCorners(t, f.load(t), -1, 0, 0, 0, 5000, 1, 0, 5000, 0, 1, 5000)
}

func TestAScaleOfZeroIsNotTheDefault(t *testing.T) {
	f := triangle()
	f.at("nodes", 0)["scale"] = list{0, 0, 0}
	wantCorners(t, f.load(t), -1, 0, make([]float64, 9)...)
}
