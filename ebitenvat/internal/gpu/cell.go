package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// expand writes a quad's vertices for kage/cell.kage. source, if not nil,
// replaces the quad's own.
func expand(v *[4]ebiten.Vertex, q *crowd.Quad, source *image.Rectangle) {
	s := &q.Style
	// The color is premultiplied, so one that is not opaque tints less.
	less := func(channel uint8) float32 { return float32(int(channel)-int(s.Team.A)) * (1.0 / 255) }
	r, g, b, flags := less(s.Team.R), less(s.Team.G), less(s.Team.B), 1+s.Flash
	if q.Filtered {
		flags += 2
	}
	if !q.Masked {
		flags = -flags
	}
	for i := range v {
		v := &v[i]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = s.Color[0], s.Color[1], s.Color[2], s.Color[3]
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = r, g, b, flags
	}

	left, top, width, height := float32(q.Source.X), float32(q.Source.Y), float32(q.Source.Width), float32(q.Source.Height)
	if source != nil {
		left, top, width, height = float32(source.Min.X), float32(source.Min.Y), float32(source.Dx()), float32(source.Dy())
	}
	x, y, rightX, rightY, downX, downY := q.At[0], q.At[1], q.X[0], q.X[1], q.Y[0], q.Y[1]
	if q.Filtered && !q.Sprite && width > 0 {
		// Filtering spreads the outermost texels by half of one.
		dx, dy := 1/width, 1/height
		x, y = x-(rightX*dx+downX*dy)/2, y-(rightY*dx+downY*dy)/2
		rightX, rightY, downX, downY = rightX*(1+dx), rightY*(1+dx), downX*(1+dy), downY*(1+dy)
		left, top, width, height = left-0.5, top-0.5, width+1, height+1
	}
	v[0].DstX, v[0].DstY, v[0].SrcX, v[0].SrcY = x, y, left, top
	v[1].DstX, v[1].DstY, v[1].SrcX, v[1].SrcY = x+rightX, y+rightY, left+width, top
	x, y = x+downX, y+downY
	v[2].DstX, v[2].DstY, v[2].SrcX, v[2].SrcY = x, y, left, top+height
	v[3].DstX, v[3].DstY, v[3].SrcX, v[3].SrcY = x+rightX, y+rightY, left+width, top+height
}
