package gpu

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// triangles collects the vertices of a draw whose triangles share none.
type triangles struct {
	vertices []ebiten.Vertex
	indices  []uint32 // they count up, and so are kept
}

// next returns the corners of a new triangle for the caller to overwrite.
func (t *triangles) next() *[3]ebiten.Vertex {
	n := len(t.vertices)
	t.vertices = slices.Grow(t.vertices, 3)[:n+3]
	return (*[3]ebiten.Vertex)(t.vertices[n:])
}

// fill overwrites texels, with the images and uniforms in q.options, and forgets the triangles.
func (t *triangles) fill(q *quads, dst *ebiten.Image, shader string) {
	for len(t.indices) < len(t.vertices) {
		t.indices = append(t.indices, uint32(len(t.indices)))
	}
	q.drawTriangles(dst, t.vertices, t.indices[:len(t.vertices)], shader, ebiten.BlendCopy)
	t.vertices = t.vertices[:0]
}

// addSource adds a triangle, and sets only its source positions.
func (t *triangles) addSource(a, b, c image.Point) {
	v := t.next()
	v[0].SrcX, v[0].SrcY = float32(a.X), float32(a.Y)
	v[1].SrcX, v[1].SrcY = float32(b.X), float32(b.Y)
	v[2].SrcX, v[2].SrcY = float32(c.X), float32(c.Y)
}

func (t *triangles) addRectangle(size image.Point) {
	t.addSource(image.Point{}, image.Pt(size.X, 0), image.Pt(0, size.Y))
	t.addSource(image.Pt(size.X, 0), size, image.Pt(0, size.Y))
}

// addOutline covers an outline two rows at a time. A triangle that is twice as long
// holds just the pixel centers of such a span. A quad would have a diagonal, along
// which rasterizers shade every tile twice.
func (t *triangles) addOutline(o *frame.Outline, size image.Point, rightward bool) {
	for top := 0; top < size.Y; top += 2 {
		base, end := o.Span(top, top+2, size.X)
		if base >= end {
			continue
		}
		if !rightward {
			base, end = end, base
		}
		bottom := min(top+2, size.Y)
		t.addSource(image.Pt(base, top), image.Pt(2*end-base, bottom-1), image.Pt(base, bottom))
	}
}
