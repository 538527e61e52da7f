// Package material makes playback materials and their textures from a scene's.
package material

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/texture"
	"github.com/ebitenvat/vat/internal/baked"
)

// Set collects the materials that a bake uses. Its textures have only their
// sizes until Decode is called.
type Set struct {
	Materials []baked.Material
	Textures  []baked.Texture
	Warnings  []string

	scene     *scene.Scene
	maxPixels int
	material  map[int]int
	texture   map[source]int // -1 if it cannot be used
	sources   []source       // of each texture
	sizes     []image.Point  // of each texture in its file
}

// source is one use of an image. Each use needs its own mip levels.
type source struct {
	image int
	use   texture.Use
}

// NewSet returns an empty set. It will refuse textures of more than maxPixels.
func NewSet(s *scene.Scene, maxPixels int) *Set {
	return &Set{scene: s, maxPixels: maxPixels, material: map[int]int{}, texture: map[source]int{}}
}

// Use returns the place in the set of one of the scene's materials, or of the default one for -1.
func (s *Set) Use(material int) int {
	if i, ok := s.material[material]; ok {
		return i
	}
	m := baked.DefaultMaterial()
	if material >= 0 {
		m = s.convert(&s.scene.Materials[material])
	}
	s.material[material] = len(s.Materials)
	s.Materials = append(s.Materials, m)
	return s.material[material]
}

func (s *Set) convert(src *scene.Material) baked.Material {
	m := src.Material
	if src.Blended {
		m.AlphaCutoff = 0.5
		consequence := "whatever has an alpha under 0.5 is hidden"
		if m.BaseColor[3] < m.AlphaCutoff {
			consequence = fmt.Sprintf("with an alpha of %.2g, it is all hidden", m.BaseColor[3])
		}
		s.warn("material %q: blended alpha becomes a cut-out; %s", m.Name, consequence)
	}
	for kind := range m.Maps {
		if m.Maps[kind].Texture < 0 {
			continue
		}
		use := texture.Use{Color: kind == baked.BaseColorMap || kind == baked.EmissionMap, Normal: kind == baked.NormalMap}
		if kind == baked.BaseColorMap && m.AlphaCutoff > 0 {
			use.Cutoff = min(m.AlphaCutoff/max(m.BaseColor[3], 1e-6), 1)
		}
		m.Maps[kind].Texture = s.useTexture(source{m.Maps[kind].Texture, use})
		if m.Maps[kind].Texture < 0 {
			dropMap(&m, kind)
		}
	}
	return m
}

// dropMap leaves the material its plain color.
func dropMap(m *baked.Material, kind int) {
	m.Maps[kind] = baked.DefaultMaterial().Maps[kind]
	if kind == baked.EmissionMap { // its factor alone would light up the whole surface
		clear(m.Emission[:])
	}
}

func (s *Set) useTexture(src source) int {
	if i, ok := s.texture[src]; ok {
		return i
	}
	file := &s.scene.Images[src.image]
	size, err := image.Point{}, file.Err
	if err == nil {
		size, err = texture.Size(file.Data, s.maxPixels)
	}
	if err != nil {
		s.warnUnusable(src, err)
		s.texture[src] = -1
		return -1
	}
	s.texture[src] = len(s.Textures)
	s.Textures = append(s.Textures, baked.Texture{Width: size.X, Height: size.Y})
	s.sources, s.sizes = append(s.sources, src), append(s.sizes, size)
	return s.texture[src]
}

func (s *Set) warn(format string, args ...any) {
	if w := fmt.Sprintf(format, args...); !slices.Contains(s.Warnings, w) {
		s.Warnings = append(s.Warnings, w)
	}
}

func (s *Set) warnUnusable(src source, err error) {
	s.warn("texture %s is left out, and the plain color used: %v", s.name(src), err)
}

func (s *Set) name(src source) string {
	if name := s.scene.Images[src.image].Name; name != "" {
		return fmt.Sprintf("%q", name)
	}
	return fmt.Sprint(src.image)
}

// Fit halves textures until none is longer than maxSide, unless that is 0, and
// all fit with the materials in a table of the given side.
func (s *Set) Fit(maxSide, tableSide int) {
	const longest = 1 << 14 // what a material can describe
	halve := func(t *baked.Texture) {
		half := texture.Half(image.Pt(t.Width, t.Height))
		t.Width, t.Height = half.X, half.Y
	}
	texels := func(t baked.Texture) int64 { return int64(baked.TextureTexels(t.Width, t.Height)) }
	total := int64(baked.MaterialTexels * len(s.Materials))
	for i := range s.Textures {
		t := &s.Textures[i]
		for maxSide > 0 && max(t.Width, t.Height) > maxSide {
			halve(t)
		}
		total += texels(*t)
	}
	wanted := slices.Clone(s.Textures)
	for len(s.Textures) > 0 {
		worst := 0
		for i, t := range s.Textures {
			if max(t.Width, t.Height) > longest {
				worst = i
				break
			}
			if texels(t) > texels(s.Textures[worst]) {
				worst = i
			}
		}
		t := &s.Textures[worst]
		if texels(*t) == 1 || total <= int64(tableSide)*int64(tableSide) && max(t.Width, t.Height) <= longest {
			break
		}
		total -= texels(*t)
		halve(t)
		total += texels(*t)
	}
	for i, t := range s.Textures {
		if was := wanted[i]; t.Width != was.Width || t.Height != was.Height {
			s.warn("texture %s is reduced from %dx%d to %dx%d, as all textures and their mip levels must fit %dx%[6]d; a larger profile has more room",
				s.name(s.sources[i]), was.Width, was.Height, t.Width, t.Height, tableSide)
		}
	}
}

// Decode fills in the textures. One that proves damaged is left out with a warning.
func (s *Set) Decode(ctx context.Context) error {
	failures := make([]error, len(s.Textures))
	err := parallel.For(ctx, len(s.Textures), func(i int) error {
		src, t := s.sources[i], &s.Textures[i]
		*t, failures[i] = texture.Make(s.scene.Images[src.image].Data, s.sizes[i], image.Pt(t.Width, t.Height), src.use)
		return nil
	})
	if err != nil {
		return err
	}
	var kept []baked.Texture
	place := make([]int, len(s.Textures))
	for i, failure := range failures {
		if place[i] = len(kept); failure != nil {
			s.warnUnusable(s.sources[i], failure)
			continue
		}
		kept = append(kept, s.Textures[i])
	}
	for i := range s.Materials {
		m := &s.Materials[i]
		for kind, use := range m.Maps {
			switch {
			case use.Texture < 0:
			case failures[use.Texture] != nil:
				dropMap(m, kind)
			default:
				m.Maps[kind].Texture = place[use.Texture]
			}
		}
	}
	s.Textures = kept
	return nil
}
