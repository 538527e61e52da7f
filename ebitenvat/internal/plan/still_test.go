package plan

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

func TestSceneryIsTrueAndSharpAtAnySizeAndThenCostsNothing(t *testing.T) {
	t.Parallel()
	for _, pixels := range []float32{20, 100, 700} {
		s := newScene(t, defaults(), 0, 48)
		s.addWalls(30, pixels)
		s.members[0].Yaw = math.Pi / 6
		s.steps(60)
		for range 20 {
			s.scroll(0.3, -0.2)
			stats, worst := s.step(), s.worst()
			if stats.Still != 30-stats.Culled || worst.magnified != 1 || worst.radians*float64(pixels) > 0.5 || pixels < largestCell && stats.Work > 0 {
				t.Fatalf("at %v px: %+v; the worst is out by %+v", pixels, stats, worst)
			}
		}
	}
}

func TestWallsTakeNothingFromAHero(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 4, 160, walk)
	s.addWalls(300, 200)
	for frame := range 60 {
		s.step()
		for i := range 4 {
			if f := s.faultOf(i); !f.none() {
				t.Fatalf("frame %d: a hero is out by %+v", frame, f)
			}
		}
	}
}

func TestCorpsesBecomeTrueAndAreNotRenderedAgain(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 500, 64, death)
	s.steps(10)
	s.pause()
	stats, worst := s.steps(60), s.worst()
	if stats.Still != 500 || stats.Work > 0 || stats.Limit != NoLimit || worst.seconds > 1e-4 || worst.radians > 0.02 || worst.magnified != 1 {
		t.Errorf("%+v; the worst is out by %+v", stats, worst)
	}
}

func TestWhoMovesAgainLeavesHisStillAtOnce(t *testing.T) {
	s := newScene(t, defaults(), 3, 64, attack)
	s.pause()
	s.steps(20)
	s.members[0].speed = 1
	s.members[1].Yaw++
	s.members[2].Parts = s.models[squire].Hide(0, 0, true)
	if stats := s.step(); stats.Still != 0 || !s.worst().none() {
		t.Errorf("%+v; the worst is out by %+v", stats, s.worst())
	}
}

func TestSceneryIsNeverMissingWhileTheCameraZooms(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 0, 48)
	s.addWalls(200, 120)
	s.steps(30)
	for frame := range 40 {
		s.zoom(48 - float32(frame)/2)
		if stats, worst := s.step(), s.worst(); stats.Deferred > 0 || stats.Work > 2 || worst.radians > 0.01 {
			t.Fatalf("frame %d: %+v; the worst is out by %+v", frame, stats, worst)
		}
	}
	if stats, worst := s.steps(30), s.worst(); stats.Still != 200 || worst.magnified != 1 {
		t.Errorf("at rest: %+v; the worst is out by %+v", stats, worst)
	}
}

func TestASmallRigidModelIsNoSceneryWhileItMoves(t *testing.T) {
	s := newScene(t, defaults(), 0, 48)
	s.addWalls(2, 30)
	s.addWalls(1, 200)
	for range 3 {
		s.members[1].Position[0]++
		s.members[2].Position[0]++
		s.step()
	}
	if !s.drawn[0].Scenery || s.drawn[1].Scenery || !s.drawn[2].Scenery {
		t.Errorf("scenery are: a post %v, an arrow %v, a gate %v", s.drawn[0].Scenery, s.drawn[1].Scenery, s.drawn[2].Scenery)
	}
}

func TestSceneryAloneHasTheWholeBudget(t *testing.T) {
	s := newScene(t, defaults(), 0, 48)
	s.addWalls(300, 200)
	s.steps(100)
	s.zoom(52)
	if s.step(); s.step().Work < 0.9 {
		t.Errorf("%+v", s.planner.Stats())
	}
}

func TestCopiesOfOneCorpseStayStillWhenTheOrderShifts(t *testing.T) {
	s := newScene(t, defaults(), 100, 48, death)
	s.each(func(_ int, m *member) { m.Identity, m.speed = 7, 0 })
	s.steps(30)
	for range 5 {
		s.members = s.members[1:]
		if stats := s.step(); stats.Still < len(s.members)-3 {
			t.Fatalf("%+v", stats)
		}
	}
}

func TestSceneryInTooLittleMemoryIsSoftAndNotAskew(t *testing.T) {
	t.Parallel()
	s := newScene(t, withMemory(2<<20), 30, 40, walk)
	s.addWalls(100, 200)
	stats := s.settle(400)
	for _, i := range s.seen() {
		if f := s.faultOf(i); s.members[i].Model == axe && f.radians > 0.01 {
			t.Fatalf("wall %d is out by %+v: %+v", i, f, stats)
		}
	}
	if worst := s.worst(); stats.Limit != MemoryLimit || worst.magnified <= 1 || worst.magnified > 4.1 {
		t.Errorf("%+v; the worst is out by %+v", stats, worst)
	}
}

func TestSceneryStaysTrueThroughAChangeOfLightOnASlowDevice(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 0, 48)
	s.addWalls(60, 300)
	s.now.Budget = 1.0 / 32
	s.steps(60)
	s.now.Lighting.Travel++
	for n := range 60 {
		if stats := s.step(); stats.Still != 60-stats.Culled {
			t.Fatalf("%d frames after the change: %+v", n, stats)
		}
	}
}

func TestWallsAreNotAskewWhileTheCameraCirclesOnASlowDevice(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 0, 48)
	s.addWalls(40, 100)
	s.now.Budget = 1.0 / 32
	s.steps(30)
	middle, flat := s.ground(640, 360), s.now.Camera.Matrix
	for n := range 60 {
		s.now.Camera.Matrix = flat.Mul4(mgl32.Translate3D(middle.Elem())).Mul4(mgl32.HomogRotate3DY(float32(n) / 50)).Mul4(mgl32.Translate3D(middle.Mul(-1).Elem()))
		s.step()
		for _, i := range s.seen() {
			if off := geom.Abs(wrap(s.drawn[i].Yaw-s.members[i].Yaw, 2*math.Pi)); off > 0.11 {
				t.Fatalf("frame %d: wall %d is out by %v", n, i, off)
			}
		}
	}
}
