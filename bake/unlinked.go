package bake

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// warnOfUnlinkedTextures tells of a model that seems made for textures which it does not
// link, as in many packs of FBX files, where the images beside it leave it in doubt which.
func (p *palette) warnOfUnlinkedTextures(m *Model) {
	bare, whole := p.bareMaterials()
	images := m.scene.Nearby
	if !whole {
		// Other materials have color, so a gray one may be meant, unless an image is named after it.
		bare = slices.DeleteFunc(bare, func(name string) bool {
			return !slices.ContainsFunc(images, func(image string) bool { return namedAfter(image, name) })
		})
	}
	switch {
	case len(bare) == 0:
	case len(images) > 0:
		p.log.warn(WarningMaterial, bare[0], "no texture is linked to material %s, which bakes without color; images beside the model: %s; give it one with --texture %q",
			quoted(bare), quoted(images), bare[0]+"=FILE")
	case p.isWhite(bare[0]) && len(p.scene.Materials) > 0 && strings.EqualFold(filepath.Ext(m.name), ".fbx"):
		p.log.warn(WarningMaterial, bare[0], "no texture is linked to material %s, which bakes without color; if it came with one, give it with --texture %q", quoted(bare), bare[0]+"=FILE")
	}
}

// bareMaterials returns the names of the model's gray materials that have UVs but
// no texture. whole says that none of its materials has any color.
func (p *palette) bareMaterials() (names []string, whole bool) {
	set := p.Set
	unwrapped, painted := make([]bool, len(set.Materials)), make([]bool, len(set.Materials))
	for _, part := range p.parts {
		colored := slices.ContainsFunc(part.Mesh.Colors, func(c mgl32.Vec4) bool { return !isGray(c) })
		for _, i := range part.Materials {
			if i >= 0 {
				unwrapped[i], painted[i] = unwrapped[i] || part.Mesh.UVs[0] != nil, painted[i] || colored
			}
		}
	}
	whole = true
	for _, i := range p.ownMaterials() {
		if m := &set.Materials[i]; set.Mapped(i) || painted[i] || !isGray(m.BaseColor) {
			whole = false
		} else if unwrapped[i] {
			names = append(names, m.Name)
		}
	}
	return names, whole
}

func isGray(c mgl32.Vec4) bool {
	const tolerance = 0.01 // exporters round each channel by itself
	return max(c[0], c[1], c[2])-min(c[0], c[1], c[2]) < tolerance
}

// isWhite reports whether a material has an exporter's default color, and so was probably meant for a texture.
func (p *palette) isWhite(name string) bool {
	const least = 0.6 // Blender writes its default of 0.8 with a factor of 0.8
	return p.Materials[slices.Index(p.bakedMaterialNames(), name)].BaseColor[0] >= least
}

func namedAfter(image, name string) bool {
	const shortest = 3 // fewer letters are found in any name by chance
	return len(name) >= shortest && strings.Contains(strings.ToLower(stem(image)), strings.ToLower(name))
}
