package graph

// PoseCapacity is the most clips that a Pose blends.
const PoseCapacity = 16

// Pose is a weighted blend of clips, each at its own time. The weights are
// positive and sum to 1. The zero value is empty.
//
// Compare poses with [Pose.At], not with ==.
type Pose struct {
	n       int32
	entries [PoseCapacity]poseEntry
}

type poseEntry struct {
	clip            int32
	seconds, weight float32
}

// ClipPose returns the pose of one clip, given by its index, at a time.
func ClipPose(clip int, seconds float64) Pose {
	return Pose{n: 1, entries: [PoseCapacity]poseEntry{{int32(clip), float32(seconds), 1}}}
}

// Len returns the number of entries. A clip may be in more than one.
func (p *Pose) Len() int { return int(p.n) }

// At returns entry i, which must be less than Len: a clip's index, the time in
// that clip, and its weight.
func (p *Pose) At(i int) (clip int, seconds, weight float32) {
	e := &p.entries[i]
	return int(e.clip), e.seconds, e.weight
}
