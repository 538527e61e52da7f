package session

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

const walker = "model = \"squire.glb\"\nclips = [\"idle\"]\nlods = [\"none\"]\n"

func TestTheEstimateFollowsEditsOnceTheyRest(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker)
	equal(t, "frames of 2 s at 30", m.Estimate.Clips[0].Frames, 61)
	for _, r := range []float64{5, 6, 10} {
		b.Edit(m, rate(r))
		b.clock = b.clock.Add(pause / 2)
		b.Update(b.clock)
		equal(t, "work started between edits", m.cancel != nil, false)
	}
	b.settle()
	equal(t, "frames of 2 s at 10", m.Estimate.Clips[0].Frames, 21)
}

func TestWorkOnOlderSettingsIsDropped(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker)
	b.Edit(m, rate(60))
	b.until("an estimate to start", func() bool { return m.stage == needsEstimate })
	b.Edit(m, rate(10))
	b.until("a preview", func() bool { return !m.Busy() })
	equal(t, "estimated frames", m.Estimate.Clips[0].Frames, 21)
	equal(t, "previewed rate", m.Preview.Info().Clips[0].Rate, 10)
}

func TestABakeThatCannotStartSaysWhy(t *testing.T) {
	b := newBench(t)
	equal(t, "without a model", b.CanBake().Error(), "no model is open")
	m := b.openText(walker + "[[models]]\nmodel = \"axe.glb\"\nclips = []\n")
	for want, edit := range map[string]func(*recipe.Model){
		"squire.glb: needs ":             func(r *recipe.Model) { r.MaxSize, r.MaxPages = 16, 1 },
		"exports no clip yet":            func(r *recipe.Model) { r.Clips[0].Skip = true },
		"a file that is not a .vat":      func(r *recipe.Model) { r.Output = "hat.glb" },
		"squire.glb and axe.glb are bot": func(r *recipe.Model) { r.Output = "axe.vat" },
		"missing.glb":                    func(r *recipe.Model) { r.Animations = []string{"missing.glb"} },
	} {
		b.Edit(m, edit)
		b.bake()
		if err := b.CanBake(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), filepath.Base(filepath.Dir(b.folder))) {
			t.Errorf("got %v, want %q and no folder", err, want)
		}
		b.Undo()
		b.settle()
		equal(t, "after undoing the cause", b.CanBake(), nil)
	}
	equal(t, "something was written", exists(b.at("squire.vat")) || exists(b.at("axe.vat")), false)
}

func TestTheSavedRecipeRepeatsABakeForTheCurrentGPU(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker)
	b.Edit(m, func(r *recipe.Model) { SetProfile(r, bake.ProfileCurrentGPU, 64) })
	// Bake must wait for the edit to be estimated, and not bake what was before it.
	b.bake()
	b.Save()
	output, want := repeat(t, b.Path, 0)
	equal(t, "the bake is repeated", read(t, output) == want, true)
	equal(t, "the side of a page", m.Estimate.Pages[0].X, 64)
	b.wantLogged(Info, "baked squire.vat: 1 clip")

	b.Edit(m, func(r *recipe.Model) { SetProfile(r, bake.ProfileMobile, 64) })
	equal(t, "the GPU's limit under another profile", m.Settings.MaxSize, 0)
}

func TestBakingAsksBeforeReplacingAFileThatItDoesNotKnow(t *testing.T) {
	b := newBench(t)
	b.put("axe.vat", "precious")
	b.open("axe.glb")
	b.bake()
	b.wantQuestion("axe.vat")
	b.Answer(Choice{})
	b.settle()
	equal(t, "the other file", read(t, b.at("axe.vat")), "precious")

	b.bake()
	b.confirm()
	b.settle()
	b.bake()
	equal(t, "bakes, with one question", b.logged(Info, "baked axe.vat"), 2)

	b.saveAs(b.at("axe.toml"))
	b.Clear()
	b.open("axe.toml")
	b.bake()
	equal(t, "bakes, with a recipe's own output", b.logged(Info, "baked axe.vat"), 3)
}

func TestACanceledBakeWritesNothing(t *testing.T) {
	b := newBench(t)
	// The first model is done at once, and the second would take long.
	b.openText("[[models]]\nmodel = \"axe.glb\"\n[[models]]\nmodel = \"squire.glb\"\nlods = [\"none\"]\nrate = 1000\nmode = \"bone\"\n")
	b.Bake()
	b.until("progress", func() bool {
		p := b.Progress()
		return strings.HasPrefix(p.Stage, "squire.vat: ") && p.Done >= 0.5
	})
	b.Cancel()
	b.settle()
	b.wantLogged(Info, "bake canceled")
	equal(t, "something was written", exists(b.at("squire.vat")) || exists(b.at("axe.vat")), false)
}

func TestAPanicInTheBackgroundIsALineInTheLog(t *testing.T) {
	b := newBench(t)
	m := b.open("axe.glb")
	b.invalidate(m)
	b.step(m, func(context.Context) error { panic("a fault") }, func() {})
	b.settle()
	b.wantLogged(Error, "internal error: a fault")
}

func TestErrorsLeaveTheLogOnceTheyNoLongerHold(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker)
	for text, steps := range map[string][2]func(){
		"Settings › Max pages": {func() { b.Edit(m, func(r *recipe.Model) { r.MaxSize, r.MaxPages = 16, 1 }) }, b.Undo},
		"recipe.toml:1":        {func() { b.put("recipe.toml", "model = ") }, func() { b.put("recipe.toml", walker) }},
		"missing.glb":          {func() { b.open("missing.glb") }, b.Save},
	} {
		steps[0]()
		b.settle()
		b.wantLogged(Error, text)
		equal(t, "lines with a flag", b.logged(Error, "--"), 0)
		steps[1]()
		b.settle()
		equal(t, "errors once "+text+" is mended", b.logged(Error, ""), 0)
	}
}

func TestExportingNothingIsNoError(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker)
	b.ExportAll(m, false)
	b.settle()
	equal(t, "error", m.Err, nil)
	equal(t, "lines that are errors", b.logged(Error, ""), 0)
}

func TestMessagesNameControls(t *testing.T) {
	for message, want := range map[string]string{
		"use --mode vertex":                  "use Settings › Mode (vertex)",
		"--max-size 4096 would fit; --trim.": "Settings › Max size (4096) would fit; Settings › Trim.",
		`give it one with --texture "a b=c"`: `give it one with Materials › Base color ("a b=c")`,
		"raise --max-nodes if it is real":    "raise the recipe's key max_nodes if it is real",
		`clip "a--mode" --unknown`:           `clip "a--mode" --unknown`,
	} {
		equal(t, message, nameControls(message), want)
	}
}
