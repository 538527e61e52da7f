package window

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// settings is the right panel.
func (w *Window) settings(r ui.Rect) {
	m := w.session.Selected()
	w.bakeButton(&r)
	w.estimate(ui.Bottom(&r, 30+6*ui.LineHeight+ui.Gap), m)
	bar := w.heading(&r, "")
	w.tabs("settings", &bar, &w.settingsTab, "Settings", "Sockets", "Materials")
	switch {
	case m == nil:
		w.note(r, "Each model has its own settings.")
	case m.Baked():
		w.note(r, "A .vat is already baked. To change it, open its model or its recipe.")
	default:
		w.form("settings", r, func(f form) {
			[]func(settingsForm){settingsForm.general, settingsForm.sockets, settingsForm.materials}[w.settingsTab](settingsForm{f, m})
		})
	}
}

// settingsForm lays out a model's settings. Each is known by its key in a recipe, which leads to its field and its help.
type settingsForm struct {
	form
	model *session.Model
}

func help(key string) string { return setting.Help[recipe.Model](key) }

func (f settingsForm) edit(change func(*recipe.Model)) { f.session.Edit(f.model, change) }

func set[T any](f settingsForm, key string, value T) {
	f.edit(func(r *recipe.Model) { *setting.Value[T](r, key) = value })
}

func (f settingsForm) path(label, key, hint string) {
	f.text(label, help(key), *setting.Value[string](&f.model.Settings, key), hint, func(text string) error {
		set(f, key, filepath.ToSlash(session.Typed(text)))
		return nil
	})
}

// number shows 0, which stands for the default, as hint.
func number[T int | float64](f settingsForm, label, key, hint string, low, high T) {
	value := ""
	if n := *setting.Value[T](&f.model.Settings, key); n != 0 {
		value = fmt.Sprint(n)
	}
	f.text(label, help(key), value, hint, func(text string) error {
		n, err := session.ParseNumber(label, text, low, high)
		if err == nil {
			set(f, key, n)
		}
		return err
	})
}

func choice[T fmt.Stringer](f settingsForm, label, key string, values ...T) {
	f.choice(label, help(key), (*setting.Value[T](&f.model.Settings, key)).String(), texts(values), func(i int) { set(f, key, values[i]) })
}

func (f settingsForm) flag(label, key, text string) {
	if on := *setting.Value[bool](&f.model.Settings, key); f.check(label, text, help(key), on) {
		set(f, key, !on)
	}
}

func (f settingsForm) general() {
	f.output()
	f.frames()
	f.mesh()
	ui.Top(f.column, ui.Gap)
	f.guessButton("settings/guess", ui.Top(f.column, 26), "Guess the rest", f.model)
}

func (w *Window) guessButton(id string, r ui.Rect, text string, m *session.Model) {
	const tip = "Fills in what is not set, as vatbake init does: size, facing, sockets and, while no clip has been edited, clip names, loops and a graph."
	if w.Button(r, ui.Button{ID: id, Text: text, Tip: tip, Disabled: !m.CanGuess()}) {
		w.session.Guess(m)
	}
}

var profiles = []string{
	bake.ProfileMobile: "mobile", bake.ProfileDesktopConservative: "desktop-conservative",
	bake.ProfileDesktopHigh: "desktop-high", bake.ProfileCustom: "custom", bake.ProfileCurrentGPU: "current GPU",
}

func (f settingsForm) output() {
	m := &f.model.Settings
	f.title("Output")
	f.path("File", "output", filepath.Base(m.OutputPath()))
	f.choice("Profile", help("profile")+" Current GPU writes this device's largest image into the recipe.", profiles[m.Profile], profiles, func(i int) {
		f.edit(func(r *recipe.Model) { session.SetProfile(r, bake.Profile(i), ebiten.MaxImageSize()) })
	})
	number(f, "Max size", "max_size", "the profile's", 0, 1<<16)
	number(f, "Max pages", "max_pages", "the profile's", 0, 1<<19)
	f.path("EXR folder", "exr", "none")
}

func (f settingsForm) frames() {
	f.title("Frames")
	number(f, "Rate", "rate", "30", 0.001, 1000)
	choice(f, "Mode", "mode", bake.ModeAuto, bake.ModeVertex, bake.ModeBone)
	choice(f, "Precision", "precision", bake.PrecisionHalf, bake.PrecisionFloat)
	choice(f, "Normals", "normals", bake.NormalsPacked, bake.NormalsSeparate, bake.NormalsNone)
	f.flag("Trim", "trim", "Drop still ends")
	id, r := f.row("Animations", help("animations")+severalHelp)
	if f.iconButton(id+"/add", &r, ui.Plus, "Choose a file to take clips from") {
		f.pick("Add the clips of a file to "+f.model.Name(), modelExtensions, func(path string) { f.session.AddAnimations(f.model, path) })
	}
	f.textField(id, r, strings.Join(f.model.Settings.Animations, ", "), "none", func(text string) error {
		set(f, "animations", session.SplitList(text))
		return nil
	})
}

const severalHelp = " Put commas between several."

func (f settingsForm) mesh() {
	m := &f.model.Settings
	f.title("Mesh")
	f.text("LODs", help("lods")+severalHelp, session.FormatLODs(m.LODs), "auto", func(text string) error {
		lods, err := session.ParseLODs(text)
		if err == nil {
			set(f, "lods", lods)
		}
		return err
	})
	// A model cannot have both.
	f.number("Scale", help("scale"), "1", m.Scale, 0, 1e6, func(x float64) { f.edit(func(r *recipe.Model) { r.Scale, r.Height = x, 0 }) })
	f.number("Height", help("height"), "as it is", m.Height, 0, 1e4, func(x float64) { f.edit(func(r *recipe.Model) { r.Scale, r.Height = 0, x }) })
	number(f, "Yaw", "yaw_degrees", "0", -360.0, 360)
}
