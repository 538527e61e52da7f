package plan

import (
	"slices"
	"testing"
)

func TestPrewarmOfASampleLeavesNothingToRender(t *testing.T) {
	t.Parallel()
	for _, budget := range []float32{1e9, 4} {
		s := newScene(t, defaults(), 2000, 32, walk)
		s.fill()
		s.queue.Items, s.now.Budget = s.queue.Items[:1], budget
		calls := 0
		for last := float32(0); last < 1; calls++ {
			var progress float32
			s.f, progress = s.planner.Prewarm(&s.queue, &s.now, [][]int{{attack}, nil})
			if s.render(0); len(s.f.Parts) > 0 || progress <= last || s.planner.Stats().Work > 1.1*budget {
				t.Fatalf("call %d went from %v to %v with %+v", calls, last, progress, s.planner.Stats())
			}
			last = progress
		}
		if spread := calls > 1; spread != (budget == 4) {
			t.Errorf("a budget of %v took %d calls", budget, calls)
		}
		s.now.Budget = 1
		for frame := range 60 {
			s.members[frame].clip, s.members[frame].seconds, s.members[frame].Yaw = attack, 0, float32(frame)
			if stats := s.step(); stats.Shared != 2000 || stats.CellsRendered > 0 {
				t.Fatalf("frame %d: %+v", frame, stats)
			}
		}
	}
}

func TestASlowDeviceUsesAllThatWasPrewarmed(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 32, walk, run)
	s.now.Budget = 1e9
	s.prewarm()
	s.now.Budget = 1.0 / 512
	if stats := s.steps(40); stats.Coarseness > 0 || stats.Work > 0 {
		t.Errorf("%+v", stats)
	}
}

func TestPrewarmInTooLittleMemoryRendersTheCellsThatAreThenDrawn(t *testing.T) {
	s := newScene(t, withMemory(1<<20), 300, 80, allClips...)
	s.now.Budget = 1e9
	s.prewarm()
	s.now.Budget = 1
	s.steps(30)
	if warmed := slices.DeleteFunc(s.seen(), func(i int) bool { return s.drawn[i].frame != 1 }); len(warmed) < 200 {
		t.Errorf("only %d are drawn from what was prewarmed", len(warmed))
	}
}

func TestPrewarmInStepsDoesNotTakeItsQueueForACrowdAtRest(t *testing.T) {
	t.Parallel()
	for _, pixels := range []float32{48, 450} {
		s := newScene(t, withMemory(32<<20), 200, pixels, walk, run)
		for range 20 {
			s.now.Tick++
			if progress := s.prewarm(); !(progress > 0 && progress <= 1) || len(s.planner.sheets) > 0 {
				t.Fatalf("at %v px, the progress is %v, with %d sheets", pixels, progress, len(s.planner.sheets))
			}
		}
	}
}

func TestPrewarmOfMoreThanFitsLeavesLittleToRender(t *testing.T) {
	t.Parallel()
	s := newScene(t, withMemory(32<<20), 1000, 64, walk, run, attack)
	s.now.Budget = 1e9
	s.prewarm()
	warmed, later := s.planner.Stats().CellsRendered, 0
	s.now.Budget = 1
	for range 200 {
		later += s.step().CellsRendered
	}
	if later > warmed/20 {
		t.Errorf("it rendered %d cells, and the game then %d", warmed, later)
	}
}

func TestPrewarmMakesRoomInAnAtlasThatAnEarlierSceneHasFilled(t *testing.T) {
	t.Parallel()
	s := newScene(t, withMemory(8<<20), 300, 48, walk, run)
	for level := range 3 {
		s.each(func(_ int, m *member) { m.Parts = s.models[squire].Hide(0, level, true) })
		s.now.Budget = 1e9
		for calls := 0; s.prewarm() < 1; calls++ {
			if calls == 100 {
				t.Fatalf("level %d never ends", level)
			}
		}
		s.now.Budget = 1
		later := 0
		for range 40 {
			later += s.step().CellsRendered
		}
		if later > 30 {
			t.Errorf("level %d renders %d cells after its prewarming", level, later)
		}
	}
}
