package material

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/mip"
)

func (s *Set) useTexture(src source) int {
	i, ok := s.texture[src]
	if !ok {
		size := src.largest().size
		i, s.texture[src] = len(s.Textures), len(s.Textures)
		s.Textures, s.sources = append(s.Textures, baked.Texture{Width: size.X, Height: size.Y}), append(s.sources, src)
	}
	return i
}

// Fit halves textures until none is longer than maxSide, unless that is 0, and
// with the materials they take no more texels than room.
func (s *Set) Fit(maxSide, room int) {
	for i := 0; maxSide > 0 && i < len(s.Textures); i++ {
		s.Textures[i] = s.Textures[i].Within(maxSide)
	}
	wanted := slices.Clone(s.Textures)
	for i, t := range s.Textures {
		s.Textures[i] = t.Within(baked.MaxTextureSize)
	}
	baked.FitTextures(s.Textures, room-(&baked.Data{Materials: s.Materials, Skins: s.Skins}).RecordTexels())
	for i, t := range s.Textures {
		if was := wanted[i]; t.Width != was.Width || t.Height != was.Height {
			s.warn("texture %s is reduced from %dx%d to %dx%d, as all textures and their mip levels must fit %d MiB, with no side over %d; a larger profile or --max-pages gives more room",
				s.sources[i].largest().name, was.Width, was.Height, t.Width, t.Height, room>>18, baked.MaxTextureSize)
		}
	}
}

// Decode fills in the textures. One of the model's own that proves damaged is left out with a warning.
func (s *Set) Decode(ctx context.Context) error {
	damaged, failures := make([]*file, len(s.Textures)), make([]error, len(s.Textures))
	err := parallel.For(ctx, len(s.Textures), func(i int) error {
		src, t := &s.sources[i], &s.Textures[i]
		var img *image.NRGBA
		if img, damaged[i], failures[i] = src.compose(); img != nil {
			*t = mip.Make(img, image.Pt(t.Width, t.Height), src.use)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i, f := range damaged {
		if f != nil && f.given {
			return fmt.Errorf("texture %s: %w", f.name, failures[i])
		} else if f != nil {
			s.warnUnusable(f, failures[i])
		}
	}
	s.dropUndecoded()
	return nil
}

// dropUndecoded takes out the textures that have no texels. One that skins rely on turns white instead.
func (s *Set) dropUndecoded() {
	for _, skin := range s.Skins {
		for _, m := range skin.Maps {
			for _, i := range [...]int{m.Texture, s.Materials[m.Material].Maps[baked.BaseColorMap].Texture} {
				if s.Textures[i].Pix == nil {
					s.Textures[i] = baked.Texture{Width: 1, Height: 1, Pix: []byte{255, 255, 255, 255}}
				}
			}
		}
	}
	var kept []baked.Texture
	place := make([]int, len(s.Textures))
	for i, t := range s.Textures {
		if place[i] = -1; t.Pix != nil {
			place[i], kept = len(kept), append(kept, t)
		}
	}
	for i := range s.Materials {
		m := &s.Materials[i]
		for kind, use := range m.Maps {
			if use.Texture < 0 {
				continue
			}
			if m.Maps[kind].Texture = place[use.Texture]; place[use.Texture] < 0 {
				dropMap(m, kind)
			}
		}
	}
	for _, skin := range s.Skins {
		for i, m := range skin.Maps {
			skin.Maps[i].Texture = place[m.Texture]
		}
	}
	s.Textures = kept
}
