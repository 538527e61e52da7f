package pose

import (
	"math"
	"slices"
)

const (
	// MaxSamples is the most samples with a weight that a pose has.
	MaxSamples = MaxEntries + MaxLayers*MaxLayerEntries
	// maxClips counts the base's unseen clips too. Each has a bit in a uint64.
	maxClips = MaxSamples + MaxEntries
)

// Sample is one clip's share of a pose.
type Sample struct {
	Moment
	// Weight includes that of its layer. It is 0 for a clip that a blend tree is not showing.
	Weight float32
	// Mirror exchanges left and right. It is set only if the rig has a [Mirror].
	Mirror bool

	clip      int32
	reference Reference
}

// restFrame stands for the rest pose among the numbers of frames.
const restFrame = -1

// BlendLayer is the base of a pose, or a layer above it.
type BlendLayer struct {
	Mask     *Mask
	Additive bool
	// First and End are its range of the blend's samples.
	First, End uint8

	firstState, endState uint8
	weight               float32
	fadesWithBase        bool
	modelSpace           bool
	reference            Reference
}

// state is the samples that come from one state of the graph, in the order of their clips.
type state struct {
	first, end uint8
	// wrapped says that the first clip loops an odd number of times between now and the pivot.
	wrapped bool
	// pivot is where the first clip is at the fade's pivot; see Entry.
	pivot Moment
}

// Blend is a pose of a rig, with its frames found. It allocates nothing.
type Blend struct {
	rig                                 *Rig
	sampleCount, stateCount, layerCount uint8
	turnCount, morphCount               int
	given                               bool
	joints                              []Transform // of the pose, if it has them
	// stirred holds the channels that a joint may change in although its frames do not.
	stirred Channels

	layers  [1 + MaxLayers]BlendLayer
	samples [maxClips]Sample
	states  [MaxSamples]state
	turns   [MaxTurns]Turn
	morphs  [MaxMorphWeights]MorphWeight
}

// Set makes b a pose whose clips r has. An empty pose is the first frame.
func (b *Blend) Set(r *Rig, p *Pose) {
	b.rig, b.sampleCount, b.stateCount, b.layerCount, b.stirred = r, 0, 0, 0, 0
	if b.joints = p.Joints(); len(b.joints) != len(r.Joints) {
		b.joints = nil // they are another model's
	}
	b.given = b.joints != nil || slices.ContainsFunc(p.Turns(), func(t Turn) bool { return t.Move != [3]float32{} })
	if entries := p.Entries(); len(entries) > 0 {
		b.addLayer(BlendLayer{weight: 1}, entries, p.Unseen())
	} else {
		b.addLayer(BlendLayer{weight: 1}, []Entry{{Weight: 1}}, nil)
	}
	for i := range p.Layers() {
		l := &p.Layers()[i]
		layer := BlendLayer{Mask: l.Mask, Additive: l.Additive, weight: l.Weight, fadesWithBase: l.FadesWithBase, reference: l.Reference}
		if layer.modelSpace = l.ModelSpace && l.Mask != nil && !l.Additive; layer.modelSpace {
			b.stirred |= Rotation
		}
		b.given = b.given || l.Reference != OwnStart
		b.addLayer(layer, l.Entries(), nil)
	}
	b.turnCount, b.morphCount = copy(b.turns[:], p.Turns()), copy(b.morphs[:], p.Morphs())
	b.given = b.given || b.stirred != 0
}

// Given reports whether the samples, layers and turns' rotations do not say all of
// the pose, so that only Local, Place, Chain and Changes are right for it.
func (b *Blend) Given() bool { return b.given }

// SetMoment makes b a single moment of a clip.
func (b *Blend) SetMoment(r *Rig, m Moment) {
	b.rig, b.sampleCount, b.stateCount, b.layerCount, b.turnCount, b.morphCount = r, 1, 1, 1, 0, 0
	b.given, b.joints, b.stirred = false, nil, 0
	b.samples[0], b.states[0] = Sample{Moment: m, Weight: 1}, state{end: 1}
	b.layers[0] = BlendLayer{End: 1, endState: 1, weight: 1}
}

func (b *Blend) addLayer(l BlendLayer, entries, unseen []Entry) {
	l.First, l.firstState = b.sampleCount, b.stateCount
	for i := range entries {
		id := entries[i].State
		if slices.ContainsFunc(entries[:i], func(e Entry) bool { return e.State == id }) {
			continue
		}
		s := &b.states[b.stateCount]
		b.stateCount++
		s.first = b.sampleCount
		for _, list := range [...][]Entry{entries[i:], unseen} {
			for k := range list {
				if list[k].State == id {
					b.addSample(s, &list[k], &l)
				}
			}
		}
		s.end = b.sampleCount
	}
	l.End, l.endState = b.sampleCount, b.stateCount
	b.layers[b.layerCount] = l
	b.layerCount++
}

// addSample keeps the state's samples in order, so that nothing depends on which of them show.
func (b *Blend) addSample(s *state, e *Entry, l *BlendLayer) {
	at := b.sampleCount
	for ; at > s.first && b.samples[at-1].clip > e.Clip; at-- {
		b.samples[at] = b.samples[at-1]
	}
	mirror := e.Mirror && b.rig.Mirror() != nil
	if mirror {
		b.stirred = AllChannels
	}
	b.samples[at] = Sample{b.rig.Timeline.Locate(int(e.Clip), e.Seconds), float32(l.weight * e.Weight), mirror, e.Clip, l.reference}
	b.sampleCount++
	if at > s.first {
		return
	}
	if s.pivot, s.wrapped = b.samples[at].Moment, false; e.Ahead == 0 {
		return
	}
	seconds, duration := e.Seconds+e.Ahead, float32(b.rig.Timeline.Clips[e.Clip].Duration)
	if duration > 0 && (seconds < -overrun*duration || seconds > (1+overrun)*duration) {
		loops := math.Floor(float64(seconds / duration))
		seconds, s.wrapped = seconds-float32(float32(loops)*duration), math.Mod(loops, 2) != 0
	}
	s.pivot = b.rig.Timeline.Locate(int(e.Clip), seconds)
}

// overrun forgives the rounding of a time that was clamped to an end of its clip.
const overrun = 1e-5

// Layers returns the base and then the layers.
func (b *Blend) Layers() []BlendLayer { return b.layers[:b.layerCount] }

// Samples returns the samples of all layers.
func (b *Blend) Samples() []Sample { return b.samples[:b.sampleCount] }

// Turns returns the rotations that come after the layers.
func (b *Blend) Turns() []Turn { return b.turns[:b.turnCount] }

// Start returns the frame from which an additive sample measures. It is negative for the rest pose.
func (b *Blend) Start(s *Sample) int {
	switch s.reference {
	case OwnStart:
		return b.rig.Timeline.First[s.clip]
	case RestPose:
		return restFrame
	}
	return b.rig.Timeline.First[s.reference.Clip()]
}

// shown returns the layers that have a say in a joint as a set of bits. A layer
// that overrides it in full hides all beneath.
func (b *Blend) shown(joint int) uint { return b.shownBelow(int(b.layerCount), joint) }

func (b *Blend) shownBelow(layer, joint int) (layers uint) {
	for i := layer - 1; i > 0; i-- {
		if l := &b.layers[i]; l.Mask.Has(joint) {
			if layers |= 1 << i; l.weight == 1 && !l.Additive {
				return layers
			}
		}
	}
	return layers | 1
}
