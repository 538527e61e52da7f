package crowd

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestWhatCannotBeSeenIsCulled(t *testing.T) {
	s := newScene(t, defaults(), 6, 32, walk)
	nan := float32(math.NaN())
	s.members[0].Position = s.ground(-100, 300)
	s.members[1].Position = s.ground(600, 900)
	s.members[2].Position = mgl32.Vec3{nan, 0, 0}
	s.members[3].Scale = nan
	s.members[4].Position = s.ground(600, 735) // its head is in view
	if stats := s.step(); stats.Culled != 4 || len(s.drawn) != 2 {
		t.Errorf("%d quads, and %+v", len(s.drawn), stats)
	}
	s.now.Camera = Camera{Viewport: screen}
	if stats := s.step(); stats.Culled != 6 {
		t.Errorf("with the zero camera: %+v", stats)
	}
}

func TestPlanningLeavesTheQueueAsItIs(t *testing.T) {
	s := newScene(t, defaults(), 500, 48, allClips...)
	s.addWalls(20, 300)
	s.members[0].Scale, s.members[1].Flip = 5, true
	for range 10 {
		s.fill()
		before := s.queue
		before.Items, before.entries = slices.Clone(before.Items), slices.Clone(before.entries)
		if s.plan(); !reflect.DeepEqual(before, s.queue) {
			t.Fatal("the queue has changed")
		}
	}
}

func TestPickLooksThroughScenery(t *testing.T) {
	s := newScene(t, defaults(), 2, 100, idle)
	s.members[0].Position, s.members[1].Position = s.ground(300, 300), s.ground(300, 302)
	for noPick, want := range map[bool]int{false: 1, true: 0} {
		s.members[1].NoPick = noPick
		s.step()
		if id, ok := s.planner.Pick(300, 260); !ok || id != want {
			t.Errorf("with NoPick %v on the nearer one, Pick gives %d, %v", noPick, id, ok)
		}
	}
}
