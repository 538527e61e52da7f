package ebitenvat_test

import (
	"math"
	"runtime"
	"testing"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
)

// besideACrowd plays some frames of a character beside 600 others, and compares it with the oracle.
func besideACrowd(t *testing.T, r *ebitenvat.Renderer, a *actor, frames int) {
	t.Helper()
	s, crowd := flatStage(200, 80, 0.3, 30, 40, 70), ranks(squireModel(t), "walk", 30, 20, 0.05, 0.01)
	for _, member := range crowd {
		member.Position[0] += 3
	}
	dst := ebiten.NewImage(200, 80)
	for range frames {
		for _, member := range crowd {
			member.Advance(1.0 / 60)
		}
		a.Advance(1.0 / 60)
		dst.Clear()
		s.drawOn(dst, r, append(crowd, a))
		nextFrame()
	}
	left := flatStage(80, 80, 0.3, 30, 40, 70)
	wantAlike(t, pixelsOf(dst.SubImage(left.Bounds).(*ebiten.Image)), left.expect(a))
	if stats := r.Stats(); stats.Shared+stats.Substituted < len(crowd) {
		t.Errorf("the crowd is not shared: %+v", stats)
	}
}

func TestSceneryHasItsTrueYawBesideACrowd(t *testing.T) {
	wall := still(axeModel(t))
	wall.Yaw, wall.Scale, wall.Position[1] = math.Pi/6, 2, 0.5
	r := renderer(t, ebitenvat.RendererOptions{Directions: 4, DisableAntialiasing: true, Budget: 0.2})
	if besideACrowd(t, r, wall, 2); r.Stats().Still != 1 {
		t.Errorf("%+v", r.Stats())
	}
}

func TestOneCharacterCanBeExactInASharedCrowd(t *testing.T) {
	hero := posed(squireModel(t), "run", 0.21, 0.6)
	hero.Quality = ebitenvat.QualityExact
	besideACrowd(t, renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 4, DisableAntialiasing: true, Budget: 0.2}), hero, 2)
}

func TestASharedCharacterShowsItsLayer(t *testing.T) {
	m := jointedKnight(t)
	running, both := posed(m, "Running_A", 0.4, math.Pi/2), posed(m, "Running_A", 0, math.Pi/2)
	both.Animator = ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: must(m.NewGraph(upperBody))(t)})
	both.Play("Running_A", nil)
	both.Animator.Layer("Upper").Play("1H_Melee_Attack_Chop", nil)
	both.Advance(0.4)
	s, r := flatStage(100, 100, 0.3, 24, 50, 85), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 4, DisableAntialiasing: true})
	both.FixedLOD, running.FixedLOD = true, true
	wantUnlike(t, s.draw(r, running), s.expect(both))
	if wantAlike(t, s.draw(r, both), s.expect(both)); r.Stats().Shared != 1 {
		t.Errorf("%+v", r.Stats())
	}
}

func TestPickLooksThroughNoPick(t *testing.T) {
	behind, scenery := posed(squireModel(t), "idle", 0, 0), posed(squireModel(t), "idle", 0, 0)
	behind.ID, scenery.ID, scenery.NoPick, scenery.Position = 1, 2, true, mgl32.Vec3{0, 0, 0.1}
	r, s := renderer(t, ebitenvat.RendererOptions{}), flatStage(80, 80, 0.3, 40, 40, 74)
	s.draw(r, behind, scenery)
	if id, _ := r.Pick(40, 40); id != 1 || len(r.AppendInRect(nil, s.Bounds)) != 1 {
		t.Errorf("Pick gives %d, and the whole picture holds %v", id, r.AppendInRect(nil, s.Bounds))
	}
}

func TestADroppedModelIsFreedWithinTwoDraws(t *testing.T) {
	r, s := renderer(t, ebitenvat.RendererOptions{}), flatStage(80, 80, 0.3, 20, 20, 50)
	m := bakeModel(t, ownSource(t, "squire"), &bake.Options{Clips: clips("walk"), NoLODs: true, Sockets: []bake.Socket{{Node: "head"}}})
	data, actors := weak.Make(dataOf(m)), ranks(m, "walk", 3, 1, 1, 1)
	actors[0].Quality = ebitenvat.QualityShared
	actors[1].Attachments = []ebitenvat.Attachment{{Socket: "head", Animator: &actors[2].Animator}}
	s.draw(r, actors...)
	r.Pick(20, 30)
	for range 2 {
		s.draw(r, still(axeModel(t)))
	}
	// A sync.Pool keeps its items through one collection.
	for range 3 {
		nextFrame()
		runtime.GC()
	}
	if data.Value() != nil {
		t.Error("the renderer keeps the model alive")
	}
	runtime.KeepAlive(r)
}

func TestPrewarmStepSpreadsTheWorkAndThenFreesItsImages(t *testing.T) {
	a, s, dst := posed(squireModel(t), "walk", 0, 0), flatStage(80, 80, 0.3, 16, 40, 60), ebiten.NewImage(80, 80)
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 8, Budget: 1})
	steps := 0
	for last := 0.0; last < 1; steps++ {
		r.Add(&a.Animator, nil)
		progress := r.PrewarmStep(dst, s.camera, nil)
		if nextFrame(); progress <= last {
			t.Fatalf("the progress went from %v to %v", last, progress)
		}
		last = progress
	}
	if steps < 2 || r.Stats().WorkBytes > 1<<20 {
		t.Errorf("%d steps, and then %+v", steps, r.Stats())
	}
	a.Yaw = 2
	if s.draw(r, a); r.Stats().CellsRendered != 0 {
		t.Errorf("%+v", r.Stats())
	}
}
