package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// sharpness is how much steeper than a linear filter's the sharp one's ramps are.
// A steeper one keeps more of an edge, and shimmers more as a character moves.
const sharpness = 2.5

// placeQuad writes a quad's positions and color. origin is where its source counts from.
func placeQuad(v *[4]ebiten.Vertex, q *crowd.Quad, origin image.Point) {
	left, top := float32(origin.X+int(q.Source.X)), float32(origin.Y+int(q.Source.Y))
	width, height := float32(q.Source.Width), float32(q.Source.Height)
	x, y, rightX, rightY, downX, downY := q.At[0], q.At[1], q.X[0], q.X[1], q.Y[0], q.Y[1]
	if q.Spreads {
		// Filtering spreads the outermost texels by half of one.
		dx, dy := 1/width, 1/height
		x, y = x-(rightX*dx+downX*dy)/2, y-(rightY*dx+downY*dy)/2
		rightX, rightY, downX, downY = rightX*(1+dx), rightY*(1+dx), downX*(1+dy), downY*(1+dy)
		left, top, width, height = left-0.5, top-0.5, width+1, height+1
	} else if q.Kind == crowd.BlobQuad {
		left, top, width, height = -1, -1, 2, 2
	}
	v[0].DstX, v[0].DstY, v[0].SrcX, v[0].SrcY = x, y, left, top
	v[1].DstX, v[1].DstY, v[1].SrcX, v[1].SrcY = x+rightX, y+rightY, left+width, top
	x, y = x+downX, y+downY
	v[2].DstX, v[2].DstY, v[2].SrcX, v[2].SrcY = x, y, left, top+height
	v[3].DstX, v[3].DstY, v[3].SrcX, v[3].SrcY = x+rightX+q.Twist[0], y+rightY+q.Twist[1], left+width, top+height
	c := &q.Style.Color
	for i := range v {
		v := &v[i]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = c[0], c[1], c[2], c[3]
	}
}

// encodeStyle writes the other attributes of kage/draw.kage.
func encodeStyle(v *[4]ebiten.Vertex, q *crowd.Quad) {
	s := &q.Style
	// The color is premultiplied, so one that is not opaque tints less.
	less := func(channel uint8) float32 { return float32(int(channel)-int(s.Team.A)) * (1.0 / 255) }
	r, g, b, flags := less(s.Team.R), less(s.Team.G), less(s.Team.B), 1+s.Flash+2*float32(q.Filter)
	if !q.Masked {
		flags = -flags
	}
	for i := range v {
		v := &v[i]
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = r, g, b, flags
	}
}

// texels says which of a quad's texels a pass of the depth test draws.
type texels int

const (
	allTexels    texels = 0
	solidTexels  texels = 1 // those that are wholly covered
	fringeTexels texels = 2 // the others
	hiddenTexels texels = 3 // all, but where the test fails
)

// Where kage/solid.kage finds the flags of its two words.
const (
	filterBit, maskedBit, shiftedBit = 16, 18, 19
	texelsBit                        = 16
	// shiftBias makes a shift positive, and shiftGrain brings it into twelve bits.
	shiftBias, shiftGrain = 2048, 4
)

// encodeSolid writes the other attributes of kage/solid.kage.
func encodeSolid(v *[4]ebiten.Vertex, q *crowd.Quad, s *crowd.Solid, r *crowd.DepthRange, which texels) {
	// A staged cell has its team's color already, and needs the three bytes for its shift.
	bytes, flags := teamFactors(q.Style.Team), int(q.Filter)<<filterBit|int(one(q.Masked))<<maskedBit
	if s.Shift != [2]int16{} {
		x, y := (int(s.Shift[0])+shiftBias)/shiftGrain, (int(s.Shift[1])+shiftBias)/shiftGrain
		bytes, flags = [3]int{x & 255, y & 255, x>>8 | y>>8<<4}, flags|1<<shiftedBit
	}
	first := float32(bytes[0] | bytes[1]<<8 | flags)
	second := float32(bytes[2] | int(q.Style.Flash*255+0.5)<<8 | int(which)<<texelsBit)
	levels := crowd.DepthLevels / (r.Far - r.Near)
	for i := range v {
		v := &v[i]
		v.Custom0 = (r.Far - s.Depths[i] + r.Slope[0]*v.DstX + r.Slope[1]*v.DstY) * levels
		v.Custom1, v.Custom2, v.Custom3 = -s.Step*levels, first, second
	}
}
