package recipe

import "github.com/ebitenvat/vat/bake"

// Textures gives a material maps from image files. [bake.Textures] describes the fields.
type Textures struct {
	Material          string `toml:"material"`
	BaseColor         string `toml:"base_color,path"`
	Opacity           string `toml:"opacity,path"`
	Normal            string `toml:"normal,path"`
	MetallicRoughness string `toml:"metallic_roughness,path"`
	Metallic          string `toml:"metallic,path"`
	Roughness         string `toml:"roughness,path"`
	Occlusion         string `toml:"occlusion,path"`
	Emission          string `toml:"emission,path"`
	Specular          string `toml:"specular,path"`
	SpecularColor     string `toml:"specular_color,path"`
	TeamMask          string `toml:"team_mask,path"`
}

// SkinTexture is one material's base color map in a skin. [bake.SkinTexture] describes the fields.
type SkinTexture struct {
	Name      string `toml:"name,required"`
	BaseColor string `toml:"base_color,required,path"`
	Material  string `toml:"material"`
}

// openImages reads the files of the textures and the skins, each once.
func (m *Model) openImages(o *bake.MaterialOptions, load func(path string) (*bake.Image, error)) (first error) {
	images := map[string]*bake.Image{}
	open := func(path string) *bake.Image {
		if path == "" || first != nil {
			return nil
		}
		if path = m.resolve(path); images[path] == nil {
			images[path], first = load(path)
		}
		return images[path]
	}
	for _, t := range m.Textures {
		o.Textures = append(o.Textures, bake.Textures{
			Material: t.Material, BaseColor: open(t.BaseColor), Opacity: open(t.Opacity), Normal: open(t.Normal),
			MetallicRoughness: open(t.MetallicRoughness), Metallic: open(t.Metallic), Roughness: open(t.Roughness),
			Occlusion: open(t.Occlusion), Emission: open(t.Emission), Specular: open(t.Specular),
			SpecularColor: open(t.SpecularColor), TeamMask: open(t.TeamMask),
		})
	}
	for _, s := range m.Skins {
		o.Skins = append(o.Skins, bake.SkinTexture{Name: s.Name, BaseColor: open(s.BaseColor), Material: s.Material})
	}
	return first
}
