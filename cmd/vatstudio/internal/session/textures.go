package session

import (
	"path/filepath"
	"reflect"
	"slices"

	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// ImageExtensions end the names of the files that can be textures.
var ImageExtensions = []string{".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".tif", ".tiff", ".ktx2"}

// BaseColor is the map that most materials need, and no other.
const BaseColor = "base_color"

// Maps returns the keys of the maps that a material can be given.
func Maps() []string {
	paths := lists.Filter(setting.Fields(reflect.TypeFor[recipe.Textures]()), func(f setting.Field) bool { return f.Is("path") })
	return lists.Map(paths, func(f setting.Field) string { return f.Key })
}

// Materials returns the names that textures can be given to, or have been.
func (m *Model) Materials() (names []string) {
	if m.Info == nil {
		return nil
	}
	if names = slices.Clone(m.Info.Materials); len(names) == 0 {
		names = []string{"default"}
	}
	for _, t := range m.Settings.Textures {
		if t.Material != "" || len(m.Info.Materials) > 1 {
			names = lists.Include(names, t.Material, true)
		}
	}
	return names
}

// textures returns the index of a material's entry, or -1. The only material's needs no name.
func (m *Model) textures(material string) int {
	return slices.IndexFunc(m.Settings.Textures, func(t recipe.Textures) bool {
		return t.Material == material || t.Material == "" && len(m.Info.Materials) <= 1
	})
}

// Texture returns the file that a material is given for a map, or "".
func (m *Model) Texture(material, key string) string {
	if i := m.textures(material); i >= 0 {
		return *setting.Value[string](&m.Settings.Textures[i], key)
	}
	return ""
}

// SetTexture gives a material the image at an absolute path as a map. With "", it has its own again.
func (s *Session) SetTexture(m *Model, material, key, path string) {
	s.Edit(m, func(r *recipe.Model) {
		i := m.textures(material)
		if i < 0 {
			i, r.Textures = len(r.Textures), append(r.Textures, recipe.Textures{Material: material})
		}
		if path != "" {
			path = relative(r.Dir, path)
		}
		t := &r.Textures[i]
		if *setting.Value[string](t, key) = path; *t == (recipe.Textures{Material: t.Material}) {
			r.Textures = slices.Delete(r.Textures, i, i+1)
		}
	})
}

// addTexture makes an image the base color of the selected model, if it can only be meant for one material.
func (s *Session) addTexture(path string) {
	switch m := s.Selected; {
	case m == nil || m.Baked() || m.Info == nil:
		s.logf(Error, "%s: is an image; to use it as a texture, open its model first", path)
	case len(m.Materials()) > 1:
		s.logf(Error, "%s: %s has several materials; give the image to one under Materials", path, m.Name())
	default:
		s.SetTexture(m, m.Materials()[0], BaseColor, path)
		s.logf(Info, "gave %s the texture %s", m.Name(), filepath.Base(path))
	}
}
