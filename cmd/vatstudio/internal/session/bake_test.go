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
		"export is switched off":         func(r *recipe.Model) { r.Clips[0].Skip = true },
		"would overwrite a source file":  func(r *recipe.Model) { r.Output = "hat.glb" },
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
	b.Save(b.Path())
	output, want := repeat(t, b.Path(), 0)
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
	b.Answer(false)
	b.settle()
	equal(t, "the other file", read(t, b.at("axe.vat")), "precious")

	b.bake()
	b.Answer(true)
	b.settle()
	b.bake()
	equal(t, "bakes, with one question", b.logged(Info, "baked axe.vat"), 2)

	b.Save(b.at("axe.toml"))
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
		stage, done, _ := b.Progress()
		return strings.HasPrefix(stage, "squire.vat: ") && done >= 0.5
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
