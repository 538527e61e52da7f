// Package material makes playback materials and their textures from a scene's.
package material

import (
	"fmt"
	"image/color"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/mip"
	"github.com/ebitenvat/vat/internal/srgb"
)

// Set collects the materials that a bake uses. Use, Give and Skin describe them,
// Link finds the sizes of their textures, and Decode fills those in.
type Set struct {
	Materials []baked.Material
	Textures  []baked.Texture
	Skins     []baked.Skin
	Warnings  []string

	scene     *scene.Scene
	maxPixels int
	material  map[int]int
	drafts    []draft // of each material
	files     map[*scene.Image]*file
	texture   map[source]int
	sources   []source // of each texture
}

// draft is what a material's textures are to be made of.
type draft struct {
	maps   [baked.MapCount]layers
	skins  []skinDraft
	tinted bool // as in scene.Material
}

type skinDraft struct {
	skin  int
	color *file
}

// Map is a kind of image that a material can be given.
type Map int

// The maps. Those from Opacity on are read as gray images.
const (
	BaseColor Map = iota
	Normal
	MetallicRoughness
	Occlusion
	Emission
	SpecularColor
	Opacity
	Metallic
	Roughness
	Specular
	TeamMask
	MapCount
)

// places says which of a material's maps each goes to and, if it is gray, to which channel.
var places = [MapCount]struct{ kind, channel int }{
	BaseColor: {kind: baked.BaseColorMap}, Normal: {kind: baked.NormalMap}, MetallicRoughness: {kind: baked.MetallicRoughnessMap},
	Occlusion: {kind: baked.OcclusionMap}, Emission: {kind: baked.EmissionMap}, SpecularColor: {kind: baked.SpecularColorMap},
	Opacity: {baked.BaseColorMap, 3}, Metallic: {baked.MetallicRoughnessMap, 2}, Roughness: {baked.MetallicRoughnessMap, 1},
	Specular: {baked.SpecularMap, 3}, TeamMask: {baked.TeamMap, 0},
}

var white = mgl32.Vec3{1, 1, 1}

// NewSet returns an empty set. It will refuse textures of more than maxPixels.
func NewSet(s *scene.Scene, maxPixels int) *Set {
	return &Set{scene: s, maxPixels: maxPixels, material: map[int]int{}, files: map[*scene.Image]*file{}, texture: map[source]int{}}
}

// Use returns the place in the set of one of the scene's materials, or of the default one for -1.
func (s *Set) Use(material int) int {
	if i, ok := s.material[material]; ok {
		return i
	}
	src := scene.Material{Material: baked.DefaultMaterial()}
	if material >= 0 {
		src = s.scene.Materials[material]
	}
	d := draft{tinted: src.Tinted}
	for kind, use := range src.Maps {
		if use.Texture >= 0 {
			d.maps[kind].color = s.file(&s.scene.Images[use.Texture])
		}
	}
	if src.Opacity != nil {
		d.maps[baked.BaseColorMap].channels[3] = s.file(src.Opacity)
	}
	s.material[material] = len(s.Materials)
	s.Materials, s.drafts = append(s.Materials, src.Material), append(s.drafts, d)
	return s.material[material]
}

// Mapped reports whether the model or Give names a base color map for a material, usable or not.
func (s *Set) Mapped(material int) bool {
	return s.drafts[material].maps[baked.BaseColorMap].color != nil
}

// Give sets one map of a material. It resets a factor that was only standing in for that map.
func (s *Set) Give(material int, which Map, image *scene.Image) error {
	f, err := s.given(image)
	if err == nil {
		s.give(material, which, f)
	}
	return err
}

// GiveUnlinked gives each material that still has no base color map the image that the importer found for it,
// and calls tell with the names of both.
func (s *Set) GiveUnlinked(tell func(material, file string)) {
	for _, source := range slices.Sorted(maps.Keys(s.scene.Unlinked)) {
		material, used := s.material[source]
		if !used || s.Mapped(material) {
			continue
		}
		image := s.scene.Unlinked[source]
		if f := s.file(image); f.err != nil {
			s.warnUnusable(f, f.err)
		} else {
			s.give(material, BaseColor, f)
			tell(s.Materials[material].Name, image.Name)
		}
	}
}

func (s *Set) give(material int, which Map, f *file) {
	m, d, place := &s.Materials[material], &s.drafts[material], places[which]
	had := d.maps[place.kind].color != nil
	if d.maps[place.kind] == (layers{}) {
		m.Maps[place.kind] = m.Maps[baked.BaseColorMap]
	}
	if which >= Opacity {
		d.maps[place.kind].channels[place.channel] = f
	} else {
		d.maps[place.kind].color = f
	}
	if place.kind == baked.MetallicRoughnessMap && m.Shading == baked.Phong {
		m.Shading = baked.PBR
	}
	switch {
	case which == BaseColor && !d.tinted:
		m.BaseColor = white.Vec4(m.BaseColor[3])
	case which == MetallicRoughness && !had:
		m.Metallic, m.Roughness = 1, 1
	case which == Emission && (!had || m.Emission == mgl32.Vec3{}):
		m.Emission = white
	case which == SpecularColor && m.Shading == baked.Phong:
		m.Specular = white
	case which == Opacity:
		m.Blended = m.Blended || m.AlphaCutoff == 0
	case which == Metallic:
		m.Metallic = 1
	case which == Roughness:
		m.Roughness = 1
	case which == Specular:
		m.SpecularStrength = 1
	case which == TeamMask:
		m.Team = true
	}
}

// Skin gives a material another base color map in the named skin, which it adds if it is new.
func (s *Set) Skin(name string, material int, image *scene.Image) error {
	f, err := s.given(image)
	if err != nil {
		return err
	}
	skin := slices.IndexFunc(s.Skins, func(s baked.Skin) bool { return s.Name == name })
	if skin < 0 {
		if skin, s.Skins = len(s.Skins), append(s.Skins, baked.Skin{Name: name}); len(s.Skins) > baked.MaxSkins {
			return fmt.Errorf("a model can have only %d skins", baked.MaxSkins)
		}
	}
	d := &s.drafts[material]
	if slices.ContainsFunc(d.skins, func(d skinDraft) bool { return d.skin == skin }) {
		return fmt.Errorf("material %q is given two maps; keep one", s.Materials[material].Name)
	}
	d.skins = append(d.skins, skinDraft{skin, f})
	return nil
}

// Link points the materials and the skins at their textures.
func (s *Set) Link() {
	for i := range s.Materials {
		m, d := &s.Materials[i], &s.drafts[i]
		for kind := range m.Maps {
			src := source{layers: s.usable(d.maps[kind]), fill: color.NRGBA{255, 255, 255, 255}, use: mip.UseOf(m, kind)}
			switch {
			case kind == baked.BaseColorMap && len(d.skins) > 0:
				s.linkSkins(i, src)
			case src.layers != layers{}:
				m.Maps[kind].Texture = s.useTexture(src)
			case d.maps[kind] != layers{}:
				dropMap(m, kind)
			}
		}
	}
}

// linkSkins gives a material a base color map even if it has none, as its skins need one to replace.
func (s *Set) linkSkins(material int, src source) {
	m, d := &s.Materials[material], &s.drafts[material]
	own := src
	if c := m.BaseColor; src.color == nil && !d.tinted {
		own.fill, m.BaseColor = color.NRGBA{srgb.Byte(c[0]), srgb.Byte(c[1]), srgb.Byte(c[2]), 255}, white.Vec4(c[3])
	}
	m.Maps[baked.BaseColorMap].Texture = s.useTexture(own)
	for _, draft := range d.skins {
		src.color = draft.color
		maps := &s.Skins[draft.skin].Maps
		*maps = append(*maps, baked.SkinMap{Material: material, Texture: s.useTexture(src)})
	}
}

// dropMap leaves the material its plain color.
func dropMap(m *baked.Material, kind int) {
	m.Maps[kind] = baked.DefaultMaterial().Maps[kind]
	if kind == baked.EmissionMap { // its factor alone would light up the whole surface
		clear(m.Emission[:])
	}
}

func (s *Set) warn(format string, args ...any) {
	if w := fmt.Sprintf(format, args...); !slices.Contains(s.Warnings, w) {
		s.Warnings = append(s.Warnings, w)
	}
}
