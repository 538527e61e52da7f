package pose

import (
	"math"
	"slices"
)

// sample is one clip's share of a pose. Those of one state lie together, in the order of their clips.
type sample struct {
	Moment
	// weight includes that of its layer. It is 0 for a clip that a blend tree is not showing.
	weight float32
	clip   int32
	mirror bool // only if the rig has a Mirror

	// The rest is set in a state's first sample.

	stateEnd uint8
	// wrapped says that the clip loops an odd number of times between now and the pivot.
	wrapped bool
	// pivot is the clip's frame at the fade's pivot; see Entry.
	pivot int32
}

// blendLayer is the base of a pose, or a layer above it.
type blendLayer struct {
	mask                                *Mask
	weight                              float32
	reference                           Reference
	first, end                          uint8 // its samples
	additive, fadesWithBase, modelSpace bool
}

// Blend is a pose of a rig, with its frames found. It allocates nothing.
type Blend struct {
	rig                               *Rig
	joints                            []Transform // of the pose, if it has them
	layerCount, turnCount, morphCount int
	// stirred holds the channels that a joint may change in although its frames do not.
	stirred Channels

	layers  [1 + MaxLayers]blendLayer
	samples [MaxEntries + spareEntries + MaxLayers*MaxLayerEntries]sample
	turns   [MaxTurns]Turn
	morphs  [MaxMorphWeights]MorphWeight
}

// Set makes b a pose whose clips r has. An empty pose is the first frame.
func (b *Blend) Set(r *Rig, p *Pose) {
	if b.SetMoment(r, Moment{}); len(p.Entries()) > 0 {
		b.addSamples(&b.layers[0], p.WithUnseen(), len(p.Entries()))
	}
	for i := range p.Layers() {
		from, l := &p.layers[i], &b.layers[1+i]
		*l = blendLayer{
			mask: from.Mask, weight: from.Weight, reference: from.Reference, first: b.layers[i].end,
			additive: from.Additive, fadesWithBase: from.FadesWithBase, modelSpace: from.ModelSpace && from.Mask != nil,
		}
		if b.addSamples(l, from.Entries(), len(from.Entries())); l.modelSpace {
			b.stirred |= Rotation
		}
	}
	b.layerCount, b.turnCount, b.morphCount = 1+len(p.Layers()), copy(b.turns[:], p.Turns()), copy(b.morphs[:], p.Morphs())
	if len(p.Joints()) == len(r.Joints) { // or else they are another model's
		b.joints = p.Joints()
	}
}

// SetMoment makes b a single moment of a clip.
func (b *Blend) SetMoment(r *Rig, m Moment) {
	b.rig, b.joints, b.layerCount, b.turnCount, b.morphCount, b.stirred = r, nil, 1, 0, 0, 0
	b.layers[0], b.samples[0] = blendLayer{weight: 1, end: 1}, sample{Moment: m, weight: 1, stateEnd: 1}
}

// Stretches reports whether a joint may be longer than in any frame of its own.
func (b *Blend) Stretches() bool {
	return b.joints != nil || b.stirred == AllChannels || slices.ContainsFunc(b.layers[:b.layerCount], func(l blendLayer) bool { return l.additive }) ||
		slices.ContainsFunc(b.turns[:b.turnCount], func(t Turn) bool { return t.Move != [3]float32{} })
}

// addSamples takes a layer's entries, of which the first so many show.
func (b *Blend) addSamples(l *blendLayer, entries []Entry, shown int) {
	l.end = l.first
	for i := range entries[:shown] {
		state, first := entries[i].State, l.end
		if slices.ContainsFunc(entries[:i], func(e Entry) bool { return e.State == state }) {
			continue
		}
		for k := i; k < len(entries); k++ {
			if entries[k].State == state {
				b.addSample(l, first, &entries[k])
			}
		}
		b.samples[first].stateEnd = l.end
	}
}

// addSample keeps a state's samples in order, so that nothing depends on which of them show.
func (b *Blend) addSample(l *blendLayer, first uint8, e *Entry) {
	at, t := l.end, &b.rig.Timeline
	for l.end++; at > first && b.samples[at-1].clip > e.Clip; at-- {
		b.samples[at] = b.samples[at-1]
	}
	s := &b.samples[at]
	*s = sample{Moment: t.Locate(int(e.Clip), e.Seconds), weight: float32(l.weight * e.Weight), clip: e.Clip, mirror: e.Mirror && b.rig.Mirror() != nil}
	if s.mirror {
		b.stirred = AllChannels
	}
	pivot := s.Moment
	if at == first && e.Ahead != 0 {
		// overrun forgives the rounding of a time that was clamped to an end of its clip.
		const overrun = 1e-5
		seconds, duration := e.Seconds+e.Ahead, float32(t.Clips[e.Clip].Duration)
		if duration > 0 && (seconds < -overrun*duration || seconds > (1+overrun)*duration) {
			loops := math.Floor(float64(seconds / duration))
			seconds, s.wrapped = seconds-float32(float32(loops)*duration), math.Mod(loops, 2) != 0
		}
		pivot = t.Locate(int(e.Clip), seconds)
	}
	// Ticks often fall on a frame or halfway to the next, where rounding would choose the frame.
	if s.pivot = int32(pivot.Frame); pivot.Fraction > 0.53 {
		s.pivot++
	}
}

// restFrame stands for the rest pose among the numbers of frames.
const restFrame = -1

// start returns the frame from which a sample of an additive layer measures.
func (b *Blend) start(l *blendLayer, s *sample) int {
	switch l.reference {
	case OwnStart:
		return b.rig.Timeline.First[s.clip]
	case RestPose:
		return restFrame
	}
	return b.rig.Timeline.First[l.reference.Clip()]
}

// shown returns which of the layers below one have a say in a joint, as a set of bits.
// A layer that overrides the joint in full hides all beneath.
func (b *Blend) shown(below, joint int) (layers uint) {
	for i := below - 1; i > 0; i-- {
		if l := &b.layers[i]; l.mask.Has(joint) {
			if layers |= 1 << i; l.weight == 1 && !l.additive {
				return layers
			}
		}
	}
	return layers | 1
}
