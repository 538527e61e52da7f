package ebitenvat_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

func TestAddCopiesThePoseAndTheOptions(t *testing.T) {
	a, r, s := posed(squireModel(t), "run", 0.2, 1), crisp(t, ebitenvat.QualityExact), flatStage(80, 80, 0.3, 40, 40, 74)
	a.Transform = new(mgl32.HomogRotate3DZ(0.1))
	want := s.expect(a)
	r.Add(&a.Animator, &a.DrawOptions)
	a.Advance(0.2)
	a.SetPartVisible("Body", false)
	a.Yaw, *a.Transform = 3, mgl32.Mat4{}
	wantAlike(t, s.draw(r), want)
}

func TestRenderersShareAModelWithinAFrame(t *testing.T) {
	a, s := posed(squireModel(t), "run", 0.2, 1), flatStage(80, 80, 0.3, 40, 40, 74)
	dark := s
	dark.lighting = fourLights
	one, other := crisp(t, ebitenvat.QualityExact), crisp(t, ebitenvat.QualityExact)
	images := []*ebiten.Image{ebiten.NewImage(80, 80), ebiten.NewImage(80, 80), ebiten.NewImage(80, 80)}
	s.drawOn(images[0], one, []*actor{a})
	dark.drawOn(images[1], other, []*actor{a})
	dark.drawOn(images[2], one, []*actor{a})
	for i, s := range []stage{s, dark, dark} {
		wantAlike(t, pixelsOf(images[i]), s.expect(a))
	}
}

func TestDrawCallsDoNotGrowWithTheCrowd(t *testing.T) {
	tree := filled(8, 8, green)
	for _, quality := range []ebitenvat.Quality{ebitenvat.QualityExact, ebitenvat.QualityShared} {
		calls := func(columns, rows int) int {
			r, s := renderer(t, ebitenvat.RendererOptions{Quality: quality, Budget: 1000}), flatStage(200, 120, 0.6, 8, 10, 20)
			actors := ranks(squireModel(t), "walk", columns, rows, 1, 1)
			for _, a := range actors {
				a.Shadow, a.TeamColor, a.LOD = 0.4, red, 2
				r.AddSprite(tree, &ebitenvat.SpriteOptions{Position: a.Position})
			}
			s.draw(r, actors...)
			return r.Stats().DrawCalls
		}
		if few, many := calls(2, 1), calls(20, 15); many != few || few == 0 {
			t.Errorf("quality %d: 2 characters take %d draw calls, and 300 take %d", quality, few, many)
		}
	}
}

func TestPrewarmLeavesNoCellsToRender(t *testing.T) {
	actors, s := ranks(squireModel(t), "walk", 4, 2, 1.5, 3), flatStage(100, 60, 0.6, 10, 20, 30)
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 4, FrameRate: 5})
	dst := ebiten.NewImage(100, 60)
	r.Add(&actors[0].Animator, nil)
	r.Prewarm(dst, s.camera, nil)
	if slices.Max(pixelsOf(dst).Pix) != 0 || r.Stats().CellsRendered == 0 {
		t.Fatalf("Prewarm should render cells and draw nothing: %+v", r.Stats())
	}
	for frame := range 12 {
		for i, a := range actors {
			a.Play([]string{"Move", "Attack"}[(i+frame/6)%2], nil)
			a.SetFloat("speed", float64(frame%4))
			a.Advance(0.13)
			a.Yaw += 0.5
		}
		wantAllVisible(t, s.draw(r, actors...), s, actors)
		if stats := r.Stats(); stats.CellsRendered != 0 || stats.Shared != len(actors) {
			t.Fatalf("frame %d: %+v", frame, stats)
		}
	}
}

func TestPrewarmTakesMoreClips(t *testing.T) {
	a, s, r := still(beadModel(t)), posterStage(64), ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 1})
	defer r.Deallocate()
	r.Add(&a.Animator, nil)
	r.Prewarm(ebiten.NewImage(64, 64), s.camera, &ebitenvat.PrewarmOptions{Clips: []string{"roll", "bent"}})
	wantError(t, r.Err(), `"bent"`, `"bend"`)
	wantPixel(t, s.draw(r, posed(a.Model(), "roll", 0.5, 0)), 32, 32, green)
	if stats := r.Stats(); stats.CellsRendered != 0 {
		t.Errorf("%+v", stats)
	}
}

func TestDeallocateLeavesBothUsable(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		a, s := posed(squireModel(t), "run", 0.2, 0), flatStage(80, 80, 0.3, 40, 40, 74)
		want := s.draw(r, a)
		if stats := r.Stats(); stats.CellBytes == 0 || stats.WorkBytes == 0 || stats.ModelBytes != a.Model().Asset().Info().GPUBytes {
			t.Errorf("%+v, for a model of %d bytes", stats, a.Model().Asset().Info().GPUBytes)
		}
		for _, deallocate := range []func(){r.Deallocate, a.Model().Deallocate} {
			r.Add(&a.Animator, &a.DrawOptions)
			deallocate()
			deallocate()
			wantRedrawn(t, s.draw(r), want)
		}
		r.Deallocate()
		if s.draw(r); r.Stats().CellBytes+r.Stats().WorkBytes != 0 {
			t.Errorf("with nothing to draw it has %+v", r.Stats())
		}
	})
}

// allocations returns how many objects the median frame's work allocates once
// warm. The engine's own goroutines allocate too, in some frames.
func allocations(work func()) uint64 {
	const warmUp, frames = 15, 21
	var counts []uint64
	probe := ebiten.NewImage(1, 1)
	for range warmUp + frames {
		// Reading a pixel waits until those goroutines are done with the last frame.
		probe.Fill(white)
		probe.At(0, 0)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		work()
		runtime.ReadMemStats(&after)
		counts = append(counts, after.Mallocs-before.Mallocs)
		nextFrame()
	}
	return slices.Sorted(slices.Values(counts[warmUp:]))[frames/2]
}

func TestWarmFramesAllocateNothing(t *testing.T) {
	tree, axe, callback := filled(8, 8, green), still(axeModel(t)), func(*ebiten.Image) {}
	paged := bakeModel(t, ownSource(t, "squire"), &bake.Options{Clips: clips("walk"), Rate: 5, NoLODs: true, MaxSize: 16, MaxPages: 100})
	for name, quality := range map[string]ebitenvat.Quality{"auto": ebitenvat.QualityAuto, "exact": ebitenvat.QualityExact, "shared": ebitenvat.QualityShared} {
		for view, s := range map[string]stage{"2D": flatStage(100, 60, 0.6, 8, 20, 20), "3D": perspectiveStage(100, 60, mgl64.Vec3{2, 8, 14}, mgl64.Vec3{}, 0.1)} {
			actors, dst := ranks(squireModel(t), "", 4, 2, 1, 1), ebiten.NewImage(100, 60)
			r := renderer(t, ebitenvat.RendererOptions{Quality: quality, Directions: 4, FrameRate: 5})
			actors[0].Attachments = []ebitenvat.Attachment{{Socket: "hand.r", Animator: &axe.Animator}, {Socket: "head", Image: tree}}
			actors[1].Outline, actors[1].Shadow, actors[2].Transform = red, 0.5, new(mgl32.HomogRotate3DX(1))
			actors = append(actors, still(paged))
			ids := make([]int, 0, len(actors))
			frame := func() {
				for _, a := range actors[:8] {
					a.SetFloat("speed", 2)
					a.Update()
					a.Socket("hand.r")
					a.Anchor("head", s.camera, s.Bounds, &a.DrawOptions)
					a.SetPartVisible("Cape", false)
				}
				r.AddSprite(tree, nil)
				r.AddFunc(callback, nil)
				s.drawOn(dst, r, actors)
				r.Pick(30, 20)
				r.AppendInRect(ids, s.Bounds)
			}
			if n := allocations(frame); n != 0 {
				t.Errorf("%s in %s: a frame allocates %d objects", name, view, n)
			}
		}
	}
}

// early is made as a game's main function would make it, before RunGame.
var early = func() (e struct {
	model    *ebitenvat.Model
	renderer *ebitenvat.Renderer
	err      error
}) {
	e.renderer = ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 1})
	if e.model, e.err = ebitenvat.Load(assets.FS, "axe.vat"); e.err == nil {
		a := ebitenvat.NewAnimator(e.model, nil)
		a.Update()
		e.renderer.Add(&a, nil)
		e.renderer.Prewarm(ebiten.NewImage(80, 80), flatStage(80, 80, 0.3, 40, 40, 60).camera, nil)
	}
	return e
}()

func TestLoadAndPrewarmWorkBeforeTheGameStarts(t *testing.T) {
	a, s := still(must(early.model, early.err)(t)), flatStage(80, 80, 0.3, 40, 40, 60)
	wantRedrawn(t, s.draw(early.renderer, a), s.draw(renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared}), a))
	if stats := early.renderer.Stats(); stats.CellsRendered != 0 || early.renderer.Err() != nil {
		t.Errorf("%+v; error %v", stats, early.renderer.Err())
	}
}
