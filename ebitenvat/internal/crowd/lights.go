package crowd

import "github.com/go-gl/mathgl/mgl32"

// lights is what planning needs to know of the lighting.
type lights struct {
	changes uint32
	fixed   bool // in the world, and not turning with the camera
	// azimuth, with its sine and cosine, is that of the lights' +Z in the world.
	azimuth, sin, cos float32
	eyeOfPixel        mgl32.Mat3
}

// Relight marks every cell as out of date.
func (p *Planner) Relight(fixedInWorld bool) {
	p.lights.changes++
	p.lights.fixed = fixedInWorld
}

func (p *Planner) aimLights() {
	l := &p.lights
	l.azimuth = p.lens.azimuth
	if l.fixed {
		l.azimuth = 0
	}
	l.sin, l.cos = sincos(l.azimuth)
	l.eyeOfPixel = mgl32.Mat3FromCols(mgl32.Vec3{}, mgl32.Vec3{}, p.lens.toward)
	if p.lens.perspective {
		l.eyeOfPixel = p.lens.rays
	}
	l.eyeOfPixel = mgl32.Rotate3DY(-l.azimuth).Mul3(l.eyeOfPixel)
}
