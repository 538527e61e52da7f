package bake

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

// withLevels names the body's node, and adds siblings that each hold a tube of half the sides of the one before.
func (t tube) withLevels(sides int, names ...string) tube {
	for i, name := range names {
		part := newTube(2, sides>>i).Parts[0]
		part.Name, part.Node = name, len(t.Nodes)
		t.Nodes, t.Rest.World = append(t.Nodes, scene.Node{Name: name, Parent: -1}), append(t.Rest.World, mgl64.Ident4())
		if t.Parts = append(t.Parts, part); t.Parts[0].Name == "body" {
			t.Parts = t.Parts[1:]
		}
	}
	return t
}

func (t tube) imported() *Model {
	t.SeparateLODs()
	return t.model()
}

func TestAFilesOwnLODsTakeTurns(t *testing.T) {
	for _, c := range []struct {
		names     []string
		options   Options
		triangles []int // with the sword's one
	}{
		{names: []string{"Body_LOD0", "Body_LOD1", "Body_LOD2"}, triangles: []int{65, 33, 17}},
		{names: []string{"Body", "Body.lod1"}, triangles: []int{65, 33}},
		{names: []string{"LOD1", "LOD3"}, triangles: []int{65, 33}},
		{names: []string{"Clod1", "Clod2"}, triangles: []int{97}},
		{names: []string{"Body_LOD0", "Cape_LOD1"}, triangles: []int{97}},
		{[]string{"Body_LOD0", "Body_LOD1"}, Options{NoLODs: true}, []int{65}},
		{[]string{"Body_LOD0", "Body_LOD1"}, Options{DropParts: []string{"Body_LOD0"}}, []int{1}},
		{[]string{"Body_LOD0", "Body_LOD1", "Body_LOD2"}, Options{DropParts: []string{"Body_LOD0", "Body_LOD2"}}, []int{33}},
	} {
		_, r := mustBake(t, smallTube().withSword().withLevels(16, c.names...).imported(), &c.options)
		if got := triangleCounts(r); !slices.Equal(got, c.triangles) {
			t.Errorf("%q with %+v: got %v triangles, want %v", c.names, c.options.DropParts, got, c.triangles)
		}
	}
}

func TestAGroupKeepsItsLastLevelAndTheChainGoesOn(t *testing.T) {
	m := smallTube().withLevels(1024, "Body_LOD0", "Body_LOD1", "Body_LOD2").withLevels(16, "Cape_LOD0", "Cape_LOD1").imported()
	_, r := mustBake(t, m, nil)
	if got := triangleCounts(r); len(got) < 4 || !slices.Equal(got[:3], []int{4096 + 64, 2048 + 32, 1024 + 32}) || len(r.Parts) != 2 {
		t.Errorf("got %v triangles in the parts %q", got, r.Parts)
	}
}

func TestAPartThatItsFileHidesIsHidden(t *testing.T) {
	model := smallTube().withSword()
	hidden := func(options *Options) []bool {
		d, _ := mustBake(t, model.model(), options)
		return lists.Map(d.Parts, func(p baked.Part) bool { return p.Hidden })
	}
	model.Parts[1].Hidden = true
	if byDefault, shown := hidden(nil), hidden(&Options{ShowParts: []string{"sword"}}); byDefault[0] || !byDefault[1] || shown[1] {
		t.Errorf("got %v, and %v when it is asked for", byDefault, shown)
	}
	if model.Parts[0].Hidden = true; slices.Contains(hidden(nil), true) {
		t.Error("a file in which all is hidden shows nothing")
	}
}
