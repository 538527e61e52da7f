package crowd

import "testing"

func TestPrewarmOfASampleLeavesNothingToRender(t *testing.T) {
	for _, budget := range []float32{1e9, 4} {
		s := newScene(t, defaults(), 3000, 32, walk)
		s.fill()
		s.queue.Items = s.queue.Items[:1]
		calls := 0
		for last := float32(0); last < 1; calls++ {
			list, progress := s.planner.Prewarm(&s.queue, &s.now, [][]int{{attack}}, budget)
			if s.play(list); len(s.drawn) > 0 || progress <= last || s.planner.Stats().Work > 1.1*budget {
				t.Fatalf("call %d drew %d quads, and went from %v to %v with %+v", calls, len(s.drawn), last, progress, s.planner.Stats())
			}
			last = progress
		}
		if spread := calls > 1; spread != (budget == 4) {
			t.Errorf("a budget of %v took %d calls", budget, calls)
		}
		for frame := range 60 {
			s.members[frame].clip, s.members[frame].Yaw = attack, float32(frame)
			if stats := s.step(); stats.Shared != 3000 || stats.CellsRendered > 0 {
				t.Fatalf("frame %d: %+v", frame, stats)
			}
		}
	}
}
