package window

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/recipe"
)

// settings is the right panel.
func (w *Window) settings(r ui.Rect) {
	m := w.session.Selected()
	w.bakeButton(&r)
	w.estimate(ui.Bottom(&r, 30+5*ui.LineHeight+ui.Gap), m)
	bar := w.heading(&r, "Settings")
	switch {
	case m == nil:
		w.note(r, "Each model has its own settings.")
	case m.Baked():
		w.note(r, "A .vat is already baked. To change it, open its model or its recipe.")
	default:
		w.Label(bar, m.Name(), faint)
		w.Scroll("settings", r, func(column *ui.Rect) {
			ui.Left(column, margin)
			f := form{w, m, column}
			f.output()
			f.frames()
			f.mesh()
			f.sockets()
			f.materials()
			ui.Top(column, ui.Gap)
		})
	}
}

// form lays out a model's settings, a row at a time.
type form struct {
	*Window
	model  *session.Model
	column *ui.Rect
}

// key leads to one setting, in the model's own settings or in a copy that is being edited.
type key[T any] func(*recipe.Model) *T

func set[T any](f form, k key[T], value T) {
	f.session.Edit(f.model, func(r *recipe.Model) { *k(r) = value })
}

// row lays out a label, and returns the ID and the place of its widget.
func (f form) row(label, tip string) (string, ui.Rect) {
	r := ui.Top(f.column, ui.RowHeight)
	f.Tip(r, tip)
	f.Label(ui.Left(&r, 96), label, faint)
	return "settings/" + label, ui.Pad(r, 0, 2)
}

func (f form) text(label, tip, value, hint string, commit func(string) error) {
	id, r := f.row(label, tip)
	f.Field(r, ui.Field{ID: id, Text: value, Hint: hint, Commit: func(text string) { f.session.Report(commit(text)) }})
}

func (f form) path(label, tip, hint string, k key[string]) {
	f.text(label, tip, *k(&f.model.Settings), hint, func(text string) error {
		set(f, k, filepath.ToSlash(session.Typed(text)))
		return nil
	})
}

// number shows 0, which stands for the default, as hint.
func number[T int | float64](f form, label, tip, hint string, low, high T, k key[T]) {
	value := ""
	if n := *k(&f.model.Settings); n != 0 {
		value = fmt.Sprint(n)
	}
	f.text(label, tip, value, hint, func(text string) error {
		n, err := session.ParseNumber(label, text, low, high)
		if err == nil {
			set(f, k, n)
		}
		return err
	})
}

func choice[T fmt.Stringer](f form, label, tip string, k key[T], values ...T) {
	id, r := f.row(label, tip)
	f.Choice(id, r, (*k(&f.model.Settings)).String(), fixed(texts(values)), func(i int) { set(f, k, values[i]) })
}

// check lays out a check box, and reports whether it was clicked.
func (f form) check(label, text, tip string, checked bool) bool {
	id, r := f.row(label, tip)
	return f.Check(id, r, text, checked)
}

var profiles = []string{
	bake.ProfileMobile: "mobile", bake.ProfileDesktopConservative: "desktop-conservative",
	bake.ProfileDesktopHigh: "desktop-high", bake.ProfileCustom: "custom", bake.ProfileCurrentGPU: "current GPU",
}

func (f form) output() {
	m := &f.model.Settings
	f.section(f.column, "Output")
	f.path("File", "The .vat, from the recipe's folder. It is now "+m.OutputPath(), filepath.Base(m.OutputPath()),
		func(r *recipe.Model) *string { return &r.Output })
	id, r := f.row("Profile", "Limits the size and number of pages. Current GPU writes this device's largest image into the recipe.")
	f.Choice(id, r, profiles[m.Profile], fixed(profiles), func(i int) {
		f.session.Edit(f.model, func(r *recipe.Model) { session.SetProfile(r, bake.Profile(i), ebiten.MaxImageSize()) })
	})
	if m.Profile == bake.ProfileCustom || m.Profile == bake.ProfileCurrentGPU || m.MaxSize != 0 || m.MaxPages != 0 {
		number(f, "Max size", "The longest side of a page, rounded down to a power of two.", "the profile's", 0, 1<<16,
			func(r *recipe.Model) *int { return &r.MaxSize })
		number(f, "Max pages", "The most pages that a bake may take.", "the profile's", 0, 1<<19,
			func(r *recipe.Model) *int { return &r.MaxPages })
	}
	f.path("EXR folder", "Also exports the bone matrices there, for other engines.", "none", func(r *recipe.Model) *string { return &r.EXR })
}

func (f form) frames() {
	m := &f.model.Settings
	f.section(f.column, "Frames")
	number(f, "Rate", "Frames a second. An action's start and end count at this rate.", "30", 0.001, 1000,
		func(r *recipe.Model) *float64 { return &r.Rate })
	choice(f, "Mode", "Vertex mode takes any deformation. Bone mode is far smaller, and auto takes it where that loses nothing.",
		func(r *recipe.Model) *bake.Mode { return &r.Mode }, bake.ModeAuto, bake.ModeVertex, bake.ModeBone)
	choice(f, "Precision", "16 or 32 bits a number.",
		func(r *recipe.Model) *bake.Precision { return &r.Precision }, bake.PrecisionHalf, bake.PrecisionFloat)
	choice(f, "Normals", "Packed takes 4 bytes a vertex, and separate 8. With none, triangles are shaded flat.",
		func(r *recipe.Model) *bake.Normals { return &r.Normals }, bake.NormalsPacked, bake.NormalsSeparate, bake.NormalsNone)
	if f.check("Trim", "Drop still ends", "Removes repeated frames from both ends of every clip.", m.Trim) {
		set(f, func(r *recipe.Model) *bool { return &r.Trim }, !m.Trim)
	}
	f.text("Animations", "Other files to take clips from, with commas between them.", strings.Join(m.Animations, ", "), "none", func(text string) error {
		set(f, func(r *recipe.Model) *[]string { return &r.Animations }, session.SplitList(text))
		return nil
	})
}

func (f form) mesh() {
	f.section(f.column, "Mesh")
	f.text("LODs", "Ratios such as 0.5, 0.25, or files, or none. Left empty, a dense model gets a chain of them.",
		session.FormatLODs(f.model.Settings.LODs), "auto", func(text string) error {
			lods, err := session.ParseLODs(text)
			if err == nil {
				set(f, func(r *recipe.Model) *[]recipe.LOD { return &r.LODs }, lods)
			}
			return err
		})
	number(f, "Height", "Scales the model to stand this many metres tall.", "as it is", 0, 10000, func(r *recipe.Model) *float64 { return &r.Height })
	number(f, "Yaw", "Degrees to turn a model that does not face +Z.", "0", -360, 360, func(r *recipe.Model) *float64 { return &r.YawDegrees })
}

func (f form) sockets() {
	m := f.model
	f.section(f.column, "Sockets")
	for i, socket := range m.Settings.Sockets {
		id, r := fmt.Sprint("settings/sockets/", i), ui.Pad(ui.Top(f.column, ui.RowHeight), 0, 2)
		edit := func(change func(*recipe.Model)) {
			f.session.Edit(m, func(r *recipe.Model) {
				if i < len(r.Sockets) {
					change(r)
				}
			})
		}
		f.Label(ui.Left(&r, 96), socket.Node, plain)
		if f.Button(ui.Right(&r, 22), ui.Button{ID: id + "/delete", Icon: ui.Cross, Flat: true, Tip: "Delete this socket"}) {
			edit(func(r *recipe.Model) { r.Sockets = slices.Delete(r.Sockets, i, i+1) })
		}
		ui.Right(&r, 2)
		f.Tip(r, "The name that the game asks for.")
		f.Field(r, ui.Field{ID: id + "/name", Text: socket.Name, Hint: socket.Node, Commit: func(text string) {
			edit(func(r *recipe.Model) { r.Sockets[i].Name = strings.TrimSpace(text) })
		}})
	}
	if info := m.Info; info != nil {
		id, r := f.row("Add", "Bakes the transform of a joint or another node, to attach things to.")
		f.Choice(id, r, "Choose a node", fixed(info.Nodes), func(i int) {
			f.session.Edit(m, func(r *recipe.Model) { session.AddSocket(r, info.Nodes[i]) })
		})
	}
}

func (f form) materials() {
	m := &f.model.Settings
	f.section(f.column, "Materials")
	if f.check("Materials", "Bake them", "Without, the model is plain white and has no textures.", !m.NoMaterials) {
		set(f, func(r *recipe.Model) *bool { return &r.NoMaterials }, !m.NoMaterials)
	}
	if m.NoMaterials {
		return
	}
	choice(f, "Shading", "Overrides the lighting model of every material.",
		func(r *recipe.Model) *bake.Shading { return &r.Shading }, bake.ShadingAuto, bake.ShadingUnlit, bake.ShadingPhong, bake.ShadingPBR)
	number(f, "Texture size", "Caps the longer side of every texture.", "as fits", 0, 1<<16, func(r *recipe.Model) *int { return &r.MaxTextureSize })
	if f.model.Info == nil {
		return
	}
	label := "Team color"
	for _, name := range f.model.Info.Materials {
		_, r := f.row(label, "The materials that take a character's team color.")
		if team := slices.Contains(m.TeamMaterials, name); f.Check("settings/team/"+name, r, name, team) {
			f.session.Edit(f.model, func(r *recipe.Model) { r.TeamMaterials = session.Include(r.TeamMaterials, name, !team) })
		}
		label = ""
	}
}
