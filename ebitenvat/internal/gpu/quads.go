package gpu

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// attributes are the numbers of a vertex: a shader's color, and then its custom.
type attributes = [8]float32

// quads collects the vertices of one draw.
type quads struct {
	vertices []ebiten.Vertex
	indices  []uint32 // the same for any quads, and so kept
	options  ebiten.DrawTrianglesShaderOptions

	// calls counts the draws, and switches how often one goes to another image than the last. A GPU
	// that draws in tiles, as a phone's does, then stores the whole of one image and loads the other.
	calls, switches int
	last            *ebiten.Image
}

// Observe is told of each draw, if a test has set it. The engine's own shader has no name.
var Observe func(dst *ebiten.Image, shader string, blend ebiten.Blend)

// note counts a draw.
func (q *quads) note(dst *ebiten.Image, shader string, blend ebiten.Blend) {
	if q.calls++; q.last != dst {
		q.last, q.switches = dst, q.switches+1
	}
	if Observe != nil {
		Observe(dst, shader, blend)
	}
}

// next returns the corners of a new quad for the caller to overwrite: top left,
// top right, bottom left, bottom right.
func (q *quads) next() *[4]ebiten.Vertex {
	n := len(q.vertices)
	if n+4 > cap(q.vertices) {
		q.vertices = slices.Grow(q.vertices, 4)
	}
	q.vertices = q.vertices[:n+4]
	return (*[4]ebiten.Vertex)(q.vertices[n:])
}

// add appends a quad whose source position counts from src, and whose corners
// all have the given attributes.
func (q *quads) add(dst image.Rectangle, src image.Point, a *attributes) *[4]ebiten.Vertex {
	v := q.next()
	x, y, u, w := float32(dst.Min.X), float32(dst.Min.Y), float32(src.X), float32(src.Y)
	dx, dy := float32(dst.Dx()), float32(dst.Dy())
	for i := range v {
		c, right, down := &v[i], float32(i&1)*dx, float32(i>>1)*dy
		c.DstX, c.DstY, c.SrcX, c.SrcY = x+right, y+down, u+right, w+down
		c.ColorR, c.ColorG, c.ColorB, c.ColorA = a[0], a[1], a[2], a[3]
		c.Custom0, c.Custom1, c.Custom2, c.Custom3 = a[4], a[5], a[6], a[7]
	}
	return v
}

func setAttributes(v *ebiten.Vertex, a attributes) {
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = a[0], a[1], a[2], a[3]
	v.Custom0, v.Custom1, v.Custom2, v.Custom3 = a[4], a[5], a[6], a[7]
}

func (q *quads) reset() { q.vertices = q.vertices[:0] }

// indicesFor returns the indices of the given number of vertices.
func (q *quads) indicesFor(vertices int) []uint32 {
	for n := uint32(len(q.indices) / 6 * 4); int(n) < vertices; n += 4 {
		q.indices = append(q.indices, n, n+1, n+2, n+1, n+3, n+2)
	}
	return q.indices[:vertices/4*6]
}

// drawTriangles draws with the images and uniforms in q.options.
func (q *quads) drawTriangles(dst *ebiten.Image, vertices []ebiten.Vertex, indices []uint32, shader string, blend ebiten.Blend) {
	if len(vertices) == 0 {
		return
	}
	q.note(dst, shader, blend)
	q.options.Blend = blend
	dst.DrawTrianglesShader32(vertices, indices, shaders[shader](), &q.options)
}

// draw draws q's quads, and forgets them.
func (q *quads) draw(dst *ebiten.Image, shader string, blend ebiten.Blend) {
	q.drawTriangles(dst, q.vertices, q.indicesFor(len(q.vertices)), shader, blend)
	q.reset()
}

// fill is draw that overwrites texels.
func (q *quads) fill(dst *ebiten.Image, shader string) { q.draw(dst, shader, ebiten.BlendCopy) }

// copy is fill with the texels of src.
func (q *quads) copy(dst, src *ebiten.Image) {
	if len(q.vertices) > 0 {
		q.note(dst, "", ebiten.BlendCopy)
		dst.DrawTriangles32(q.vertices, q.indicesFor(len(q.vertices)), src, &ebiten.DrawTrianglesOptions{
			Blend: ebiten.BlendCopy, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
		})
	}
	q.reset()
}

// unscaled are the attributes of a quad for copy.
var unscaled = attributes{1, 1, 1, 1}
