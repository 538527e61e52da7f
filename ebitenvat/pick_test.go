package ebitenvat_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

func TestBoundsAndPickHugWhatIsDrawn(t *testing.T) {
	for name, s := range everyCamera() {
		t.Run(name, func(t *testing.T) {
			r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
			for _, options := range []ebitenvat.DrawOptions{
				{Yaw: 1}, {Yaw: 1, Flip: true, Position: mgl32.Vec3{0.5, 0, 0}}, {Scale: 0.8, Transform: new(mgl32.HomogRotate3DZ(1))},
			} {
				a := fading(squireModel(t), "run", "attack")
				a.DrawOptions, a.ID = options, 42
				picture := s.draw(r, a)
				drawn, bounds := oracle.Extent(picture), a.Bounds(s.camera, s.Bounds, &a.DrawOptions)
				if slack := max(drawn.Dx(), drawn.Dy()) / 4; drawn.Empty() || !drawn.In(bounds) || !bounds.In(drawn.Inset(-slack)) {
					t.Errorf("the bounds are %v around pixels in %v", bounds, drawn)
				}
				for p := range oracle.Pixels(bounds.Inset(-6)) {
					if p.X%3 != 0 || p.Y%2 != 0 {
						continue
					}
					id, ok := r.Pick(p.X, p.Y)
					around := picture.SubImage(image.Rect(p.X, p.Y, p.X+1, p.Y+1).Inset(-4)).(*image.RGBA)
					if ok && (id != 42 || oracle.Extent(around).Empty()) || !ok && picture.RGBAAt(p.X, p.Y).A != 0 {
						t.Fatalf("at %v, where the picture is %v, Pick gives %d, %t", p, picture.At(p.X, p.Y), id, ok)
					}
				}
			}
		})
	}
}

func TestPickAndRectangleGoByDrawingOrder(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		if _, ok := r.Pick(0, 0); ok || r.AppendInRect(nil, image.Rect(0, 0, 9, 9)) != nil {
			t.Error("something was found before the first Draw")
		}
		// Squares of 20 pixels, each overlapping the last by half; the last is out of view.
		s := flatStage(100, 40, 0, 10, 20, 20)
		var actors []*actor
		for i, at := range []mgl32.Vec3{{0, 0, 0}, {1, 0, 2}, {2, 0, 1}, {50, 0, 0}} {
			a := still(whiteSquareModel(t))
			a.Position, a.ID = at, 10+i
			actors = append(actors, a)
		}
		r.AddSprite(filled(100, 100, red), &ebitenvat.SpriteOptions{Layer: 1})
		s.draw(r, actors...)
		r.Add(&actors[0].Animator, &ebitenvat.DrawOptions{ID: 99, Layer: 5}) // for the next frame
		for x, want := range map[int]int{5: 0, 15: 10, 25: 11, 35: 11, 45: 12, 60: 0} {
			if id, ok := r.Pick(x, 20); id != want || ok != (want != 0) {
				t.Errorf("at x = %d Pick gives %d, %t; want %d", x, id, ok, want)
			}
		}
		for rect, want := range map[image.Rectangle][]int{
			image.Rect(0, 0, 1000, 40):            {7, 10, 12, 11},
			{image.Pt(70, 25), image.Pt(44, 15)}:  {7, 12},
			image.Rect(0, 0, 100, 7):              {7},
			{image.Pt(25, 20), image.Pt(25, 200)}: {7},
		} {
			if got := r.AppendInRect([]int{7}, rect); !slices.Equal(got, want) {
				t.Errorf("in %v are %v, want %v", rect, got, want)
			}
		}
	})
}

func TestPickFindsWhatACharacterCarries(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		a := still(dialModel(t))
		a.ID, a.Attachments = 5, []ebitenvat.Attachment{{Socket: "hinge", Animator: &still(beadModel(t)).Animator, Offset: new(mgl32.Translate3D(1, 0, 0))}}
		wantPixel(t, flatStage(100, 80, 0, 40, 30, 70).draw(r, a), 70, 30, green)
		if id, ok := r.Pick(70, 30); id != 5 || !ok {
			t.Errorf("Pick gives %d, %t", id, ok)
		}
	})
}

func TestBoundsBehindTheCameraAreEmpty(t *testing.T) {
	s, a := perspectiveStage(100, 100, mgl64.Vec3{0, 1, -5}, mgl64.Vec3{0, 1, -9}, 0.1), still(squireModel(t))
	if got := a.Bounds(s.camera, s.Bounds, nil); !got.Empty() {
		t.Errorf("the bounds are %v", got)
	}
}
