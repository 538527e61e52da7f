package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// texels says which of a quad's texels a pass of the depth test draws.
type texels uint8

const (
	allTexels    texels = 0
	insideTexels texels = 1 // those that are wholly covered
	edgeTexels   texels = 2 // the others
	hiddenTexels texels = 3 // all, but where the test fails
	// sealedTexels is all, with heavier edges. Where two floors meet, each covers
	// part of a pixel, and one part over the other would leave a seam.
	sealedTexels texels = 4
)

// solidAttributes are what kage/solid.kage knows beside a quad's color.
type solidAttributes struct {
	// levels are the buffer's at the quad's corners and its cell's middle level of
	// depth, and step is what each of the cell's levels adds.
	levels [4]float32
	step   float32

	style
	texels texels
	shift  [2]int16 // from the source to its depths
	// weights, if not nil, take the place of step for a sprite in perspective.
	// faceted says that its source positions have them too.
	weights *weights
	faceted bool
}

// Where kage/solid.kage finds the flags of its two words. A float that is
// interpolated keeps about twenty bits.
const (
	filterBit, maskedBit, shiftedBit   = 16, 18, 19
	texelsBit, weightedBit, facetedBit = 16, 19, 20
	// shiftBias makes a shift positive, and shiftGrain brings it into twelve bits.
	shiftBias, shiftGrain = 2048, 4
)

func (a *solidAttributes) encode(v *[4]ebiten.Vertex) {
	// A staged cell has its team's color already, and needs the three bytes for its shift.
	bytes, flags := teamFactors(a.team), int(a.filter)<<filterBit|bit(a.masked, maskedBit)
	if a.shift != [2]int16{} {
		x, y := (int(a.shift[0])+shiftBias)/shiftGrain, (int(a.shift[1])+shiftBias)/shiftGrain
		bytes, flags = [3]int{x & 255, y & 255, x>>8 | y>>8<<4}, flags|1<<shiftedBit
	}
	first := float32(bytes[0] | bytes[1]<<8 | flags)
	second := float32(bytes[2] | int(a.flash*255+0.5)<<8 | int(a.texels)<<texelsBit | bit(a.weights != nil, weightedBit) | bit(a.faceted, facetedBit))
	for i := range v {
		v := &v[i]
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = a.levels[i], a.step, first, second
		if a.weights != nil {
			v.Custom0, v.Custom1 = a.levels[i]*a.weights[i], a.weights[i]
		}
	}
}

// encodePlain is for the variants that take no style. In its place they get each
// corner's pixel in the buffer, which is quicker than working that out. They read
// either the depths alone, or a cell without a shift.
func (a *solidAttributes) encodePlain(v *[4]ebiten.Vertex, screen image.Point) {
	for i := range v {
		v := &v[i]
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = a.levels[i], a.step, v.DstX-float32(screen.X), v.DstY-float32(screen.Y)
		v.SrcX, v.SrcY = v.SrcX+float32(a.shift[0]), v.SrcY+float32(a.shift[1])
	}
}

func bit(on bool, n int) int {
	if on {
		return 1 << n
	}
	return 0
}

// leveler takes depths in meters to the buffer's levels, which grow toward the viewer.
type leveler struct {
	*crowd.DepthRange
	perMeter float32
	slack    float32 // levels to add
}

func newLeveler(r *crowd.DepthRange) leveler {
	return leveler{DepthRange: r, perMeter: crowd.DepthLevels / (r.Far - r.Near)}
}

// farthest returns the depth of level 0 at a pixel.
func (l *leveler) farthest(x, y float32) float32 { return l.Far + l.Slope[0]*x + l.Slope[1]*y }

// level fills in the levels of a placed quad.
func (l *leveler) level(a *solidAttributes, v *[4]ebiten.Vertex, s *crowd.Solid) {
	for i := range v {
		a.levels[i] = (l.farthest(v[i].DstX, v[i].DstY)-s.Depths[i])*l.perMeter + l.slack
	}
	a.step = -s.Step * l.perMeter
}
