package sockets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Anchor is a socket as seen on the screen. A health bar needs only X and Y.
// A sword's sprite, drawn pointing up, is scaled, turned by Angle and moved there.
type Anchor struct {
	// X and Y are the socket's position in pixels.
	X, Y float64
	// Angle is the clockwise turn, in radians, from straight up the screen to
	// the socket's +Y axis, along which bones and held props point.
	Angle float64
	// Scale is the pixels per meter of the model at the socket's distance. It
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
	clip := column(&socket, 3).times(&character).times(&v.Matrix)
	x, y, depth := clip.x/clip.w, clip.y/clip.w, clip.z/clip.w
	if !(clip.w > 0 && math.Abs(x+y+depth) <= math.MaxFloat64) {
		return Anchor{}
	}
	// The pixels moved across and down for each meter moved in the world.
	perDepth := row(&v.Matrix, 3)
	across := row(&v.Matrix, 0).minus(x, perDepth, 1/clip.w)
	down := row(&v.Matrix, 1).minus(y, perDepth, 1/clip.w)
	pixelsPerMeter := leastStretch(across, down)

	right, up := column(&socket, 0).times(&character), column(&socket, 1).times(&character)
	upX, upY := across.dot(up), down.dot(up)
	body := vector{y: float64(socket[13]), w: 1}.times(&character).times(&v.Matrix)
	a := Anchor{
		X: x, Y: y, Depth: depth, Visible: true,
		Scale:   pixelsPerMeter * meanScale(&character),
		Flipped: across.dot(right)*upY > down.dot(right)*upX,
		InFront: body.w > 0 && depth <= body.z/body.w,
	}
	shown, whole := math.Sqrt(upX*upX+upY*upY), pixelsPerMeter*math.Sqrt(up.dot(up))
	if shown > 1e-6*whole && whole > 0 {
		a.Angle, a.Foreshortening = math.Atan2(upX, -upY), shown/whole
	}
	return a
}

// leastStretch is the smaller singular value of the matrix with rows a and b.
// The larger would grow toward the edges of a perspective view.
func leastStretch(a, b vector) float64 {
	aa, bb, ab := a.dot(a), b.dot(b), a.dot(b)
	return math.Sqrt(max(aa+bb-math.Sqrt((aa-bb)*(aa-bb)+4*ab*ab), 0) / 2)
}
