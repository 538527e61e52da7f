package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// placeQuad writes a quad's positions and color. origin is where its source counts from.
func placeQuad(v *[4]ebiten.Vertex, q *compose.Quad, origin image.Point) {
	left, top := float32(origin.X+int(q.Source.X)), float32(origin.Y+int(q.Source.Y))
	width, height := float32(q.Source.Width), float32(q.Source.Height)
	x, y, rightX, rightY, downX, downY := q.At[0], q.At[1], q.X[0], q.X[1], q.Y[0], q.Y[1]
	if q.Spreads {
		// Filtering spreads the outermost texels by half of one.
		dx, dy := 1/width, 1/height
		x, y = x-(rightX*dx+downX*dy)/2, y-(rightY*dx+downY*dy)/2
		rightX, rightY, downX, downY = rightX*(1+dx), rightY*(1+dx), downX*(1+dy), downY*(1+dy)
		left, top, width, height = left-0.5, top-0.5, width+1, height+1
	} else if q.Kind == compose.BlobQuad {
		left, top, width, height = -1, -1, 2, 2
	}
	v[0].DstX, v[0].DstY, v[0].SrcX, v[0].SrcY = x, y, left, top
	v[1].DstX, v[1].DstY, v[1].SrcX, v[1].SrcY = x+rightX, y+rightY, left+width, top
	x, y = x+downX, y+downY
	v[2].DstX, v[2].DstY, v[2].SrcX, v[2].SrcY = x, y, left, top+height
	v[3].DstX, v[3].DstY, v[3].SrcX, v[3].SrcY = x+rightX, y+rightY, left+width, top+height
	c := &q.Style.Color
	for i := range v {
		v := &v[i]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = c[0], c[1], c[2], c[3]
	}
}

// weights correct a quad's corners for perspective. Ebitengine interpolates evenly
// over the screen, so what must run evenly over a plane in the world is multiplied
// by a weight at each corner, and the shader divides it by the weight at its pixel.
type weights [4]float32

var evenWeights = weights{1, 1, 1, 1}

func weightsAt(depths [4]float32) (w weights) {
	const least = 1e-4
	nearest := max(min(depths[0], depths[1], depths[2], depths[3]), least)
	for i, depth := range depths {
		w[i] = nearest / max(depth, least)
	}
	return w
}

// placeFacet moves the corners of a placed quad to those of its facet, with weighted source positions.
func placeFacet(v *[4]ebiten.Vertex, source frame.Source, f *compose.Facet, origin image.Point) weights {
	w := weightsAt(f.Depths)
	for i := range v {
		v[i].DstX, v[i].DstY = f.At[i][0], f.At[i][1]
		v[i].SrcX = float32(origin.X) + w[i]*(float32(source.X)+f.Texels[i][0]*float32(source.Width))
		v[i].SrcY = float32(origin.Y) + w[i]*(float32(source.Y)+f.Texels[i][1]*float32(source.Height))
	}
	return w
}

// encodeStyle writes what kage/draw.kage knows beside a quad's color.
func encodeStyle(v *[4]ebiten.Vertex, q *compose.Quad, w *weights) {
	flags, team := 1+q.Style.Flash+2*float32(q.Filter), q.Style.Team
	if !q.Masked {
		for i := range v {
			v[i].Custom0, v[i].Custom1, v[i].Custom2, v[i].Custom3 = w[i], 0, 0, -flags
		}
		return
	}
	// The color is premultiplied, so one that is not opaque tints less.
	less := func(channel uint8) float32 { return float32(int(channel)-int(team.A)) * (1.0 / 255) }
	r, g, b := less(team.R), less(team.G), less(team.B)
	for i := range v {
		v[i].Custom0, v[i].Custom1, v[i].Custom2, v[i].Custom3 = r, g, b, flags
	}
}
