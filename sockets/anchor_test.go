package sockets_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/sockets"
)

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestA2DAnchorMatchesTheClosedForm(t *testing.T) {
	const pitch, pixels = 0.6, 32
	sin, cos := math.Sincos(pitch)
	socket := mgl32.Translate3D(0.5, 1, 0.25).Mul4(mgl32.Scale3D(100, 100, 100))
	a := sockets.View2D(pitch, pixels).Anchor(sockets.Placement(mgl32.Vec3{3, 0, 4}, 0, 2), socket)
	wantNear(t, "X", a.X, 4*pixels)
	wantNear(t, "Y", a.Y, (4.5*sin-2*cos)*pixels)
	wantNear(t, "Depth", a.Depth, -2*sin-4.5*cos)
	wantNear(t, "Scale", a.Scale, 2*pixels)
	wantNear(t, "Angle", a.Angle, 0)
	wantNear(t, "Foreshortening", a.Foreshortening, cos)
	if !a.Visible || !a.InFront || a.Flipped {
		t.Errorf("got %+v", a)
	}
}

func TestASwordHeldForwardTurnsWithTheCharacter(t *testing.T) {
	sword := mgl32.Translate3D(0, 1, 0.5).Mul4(mgl32.HomogRotate3DX(math.Pi / 2))
	anchor := func(pitch, yaw float64) sockets.Anchor {
		return sockets.View2D(pitch, 10).Anchor(sockets.Placement(mgl32.Vec3{7, 0, -9}, yaw, 1), sword)
	}
	wantNear(t, "facing right, Angle", anchor(0, math.Pi/2).Angle, math.Pi/2)
	wantNear(t, "facing left, Angle", anchor(0, -math.Pi/2).Angle, -math.Pi/2)
	wantNear(t, "facing the viewer, Foreshortening", anchor(0, 0).Foreshortening, 0)
	wantNear(t, "from above, Angle", anchor(math.Pi/2, 1).Angle, math.Pi-1)
	for yaw := 0.1; yaw < 2*math.Pi; yaw += 0.5 {
		if got := anchor(1, yaw).InFront; got != (math.Cos(yaw) > 0) {
			t.Errorf("at yaw %v, InFront is %v", yaw, got)
		}
	}
}

func TestASpriteSeenFromBehindIsFlipped(t *testing.T) {
	a := sockets.View2D(0.3, 10).Anchor(sockets.Placement(mgl32.Vec3{}, math.Pi, 1), mgl32.Translate3D(0, 2, 0))
	if !a.Flipped || !a.InFront {
		t.Errorf("got %+v", a)
	}
}

func TestAPerspectiveAnchorMatchesMathgl(t *testing.T) {
	bounds := image.Rect(100, 50, 740, 530)
	look := mgl32.LookAtV(mgl32.Vec3{1, 3, 8}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 1, 0})
	projection := mgl32.Perspective(1, 640.0/480, 0.1, 100)
	view := sockets.View3D(look, projection, bounds)
	character, socket := sockets.Placement(mgl32.Vec3{-3, 0, 1}, 0.7, 1), trs(0.4, 50, one)
	project := func(local mgl32.Vec3) (x, y, depth float64) {
		p := mgl32.Project(local, look.Mul4(character).Mul4(socket), projection, 0, 0, 640, 480)
		return 100 + float64(p.X()), 530 - float64(p.Y()), float64(p.Z())*2 - 1
	}
	a := view.Anchor(character, socket)
	x, y, depth := project(mgl32.Vec3{})
	tipX, tipY, _ := project(mgl32.Vec3{0, 1, 0})
	distance := -look.Mul4(character).Mul4(socket).Col(3).Z()
	wantNear(t, "X", a.X, x)
	wantNear(t, "Y", a.Y, y)
	wantNear(t, "Depth", a.Depth, depth)
	wantNear(t, "Angle", a.Angle, math.Atan2(tipX-x, y-tipY))
	wantNear(t, "Scale", a.Scale, 240/math.Tan(0.5)/float64(distance))

	if a := view.Anchor(mgl32.Translate3D(0, 0, 20), socket); a != (sockets.Anchor{}) {
		t.Errorf("behind the camera, got %+v", a)
	}
}

func TestADegenerateAnchorHasNoNaN(t *testing.T) {
	flat := mgl32.Scale3D(0, 0, 0)
	for _, a := range []sockets.Anchor{
		sockets.View{}.Anchor(mgl32.Ident4(), mgl32.Ident4()),
		sockets.View2D(0, 0).Anchor(mgl32.Ident4(), mgl32.Ident4()),
		sockets.View2D(1, 1).Anchor(flat, flat),
		sockets.View2D(1, 1).Anchor(sockets.Placement(mgl32.Vec3{}, math.NaN(), 1), flat),
	} {
		wantNear(t, "the sum", a.X+a.Y+a.Angle+a.Scale+a.Foreshortening+a.Depth, 0)
	}
}
