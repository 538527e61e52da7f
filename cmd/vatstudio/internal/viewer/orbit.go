package viewer

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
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

// Pan follows a drag of so many pixels, in a view of a height.
func (o *Orbit) Pan(drag image.Point, height int) {
	back := o.back()
	right := mgl32.Vec3{0, 1, 0}.Cross(back).Normalize()
	step := float32(2 * o.distance() * math.Tan(fieldOfView/2) / float64(max(height, 1)))
	o.pan = o.pan.Add(right.Mul(-float32(drag.X) * step)).Add(back.Cross(right).Mul(float32(drag.Y) * step))
}

// back points from what is looked at toward the eye.
func (o *Orbit) back() mgl32.Vec3 {
	sinYaw, cosYaw := math.Sincos(firstYaw + o.yaw)
	sinPitch, cosPitch := math.Sincos(firstPitch + o.pitch)
	return mgl32.Vec3{float32(sinYaw * cosPitch), float32(sinPitch), float32(cosYaw * cosPitch)}
}

// distance is in radii of the model.
func (o *Orbit) distance() float64 { return 1.12 / math.Sin(fieldOfView/2) * math.Exp(-o.zoom) }

func (o *Orbit) camera(subject sphere, size image.Point) ebitenvat.Camera {
	aspect := float64(max(size.X, 1)) / float64(max(size.Y, 1))
	distance := float32(o.distance()/min(aspect, 1)) * subject.radius
	target := subject.center.Add(o.pan.Mul(subject.radius))
	return ebitenvat.Camera3D(
		mgl32.LookAtV(target.Add(o.back().Mul(distance)), target, mgl32.Vec3{0, 1, 0}),
		mgl32.Perspective(fieldOfView, float32(aspect), distance/20, distance*40))
}

type sphere struct {
	center mgl32.Vec3
	radius float32
	extent mgl32.Vec3 // of the box that it was made from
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
