package ebitenvat_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

// These tests leave Budget unset, as a game does. So they hold on a device of any speed.

func paced(t *testing.T, options *ebitenvat.RendererOptions) *ebitenvat.Renderer {
	r := ebitenvat.NewRenderer(options)
	t.Cleanup(r.Deallocate)
	return r
}

// play draws some ticks of a game.
func (s stage) play(r *ebitenvat.Renderer, ticks int, actors []*actor) {
	dst := ebiten.NewImage(s.Bounds.Dx(), s.Bounds.Dy())
	defer dst.Deallocate()
	for range ticks {
		for _, a := range actors {
			a.Advance(1.0 / 60)
		}
		s.drawOn(dst, r, actors)
		nextFrame()
	}
}

func TestAHeroIsExactWithTheDefaultBudget(t *testing.T) {
	hero, s, r := posed(squireModel(t), "run", 0.2, 1), flatStage(120, 130, 0.4, 60, 60, 120), paced(t, &ebitenvat.RendererOptions{DisableAntialiasing: true})
	hero.FixedLOD = true
	for range 4 {
		s.play(r, 10, []*actor{hero})
		wantAlike(t, s.draw(r, hero), s.expect(hero))
	}
}

func TestACrowdIsAllThereAndSettlesWithTheDefaultBudget(t *testing.T) {
	actors, s, r := ranks(squireModel(t), "walk", 12, 6, 1.4, 3.2), flatStage(250, 170, 0.6, 14, 12, 28), paced(t, nil)
	wantAllVisible(t, s.draw(r, actors...), s, actors)
	for calm, tries := 0, 0; calm < 3; tries++ {
		s.play(r, 10, actors)
		if calm++; r.Stats().CellsRendered > 0 {
			calm = 0
		}
		if stats := r.Stats(); stats.Deferred > 0 || stats.Budget < 1.0/128 || tries == 100 {
			t.Fatalf("after %d ticks: %+v", 10*tries, stats)
		}
	}
	got, want := s.draw(r, actors...), s.draw(renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact}), actors...)
	if strayed := silhouetteError(got, want); strayed > 3 {
		t.Errorf("a silhouette strays by %.1f pixels: %+v", strayed, r.Stats())
		savePictures(t, got, want)
	}
}

func TestSceneryIsSharpWithTheDefaultBudget(t *testing.T) {
	actors, _ := yard(t)
	s, r := isometricStage(), paced(t, &ebitenvat.RendererOptions{DisableAntialiasing: true})
	s.play(r, 20, actors[:2])
	wantAlike(t, s.draw(r, actors[:2]...), s.zBuffer(actors[:2]...))
}

func TestLoosePropsAreWhereJoinedOnesWouldBe(t *testing.T) {
	actors, s, axe := ranks(squireModel(t), "walk", 6, 4, 2, 4), flatStage(420, 340, 0.6, 32, 50, 75), still(axeModel(t))
	carry := func(tick int) {
		for i, a := range actors {
			offset := mgl32.Translate3D(0, 0.1*float32(math.Sin(float64(i)+float64(tick)/5)), 0).Mul4(mgl32.HomogRotate3DX(float32(i))).Mul4(mgl32.Scale3D(1.5, 1.5, 1.5))
			a.Attachments = []ebitenvat.Attachment{{Socket: "head", Animator: &axe.Animator, Offset: &offset}}
		}
	}
	shared, exact := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Budget: 10}), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
	bare := s.draw(exact, actors...)
	for tick := range 4 {
		carry(tick)
		s.play(shared, 1, actors)
	}
	got, want := s.draw(shared, actors...), s.draw(exact, actors...)
	if strayed := silhouetteError(got, want); strayed > 3 || silhouetteError(bare, want) < 6 {
		t.Errorf("a silhouette strays by %.1f pixels: %+v", strayed, shared.Stats())
		savePictures(t, got, want)
	}
}
