package session

import (
	"strings"
	"testing"

	"github.com/ebitenvat/vat/recipe"
)

func TestRedoLastsUntilTheNextEdit(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	b.Edit(m, rate(1))
	b.BeginGesture()
	b.Edit(m, rate(2))
	b.Edit(m, rate(3))
	b.EndGesture()
	for i, step := range []func(){b.Undo, b.Undo, b.Undo, b.Redo, b.Redo, b.Redo, b.Undo} {
		step()
		equal(t, "rate", m.Settings.Rate, []float64{1, 10, 10, 1, 3, 3, 1}[i])
	}
	b.Edit(m, rate(4))
	equal(t, "can redo", b.CanRedo(), false)
}

func TestUndoReachesBackOverASave(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	b.Edit(m, func(r *recipe.Model) { r.Graph.States[0].Clip, r.Clips[0].Events[0].Time = "idle", 0.1 })
	b.open("axe.glb")
	b.Save(b.Path())
	saved := read(t, b.Path())
	b.Undo()
	b.Undo()
	equal(t, "modified", b.Modified(), true)
	b.Save(b.Path())
	equal(t, "recipe", strings.TrimSpace(read(t, b.Path())), strings.TrimSpace(commented))
	b.Redo()
	b.Redo()
	b.Save(b.Path())
	equal(t, "recipe once redone", read(t, b.Path()), saved)
}

func TestUndoReachesBackOverASaveElsewhere(t *testing.T) {
	b := newBench(t)
	b.put("recipes/keep", "")
	m := b.openText(commented)
	b.Edit(m, rate(5))
	b.Save(b.at("recipes/copy.toml"))
	b.Undo()
	b.Save(b.Path())
	b.settle()
	equal(t, "error", m.Err, nil)
	equal(t, "model", m.Path(), b.at("squire.glb"))
	equal(t, "rate", m.Settings.Rate, 10)
}

func TestAReloadCanBeUndone(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	b.put("recipe.toml", "model = \"axe.glb\"\n")
	b.settle()
	b.Undo()
	equal(t, "model", b.Selected(), m)
	b.put("recipe.toml", "model = \"axe.glb\" # again\n")
	b.settle()
	b.Save(b.Path())
	output, _ := repeat(t, b.Path(), 0)
	equal(t, "output", output, m.Settings.OutputPath())
}
