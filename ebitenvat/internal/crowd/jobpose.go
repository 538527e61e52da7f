package crowd

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/pose"
)

// JobPose is what the passes need of a pose. Its slices belong to whoever made
// it, until a PoseStore keeps it.
type JobPose struct {
	// Frames are those of the base. A model without a skeleton needs no more.
	Frames []Frame

	// Origin is the point of model space from which the job's projection measures.
	Origin  mgl32.Vec3
	Samples []Sample // layer after layer
	Turns   []pose.Turn
	// Sets holds the samples' sets of joints, SetBits to an element.
	Sets []uint16
	// Changes says how far each morph target's weight is from the mesh's own. It is empty if none is.
	Changes []float32
}

// Frame is one of the frames that a job blends.
type Frame = pose.Frame

// Sample is one clip's share of a skeleton's pose.
type Sample struct {
	pose.Moment
	Weight              float32
	Additive, EndsLayer bool
	// Start is the frame from which an additive sample measures. For others it is Frame.
	Start int
	// Spares is the set of joints that its layer leaves alone, and Flips the set whose
	// quaternions it negates. Each is an index of JobPose.Sets, or NoSet.
	Spares, Flips int
}

// SetBits is how many joints one element of a set holds.
const SetBits = 16

// NoSet stands for an empty set.
const NoSet = -1

// FirstFrame returns the pose of a model's first frame.
func FirstFrame() JobPose {
	return JobPose{Frames: []Frame{{Weight: 1}}, Samples: []Sample{{Weight: 1, EndsLayer: true, Spares: NoSet, Flips: NoSet}}}
}

// jobPose returns the pose for a job. It is valid until s changes.
func (s *shape) jobPose() JobPose {
	p := &s.job
	p.Frames, p.Origin, p.Samples, p.Sets, p.Turns = s.frames, s.origin, p.Samples[:0], p.Sets[:0], nil
	if s.rigged == nil {
		return *p
	}
	var flipped uint64
	for i := range s.joints {
		flipped |= s.joints[i].Flips
	}
	for _, l := range s.blended.Layers() {
		spares := NoSet
		if l.Mask != nil {
			spares = p.addSet(s.rigged.posed, func(joint int) bool { return !l.Mask.Has(joint) })
		}
		for i := l.First; i < l.End; i++ {
			p.addSample(s, &s.blended.Samples()[i], l.Additive, spares, flipped&(1<<i))
		}
		p.Samples[len(p.Samples)-1].EndsLayer = true
	}
	p.Turns = s.blended.Turns()
	return *p
}

// addSample takes the sample's bit in the joints' Flips, or 0 if no joint has it.
func (p *JobPose) addSample(s *shape, from *pose.Sample, additive bool, spares int, flip uint64) {
	// The first is kept whatever it weighs, so that no pose is left without samples.
	if from.Weight == 0 && len(p.Samples) > 0 {
		return
	}
	sample := Sample{Moment: from.Moment, Weight: from.Weight, Additive: additive, Start: from.Frame, Spares: spares, Flips: NoSet}
	if additive {
		sample.Start = s.blended.Start(from)
	}
	if flip != 0 {
		sample.Flips = p.addSet(len(s.joints), func(joint int) bool { return s.joints[joint].Flips&flip != 0 })
	}
	p.Samples = append(p.Samples, sample)
}

func (p *JobPose) addSet(joints int, has func(joint int) bool) int {
	at := len(p.Sets)
	p.Sets = append(p.Sets, make([]uint16, (joints+SetBits-1)/SetBits)...)
	for joint := range uint(joints) {
		if has(int(joint)) {
			p.Sets[at+int(joint/SetBits)] |= 1 << (joint % SetBits)
		}
	}
	return at
}

// PoseStore holds the poses of the jobs that wait to be drawn. It allocates
// nothing once it has grown to a frame's needs.
type PoseStore struct {
	all JobPose
}

// Keep moves what p refers to into the store, where it stays until Reset.
func (s *PoseStore) Keep(p *JobPose) {
	moveInto(&s.all.Frames, &p.Frames)
	moveInto(&s.all.Samples, &p.Samples)
	moveInto(&s.all.Turns, &p.Turns)
	moveInto(&s.all.Sets, &p.Sets)
	moveInto(&s.all.Changes, &p.Changes)
}

// Reset forgets the poses, and keeps their memory.
func (s *PoseStore) Reset() {
	a := &s.all
	a.Frames, a.Samples, a.Turns, a.Sets, a.Changes = a.Frames[:0], a.Samples[:0], a.Turns[:0], a.Sets[:0], a.Changes[:0]
}

func moveInto[T any](store, items *[]T) {
	*store = append(*store, *items...)
	*items = (*store)[len(*store)-len(*items):]
}
