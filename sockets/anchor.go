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
	// Scale is the pixels per meter of the model at the socket's distance. It
	// counts the character's scale but not the socket's own.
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
	// Depths near the far plane differ too little for a float32.
	view, world, local := double(&v.Matrix), double(&character), double(&socket)
	clip := view.Mul4x1(world.Mul4x1(local.Col(3)))
	x, y, depth := clip[0]/clip[3], clip[1]/clip[3], clip[2]/clip[3]
	if !(clip[3] > 0 && math.Abs(x+y+depth) <= math.MaxFloat64) {
		return Anchor{}
	}
	// The pixels moved across and down for each meter moved in the world.
	perDepth := view.Row(3).Vec3()
	across := view.Row(0).Vec3().Sub(perDepth.Mul(x)).Mul(1 / clip[3])
	down := view.Row(1).Vec3().Sub(perDepth.Mul(y)).Mul(1 / clip[3])
	pixelsPerMeter := leastStretch(across, down)

	right, up := world.Mul4x1(local.Col(0)).Vec3(), world.Mul4x1(local.Col(1)).Vec3()
	upX, upY := across.Dot(up), down.Dot(up)
	body := view.Mul4x1(world.Mul4x1(mgl64.Vec4{0, local[13], 0, 1}))
	a := Anchor{
		X: x, Y: y, Depth: depth, Visible: true,
		Scale:   pixelsPerMeter * math.Cbrt(math.Abs(world.Mat3().Det())),
		Flipped: across.Dot(right)*upY > down.Dot(right)*upX,
		InFront: body[3] > 0 && depth <= body[2]/body[3],
	}
	shown, whole := math.Sqrt(upX*upX+upY*upY), pixelsPerMeter*up.Len()
	if shown > 1e-6*whole && whole > 0 {
		a.Angle, a.Foreshortening = math.Atan2(upX, -upY), shown/whole
	}
	return a
}

// leastStretch is the smaller singular value of the matrix with rows a and b.
// The larger would grow toward the edges of a perspective view.
func leastStretch(a, b mgl64.Vec3) float64 {
	aa, bb, ab := a.Dot(a), b.Dot(b), a.Dot(b)
	return math.Sqrt(max(aa+bb-math.Sqrt((aa-bb)*(aa-bb)+4*ab*ab), 0) / 2)
}

func double(m *mgl32.Mat4) (d mgl64.Mat4) {
	for i, x := range m {
		d[i] = float64(x)
	}
	return d
}
