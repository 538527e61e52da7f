package diagram

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Camera shows a diagram in a rectangle of the window. The zero value keeps all of it in view.
type Camera struct {
	// Scale is the window's pixels to one of the diagram's.
	Scale  float32
	center mgl32.Vec2
	view   image.Rectangle
	held   bool // it no longer follows the diagram
}

// Below minScale a node is a speck, and above maxScale few fit.
const minScale, maxScale = 0.05, 2

// Aim says where the diagram is shown in this tick.
func (c *Camera) Aim(d *Diagram, view image.Rectangle) {
	if c.view = view; c.held {
		return
	}
	const margin = 24
	// A small graph has room to grow into.
	room := image.Rect(0, 0, entryWidth+columnWidth, 2*rowHeight)
	all := d.Bounds()
	all = all.Union(room.Add(all.Min)).Inset(-margin)
	c.center = Middle(all)
	c.Scale = mgl32.Clamp(min(float32(view.Dx())/float32(all.Dx()), float32(view.Dy())/float32(all.Dy())), minScale, 1)
}

// Hold stops the camera from following the diagram.
func (c *Camera) Hold() { c.held = c.Scale > 0 }

// Fit keeps the whole diagram in view again.
func (c *Camera) Fit() { c.held = false }

// Reveal is Fit, unless a rectangle of the diagram is already in view.
func (c *Camera) Reveal(r image.Rectangle) { c.held = c.held && c.ShowBox(r).In(c.view) }

// Pan follows a drag of so many pixels.
func (c *Camera) Pan(drag image.Point) {
	c.center, c.held = c.center.Sub(Vector(drag).Mul(1/c.Scale)), true
}

// Zoom follows so many notches of the wheel, and keeps what is under the cursor there.
func (c *Camera) Zoom(cursor image.Point, notches float64) {
	const perNotch = 1.12
	offset, before := Vector(cursor).Sub(Middle(c.view)), c.Scale
	c.Scale = mgl32.Clamp(before*float32(math.Pow(perNotch, notches)), minScale, maxScale)
	c.center, c.held = c.center.Add(offset.Mul(1/before-1/c.Scale)), true
}

// Show returns where a point of the diagram is in the window.
func (c *Camera) Show(p mgl32.Vec2) mgl32.Vec2 {
	return p.Sub(c.center).Mul(c.Scale).Add(Middle(c.view))
}

// ShowBox returns where a rectangle of the diagram is in the window.
func (c *Camera) ShowBox(r image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: Point(c.Show(Vector(r.Min))), Max: Point(c.Show(Vector(r.Max)))}
}

// Under returns the point of the diagram that is at a point of the window.
func (c *Camera) Under(p image.Point) image.Point {
	return Point(Vector(p).Sub(Middle(c.view)).Mul(1 / c.Scale).Add(c.center))
}

// Middle returns the middle of a rectangle.
func Middle(r image.Rectangle) mgl32.Vec2 { return Vector(r.Min.Add(r.Max)).Mul(0.5) }
