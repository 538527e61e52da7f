package ebitenvat_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// everyCamera returns stages of 200x150 that see the ground about the origin.
func everyCamera() map[string]stage {
	var g ebiten.GeoM
	g.Translate(-100, -75)
	g.Scale(1.3, 1.3)
	g.Rotate(0.3)
	g.Translate(105, 80)
	window := image.Rect(20, 30, 220, 180)
	return map[string]stage{
		"isometric":    flatStage(200, 150, 0.6, 32, 100, 100),
		"side":         flatStage(200, 150, 0, 32, 100, 100),
		"top":          flatStage(200, 150, math.Pi/2, 32, 100, 75),
		"turned":       flatStage(200, 150, 0.6, 32, 100, 100).then(g),
		"perspective":  spaceStage(window, mgl64.Vec3{2, 4, 3}, mgl64.Vec3{0, 0.5, 0}, mgl64.Perspective(0.8, 4.0/3, 0.1, 50)),
		"zoomed 3D":    perspectiveStage(200, 150, mgl64.Vec3{-3, 5, -3}, mgl64.Vec3{}, 0.1).then(g),
		"orthographic": spaceStage(window, mgl64.Vec3{5, 5, 5}, mgl64.Vec3{}, mgl64.Ortho(-3, 3, -2.25, 2.25, 0.1, 50)),
	}
}

func TestProjectAndGroundAtAgreeWithTheCamera(t *testing.T) {
	for name, s := range everyCamera() {
		for _, p := range []mgl32.Vec3{{0, 0, 0}, {1, 0.5, -1}, {-1.2, 2, 0.7}} {
			wantX, wantY := s.pixel(oracle.Widen(p))
			if x, y, ok := s.camera.Project(p, s.Bounds); !ok || math.Hypot(x-wantX, y-wantY) > 0.01 {
				t.Errorf("%s: %v is projected to (%v, %v), %t; want (%v, %v)", name, p, x, y, ok, wantX, wantY)
			}
			if name == "side" {
				p[2] = 0
			} else {
				p[1] = 0
			}
			x, y := s.pixel(oracle.Widen(p))
			if got, ok := s.camera.GroundAt(x, y, s.Bounds); !ok || got.Sub(p).Len() > 1e-3 {
				t.Errorf("%s: the ground at (%.1f, %.1f) is %v, %t; want %v", name, x, y, got, ok, p)
			}
		}
	}
}

func TestGroundPutsTheFeetOnAPixel(t *testing.T) {
	for _, pitch := range []float64{0, 0.005, 0.02, 0.6, math.Pi / 2} {
		s := flatStage(1, 1, pitch, 48, 0, 0)
		if x, y := s.pixel(oracle.Widen(s.camera.Ground(123, -45))); math.Hypot(x-123, y+45) > 0.01 {
			t.Errorf("at a pitch of %v, the feet are at (%v, %v)", pitch, x, y)
		}
	}
}

func TestHeadingFacesTheWayThatACharacterMoves(t *testing.T) {
	s := flatStage(1, 1, 0.6, 48, 0, 0)
	for _, step := range []mgl64.Vec2{{1, 0}, {0, -2}, {-3, 4}} {
		sin, cos := math.Sincos(s.camera.Heading(step.Elem()))
		if x, y := s.pixel(mgl64.Vec3{sin, 0, cos}); !(mgl64.Vec2{x, y}.Normalize().Dot(step.Normalize()) > 0.99999) {
			t.Errorf("moving by %v, it faces (%.2f, %.2f)", step, x, y)
		}
	}
	if yaw := ebitenvat.Camera2D(0, 48).Heading(-1, 5); yaw != -math.Pi/2 {
		t.Errorf("moving left in a side view, its yaw is %v", yaw)
	}
}

func TestNothingIsBehindTheCameraOrAboveTheHorizon(t *testing.T) {
	s := perspectiveStage(100, 100, mgl64.Vec3{0, 2, 5}, mgl64.Vec3{0, 2, 0}, 0.1)
	if _, _, ok := s.camera.Project(mgl32.Vec3{0, 0, 6}, s.Bounds); ok {
		t.Error("a point behind the camera was projected")
	}
	for y, want := range map[float64]bool{10: false, 49: false, 51: true} {
		if _, ok := s.camera.GroundAt(30, y, s.Bounds); ok != want {
			t.Errorf("there is ground at row %v: %t", y, ok)
		}
	}
	flat := ebitenvat.Camera2D(0.6, 32)
	flat.GeoM.Scale(0, 0)
	for name, c := range map[string]ebitenvat.Camera{"the zero camera": {}, "a zoom of 0": flat, "no pixels to the metre": ebitenvat.Camera2D(0.6, 0)} {
		if p, ok := c.GroundAt(1, 1, s.Bounds); ok {
			t.Errorf("%s sees ground at %v", name, p)
		}
	}
}

func TestOnlyWhatIsOutOfViewIsCulled(t *testing.T) {
	for name, s := range everyCamera() {
		t.Run(name, func(t *testing.T) {
			actors, r := ranks(beadModel(t), "", 15, 15, 1, 1), crisp(t, ebitenvat.QualityExact)
			for _, a := range actors {
				a.Position, a.Scale = a.Position.Sub(mgl32.Vec3{7, 0, 7.03}), 3
			}
			got := s.draw(r, actors...)
			for _, a := range actors {
				// The middle of one just out of view leaves its edge in view.
				for _, dx := range []float64{-0.25, 0.25} {
					p := oracle.Widen(a.Position).Add(mgl64.Vec3{dx, 0, 0})
					x, y := s.pixel(p)
					if at := image.Pt(int(x), int(y)); at.In(s.Bounds) && x > 0 && y > 0 && s.Matrix.Row(3).Dot(p.Vec4(1)) > 1 && got.RGBAAt(at.X, at.Y) != green {
						t.Errorf("the character at %v is missing from %v", a.Position, at)
					}
				}
			}
			if stats := r.Stats(); stats.Culled < len(actors)/4 || stats.Culled+stats.Exact != len(actors) {
				t.Errorf("%+v", stats)
			}
		})
	}
}
