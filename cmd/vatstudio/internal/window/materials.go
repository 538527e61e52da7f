package window

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/recipe"
)

func (f settingsForm) materials() {
	ui.Top(f.column, ui.Gap)
	if f.flag("Materials", "no_materials", "Leave them out"); f.model.Settings.NoMaterials {
		return
	}
	choice(f, "Shading", "shading", asset.ShadingAuto, asset.ShadingUnlit, asset.ShadingPhong, asset.ShadingPBR, asset.ShadingToon)
	number(f, "Texture size", "max_texture_size", "as fits", 0, 1<<16)
	for _, name := range f.model.Materials() {
		each := f
		each.id = "settings/materials/" + name
		each.material(name)
	}
}

func (f settingsForm) material(name string) {
	f.title(cmp.Or(name, "The textured material"))
	var others []ui.Command
	for _, key := range session.Maps() {
		const own = "The model's own"
		label, file := strings.ToUpper(key[:1])+strings.ReplaceAll(key[1:], "_", " "), f.model.Texture(name, key)
		give := func(path string) { f.session.SetTexture(f.model, name, key, path) }
		open := func() { f.pick(label+" of "+name, session.ImageExtensions, give) }
		if file == "" && key != session.BaseColor {
			others = append(others, ui.Command{Text: label, Do: open})
			continue
		}
		id, r := f.row(label, help("textures"))
		f.Pick(id, r, path.Base(cmp.Or(file, own)), ui.Command{Text: own, Do: func() { give("") }}, ui.Command{Text: "Open…", Do: open})
	}
	id, r := f.row("Add", help("textures"))
	f.Pick(id, r, "Another map", others...)
	if team := slices.Contains(f.model.Settings.TeamMaterials, name); f.check("Team color", "Takes it", help("team_materials"), team) {
		f.edit(func(r *recipe.Model) { r.TeamMaterials = session.Include(r.TeamMaterials, name, !team) })
	}
	if report := f.model.Estimate; report != nil {
		for _, w := range report.Warnings {
			if w.Kind == bake.WarningMaterial && w.Subject == name && name != "" {
				f.messages(ui.Amber, w.Message)
			}
		}
	}
}
