package field

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func run(f *Field, seconds float64, each func()) *Field {
	for range int(seconds / Tick) {
		f.Step()
		each()
	}
	return f
}

func TestASeedDecidesTheBattle(t *testing.T) {
	after := func(seed uint64) []Soldier { return run(New(500, seed), 5, func() {}).Soldiers }
	if !slices.Equal(after(1), after(1)) {
		t.Error("one seed gave two battles")
	}
	if slices.Equal(after(1), after(2)) {
		t.Error("two seeds gave one battle")
	}
}

func TestTheFirstFrameHasEverything(t *testing.T) {
	var duties [Returning + 1]int
	for _, s := range New(10000, 1).Soldiers {
		duties[s.Duty]++
	}
	if slices.Min(duties[:]) < 10 {
		t.Errorf("soldiers on each duty: %v", duties)
	}
}

func TestEveryoneKeepsFighting(t *testing.T) {
	for _, n := range []int{0, 1, 2, 3, 197, 801} {
		f := run(New(n, 1), 120, func() {})
		finished := make([]bool, n)
		run(f, 120, func() {
			for i := range f.Soldiers {
				duty := f.Soldiers[i].Duty
				finished[i] = finished[i] || duty == Fallen || duty == Celebrating
			}
		})
		if i := slices.Index(finished, false); i >= 0 {
			t.Errorf("of %d, soldier %d finished no fight in two minutes: %+v", n, i, f.Soldiers[i])
		}
	}
}

func TestNobodyJumpsOrLeavesTheField(t *testing.T) {
	f := New(900, 3)
	before := slices.Clone(f.Soldiers)
	run(f, 60, func() {
		for i, s := range f.Soldiers {
			if moved := s.At.Sub(before[i].At).Len(); s.Alpha > 0.05 && !(moved <= Run*Tick+0.011) {
				t.Fatalf("soldier %d moved %g m in a tick, in plain sight", i, moved)
			}
			if mgl32.Abs(s.At[0]) > f.Size[0]+6 || mgl32.Abs(s.At[1]) > f.Size[1]+1 {
				t.Fatalf("soldier %d is at %v, in a field of %v", i, s.At, f.Size)
			}
		}
		copy(before, f.Soldiers)
	})
}

func TestStepsDoNotAllocate(t *testing.T) {
	f := New(400, 1)
	if n := testing.AllocsPerRun(1, func() { run(f, roundSeconds, func() {}) }); n != 0 {
		t.Errorf("a round made %g allocations", n)
	}
}

func TestHeadingIsNearlyAtan2(t *testing.T) {
	for yaw := -3.1; yaw < 3.1; yaw += 0.01 {
		if got := heading(float32(3*math.Sin(yaw)), float32(3*math.Cos(yaw))); math.Abs(float64(got)-yaw) > 0.08 {
			t.Fatalf("heading is %g, want %g", got, yaw)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	f := New(10000, 1)
	for b.Loop() {
		f.Step()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(f.Soldiers)), "ns/soldier")
}
