package window

import (
	"math"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// settings is the right panel.
func (w *Window) settings(r ui.Rect) {
	m := w.session.Selected
	w.bakeButton(&r)
	w.estimate(ui.Bottom(&r, 30+6*ui.LineHeight+ui.Gap), m)
	bar, before := w.heading(&r, ""), w.settingsTab
	if w.tabs(&bar, &w.settingsTab, "Settings", "Sockets", "Materials", "Body") == "Body" && before != "Body" {
		w.sourceTab, w.search = "Joints", ""
	} else if w.settingsTab != "Body" && before == "Body" {
		w.sourceTab, w.search = "Clips", ""
	}
	switch {
	case m == nil:
		w.note(r, "Each model has its own settings.")
	case m.Baked():
		w.note(r, "A .vat is already baked. To change it, open its model or its recipe.")
	default:
		w.form("settings", r, func(f form) {
			f, edited := f.editing(m, m.Settings)
			map[string]func(settingsForm){
				"Settings": settingsForm.general, "Sockets": settingsForm.sockets, "Materials": settingsForm.materials, "Body": settingsForm.body,
			}[w.settingsTab](settingsForm{f, m, edited})
		})
	}
}

// settingsForm lays out a model's settings.
type settingsForm struct {
	form
	model  *session.Model
	edited *recipe.Model
}

func help(key string) string { return setting.Find[recipe.Model](key).Help }

func (f settingsForm) edit(change func(*recipe.Model)) { f.session.Edit(f.model, change) }

func (f settingsForm) general() {
	f.size()
	f.frames()
	f.files()
}

// size shows in each empty field what the bake makes of it.
func (f settingsForm) size() {
	r, e := f.edited, &f.model.Estimate
	chosen := func(x float64) string { return automatic(brief(x), e.Scale != 0) }
	number(f.row("Scale", help("scale")).on(func() { r.Height, r.ScaleAs = 0, "" }), chosen(e.Scale), &r.Scale, 0, 1e6)
	number(f.row("Height", help("height")).on(func() { r.Scale, r.ScaleAs = 0, "" }), chosen(float64(e.Extent.Y())), &r.Height, 0, 1e4)
	others := lists.Map(lists.Include(f.session.Sources(), f.model, false), func(m *session.Model) string { return m.Settings.Path })
	f.row("Scale as", help("scale_as")).on(func() {
		if r.ScaleAs != "" {
			r.Scale, r.Height = 0, 0
		}
	}).optional("no other model", &r.ScaleAs, others)
	f.row("Yaw", help("yaw_degrees")).optionalNumber(chosen(e.Yaw*180/math.Pi), &r.YawDegrees, -360, 360)
}

func (f settingsForm) frames() {
	r, rate := f.edited, f.edited.Rate
	f.title("Frames")
	number(f.row("Rate", help("rate")).on(func() { f.session.SetRate(f.model, rate) }), "auto", &rate, 0.001, 1000)
	choose(f.row("Mode", help("mode")), &r.Mode, bake.ModeAuto, bake.ModeVertex, bake.ModeBone)
	choose(f.row("Precision", help("precision")), &r.Precision, bake.PrecisionHalf, bake.PrecisionFloat)
	choose(f.row("Normals", help("normals")), &r.Normals, bake.NormalsPacked, bake.NormalsSeparate, bake.NormalsNone)
	f.row("Trim", help("trim")).check("Drop still ends", &r.Trim)
	c := f.row("Animations", help("animations")+severalHelp)
	c.icon("add", ui.Button{Icon: ui.Plus, Tip: "Choose a file to take clips from", Do: func() {
		f.askForFile("Add the clips of a file to "+f.model.Name(), modelExtensions, func(path string) { f.session.AddAnimations(f.model, path) })
	}})
	c.list(&r.Animations)
	f.defaultClip(f.row("Default clip", help("default_clip")))
	field(f.row("LODs", help("lods")+severalHelp), session.FormatLODs(r.LODs), "auto", &r.LODs, session.ParseLODs)
}

func (f settingsForm) defaultClip(c cell) {
	chosen := f.model.Estimate.DefaultClip
	c.optional(automatic(chosen, chosen != "" && f.edited.DefaultClip == ""), &f.edited.DefaultClip, f.model.Graph().ClipNames())
}

func (f settingsForm) files() {
	r := f.edited
	f.title("Files")
	f.row("File", help("output")).path(filepath.Base(r.OutputPath()), &r.Output)
	profile := f.row("Profile", help("profile")+" current-gpu writes this device's largest image into the recipe.")
	choose(profile.on(func() { session.SetProfile(r, r.Profile, ebiten.MaxImageSize()) }), &r.Profile,
		bake.ProfileMobile, bake.ProfileDesktopConservative, bake.ProfileDesktopHigh, bake.ProfileCustom, bake.ProfileCurrentGPU)
	number(f.row("Max size", help("max_size")), "the profile's", &r.MaxSize, 0, 1<<16)
	number(f.row("Max pages", help("max_pages")), "the profile's", &r.MaxPages, 0, 1<<19)
	f.row("EXR folder", help("exr")).path("none", &r.EXR)
	f.row("Also read", help("root")).path("no other folder", &r.Root)
}
