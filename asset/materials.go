package asset

import (
	"errors"
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
)

func codeMaps(c *codec, maps []baked.Map) {
	for i := range maps {
		use := &maps[i]
		c.int(&use.Texture)
		enum(c, &use.UVSet)
		c.float32s(use.Transform[:])
		enum(c, &use.WrapU)
		enum(c, &use.WrapV)
		c.bool(&use.Nearest)
	}
}

// hasMoreMaterials reports whether a material has something that version 1 could not store.
func hasMoreMaterials(d *baked.Data) bool {
	plain := baked.DefaultMaterial()
	return slices.ContainsFunc(d.Materials, func(m baked.Material) bool {
		return m.Blended || m.Reflectance != plain.Reflectance || m.SpecularStrength != plain.SpecularStrength ||
			!slices.Equal(m.Maps[baked.CoreMaps:], plain.Maps[baked.CoreMaps:])
	})
}

func codeMoreMaterials(c *codec, d *baked.Data) {
	if c.count(len(d.Materials), 1) != len(d.Materials) {
		c.fail(errors.New("it does not have one entry for each material"))
		return
	}
	for i := range d.Materials {
		m := &d.Materials[i]
		c.bool(&m.Blended)
		c.float32s(m.Reflectance[:])
		c.float32(&m.SpecularStrength)
		codeMaps(c, m.Maps[baked.CoreMaps:])
	}
}

func hasSkins(d *baked.Data) bool { return len(d.Skins) > 0 }

func codeSkins(c *codec, d *baked.Data) {
	list(c, &d.Skins, func(c *codec, s *baked.Skin) {
		c.string(&s.Name)
		list(c, &s.Maps, func(c *codec, m *baked.SkinMap) {
			c.int(&m.Material)
			c.int(&m.Texture)
		})
	})
}
