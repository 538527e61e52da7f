package bake

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ebitenvat/vat/bake/internal/material"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Image is a PNG, JPEG, WebP, KTX2, TGA, BMP or TIFF file. Its content decides its type.
type Image struct {
	Name string // for errors
	Data []byte
}

// OpenImage reads the image file at a path of the operating system. A bake decodes it.
func OpenImage(path string, options *OpenOptions) (*Image, error) {
	limits := scene.DefaultLimits()
	if options != nil {
		limits.Bytes = cmp.Or(options.Limits.Bytes, limits.Bytes)
	}
	data, err := scene.Source{FS: os.DirFS(filepath.Dir(path)), Limits: limits}.ReadFile(filepath.Base(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w; check the path", path, err)
	}
	return &Image{Name: path, Data: data}, nil
}

// Textures gives a material maps. Each may be nil. A new map is placed as the
// base color map is, and replaces the plain value that stood in for it.
type Textures struct {
	// Material is the material's name. It may be empty if the model has only one
	// material, or only one with a base color map. Added parts do not count.
	Material string

	// These have the channels that they have in glTF.
	BaseColor, Normal, MetallicRoughness, Occlusion, Emission, SpecularColor *Image

	// The rest are gray images. One that has any transparency is read from its alpha instead.

	// Opacity makes the material see-through, unless it is a cut-out already.
	Opacity *Image
	// Metallic and Roughness are MetallicRoughness as two images. Any of the
	// three makes a Phong material physically based.
	Metallic, Roughness *Image
	// Specular scales the highlights of a non-metal.
	Specular *Image
	// TeamMask says where the material takes a character's team color.
	TeamMask *Image
}

func (t *Textures) maps() [material.MapCount]*Image {
	return [...]*Image{
		material.BaseColor: t.BaseColor, material.Normal: t.Normal, material.MetallicRoughness: t.MetallicRoughness,
		material.Occlusion: t.Occlusion, material.Emission: t.Emission, material.SpecularColor: t.SpecularColor,
		material.Opacity: t.Opacity, material.Metallic: t.Metallic, material.Roughness: t.Roughness,
		material.Specular: t.Specular, material.TeamMask: t.TeamMask,
	}
}

// SkinTexture is one material's base color map in a skin.
type SkinTexture struct {
	// Name is the skin's. Entries with the same name make one skin.
	Name      string
	BaseColor *Image
	// Material is as in [Textures].
	Material string
}
