package gpu

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Where kage/solid.kage finds things in its words. A float that is interpolated keeps 21 bits.
const (
	lightBits, lastLightBit, flashSteps   = 7, 14, 63
	maskedFlag, spriteFlag, litSpriteFlag = 1 << 16, 1 << 17, 1 << 18
	filterBit                             = 19
	takesBit, facetFlag                   = 18, 1 << 20
	// A sum of lights has so many steps to 1, in its direction and in the root of its color.
	waySteps, lightSteps = 63, 50
)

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

// encodeSolid replaces a placed quad's attributes with those of kage/solid.kage:
//
//	color.x    its depth; for a smooth sprite, times the weight
//	color.y    the meters in a level of its cell's depths, negative if it is flipped; for a smooth sprite, the weight
//	color.zw   its color scale, the shadows that it takes, and facetFlag
//	custom.x   three of its lights
//	custom.yz  its tint, flags, filter, flash and last light
//	custom.w   its bias
//
// For summed lights, custom.x is their direction and custom.w their color. The bias is then in the depth.
func (s *screen) encodeSolid(v *[4]ebiten.Vertex, q *compose.Quad, solid *compose.Solid, n needs) {
	// The team's color is premultiplied, so one that is not opaque tints less.
	team, rest := q.Style.Team, 255-int(q.Style.Team.A)
	tint := [3]int{min(int(team.R)+rest, 255), min(int(team.G)+rest, 255), min(int(team.B)+rest, 255)}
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
		second, w = second|facetFlag, weightsOf(&s.list.Facets[q.Facet-1])
	} else if sprite && s.f.Lens.Perspective {
		w = weightsAt(solid.Depths)
	}
	if sprite {
		flags |= spriteFlag
	}
	lights, y := packLights(solid.Lights[:]), float32(tint[0]|tint[1]<<8|flags)
	z := float32(tint[2] | int(q.Style.Flash*flashSteps+0.5)<<8 | int(solid.Lights[3])<<lastLightBit)
	last, nearer := solid.Bias, float32(0)
	if n&summed != 0 {
		lights, last = s.packSum(solid)
		nearer = solid.Bias
	}
	for i := range v {
		if sprite && n&smooth != 0 {
			step = w[i]
		}
		setAttributes(&v[i], attributes{(solid.Depths[i] - nearer) * w[i], step, first, float32(second), lights, y, z, last})
	}
}

func (s *screen) packSum(solid *compose.Solid) (way, color float32) {
	toward, right := s.f.ToLights.Mul3x1(solid.Sum.Toward), mgl32.Vec3{s.scene.right[0], 0, s.scene.right[1]}
	if solid.Flipped {
		toward = toward.Sub(right.Mul(2 * toward.Dot(right)))
	}
	var ways, colors [3]uint8
	for i := 0; i < len(ways) && solid.Lights[0] != 0; i++ {
		ways[i], colors[i] = uint8(bitsOf((toward[i]+1)*waySteps/255, 127)), uint8(bitsOf(geom.Sqrt(solid.Sum.Color[i])*lightSteps/255, 127))
	}
	return packLights(ways[:]), packLights(colors[:])
}

// tileAttributes returns a color, and a tile's lights as kage/pointlight.kage takes them.
func tileAttributes(t *compose.Tile, color [4]float32, last float32) attributes {
	l := &t.Lights
	return attributes{color[0], color[1], color[2], color[3], packLights(l[:]), packLights(l[4:]), float32(int(l[3]) | int(l[7])<<lightBits), last}
}
