package pose

import (
	"math"
	"testing"
)

func TestAnglesMatchPackageMath(t *testing.T) {
	for i := -1000; i <= 1000; i++ {
		angle := math.Pi * float64(i*i*i) / 99991
		sin, cos := sincos(angle)
		y, x := float32(3*sin), float32(3*cos)
		if back := Atan2(y, x); math.Abs(sin-math.Sin(angle))+math.Abs(cos-math.Cos(angle))+math.Abs(back-math.Atan2(float64(y), float64(x))) > 1e-11 {
			t.Errorf("%v has sine %v and cosine %v, and comes back as %v", angle, sin, cos, back)
		}
	}
}

func busy(seconds, weight float32, angle float64) *Pose {
	p := &Pose{}
	p.SetClip(3, 0.123)
	p.AddLayer(nil, weight, false, Entry{Clip: 1, Seconds: 0.5, Weight: 0.4}, Entry{Clip: 2, Seconds: seconds, Weight: 0.6, Ahead: seconds, State: 1})
	p.addTurn(5, About(Vector{0, 1, 0}, angle))
	p.AddMorph(MorphWeight{7, weight})
	return p
}

func rounded(p *Pose) *Pose {
	p.Round(0.25, func(int) float64 { return 1.1 })
	return p
}

func TestSimilarPosesRoundToOne(t *testing.T) {
	a, b := busy(0.48, 0.52, 1), busy(0.53, 0.47, 1.01-2*math.Pi)
	if a.Equal(b) || a.Hash() == b.Hash() {
		t.Error("they are confused before rounding")
	}
	if !rounded(a).Equal(rounded(b)) || a.Hash() != b.Hash() {
		t.Errorf("they round to %v and %v", a, b)
	}
	if l := a.Layers()[0]; l.Weight != 0.5 || len(l.Entries()) != 1 || l.Entries()[0] != (Entry{Clip: 2, Seconds: 0.5, Weight: 1}) || a.Entries()[0].Seconds != 0.123 {
		t.Errorf("got %v over %v", l, a.Entries())
	}
	for _, other := range []*Pose{busy(0.7, 0.5, 1), busy(0.5, 0.8, 1), busy(0.5, 0.5, 1.3)} {
		if rounded(other).Hash() == a.Hash() {
			t.Errorf("%v rounds to the same", other)
		}
	}
}

func TestRoundingKeepsAClipsEndAndDropsWhatHardlyShows(t *testing.T) {
	if got := rounded(busy(1.08, 1, 1)).Layers()[0].Entries()[0].Seconds; got != 1.1 {
		t.Errorf("the end rounds to %v", got)
	}
	if p := rounded(busy(0, 0.05, 0.02)); len(p.Layers())+len(p.Turns()) != 0 {
		t.Errorf("got %v and %v", p.Layers(), p.Turns())
	}
}
