package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The atlas holds the face at its top left and a column for each swatch below.
const (
	atlasSize   = 256
	faceHeight  = 208
	swatchWidth = 16
)

// swatch is a vertical gradient in the atlas: a shape painted with it darkens
// downward, which stands in for ambient occlusion.
type swatch int

const (
	white swatch = iota
	lining
	silver
	mail
	brass
	tan
	brown
	trousers
	hair
	nose
	felt
	ribbon
	swatchCount
)

var (
	skinColor = rgb(0xffd0a8)
	hairColor = rgb(0xa5542a)
	inkColor  = rgb(0x35202a)
)

// gradients holds each swatch's top and bottom color.
var gradients = [swatchCount][2]vec{
	white:    {rgb(0xffffff), rgb(0xdcdce2)},
	lining:   {rgb(0x9c9ca6), rgb(0xb8b8c0)},
	silver:   {rgb(0xf2f6fa), rgb(0xaab6c8)},
	mail:     {rgb(0x8b96a8), rgb(0x6b7488)},
	brass:    {rgb(0xffdc70), rgb(0xe8a535)},
	tan:      {rgb(0xd09a5c), rgb(0xa86e3c)},
	brown:    {rgb(0x8f5632), rgb(0x5c3522)},
	trousers: {rgb(0x3c3a4c), rgb(0x56536a)},
	hair:     {hairColor, rgb(0x7c3a1e)},
	nose:     {rgb(0xffc8a0), rgb(0xf7a488)},
	felt:     {rgb(0x8468d8), rgb(0x4c3a98)},
	ribbon:   {rgb(0xe8584c), rgb(0xb83438)},
}

var atlas = paint(atlasSize, func(u, v float64) (vec, float64) {
	y := v * atlasSize
	if y < faceHeight {
		return faceColor(lerp(faceLeft, -faceLeft, u), lerp(faceTop, -faceTop, y/faceHeight)), 1
	}
	g := gradients[min(swatch(u*atlasSize/swatchWidth), swatchCount-1)]
	return mix(g[0], g[1], ramp(faceHeight+4, atlasSize-4, y)), 1
})

// The squire's materials. Team is near white, for a game to multiply by a color.
var (
	skin    = &material{name: "Skin", roughness: 0.7, colorMap: atlas}
	leather = &material{name: "Leather", roughness: 0.8, colorMap: atlas}
	steel   = &material{name: "Steel", metallic: 0.8, roughness: 0.42, colorMap: atlas}
	gold    = &material{name: "Gold", metallic: 0.7, roughness: 0.4, colorMap: atlas}
	team    = &material{name: "Team", roughness: 0.85, colorMap: atlas}
)

// painted spreads a swatch over the height of s.
func (s shape) painted(c swatch) shape {
	return s.byHeight(func(v *vertex, height float64) {
		v.uv = vec2{(float64(c) + 0.5) * swatchWidth, lerp(atlasSize-8, faceHeight+8, height)}.Mul(1.0 / atlasSize)
	})
}

func rgb(hex int) vec {
	return vec{float64(hex >> 16), float64(hex >> 8 & 255), float64(hex & 255)}.Mul(1.0 / 255)
}

// paint renders a square picture, antialiased, from its color and alpha at each UV.
func paint(size int, picture func(u, v float64) (vec, float64)) *image.NRGBA {
	const samples = 4
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			var sum mgl64.Vec4
			for i := range samples * samples {
				u := (float64(x*samples+i%samples) + 0.5) / float64(size*samples)
				v := (float64(y*samples+i/samples) + 0.5) / float64(size*samples)
				c, alpha := picture(u, v)
				sum = sum.Add(c.Vec4(alpha))
			}
			channel := func(i int) uint8 { return uint8(math.Round(sum[i] * 255 / (samples * samples))) }
			img.SetNRGBA(x, y, color.NRGBA{channel(0), channel(1), channel(2), channel(3)})
		}
	}
	return img
}
