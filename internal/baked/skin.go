package baked

import (
	"fmt"
	"slices"
)

// MaxSkins is how many skins a model can have beside its own, so that a byte numbers them all.
const MaxSkins = 255

// Skin is a set of base color maps that a character can wear in place of the model's own.
type Skin struct {
	Name string
	Maps []SkinMap
}

// SkinMap replaces the texture of a material that has a base color map.
type SkinMap struct {
	Material, Texture int
}

// Dress returns a copy of the materials with the skin's textures.
func (s *Skin) Dress(materials []Material) []Material {
	materials = slices.Clone(materials)
	for _, m := range s.Maps {
		materials[m.Material].Maps[BaseColorMap].Texture = m.Texture
	}
	return materials
}

func (d *Data) validateSkins() error {
	if len(d.Skins) > MaxSkins {
		return fmt.Errorf("%d skins, but the limit is %d", len(d.Skins), MaxSkins)
	}
	for i, s := range d.Skins {
		for _, m := range s.Maps {
			switch {
			case m.Material < 0 || m.Material >= len(d.Materials):
				return outOfRange("skin", i, "material", int64(m.Material), len(d.Materials))
			case m.Texture < 0 || m.Texture >= len(d.Textures):
				return outOfRange("skin", i, "texture", int64(m.Texture), len(d.Textures))
			case d.Materials[m.Material].Maps[BaseColorMap].Texture < 0:
				return fmt.Errorf("skin %q replaces a map that material %q lacks", s.Name, d.Materials[m.Material].Name)
			}
		}
	}
	return distinct("skin", d.Skins, func(s *Skin) string { return s.Name })
}
