package ui

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
)

// polygon is convex, and in device pixels.
type polygon struct {
	corners [4]mgl32.Vec2
	count   int
}

// Line paints a line with smooth edges.
func (u *UI) Line(from, to mgl32.Vec2, width float32, c color.RGBA) {
	if along := to.Sub(from); along.Len() > 0 {
		side := normal(along).Mul(width / 2)
		u.Polygon(c, from.Add(side), to.Add(side), to.Sub(side), from.Sub(side))
	}
}

// Polygon paints a convex shape of three or four corners, with smooth edges.
func (u *UI) Polygon(c color.RGBA, corners ...mgl32.Vec2) {
	p := polygon{count: len(corners)}
	var bounds Rect
	for i, corner := range corners {
		p.corners[i] = corner.Mul(float32(u.scale))
		at := image.Pt(int(corner.X()), int(corner.Y()))
		bounds = bounds.Union(Rect{Min: at, Max: at}.Inset(-3))
	}
	u.add(bounds, shape{polygon: p, color: c})
}

// normal returns v turned by a quarter, with a length of 1.
func normal(v mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{v.Y(), -v.X()}.Normalize() }

// paintPolygon fades its edges over one pixel, which is far cheaper than an antialiased path.
func (p *painter) paintPolygon(dst *ebiten.Image, shape *polygon, c color.RGBA) {
	n, corners := shape.count, shape.corners
	outward := float32(math.Copysign(0.5, float64(normal(corners[1].Sub(corners[0])).Dot(corners[1].Sub(corners[2])))))
	const middle = 2 // of a disc of 4 pixels, where it is opaque
	vertices, indices := make([]ebiten.Vertex, 0, 8), make([]uint16, 0, 30)
	for i := range n {
		before, after := normal(corners[i].Sub(corners[(i+n-1)%n])), normal(corners[(i+1)%n].Sub(corners[i]))
		miter := before.Add(after).Mul(outward / (1 + before.Dot(after)))
		inner, outer := corners[i].Sub(miter), corners[i].Add(miter)
		vertices = append(vertices, ebiten.Vertex{
			DstX: inner.X(), DstY: inner.Y(), SrcX: middle, SrcY: middle,
			ColorR: float32(c.R) / 0xff, ColorG: float32(c.G) / 0xff, ColorB: float32(c.B) / 0xff, ColorA: float32(c.A) / 0xff,
		}, ebiten.Vertex{DstX: outer.X(), DstY: outer.Y(), SrcX: middle, SrcY: middle})
		this, next := uint16(2*i), uint16(2*((i+1)%n))
		if indices = append(indices, this, this+1, next, this+1, next+1, next); i >= 2 {
			indices = append(indices, 0, this-2, this)
		}
	}
	dst.DrawTriangles(vertices, indices, p.stamp(Disc, 2*middle), &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
}
