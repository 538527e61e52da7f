package plan

import (
	"math"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

func TestAnAtlasFarTooSmallShowsEveryone(t *testing.T) {
	t.Parallel()
	for _, memory := range []int64{1, 64 << 10, 300 << 10, 1 << 20} {
		s := newScene(t, withMemory(memory), 1500, 32, allClips...)
		for frame := range 150 {
			if stats := s.step(); stats.Deferred > 0 {
				t.Fatalf("cap %d, frame %d: %+v", memory, frame, stats)
			}
		}
		if stats := s.step(); stats.Limit != MemoryLimit || stats.Coarseness == 0 || memory >= 300<<10 && stats.Substituted > 75 {
			t.Errorf("cap %d: %+v", memory, stats)
		}
	}
}

func TestTheLimitIsTheBudgetUntilTheAtlasIsFull(t *testing.T) {
	t.Parallel()
	s := newScene(t, withMemory(16<<20), 1500, 48, allClips...)
	if first, last := s.step(), s.steps(150); first.Limit != BudgetLimit || last.Limit != MemoryLimit {
		t.Errorf("first %+v, and then %+v", first, last)
	}
}

func TestMemoryIsTakenOnlyAsNeeded(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 2000, 32, run)
	if stats := s.settle(60); stats.Limit != NoLimit || 4*s.f.List.Atlas.X*s.f.List.Atlas.Y > 8<<20 {
		t.Errorf("an atlas of %v, with %+v", s.f.List.Atlas, stats)
	}
}

func TestQualityRecoversAfterABurstOfVariety(t *testing.T) {
	t.Parallel()
	for _, memory := range []int64{8 << 20, 256 << 20} {
		s := newScene(t, withMemory(memory), 500, 32, run)
		s.steps(120)
		calm := s.mean()
		for i := range 1500 {
			s.spawn(squire, allClips[i%6]).Parts = s.models[squire].Hide(0, i%5, true)
		}
		pressed := s.steps(90)
		s.members = s.members[:500]
		eased, f := s.steps(120), s.mean()
		if pressed.Coarseness == 0 || eased.Coarseness != 0 || f.radians > 1.25*calm.radians || f.seconds > 1.25*calm.seconds {
			t.Errorf("%d MiB: %+v under pressure, and then %+v; out by %+v, and before by %+v", memory>>20, pressed, eased, f, calm)
		}
	}
}

func TestZoomingInAndOutEvictsOldSizesAndEndsSharp(t *testing.T) {
	t.Parallel()
	s := newScene(t, withMemory(8<<20), 2000, 32, run)
	for _, pixels := range []float32{32, 37, 25, 30, 22, 35, 27, 32} {
		s.zoom(pixels)
		stats, filtered := s.steps(45), 0
		for _, d := range s.drawn {
			filtered += int(bit(d.part.Filter != frame.Nearest))
		}
		if stats.Substituted > 30 || stats.Coarseness > 1 || filtered > 30 {
			t.Fatalf("at %v px, %d cells are scaled: %+v", pixels, filtered, stats)
		}
	}
}

func TestCellsOfAnOldMaterialSoonMakeWay(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 32, walk)
	s.settle(120)
	before := s.f.List.Atlas
	for range 10 {
		s.models[squire].Invalidate()
		s.steps(50)
	}
	if after := s.f.List.Atlas; after.X*after.Y > 4*before.X*before.Y {
		t.Errorf("the atlas has grown from %v to %v", before, after)
	}
}

func TestCellsThatPackBadlyDoNotCostALaterCrowdItsMemory(t *testing.T) {
	t.Parallel()
	fresh, s := newScene(t, withMemory(16<<20), 500, 40, allClips...), newScene(t, withMemory(16<<20), 500, 140, allClips...)
	s.steps(200)
	if s.planner.goals.packing > 0.9*bestPacking {
		t.Fatalf("large cells fill %v of the atlas", s.planner.goals.packing)
	}
	s.members = nil
	s.steps(idleFrames + 100)
	s.zoom(40)
	s.members = slices.Clone(fresh.members)
	fresh.steps(200)
	if s.steps(200); s.mean().radians > 1.1*fresh.mean().radians || s.mean().seconds > 1.1*fresh.mean().seconds {
		t.Errorf("it is out by %+v, and in a new atlas by %+v", s.mean(), fresh.mean())
	}
}

func TestSharpnessComesBackAfterAZoomOrABurst(t *testing.T) {
	t.Parallel()
	for _, burst := range []bool{false, true} {
		s := newScene(t, withMemory(2<<20), 200, 56, allClips...)
		s.steps(120)
		before := s.mean().magnified
		for n := range 60 * int(bit(!burst)) {
			s.zoom(56 + 90*float32(math.Sin(float64(n)*math.Pi/59)))
			s.step()
		}
		for i := range 600 * int(bit(burst)) {
			s.spawn(squire, i%6).Parts = s.models[squire].Hide(0, i/6%7, true)
		}
		s.steps(20)
		s.members = s.members[:200]
		if s.steps(300); s.mean().magnified > before {
			t.Errorf("cells were magnified %v times, and with burst %v now %v", before, burst, s.mean().magnified)
		}
	}
}
