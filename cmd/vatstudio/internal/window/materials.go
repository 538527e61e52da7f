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
	"github.com/ebitenvat/vat/internal/lists"
)

func (f settingsForm) materials() {
	r := f.edited
	if f.row("Materials", help("no_materials")).check("Leave them out", &r.NoMaterials); r.NoMaterials {
		return
	}
	choose(f.row("Shading", help("shading")), &r.Shading, asset.ShadingAuto, asset.ShadingUnlit, asset.ShadingPhong, asset.ShadingPBR, asset.ShadingToon)
	number(f.row("Texture size", help("max_texture_size")), "as fits", &r.MaxTextureSize, 0, 1<<16)
	for _, name := range f.model.Materials() {
		settingsForm{f.within("materials", name), f.model, r}.material(name)
	}
}

func (f settingsForm) material(name string) {
	f.title(cmp.Or(name, "The textured material"))
	var others []ui.Command
	for _, key := range session.Maps() {
		label := strings.ToUpper(key[:1]) + strings.ReplaceAll(key[1:], "_", " ")
		if f.model.Texture(name, key) != "" || key == session.BaseColor {
			f.texture(f.row(label, help("textures")), name, key)
		} else {
			others = append(others, option(label, key, func(key string) { f.askForTexture(name, key) })...)
		}
	}
	f.row("Add", help("textures")).pick("Another map", others...)
	r, team := f.edited, slices.Contains(f.edited.TeamMaterials, name)
	f.row("Team color", help("team_materials")).on(func() { r.TeamMaterials = lists.Include(r.TeamMaterials, name, team) }).check("Takes it", &team)
	own := func(w bake.Warning) bool { return w.Kind == bake.WarningMaterial && w.Subject == name && name != "" }
	warnings := lists.Map(lists.Filter(f.model.Estimate.Warnings, own), func(w bake.Warning) string { return f.session.Reword(w.Message) })
	f.messages(f.id, f.column, ui.Top, ui.Amber, warnings...)
}

func (f settingsForm) texture(c cell, material, key string) {
	const own = "auto"
	c.pick(path.Base(cmp.Or(f.model.Texture(material, key), own)),
		ui.Command{Text: own, Do: func() { f.session.SetTexture(f.model, material, key, "") }},
		ui.Command{Text: "Open…", Do: func() { f.askForTexture(material, key) }})
}

func (f settingsForm) askForTexture(material, key string) {
	title := "Choose the " + strings.ReplaceAll(key, "_", " ") + " map of " + material
	f.askForFile(title, session.ImageExtensions, func(path string) { f.session.SetTexture(f.model, material, key, path) })
}
