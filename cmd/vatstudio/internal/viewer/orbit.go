package viewer

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/ebitenvat"
)

// Orbit is a camera that circles the model. The zero value frames it from the front left.
type Orbit struct {
	yaw, pitch, zoom float64
	pan              mgl32.Vec3 // in radii of the model
}

const (
	firstYaw, firstPitch = 0.5, 0.22
	fieldOfView          = 0.55
)

// Turn follows a drag of so many pixels.
func (o *Orbit) Turn(drag image.Point) {
	const radiansPerPixel, steepest = 0.01, 1.5
	o.yaw -= float64(drag.X) * radiansPerPixel
	o.pitch = min(max(o.pitch+float64(drag.Y)*radiansPerPixel, -steepest-firstPitch), steepest-firstPitch)
}

// Zoom follows so many notches of the wheel.
func (o *Orbit) Zoom(notches float64) { o.zoom = min(max(o.zoom+notches*0.12, -4), 1) }

// Pan follows a drag of so many pixels, in a picture that is stretched over r.
func (v *Viewer) Pan(drag image.Point, r image.Rectangle) {
	l, o := v.Lens(r), &v.Orbit
	_, scale := l.Project(v.subject.center.Add(o.pan.Mul(v.subject.radius)))
	o.pan = o.pan.Sub(l.Across(diagram.Vector(drag), max(scale*v.subject.radius, 1)))
}

// back points from what is looked at toward the eye.
func (o *Orbit) back() mgl32.Vec3 {
	sinYaw, cosYaw := math.Sincos(firstYaw + o.yaw)
	sinPitch, cosPitch := math.Sincos(firstPitch + o.pitch)
	return mgl32.Vec3{float32(sinYaw * cosPitch), float32(sinPitch), float32(cosYaw * cosPitch)}
}

// distance is in radii of the model.
func (o *Orbit) distance() float64 { return 1.12 / math.Sin(fieldOfView/2) * math.Exp(-o.zoom) }

// Lens is the camera at one moment, for a picture that fills a rectangle.
type Lens struct {
	view   mgl32.Mat4
	near   float32
	screen image.Rectangle
}

// Lens returns the camera for a picture that is stretched over r.
func (v *Viewer) Lens(r image.Rectangle) Lens {
	l, o := Lens{screen: r}, &v.Orbit
	distance := float32(o.distance()) / min(l.aspect(), 1) * v.subject.radius
	target := v.subject.center.Add(o.pan.Mul(v.subject.radius))
	l.view, l.near = mgl32.LookAtV(target.Add(o.back().Mul(distance)), target, mgl32.Vec3{0, 1, 0}), distance/20
	return l
}

func (l Lens) aspect() float32 {
	return float32(max(l.screen.Dx(), 1)) / float32(max(l.screen.Dy(), 1))
}

func (l Lens) camera() ebitenvat.Camera {
	return ebitenvat.Camera3D(l.view, mgl32.Perspective(fieldOfView, l.aspect(), l.near, 800*l.near))
}

// Project returns where a point is seen, and the pixels to a meter there. That is 0 behind the camera.
func (l Lens) Project(p mgl32.Vec3) (at mgl32.Vec2, scale float32) {
	if p = mgl32.TransformCoordinate(p, l.view); -p.Z() > l.near {
		scale = float32(l.screen.Dy()) / 2 / float32(math.Tan(fieldOfView/2)) / -p.Z()
	}
	return diagram.Middle(l.screen).Add(mgl32.Vec2{p.X(), -p.Y()}.Mul(scale)), scale
}

// Across returns the move in space that is seen as a move by some pixels, where a meter has scale of them.
func (l Lens) Across(pixels mgl32.Vec2, scale float32) mgl32.Vec3 {
	return l.view.Mat3().Transpose().Mul3x1(mgl32.Vec3{pixels.X(), -pixels.Y(), 0}.Mul(1 / scale))
}

type sphere struct {
	center mgl32.Vec3
	radius float32
	extent mgl32.Vec3 // of the box that it was made from
}

// follow takes another sphere, unless that is so like s that the camera had better stay where it is.
func (s *sphere) follow(next sphere) {
	if s.extent = next.extent; next.center.Sub(s.center).Len()+mgl32.Abs(next.radius-s.radius) > s.radius/2 {
		*s = next
	}
}

// subjectOf returns a sphere around the first frame. The asset's own bounds hold
// every clip's travel, and would leave the model small.
func subjectOf(a *asset.Asset, info *asset.Info) sphere {
	points := []mgl32.Vec3{info.Min, info.Max}
	if mesh, err := a.NewMesh(0); err == nil && len(mesh.Positions) > 0 {
		points = mesh.Positions
	}
	low, high := points[0], points[0]
	for _, p := range points {
		for i := range p {
			low[i], high[i] = min(low[i], p[i]), max(high[i], p[i])
		}
	}
	s := sphere{center: low.Add(high).Mul(0.5), extent: high.Sub(low)}
	for _, p := range points {
		s.radius = max(s.radius, p.Sub(s.center).Len())
	}
	// A clip may grow the model from nothing.
	if whole := info.Max.Sub(info.Min).Len() / 2; s.radius < whole/1000 {
		s = sphere{info.Min.Add(info.Max).Mul(0.5), whole, info.Max.Sub(info.Min)}
	}
	s.radius = max(s.radius, 1e-6)
	return s
}

// Extent returns the width, height and depth of the first frame, in meters.
func (v *Viewer) Extent() mgl32.Vec3 { return v.subject.extent }
