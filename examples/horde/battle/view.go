package battle

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
)

const (
	pitch         = 0.55
	soldierPixels = 32 // his height at zoom 1
)

// MaxZoom is how many times the view can be magnified.
const MaxZoom = 16

// view is the part of the field that is on screen.
type view struct {
	center         mgl64.Vec2 // in the camera's pixels, before zooming
	zoom           float64
	pixelsPerMeter float64
	field          mgl32.Vec2  // as field.Field.Size
	size           image.Point // of the screen
	scale          float64     // of the device
}

func newView(stature, zoom float64) view {
	return view{zoom: zoom, scale: 1, pixelsPerMeter: soldierPixels / stature}
}

func (v *view) camera() ebitenvat.Camera {
	c := ebitenvat.Camera2D(pitch, v.pixelsPerMeter)
	c.GeoM.Translate(-v.center[0], -v.center[1])
	c.GeoM.Scale(v.zoom*v.scale, v.zoom*v.scale)
	c.GeoM.Translate(v.middle().Elem())
	return c
}

func (v *view) middle() mgl64.Vec2 { return mgl64.Vec2{float64(v.size.X / 2), float64(v.size.Y / 2)} }

// extent is half the size of the field and its verge, in the camera's pixels.
func (v *view) extent() mgl64.Vec2 {
	return mgl64.Vec2{float64(v.field[0]) + 6, (float64(v.field[1]) + 8) * math.Sin(pitch)}.Mul(v.pixelsPerMeter)
}

// drag moves the field by so many of the screen's pixels, but never out of sight.
func (v *view) drag(by mgl64.Vec2) {
	for axis, limit := range v.extent() {
		v.center[axis] = mgl64.Clamp(v.center[axis]-by[axis]/(v.zoom*v.scale), -limit, limit)
	}
}

// magnify zooms, keeping still what is under a pixel of the screen.
func (v *view) magnify(factor float64, at mgl64.Vec2) {
	before := v.zoom
	v.zoom = mgl64.Clamp(before*factor, min(before, 0.5, v.zoomToFit()), MaxZoom)
	v.drag(at.Sub(v.middle()).Mul(1 - v.zoom/before))
}

func (v *view) zoomToFit() float64 {
	middle, extent := v.middle(), v.extent()
	return max(0.01, min(middle[0]/extent[0], middle[1]/extent[1])/v.scale)
}

// toggleFit shows the whole field or, if it does so already, the usual view.
func (v *view) toggleFit() {
	v.center = mgl64.Vec2{}
	if fit := v.zoomToFit(); v.zoom != fit {
		v.zoom = fit
	} else {
		v.zoom = 1
	}
}
