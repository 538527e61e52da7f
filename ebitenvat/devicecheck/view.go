package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// view is one camera, as the renderer takes it and as the oracle does. It looks along -Z.
type view struct {
	oracle.View
	camera ebitenvat.Camera
}

// pitch is how far a flat view looks down, in radians.
const pitch = 0.4

// flatView is a 2D camera with the world's origin in the middle column, at row y.
func flatView(width, height int, pixelsPerMeter, y float64) view {
	sin, cos := math.Sincos(pitch)
	x := float64(width / 2)
	v := view{camera: ebitenvat.Camera2D(pitch, pixelsPerMeter)}
	v.camera.GeoM.Translate(x, y)
	v.Eye, v.Bounds = mgl64.Vec4{0, sin, cos, 0}, image.Rect(0, 0, width, height)
	v.Matrix = mgl64.Mat4FromRows(
		mgl64.Vec4{pixelsPerMeter, 0, 0, x},
		mgl64.Vec4{0, -cos * pixelsPerMeter, sin * pixelsPerMeter, y},
		v.Eye.Mul(-1e-6), // small, so that nothing reaches the near plane
		mgl64.Vec4{0, 0, 0, 1})
	return v
}

// perspectiveView is square, and looks at a character at the origin from close by.
func perspectiveView(size int) view {
	eye := mgl64.Vec3{0, 1.6, 2.2}
	look, lens := mgl64.LookAtV(eye, mgl64.Vec3{0, 0.8, 0}, mgl64.Vec3{0, 1, 0}), mgl64.Perspective(0.9, 1, 0.1, 100)
	half := float64(size) / 2
	v := view{camera: ebitenvat.Camera3D(narrow(look), narrow(lens))}
	v.Eye, v.Bounds = eye.Vec4(1), image.Rect(0, 0, size, size)
	v.Matrix = mgl64.Translate3D(half, half, 0).Mul4(mgl64.Scale3D(half, -half, 1)).Mul4(lens).Mul4(look)
	return v
}

func narrow(m mgl64.Mat4) (n mgl32.Mat4) {
	for i, x := range m {
		n[i] = float32(x)
	}
	return n
}

// defaultLights is the renderer's lighting, for the oracle.
func defaultLights() *oracle.Lighting {
	lighting := ebitenvat.DefaultLighting()
	l := &oracle.Lighting{Sky: oracle.Widen(lighting.Sky), Ground: oracle.Widen(lighting.Ground)}
	for _, light := range lighting.Lights {
		if light != (ebitenvat.Light{}) {
			l.Lights = append(l.Lights, oracle.Light{Direction: oracle.Widen(light.Direction), Color: oracle.Widen(light.Color)})
		}
	}
	return l
}
