package ebitenvat_test

import (
	"math"
	"reflect"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

func TestAnimatorIsSmall(t *testing.T) {
	if size := unsafe.Sizeof(ebitenvat.Animator{}); size > 1528 {
		t.Errorf("an Animator takes %d bytes, want 1528 at most", size)
	}
}

func TestAnAnimatorHasEveryMethodOfAPlayerAndNoWayRoundThem(t *testing.T) {
	var a ebitenvat.Animator
	for method, bound := range reflect.ValueOf(new(graph.Player)).Methods() {
		if own := reflect.ValueOf(&a).MethodByName(method.Name); !own.IsValid() || own.Type() != bound.Type() {
			t.Errorf("an Animator lacks %s", method.Name)
		}
	}
	for field := range reflect.TypeOf(a).Fields() {
		if field.IsExported() {
			t.Errorf("an Animator shows its %s", field.Name)
		}
	}
}

func TestUpdateIsOneTick(t *testing.T) {
	defer ebiten.SetTPS(ebiten.TPS())
	for tps, want := range map[int]float64{60: 0.1, 24: 0.25, 0: 0} {
		ebiten.SetTPS(tps)
		a := still(dialModel(t)) // its clip lasts a second
		for range 6 {
			a.Update()
		}
		if got := a.Progress(); math.Abs(got-want) > 1e-6 {
			t.Errorf("six ticks at %d a second take %v s, want %v", tps, got, want)
		}
	}
}

func TestUpdateFollowsTheClockWithSyncWithFPS(t *testing.T) {
	defer ebiten.SetTPS(ebiten.TPS())
	ebiten.SetTPS(ebiten.SyncWithFPS)
	m := dialModel(t)
	tick := func() float64 {
		a, b := still(m), still(m)
		a.Update()
		time.Sleep(time.Millisecond)
		if b.Update(); a.Progress() != b.Progress() {
			t.Errorf("in one tick two animators moved by %v and %v s", a.Progress(), b.Progress())
		}
		return a.Progress()
	}
	// A sleep is never short, however busy the machine, so these bounds always hold.
	for _, pause := range []time.Duration{30 * time.Millisecond, 120 * time.Millisecond} {
		nextFrame()
		start := time.Now()
		tick()
		time.Sleep(pause)
		nextFrame()
		got := tick()
		if least, most := min(pause.Seconds(), 0.1), min(time.Since(start).Seconds(), 0.1); got < least-0.002 || got > most+0.002 {
			t.Errorf("a tick took %v s, want %v to %v", got, least, most)
		}
	}
}

func TestCopiesGoOnIndependently(t *testing.T) {
	a := posed(squireModel(t), "run", 0.2, 0)
	b := *a
	b.Play("attack", nil)
	b.Advance(0.3)
	b.SetPartVisible("Helmet", false)
	b.hidden, b.Position[0], a.FixedLOD, b.FixedLOD = []string{"Helmet"}, 2, true, true
	if !a.InState("run") || !a.PartVisible("Helmet") {
		t.Error("changing a copy changed the original")
	}
	s := flatStage(170, 100, 0.3, 40, 40, 90)
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) { wantAlike(t, s.settle(t, r, a, &b), s.expect(a, &b)) })
}

func TestAnimatorsAdvanceInParallel(t *testing.T) {
	m := squireModel(t)
	g, s := must(m.NewGraph(squireGraph))(t), flatStage(100, 100, 0.3, 40, 50, 90)
	run := func(a *ebitenvat.Animator) {
		*a = ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: g})
		for i := range 200 {
			a.SetFloat("speed", float64(i%4))
			a.SetPartVisible([]string{"Cape", "Sword", "Head"}[i%3], i%2 == 0)
			a.Update()
			a.Bounds(s.camera, s.Bounds, nil)
		}
	}
	var wg sync.WaitGroup
	var together [4]ebitenvat.Animator
	for i := range together {
		wg.Go(func() { run(&together[i]) })
	}
	wg.Wait()
	var alone ebitenvat.Animator
	run(&alone)
	for _, a := range together {
		if a.State() != alone.State() || a.Bounds(s.camera, s.Bounds, nil) != alone.Bounds(s.camera, s.Bounds, nil) {
			t.Error("an animator beside others ended elsewhere than one alone")
		}
	}
}

func TestAnimatorRunsAnotherGraph(t *testing.T) {
	m, s := squireModel(t), flatStage(80, 80, 0.3, 40, 40, 74)
	g := must(m.NewGraph(&graph.Definition{Default: "Flee", States: []graph.StateDefinition{{Name: "Flee", Clip: "run"}}}))(t)
	a := still(m)
	a.Animator = ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: g})
	if a.Advance(0.2); !a.InState("Flee") || a.Err() != nil {
		t.Errorf("it is in %q, with error %v", a.Current(), a.Err())
	}
	wantAlike(t, s.draw(crisp(t, ebitenvat.QualityExact), a), s.expect(posed(m, "run", 0.2, 0)))

	other := ebitenvat.NewAnimator(dialModel(t), &ebitenvat.AnimatorOptions{Graph: g})
	wantError(t, other.Err(), "NewGraph")
	_, err := m.NewGraph(&graph.Definition{Default: "Flee", States: []graph.StateDefinition{{Name: "Flee", Clip: "rnu"}}})
	wantError(t, err, `"rnu"`, `"run"`)
}

func TestSeveralGraphsOnOneModelDoNotAllocate(t *testing.T) {
	m, s := squireModel(t), flatStage(80, 80, 0.3, 40, 40, 74)
	var crowd []ebitenvat.Animator
	for _, g := range []*graph.Graph{must(m.NewGraph(squireGraph))(t), must(m.NewGraph(nil))(t), must(graph.New(nil, m.Info().Clips, nil))(t)} {
		crowd = append(crowd, ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: g}))
	}
	if allocs := testing.AllocsPerRun(10, func() {
		for i := range crowd {
			if _, ok := crowd[i].Anchor("head", s.camera, s.Bounds, nil); !ok || crowd[i].Err() != nil {
				t.Fatal("the socket is absent, or", crowd[i].Err())
			}
		}
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestAGraphForOtherClipLengthsIsRefused(t *testing.T) {
	m := squireModel(t)
	longer := m.Info().Clips
	longer[1].Duration *= 2
	a := ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: must(graph.New(nil, longer, nil))(t)})
	if wantError(t, a.Err(), "lengths", "NewGraph"); a.Graph() != m.Graph() {
		t.Error("it does not fall back on the model's graph")
	}
}

func TestHandlesFromTheModelAndItsAssetWork(t *testing.T) {
	m := squireModel(t)
	for _, g := range []*graph.Graph{m.Graph(), m.Asset().Graph()} {
		a := ebitenvat.NewAnimator(m, nil)
		if a.SetFloatByHandle(must(g.Handle("speed"))(t), 2); a.Float("speed") != 2 || a.Err() != nil {
			t.Errorf("the speed is %v: %v", a.Float("speed"), a.Err())
		}
	}
}
