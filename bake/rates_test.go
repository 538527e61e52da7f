package bake

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/lists"
)

// keyedAt says that the last clip's keys have a rate.
func (t tube) keyedAt(rate float64) tube {
	t.Clips[len(t.Clips)-1].KeyRate = rate
	return t
}

// shaking swings the tip by half a meter, so many times a second.
func shaking(times float64) func(float64) stance {
	return func(seconds float64) stance { return stance{bend: 0.5 * math.Sin(2*math.Pi*times*seconds)} }
}

func ratesOf(r *Report) []float64 {
	return lists.Map(r.Clips, func(c ClipReport) float64 { return c.Rate })
}

func TestARateIsRaisedUntilItsErrorIsSmall(t *testing.T) {
	// Between frames, a swing of A meters f times a second is cut short by A(1 - cos(πf/rate)), and 0.5% of the tube is 0.01 m.
	m := smallTube().clip("a", 1, shaking(1)).clip("b", 1, shaking(1)).keyedAt(24).clip("c", 1, shaking(3)).
		clip("d", 1, shaking(4)).keyedAt(24).clip("e", 1, shaking(20)).keyedAt(25).clip("f", 1, shaking(1)).keyedAt(240).model()
	for _, mode := range []Mode{ModeBone, ModeVertex} {
		_, r := mustBake(t, m, &Options{Mode: mode})
		wantCorrections(t, r, "rate b", "rate c", "rate d", "rate e", "rate f")
		if !slices.Equal(ratesOf(r), []float64{30, 24, 60, 72, 120, 120}) {
			t.Errorf("%s mode: got the rates %v", mode, ratesOf(r))
		}
		for _, c := range r.Clips[:4] {
			wantNear(t, c.Name+"'s share of error", c.Error/r.Size, 0, 0.005)
		}
	}
	if _, r := mustBake(t, m, &Options{Rate: 10, Clips: []Clip{{Source: "e"}, {Source: "d", Rate: 7}}}); !slices.Equal(ratesOf(r), []float64{10, 7}) {
		t.Errorf("the given rates became %v", ratesOf(r))
	}
}

func TestAFastTurnRaisesTheRateOnlyWithoutASkeleton(t *testing.T) {
	m := smallTube().clip("loop", 1, func(seconds float64) stance { return stance{bend: 4 * math.Pi * seconds} }).model()
	for mode, want := range map[Mode]float64{ModeBone: 30, ModeVertex: 60} {
		_, r := mustBake(t, m, &Options{Mode: mode})
		wantNear(t, mode.String()+" mode's rate", r.Clips[0].Rate, want, 0)
	}
}

func TestAFastMorphRaisesTheRate(t *testing.T) {
	m := smallTube().withMorph().clip("talk", 1, func(seconds float64) stance { return stance{morph: math.Sin(6 * math.Pi * seconds)} }).model()
	_, r := mustBake(t, m, nil)
	wantNear(t, "the rate", r.Clips[0].Rate, 60, 0)
}

func TestARangeCountsAtThirtyWhateverTheRateBecomes(t *testing.T) {
	m := smallTube().clip("all", 3, bending).keyedAt(24).model()
	d, r := mustBake(t, m, &Options{Clips: []Clip{{Source: "all", Frames: &Range{30, 60}}, {Source: "all", Name: "off the keys", Frames: &Range{31, 61}}}})
	if !slices.Equal(ratesOf(r), []float64{24, 30}) {
		t.Errorf("got the rates %v", ratesOf(r))
	}
	wantStance(t, d, 0, 0, bending(1))
	wantStance(t, d, 0, 99, bending(2))
	wantStance(t, d, 1, 99, bending(61.0/30))
}

func TestNoRateIsRaisedBeyondTheProfilesRoom(t *testing.T) {
	slide := func(seconds float64) stance {
		return stance{at: mgl64.Vec3{0, math.Sin(40 * seconds), 0}, bend: seconds}
	}
	for _, keys := range []float64{0, 120} {
		m := smallTube().clip("loop", 1, slide).keyedAt(keys).model()
		d, _ := mustBake(t, m, nil)
		pages := func(frames int) int { return (frames*d.FrameTexels() + 63) / 64 }
		for want, room := range map[float64]int{120: pages(121), 60: pages(61), 30: pages(31)} {
			_, r := mustBake(t, m, &Options{MaxSize: 8, MaxPages: room})
			if wantNear(t, "the rate", r.Clips[0].Rate, want, 0); want < 120 {
				wantWarning(t, r, `"loop"`, "needs 120")
			}
		}
		wantRefusal(t, m, Options{MaxSize: 8, MaxPages: pages(31) - 1}, "--rate 2")
	}
}
