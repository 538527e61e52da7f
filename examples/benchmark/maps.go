package main

import (
	"math/rand/v2"
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/internal/baked"
)

// allMaps times physically based shading with all five maps against unlit
// shading with the model's own base color, small and close up.
func allMaps(s *stage, unlit *subject) error {
	mapped := *unlit
	var err error
	if mapped.model, err = withAllMaps(unlit.model); err != nil {
		return err
	}
	for _, size := range []struct {
		count  int
		pixels float64
	}{{100, 48}, {4, 300}} {
		plain := s.newCrowd(unlit, size.count, size.pixels, &ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, Shading: ebitenvat.ShadingUnlit})
		rich := s.newCrowd(&mapped, size.count, size.pixels, &ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, Shading: ebitenvat.ShadingPBR})
		t := s.compare(*frames/3+1, rich.draw, plain.draw)
		s.printRow(rich, t[0], "unlit", t[1], "")
	}
	return nil
}

// withAllMaps gives every material a texture of noise for each map that it lacks.
func withAllMaps(m *ebitenvat.Model) (*ebitenvat.Model, error) {
	const side = 512
	d := *baked.Of(m.Asset())
	d.Materials, d.Textures = slices.Clone(d.Materials), slices.Clone(d.Textures)
	random := rand.New(rand.NewPCG(3, 4))
	for kind := range baked.CoreMaps {
		pix := make([]byte, 4*baked.TextureTexels(side, side))
		for i := range pix {
			pix[i] = byte(128 + random.IntN(128))
		}
		d.Textures = append(d.Textures, baked.Texture{Width: side, Height: side, Pix: pix})
		for i := range d.Materials {
			if use := &d.Materials[i].Maps[kind]; use.Texture < 0 {
				use.Texture = len(d.Textures) - 1
			}
		}
	}
	return ebitenvat.NewModel(baked.New[asset.Asset](&d))
}
