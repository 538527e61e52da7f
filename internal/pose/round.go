package pose

import (
	"cmp"
	"math"
	"slices"
)

const (
	// weightSteps is enough for a fade of a few frames to be seen as one.
	weightSteps = 4
	// turnSteps rounds each part of a quaternion, which gives steps of about 10°.
	turnSteps = 12
)

// Round reduces p to what a shared cell shows, so that similar poses become
// equal. Each layer keeps its heaviest clip, at a multiple of interval seconds
// or at the clip's end. Weights and turns go to the nearest of a few steps, and
// what then has no effect is dropped, as are given joints and the moves of turns.
// The base entries stay as they are.
func (p *Pose) Round(interval float64, duration func(clip int) float64) {
	layers, turns := p.Layers(), p.Turns()
	p.count.layers, p.count.turns, p.count.given = 0, 0, false
	for i := range layers {
		l := &layers[i]
		if weight := roundTo(l.Weight, weightSteps); weight > 0 {
			e, modelSpace, reference := slices.MaxFunc(l.Entries(), byWeight).alone(), l.ModelSpace, l.Reference
			e.Seconds = float32(roundTime(float64(e.Seconds), interval, duration(int(e.Clip))))
			kept := p.AddLayer(l.Mask, weight, l.Additive, e)
			kept.ModelSpace, kept.Reference = modelSpace, reference
		}
	}
	for _, t := range turns {
		if rotation := roundRotation(t.Rotation); rotation != [4]float32{3: 1} {
			p.AddTurn(Turn{Joint: t.Joint, Rotation: rotation})
		}
	}
	for i := range p.Morphs() {
		p.morphs[i].Weight = roundTo(p.morphs[i].Weight, weightSteps)
	}
}

func byWeight(a, b Entry) int { return cmp.Compare(a.Weight, b.Weight) }

// roundTo never gives -0, which would hash differently from 0.
func roundTo(v, steps float32) float32 { return float32(math.Floor(float64(v*steps)+0.5)) / steps }

func roundTime(seconds, interval, end float64) float64 {
	if !(interval > 0) {
		return seconds
	}
	rounded := float64(math.Floor(seconds/interval+0.5) * interval)
	if end-seconds <= math.Abs(rounded-seconds) {
		return end
	}
	return min(rounded, end)
}

func roundRotation(q [4]float32) [4]float32 {
	sign := float32(math.Copysign(1, float64(q[3]))) // q and -q are one rotation
	for i := range q {
		q[i] = roundTo(sign*q[i], turnSteps)
	}
	return QuaternionOf(&q).normalized().Array()
}
