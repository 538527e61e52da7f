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
	b.Save()
	saved := read(t, b.Path)
	b.Undo()
	b.Undo()
	equal(t, "modified", b.Modified(), true)
	b.Save()
	equal(t, "recipe", strings.TrimSpace(read(t, b.Path)), strings.TrimSpace(commented))
	b.Redo()
	b.Redo()
	b.Save()
	equal(t, "recipe once redone", read(t, b.Path), saved)
}

func TestUndoReachesBackOverASaveElsewhere(t *testing.T) {
	b := newBench(t)
	b.put("recipes/keep", "")
	m := b.openText(commented)
	b.Edit(m, rate(5))
	b.saveAs(b.at("recipes/copy.toml"))
	b.Undo()
	b.Save()
	b.settle()
	equal(t, "error", m.Err, nil)
	equal(t, "model", m.Path(), b.at("squire.glb"))
	equal(t, "rate", m.Settings.Rate, 10)
}

func TestUndoLeavesOutsideEditsAlone(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	b.Edit(m, rate(5))
	b.Save()
	b.EditRow(rowNamed(t, m, "idle"), func(c *recipe.Clip) { c.Name = "rest" })
	b.Edit(m, rate(6))
	b.Undo()
	outside := strings.NewReplacer("time = 0.4", "time = 0.5", "clip = \"walk\"\n", "clip = \"walk\"\nspeed = 2\n\n[[models]]\nmodel = \"axe.glb\"\n")
	b.put("recipe.toml", outside.Replace(read(t, b.Path)))
	b.settle()
	for i, step := range []func(){b.Redo, b.Undo, b.Undo, b.Undo} {
		step()
		equal(t, "rate", m.Settings.Rate, []float64{6, 5, 5, 10}[i])
		equal(t, "their speed", *m.Settings.Graph.States[0].Speed, 2)
		equal(t, "models", namesOf(b.Models), "squire.glb axe.glb")
	}
	equal(t, "can undo", b.CanUndo(), false)
	b.Save()
	if text := read(t, b.Path); !strings.HasPrefix(text, outside.Replace(commented)) {
		t.Errorf("saved:\n%s", text)
	}
}

func TestKeepingMineCanBeUndone(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	b.Edit(m, rate(5))
	b.put("recipe.toml", strings.Replace(commented, "rate = 10", "rate = 20", 1))
	b.settle()
	b.confirm()
	equal(t, "rate", m.Settings.Rate, 5)
	b.Undo()
	equal(t, "rate after an undo", m.Settings.Rate, 20)
	equal(t, "can undo further", b.CanUndo(), false)
}
