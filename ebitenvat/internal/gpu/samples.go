package gpu

import (
	"image"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/pose"
)

// The pose of a skeleton, as kage/joints.kage reads it from the start of a block's
// pose region: a strip for each sample, a strip for each turn, and then the sets of joints.
const (
	sampleFrame = iota // frames are numbered as they lie in the image that the pass reads
	sampleNext
	sampleStart
	sampleFraction
	sampleWeight
	sampleSpares // where a set begins, or 0
	sampleFlips
	sampleFlags
)

const (
	additiveFlag = 1 << iota
	endsLayerFlag
	lastFlag
	turnsFlag // they follow the last sample
)

const turnRotation, turnJoint, turnLast = 0, 4, 5

// samplesTexels returns the most room that a pose of so many joints takes.
func samplesTexels(joints int) int {
	sets := (pose.MaxSamples + pose.MaxLayers) * ceilDiv(joints, crowd.SetBits)
	return (pose.MaxSamples + pose.MaxTurns + ceilDiv(sets, strip)) * strip
}

func (p *passes) addSamples(job *crowd.JobPose, corner image.Point) {
	first := p.block.pose.row << p.block.bits
	sets := (len(job.Samples) + len(job.Turns)) * strip
	set := func(at int) float32 {
		if at == crowd.NoSet {
			return 0
		}
		return float32(sets + at)
	}
	for i := range job.Samples {
		s := &job.Samples[i]
		flags := additiveFlag*one(s.Additive) + endsLayerFlag*one(s.EndsLayer)
		if i == len(job.Samples)-1 {
			flags += lastFlag + turnsFlag*one(len(job.Turns) > 0)
		}
		p.addStrip(corner, first+i*strip, &[strip]float32{
			sampleFrame: float32(p.gatherer.slot(p.model, s.Frame)), sampleNext: float32(p.gatherer.slot(p.model, s.Next)),
			sampleStart: float32(p.gatherer.slot(p.model, s.Start)), sampleFraction: s.Fraction, sampleWeight: s.Weight,
			sampleSpares: set(s.Spares), sampleFlips: set(s.Flips), sampleFlags: flags,
		})
	}
	for i, t := range job.Turns {
		numbers := [strip]float32{turnJoint: float32(t.Joint), turnLast: one(i == len(job.Turns)-1)}
		copy(numbers[turnRotation:], t.Rotation[:])
		p.addStrip(corner, first+(len(job.Samples)+i)*strip, &numbers)
	}
	addNumbers(p, corner, first+sets, job.Sets, len(job.Sets))
}
