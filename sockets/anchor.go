package sockets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Anchor is a socket as seen on the screen. A health bar needs only X and Y.
// A sword's sprite, drawn pointing up, is scaled, turned by Angle and moved there.
type Anchor struct {
	// X and Y are the socket's position in pixels.
	X, Y float64
	// Angle is the clockwise turn, in radians, from straight up the screen to
	// the socket's +Y axis, along which bones and held props point.
	Angle float64
	// Scale is the pixels per metre of the model at the socket's distance. It
	// counts the character's scale but not the socket's own, which depends on
	// the units of the source file.
	Scale float64
	// Foreshortening is how much of the +Y axis's length shows: 1 across the
	// screen, and 0 pointing at the viewer.
	Foreshortening float64
	// Depth is the view's z. Smaller is nearer.
	Depth float64
	// Flipped reports that the socket's +X axis is to the left of its +Y axis
	// on the screen, so a sprite in that plane shows its back.
	Flipped bool
	// InFront reports that the socket is no farther from the viewer than the
	// character's upright axis is at the same height.
	InFront bool
	// Visible is false, and all else zero, if the socket is behind the camera.
	// A visible socket may still be outside the screen.
	Visible bool
}

// Anchor returns the anchor of a socket, given in model space, on a character
// with the given world matrix; see [Placement].
func (v View) Anchor(character, socket mgl32.Mat4) Anchor {
	at := transform(&character, column(&socket, 3))
	clip := transform(&v.Matrix, at)
	w := clip[3]
	x, y, depth := clip[0]/w, clip[1]/w, clip[2]/w
	if !(w > 0 && math.Abs(x+y+depth) <= math.MaxFloat64) {
		return Anchor{}
	}
	// The pixels moved across and down for each metre moved in the world.
	var across, down mgl64.Vec3
	for i := range 3 {
		c := column(&v.Matrix, i)
		across[i], down[i] = (c[0]-x*c[3])/w, (c[1]-y*c[3])/w
	}
	right := transform(&character, column(&socket, 0)).Vec3()
	up := transform(&character, column(&socket, 1)).Vec3()
	upX, upY := across.Dot(up), down.Dot(up)
	body := transform(&v.Matrix, transform(&character, mgl64.Vec4{0, float64(socket[13]), 0, 1}))
	pixelsPerMeter := leastStretch(across, down)

	a := Anchor{
		X: x, Y: y, Depth: depth, Visible: true,
		Scale:   pixelsPerMeter * meanScale(&character),
		Flipped: across.Dot(right)*upY > down.Dot(right)*upX,
		InFront: body[3] > 0 && depth <= body[2]/body[3],
	}
	if shown := math.Sqrt(upX*upX + upY*upY); shown > 1e-6*pixelsPerMeter*up.Len() && pixelsPerMeter > 0 {
		a.Angle = math.Atan2(upX, -upY)
		a.Foreshortening = shown / (pixelsPerMeter * up.Len())
	}
	return a
}

// leastStretch is the smaller singular value of the matrix with rows a and b.
// The larger would grow toward the edges of a perspective view.
func leastStretch(a, b mgl64.Vec3) float64 {
	aa, bb, ab := a.Dot(a), b.Dot(b), a.Dot(b)
	return math.Sqrt(max(aa+bb-math.Sqrt((aa-bb)*(aa-bb)+4*ab*ab), 0) / 2)
}

func column(m *mgl32.Mat4, i int) mgl64.Vec4 {
	return mgl64.Vec4{float64(m[4*i]), float64(m[4*i+1]), float64(m[4*i+2]), float64(m[4*i+3])}
}

// transform works in float64, as depths near the far plane differ very little.
func transform(m *mgl32.Mat4, v mgl64.Vec4) (out mgl64.Vec4) {
	for i := range out {
		out[i] = float64(m[i])*v[0] + float64(m[4+i])*v[1] + float64(m[8+i])*v[2] + float64(m[12+i])*v[3]
	}
	return out
}
