package session

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/recipe"
)

func table(m *Model) string {
	var rows []string
	for _, r := range m.Rows() {
		rows = append(rows, fmt.Sprintf("%s=%s:%d-%d", r.BakedName(), r.SourceName(), r.Start, r.End))
	}
	return strings.Join(rows, " ")
}

const three = "model = \"squire.glb\"\nrate = 10\nlods = [\"none\"]\nclips = [\"run\", \"0\", \"walk\"]\n"

func TestARowStaysInPlaceWhenItIsCut(t *testing.T) {
	b := newBench(t)
	m := b.openText(three)
	equal(t, "at first", table(m), "idle=idle:0-20 walk=walk:0-8 run=run:0-6")
	for _, step := range []struct {
		start, end int
		want       string
	}{{2, 8, "2-8"}, {2, 99, "2-8"}, {2, 5, "2-5"}, {7, 5, "7-7"}, {7, 3, "3-3"}} {
		b.SetRange(m.Rows()[1], step.start, step.end)
		equal(t, "cut", table(m), "idle=idle:0-20 walk=walk:"+step.want+" run=run:0-6")
	}
	equal(t, "the clip that a game starts in", m.Settings.Clips[0].Source, "run")
}

func TestEditingOneOfAllClipsListsOnlyThatOne(t *testing.T) {
	b := newBench(t)
	m := b.open("squire.glb")
	b.EditRow(m.Rows()[1], func(c *recipe.Clip) { c.Name = "stroll" })
	equal(t, "listed clips", len(m.Settings.Clips), 1)
	equal(t, "rows", len(m.Rows()), len(m.Info.Clips))
	equal(t, "a second action's name", b.AddRow(m, "idle"), "idle_2")
}

func TestTheLastRowCannotBeDeleted(t *testing.T) {
	b := newBench(t)
	m := b.openText(three)
	b.ExportAll(m, false)
	b.EditRow(m.Rows()[1], func(c *recipe.Clip) { c.Skip = false })
	b.DeleteUnexported(m)
	equal(t, "deleted", b.DeleteRow(m.Rows()[0]), false)
	equal(t, "table", table(m), "walk=walk:0-8")
	b.wantLogged(Error, "needs at least one action")
}

func TestARowMovesToAnotherModelInOneStep(t *testing.T) {
	b := newBench(t)
	from := b.openText(three + "actions = [{ clip = \"walk\", name = \"step\", start = 1, end = 4 }]\n[[models]]\nmodel = \"squire.glb\"\noutput = \"b.vat\"\nactions = []\n")
	to, before := b.Models[1], table(from)
	equal(t, "name", b.MoveRow(from.Rows()[2], to), "step")
	equal(t, "from", table(from), "idle=idle:0-20 walk=walk:0-8 run=run:0-6")
	equal(t, "to", table(to), before)
	b.Undo()
	equal(t, "from, after an undo", table(from), before)
	equal(t, "modified after an undo", b.Modified(), false)
}

func TestARowFromBeforeAReloadEditsNothing(t *testing.T) {
	b := newBench(t)
	m := b.openText(three)
	stale := m.Rows()[1]
	b.put("recipe.toml", walker)
	b.settle()
	b.EditRow(stale, func(c *recipe.Clip) { c.Name = "other" })
	b.SetRange(stale, 1, 2)
	b.SetSource(stale, "run")
	b.DeleteRow(stale)
	equal(t, "modified", b.Modified(), false)
}

// The baker is the judge of what a recipe means.
func TestTheTableShowsWhatTheSavedRecipeBakes(t *testing.T) {
	b := newBench(t)
	m := b.openText("model = \"squire.glb\"\nrate = 5\nmode = \"vertex\"\nlods = [\"none\"]\nno_materials = true\n")
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 60 {
		rows, source := m.Rows(), m.Info.Clips[random.IntN(len(m.Info.Clips))].Name
		row := rows[random.IntN(len(rows))]
		[]func(){
			func() { b.AddRow(m, source) },
			func() { b.DeleteRow(row) },
			func() { b.SetSource(row, source) },
			func() { b.SetRange(row, random.IntN(8), random.IntN(8)) },
			func() { b.EditRow(row, func(c *recipe.Clip) { c.Name = fmt.Sprintf("\"%d\" # é", step) }) },
			func() { b.EditRow(row, func(c *recipe.Clip) { c.Skip = !c.Skip }) },
		}[random.IntN(6)]()
		if step%6 != 5 {
			continue
		}
		var shown, baked []string
		for _, r := range m.Rows() {
			if !r.Skip {
				shown = append(shown, fmt.Sprint(r.BakedName(), " ", r.End-r.Start+1))
			}
		}
		b.Save()
		if b.settle(); b.Modified() || m.Err != nil {
			t.Fatalf("step %d: %v", step, b.log)
		}
		for _, c := range m.Estimate.Clips {
			baked = append(baked, fmt.Sprint(c.Name, " ", c.Frames))
		}
		slices.Sort(shown)
		slices.Sort(baked)
		equal(t, fmt.Sprint("clips at step ", step), fmt.Sprint(shown), fmt.Sprint(baked))
	}
}
