package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// ranks returns characters at random phases and yaws, on a grid that starts at the origin.
func ranks(m *ebitenvat.Model, clip string, columns, rows int, dx, dz float32) []*actor {
	random := rand.New(rand.NewPCG(1, 2))
	var actors []*actor
	for i := range columns * rows {
		a := posed(m, clip, 2*random.Float64(), 2*math.Pi*random.Float64())
		a.Position, a.ID = mgl32.Vec3{dx * float32(i%columns), 0, dz * float32(i/columns)}, i
		actors = append(actors, a)
	}
	return actors
}

// silhouetteError returns how far, in pixels, the solid pixels of either picture
// get from anything in the other.
func silhouetteError(a, b *image.RGBA) float64 {
	return max(strayFrom(a, b), strayFrom(b, a))
}

func strayFrom(a, b *image.RGBA) (farthest float64) {
	const reach = 8
	for p := range oracle.Pixels(a.Rect) {
		if a.RGBAAt(p.X, p.Y).A < 160 || b.RGBAAt(p.X, p.Y).A != 0 {
			continue
		}
		nearest := float64(reach)
		for q := range oracle.Pixels(image.Rect(-reach, -reach, reach, reach)) {
			if b.RGBAAt(p.X+q.X, p.Y+q.Y).A != 0 {
				nearest = min(nearest, math.Hypot(float64(q.X), float64(q.Y)))
			}
		}
		farthest = max(farthest, nearest)
	}
	return farthest
}

func TestSharedCrowdLooksLikeTheExactOne(t *testing.T) {
	for name, c := range map[string]struct {
		model func(testing.TB) *ebitenvat.Model
		clip  string
	}{"Squire": {squireModel, "run"}, "Fox": {foxModel, "Run"}, "Knight": {knightModel, "Walking_A"}} {
		t.Run(name, func(t *testing.T) {
			m := c.model(t)
			box := oracle.Extent(flatStage(200, 200, 0, 40, 100, 150).expect(posed(m, c.clip, 0, math.Pi/2)))
			unit := float64(max(box.Dx(), box.Dy())) / 40 // which is drawn at about 32 pixels
			actors := ranks(m, c.clip, 8, 5, float32(1.6*unit), float32(2.9*unit))
			middle := mgl64.Vec3{5.6 * unit, 0, 5.8 * unit}
			for view, s := range map[string]stage{
				"2D":          flatStage(420, 280, 0.6, 32/unit, 30.3, 50.4),
				"perspective": perspectiveStage(640, 480, middle.Add(mgl64.Vec3{3, 9, 13}.Mul(unit)), middle, 0.1),
			} {
				r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared})
				got, want := s.settle(t, r, actors...), s.draw(renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact}), actors...)
				strayed, mean := silhouetteError(got, want), meanError(got, want)
				nudged := meanError(painted(s.Bounds, func(x, y int) color.RGBA { return want.RGBAAt(x-1, y) }), want)
				t.Logf("%s: silhouettes stray by up to %.1f pixels; the mean error is %.1f, where moving by a pixel makes %.1f", view, strayed, mean, nudged)
				if strayed > 3 || mean > nudged || r.Stats().Shared != len(actors) {
					t.Errorf("%s: want 3 pixels at most, less error than moving makes, and all shared: %+v", view, r.Stats())
					savePictures(t, got, want)
				}
			}
		})
	}
}

func TestStillCrowdDoesNotFlicker(t *testing.T) {
	actors := ranks(squireModel(t), "walk", 10, 6, 1.2, 2)
	for view, s := range map[string]stage{
		"2D": flatStage(240, 150, 0.6, 18, 20, 35), "perspective": perspectiveStage(240, 150, mgl64.Vec3{5, 6, 17}, mgl64.Vec3{5, 0, 5}, 0.1),
	} {
		t.Run(view, func(t *testing.T) {
			r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared})
			for i, a := range actors {
				a.Yaw = (float64(i) + 0.5) * 2 * math.Pi / 32 // just between two directions
			}
			first := s.settle(t, r, actors...)
			for frame := range 12 {
				for _, a := range actors {
					a.Yaw += 0.006 * float64(1-2*((frame+1)/2%2))
				}
				wantWithin(t, s.draw(r, actors...), first, 0, 0)
			}
		})
	}
}

func TestMovingCrowdChangesNoMoreThanTheExactOne(t *testing.T) {
	actors, s := ranks(squireModel(t), "", 6, 3, 1.5, 3), flatStage(180, 110, 0.6, 18, 20, 38)
	shared, exact := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared}), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
	// A cell lasts two ticks, so its changes are compared with the exact ones over two.
	got, want := s.settle(t, shared, actors...), s.draw(exact, actors...)
	for frame := range 20 {
		for i, a := range actors {
			a.SetFloat("speed", 1.5+1.5*math.Sin(float64(i)+0.05*float64(frame)))
			a.Advance(1.0 / 30)
			a.Yaw += 0.02
		}
		nextGot, nextWant := s.draw(shared, actors...), s.draw(exact, actors...)
		if jump, usual := meanError(nextGot, got), meanError(nextWant, want); frame > 0 && jump > 1.6*usual {
			t.Errorf("frame %d differs from the last by %.1f, where exact poses differ by %.1f", frame, jump, usual)
		}
		if strayed := silhouetteError(nextGot, nextWant); strayed > 5 {
			t.Errorf("in frame %d a silhouette strays by %.1f pixels", frame, strayed)
		}
		got, want = nextGot, nextWant
	}
}

// wantAllVisible checks that each character has pixels at its chest.
func wantAllVisible(t *testing.T, picture *image.RGBA, s stage, actors []*actor) {
	t.Helper()
	for _, a := range actors {
		x, y := s.pixel(oracle.Widen(a.Position).Add(mgl64.Vec3{0, 0.8, 0}))
		if p := image.Pt(int(x), int(y)); p.In(s.Bounds) && picture.RGBAAt(p.X, p.Y).A < 128 {
			savePictures(t, picture, picture)
			t.Fatalf("character %d is missing at %v", a.ID, p)
		}
	}
}

func TestNobodyVanishesUnderPressure(t *testing.T) {
	for name, options := range map[string]ebitenvat.RendererOptions{
		"memory": {CellMemory: 1}, "budget": {Budget: 0.01}, "both": {CellMemory: 128 << 10, Budget: 0.05},
	} {
		t.Run(name, func(t *testing.T) {
			actors, r := ranks(squireModel(t), "walk", 16, 8, 1.4, 3.2), renderer(t, options)
			for frame := range 24 {
				s := flatStage(330, 220, 0.6, 14+0.3*float64(frame), 12, 26)
				for _, a := range actors {
					a.Advance(1.0 / 30)
				}
				wantAllVisible(t, s.draw(r, actors...), s, actors)
				stats := r.Stats()
				if stats.Culled+stats.Exact+stats.Shared+stats.Substituted != len(actors) || options.CellMemory > 0 && stats.CellBytes > max(options.CellMemory, 32<<10) {
					t.Fatalf("frame %d of %d characters: %+v", frame, len(actors), stats)
				}
			}
		})
	}
}

func TestAutoKeepsTheHeroExactAndSharesTheCrowd(t *testing.T) {
	actors, hero := ranks(squireModel(t), "walk", 30, 14, 0.7, 1), posed(squireModel(t), "attack", 0.317, 0.43)
	hero.Scale, hero.Position, hero.Layer, hero.FixedLOD = 7, mgl32.Vec3{28, 0, 17}, 1, true
	s, r := flatStage(520, 220, 0.6, 14, 10, 30), crisp(t, ebitenvat.QualityAuto)
	got, want := s.draw(r, append(actors, hero)...), s.expect(hero)
	wantAllVisible(t, got, s, actors)
	if stats := r.Stats(); stats.Exact != 1 || stats.Shared+stats.Substituted != len(actors) {
		t.Errorf("want the hero alone exact: %+v", stats)
	}
	right := image.Rect(315, 0, 520, 220)
	wantAlike(t, got.SubImage(right).(*image.RGBA), want.SubImage(right).(*image.RGBA))
}

func TestScrollingRendersNoCells(t *testing.T) {
	actors, s := ranks(squireModel(t), "walk", 5, 2, 1.5, 3), flatStage(200, 110, 0.6, 18, 30, 45)
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared})
	before := s.settle(t, r, actors...)
	var scroll ebiten.GeoM
	scroll.Translate(17, -9)
	wantSame(t, s.then(scroll).draw(r, actors...), painted(s.Bounds, func(x, y int) color.RGBA { return before.RGBAAt(x-17, y+9) }))
	if stats := r.Stats(); stats.CellsRendered != 0 || stats.Shared != len(actors) {
		t.Errorf("%+v", stats)
	}
}

func TestSeveralModelsShareOneCrowd(t *testing.T) {
	actors := []*actor{posed(squireModel(t), "run", 0.2, 0), still(axeModel(t)), posed(dialModel(t), "", 0.5, math.Pi/4), posed(squireModel(t), "walk", 0.4, math.Pi)}
	for i, a := range actors {
		a.Position, a.FixedLOD = mgl32.Vec3{0.5 * float32(i), 0, 0.25 * float32(i)}, true
	}
	s := flatStage(160, 130, math.Pi/6, 48, 40, 90)
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		wantAlike(t, s.settle(t, r, actors...), s.expect(actors...))
	})
}

func TestTiltedAndMirroredCharactersShareTheRightCells(t *testing.T) {
	s := flatStage(130, 120, 0.3, 32, 65, 70)
	s.Samples = 2
	for name, options := range map[string]ebitenvat.DrawOptions{
		"negative": {Scale: -1, Yaw: 2.5},
		"tilted":   {Transform: new(mgl32.Translate3D(0.4, 0.3, 0).Mul4(mgl32.HomogRotate3DZ(0.7))), Yaw: 0.5},
		"mirrored": {Transform: new(mgl32.Scale3D(-1, 1, 1)), Yaw: 0.9},
	} {
		t.Run(name, func(t *testing.T) {
			a, r := posed(squireModel(t), "attack", 0.3, 0), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 256})
			a.DrawOptions = options
			got, want := s.settle(t, r, a), s.expect(a)
			if strayed := silhouetteError(got, want); strayed > 2 || r.Stats().Shared != 1 {
				t.Errorf("it strays by %.1f pixels: %+v", strayed, r.Stats())
				savePictures(t, got, want)
			}
		})
	}
}
