package merge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/recipe"
)

func parse(t *testing.T, text string) recipe.Model {
	t.Helper()
	r, err := recipe.Parse("r.toml", []byte("model = 'm.glb'\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	return r.Models[0]
}

func format(m recipe.Model) string {
	text, err := (&recipe.Recipe{Models: []recipe.Model{m}}).Format("r.toml")
	return fmt.Sprint(string(text), err)
}

const full = `
clips = [{ clip = "idle" }, { clip = "walk", events = [{ name = "step", time = 0.1 }, { name = "step", time = 0.5 }] }]
sockets = [{ node = "head" }, { node = "hand" }]
hide_parts = ["Cape"]
lods = [0.5]
[graph]
default = "Idle"
parameters = { speed = "float", hit = "trigger" }
state = [{ name = "Idle", clip = "idle" }, { name = "Move", blend = "speed", motions = [{ clip = "idle", at = 0 }, { clip = "walk", at = 1 }] }]
transition = [{ from = "Idle", to = "Move", when = ["speed > 0"] }, { from = "Move", to = "Idle", duration = 0.2 }]
layer = [{ name = "Top", joints = ["spine"] }, { name = "Face" }]
[studio]
nodes = [{ state = "Idle", at = [0, 0] }, { state = "Move", at = [9, 9] }]
`

// edits each replace some text of full, and no two touch one value.
var edits = [][2]string{
	{`{ clip = "idle" }, { clip = "walk", e`, `{ clip = "idle", rate = 12 }, { clip = "walk", e`},
	{`time = 0.1`, `time = 0.2`},
	{`"step", time = 0.5`, `"land", time = 0.5`},
	{`}] }]` + "\nsockets", `}] }, "run"]` + "\nsockets"},
	{`{ node = "head" }`, `{ node = "head", name = "hat" }`},
	{`, { node = "hand" }`, ``},
	{`["Cape"`, `["Sword", "Cape"`},
	{`speed = "float"`, `speed = { type = "float", default = 1 }`},
	{`hit = "trigger"`, `hit = "trigger", dead = "bool"`},
	{`name = "Idle", clip = "idle"`, `name = "Idle", clip = "idle", loop = false`},
	{`state = [{`, `state = [{ name = "Die", clip = "idle" }, {`},
	{`at = 0 }`, `at = -1 }`},
	{`at = 1 }`, `at = 1 }, { clip = "run", at = 3 }`},
	{`speed > 0`, `speed > 0.5`},
	{`duration = 0.2`, `duration = 0.3`},
	{`to = "Move",`, `to = "Move", offset = 0.5,`},
	{`["spine"`, `["spine", "neck"`},
	{`{ name = "Face" }`, `{ name = "Face", additive = true }`},
	{`[0, 0]`, `[1, 1]`},
	{`[9, 9]`, `[8, 8]`},
}

// Replacing text gives the answer without the merge.
func TestEditsOfDifferentValuesAreAllKept(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		mine, theirs, want := full, full, full
		for _, e := range edits {
			sides := [][]*string{{}, {&mine, &want}, {&theirs, &want}, {&mine, &theirs, &want}}[random.IntN(4)]
			for _, text := range sides {
				if !strings.Contains(*text, e[0]) {
					t.Fatalf("no %q to replace", e[0])
				}
				*text = strings.Replace(*text, e[0], e[1], 1)
			}
		}
		var m Merger
		if got := m.Model("m", parse(t, full), parse(t, mine), parse(t, theirs), nil); !Alike(got, parse(t, want)) || len(m.Conflicts) > 0 {
			t.Fatalf("mine:%s\ntheirs:%s\ngave conflicts %q and\n%s", mine, theirs, m.Conflicts, format(got))
		}
	}
}

func TestMerges(t *testing.T) {
	const walk = "graph = { default = 'A', parameters = { x = 'float' }, state = [{ name = 'A', clip = 'walk' }"
	for name, c := range map[string]struct{ base, mine, theirs, want, conflict string }{
		"one value":            {"rate = 1", "rate = 2", "rate = 3", "", "m › rate"},
		"a scale and a height": {"", "scale = 2", "height = 2", "", "m › scale"},
		"a chain of LODs":      {"", "lods = [0.5]", "lods = ['none']", "", "m › lods"},
		"deleted and edited":   {"sockets = ['a', 'b']", "sockets = ['a']", "sockets = ['a', { node = 'b', aligned = true }]", "", "m › sockets › b"},
		"renamed twice":        {"clips = ['walk']", "clips = [{ clip = 'walk', name = 'a' }]", "clips = [{ clip = 'walk', name = 'b' }]", "", "m › clips › walk › name"},
		"one condition": {
			"graph.transition = [{ from = 'A', to = 'B', when = ['x > 1'] }]", "graph.transition = [{ from = 'A', to = 'B', when = ['x > 2'] }]",
			"graph.transition = [{ from = 'A', to = 'B', when = ['x > 3'] }]", "", "m › graph › transition › A to B [x > 1] › when › x > 1",
		},
		"the order of layers": {
			"graph.layer = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]", "graph.layer = [{ name = 'b' }, { name = 'a' }, { name = 'c' }]",
			"graph.layer = [{ name = 'a' }, { name = 'c' }, { name = 'b' }]", "", "m › graph › layer › order",
		},
		"moved and edited": {
			"graph.layer = [{ name = 'a' }, { name = 'b' }]", "graph.layer = [{ name = 'b' }, { name = 'a' }]",
			"graph.layer = [{ name = 'a', additive = true }, { name = 'b' }]", "graph.layer = [{ name = 'b' }, { name = 'a', additive = true }]", "",
		},
		"a clip that neither had listed": {
			"", "all_clips = true\nclips = [{ clip = 'walk', name = 'a' }]", "all_clips = true\nclips = [{ clip = 'walk', rate = 9 }]",
			"all_clips = true\nclips = [{ clip = 'walk', name = 'a', rate = 9 }]", "",
		},
		"a clip left out of all": {
			"", "clips = ['idle', 'walk']", "all_clips = true\nclips = [{ clip = 'walk', rate = 9 }]", "clips = [{ clip = 'walk', rate = 9 }, 'idle']", "",
		},
		"a clip cut and edited": {
			"clips = ['idle', 'walk']", "clips = ['idle']\nactions = [{ clip = 'walk', start = 1, end = 4 }]", "clips = ['idle', { clip = 'walk', loop = false }]",
			"clips = ['idle']\nactions = [{ clip = 'walk', start = 1, end = 4, loop = false }]", "",
		},
		"new uses of old names": {
			"clips = ['walk']\n" + walk + "] }",
			"clips = [{ clip = 'walk', name = 'w' }]\ngraph = { default = 'Z', parameters = { y = 'float' }, state = [{ name = 'Z', clip = 'w' }] }",
			"clips = ['walk']\n" + walk + ", { name = 'B', clip = 'walk' }], transition = [{ from = 'A', to = 'B', when = ['x > 1'] }] }",
			"clips = [{ clip = 'walk', name = 'w' }]\ngraph = { default = 'Z', parameters = { y = 'float' }, state = [{ name = 'Z', clip = 'w' }, { name = 'B', clip = 'w' }], " +
				"transition = [{ from = 'Z', to = 'B', when = ['y > 1'] }] }", "",
		},
	} {
		// Where the two sides have only a conflict between them, the result is the winner's.
		for winner, own := range []string{Mine: c.mine, Theirs: c.theirs} {
			m, want, conflicts := Merger{Winner: Side(winner)}, c.want, []string(nil)
			if c.conflict != "" {
				want, conflicts = own, []string{c.conflict}
			}
			got := m.Model("m", parse(t, c.base), parse(t, c.mine), parse(t, c.theirs), []string{"idle", "walk", "run"})
			if !Alike(got, parse(t, want)) || !slices.Equal(m.Conflicts, conflicts) {
				t.Errorf("%s, with winner %d: conflicts %q and\n%s", name, winner, m.Conflicts, format(got))
			}
		}
	}
}
