package main

import (
	"image"
	"math"
)

// The materials of monsters, their gear and the dungeon take their colors from
// the vertices. Cloth is near white, for a game to multiply by a color.
var (
	matte = &material{name: "Matte", roughness: 0.85, vertexColors: true}
	metal = &material{name: "Metal", metallic: 0.6, roughness: 0.45, vertexColors: true}
	cloth = &material{name: "Team", roughness: 0.9, vertexColors: true}
	glow  = &material{name: "Glow", roughness: 1, vertexColors: true, unlit: true}
)

// tint is a gradient of sRGB colors, from the top of a shape to its bottom.
type tint struct{ top, bottom int }

var (
	pale   = tint{0xffffff, 0xc8c8c8}
	shaded = tint{0xa8a8a8, 0x787878}
	pitch  = tint{0x1c1420, 0x120c16}
	ivory  = tint{0xfff8e4, 0xd8c8a0}
	wood   = tint{0xb47c48, 0x744828}
	strap  = tint{0x744830, 0x4c2c1c}
	iron   = tint{0x9ca4b4, 0x5c6474}
	bright = tint{0xffffff, 0xb0bcd0}
	gilt   = tint{0xffe078, 0xe09c30}
)

// tinted spreads a tint over the height of s.
func (s shape) tinted(t tint) shape {
	return s.byHeight(func(v *vertex, height float64) {
		v.color = mix(rgb(t.bottom), rgb(t.top), height)
		for i, c := range v.color {
			v.color[i] = math.Pow(c, 2.2)
		}
	})
}

// hide is a material whose map a skin can replace.
func hide(t tint) *material {
	return &material{name: "Hide", roughness: 0.7, vertexColors: true, colorMap: mottled(t)}
}

// mottled paints the top color with blotches of the bottom one.
func mottled(t tint) *image.NRGBA {
	return paint(32, func(u, v float64) (vec, float64) {
		return mix(rgb(t.top), rgb(t.bottom), ramp(0.3, 0.9, sin(4*u+0.2*sin(2*v))*sin(3*v))), 1
	})
}

// skins are other maps for a hide.
var skins = map[string]tint{
	"ember.png": {0xf0603c, 0xd04430},
	"frost.png": {0x84c4f0, 0x64a0dc},
	"soot.png":  {0x686074, 0x4c465a},
}
