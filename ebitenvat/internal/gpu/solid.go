package gpu

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Where kage/solid.kage finds things in its words. A float that is interpolated keeps 21 bits.
const (
	lightBits, lastLightBit, flashSteps   = 7, 14, 63
	maskedFlag, spriteFlag, litSpriteFlag = 1 << 16, 1 << 17, 1 << 18
	filterBit                             = 19
	takesBit, facetFlag                   = 18, 1 << 20
	// For kage/crowd.kage, a sum of lights has so many steps to 1 in its direction, and in the root of its color.
	waySteps, lightSteps, summedMaskedBit = 15, 50, 20
)

// heightBias covers the rounding of heights in the shadow map.
const heightBias = 1.5 / 255

var noSolid compose.Solid

func (s *screen) solidOf(q *compose.Quad) *compose.Solid {
	if q.Solid == 0 {
		return &noSolid
	}
	return &s.list.Solids[q.Solid-1]
}

// bitsOf returns a number from 0 to 1 in 255ths, up to most.
func bitsOf(x float32, most int) int {
	if !(x > 0) {
		return 0
	}
	return int(min(255*x+0.5, float32(most)))
}

func packLights(lights []uint8) float32 {
	return float32(int(lights[0]) | int(lights[1])<<lightBits | int(lights[2])<<(2*lightBits))
}

// teamFactors returns what a team's color multiplies by, out of 255. It is premultiplied, so one that is not opaque tints less.
func teamFactors(c color.RGBA) [3]int {
	rest := 255 - int(c.A)
	return [3]int{min(int(c.R)+rest, 255), min(int(c.G)+rest, 255), min(int(c.B)+rest, 255)}
}

// encodeSolid replaces a placed quad's attributes with those of kage/solid.kage:
//
//	color.x    its depth; for a smooth sprite, times the weight
//	color.y    the meters in a level of its cell's depths, negative if it is flipped; for a smooth sprite, the weight
//	color.zw   its color scale, the shadows that it takes, and facetFlag
//	custom.x   three of its lights
//	custom.yz  its tint, flags, filter, flash and last light
//	custom.w   its bias
func (s *screen) encodeSolid(v *[4]ebiten.Vertex, q *compose.Quad, solid *compose.Solid, smooth bool) {
	tint := teamFactors(q.Style.Team)
	flags, step, w := int(q.Filter)<<filterBit, solid.Step*(1-2*one(solid.Flipped)), evenWeights
	sprite := q.Kind != compose.CellQuad
	switch day := &s.scene.daylight; {
	case q.Masked:
		flags |= maskedFlag
	case q.Lit && solid.Lights[0] != 0:
		flags, tint = flags|litSpriteFlag, [3]int{bitsOf(day[0], 255), bitsOf(day[1], 255), bitsOf(day[2], 255)}
	}
	first := float32(bitsOf(v[0].ColorR, 1023) | bitsOf(v[0].ColorG, 1023)<<10)
	second := bitsOf(v[0].ColorB, 1023) | bitsOf(v[0].ColorA, 255)<<10 | int(solid.Takes)<<takesBit
	if q.Facet != 0 {
		second, w = second|facetFlag, weightsAt(s.list.Facets[q.Facet-1].Depths)
	} else if sprite && s.f.Lens.Perspective {
		w = weightsAt(solid.Depths)
	}
	if sprite {
		flags |= spriteFlag
	}
	lights, y := packLights(solid.Lights[:]), float32(tint[0]|tint[1]<<8|flags)
	z := float32(tint[2] | int(q.Style.Flash*flashSteps+0.5)<<8 | int(solid.Lights[3])<<lastLightBit)
	for i := range v {
		if sprite && smooth {
			step = w[i]
		}
		setAttributes(&v[i], attributes{solid.Depths[i] * w[i], step, first, float32(second), lights, y, z, solid.Bias})
	}
}

// encodeSummed replaces a placed quad's attributes with those of kage/crowd.kage:
//
//	color   the depth buffer's level for its cell's level 0, what each further one adds, and its texel of the shadow map
//	custom  the direction of its lights, with its flash and mask; their color; its team's; and its height in that map
func (s *screen) encodeSummed(v *[4]ebiten.Vertex, q *compose.Quad, solid *compose.Solid) {
	u, l, team, used := &s.scene, &s.f.Lens, teamFactors(q.Style.Team), geom.RectOf(s.layer.Shadows.Used)
	toward, right := s.f.ToLights.Mul3x1(solid.Sum.Toward), mgl32.Vec3{u.right[0], 0, u.right[1]}
	toward = toward.Sub(right.Mul(2 * toward.Dot(right) * one(solid.Flipped)))
	words := [3]int{int(q.Style.Flash*31+0.5)<<15 | int(one(q.Masked))<<summedMaskedBit}
	for i := range toward {
		words[0] |= bitsOf((toward[i]+1)*waySteps/255, 31) << (5 * i)
		words[1] |= bitsOf(geom.Sqrt(solid.Sum.Color[i])*lightSteps/255, 127) << (7 * i)
		words[2] |= team[i] >> 1 << (7 * i)
	}
	// Seen from high above, an upright card would be endless, and so it leans.
	lean := l.Toward[1] / (l.Scale * max(geom.Sqrt(1-min(l.Toward[1]*l.Toward[1], 1)), 0.5))
	for i := range v {
		depth, pixel := solid.Depths[i], s.pixel(mgl32.Vec2{v[i].DstX, v[i].DstY})
		from := max(depth-solid.Bias+u.levels[2], u.levels[1]/(1<<18-u.levels[0]), 1e-9) // it may lie far outside the levels
		step := -u.levels[1] / (from * from) * solid.Step
		shadow := u.shadowOfRay.Mul4x1(mgl32.Vec4{pixel[0], pixel[1], depth + lean*q.Y[1]*(float32(i>>1)-0.5), 1})
		if shadow[2] = max(shadow[2], 0) + heightBias; solid.Takes == 0 {
			shadow[2] = 2 // above all
		}
		x, y := max(min(shadow[0], used.Hi[0]-0.5), 0.5), max(min(shadow[1], used.Hi[1]-0.5), used.Lo[1]+0.5)
		level := min(u.levels[0]+u.levels[1]/from, 1<<18) - step*frame.MiddleLevel
		setAttributes(&v[i], attributes{level, step, x, y, float32(words[0]), float32(words[1]), float32(words[2]), shadow[2]})
	}
}

// tileAttributes returns a color, and a tile's lights as kage/pointlight.kage takes them.
func tileAttributes(t *compose.Tile, color [4]float32, last float32) attributes {
	l := &t.Lights
	return attributes{color[0], color[1], color[2], color[3], packLights(l[:]), packLights(l[4:]), float32(int(l[3]) | int(l[7])<<lightBits), last}
}
