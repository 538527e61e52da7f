package graph

import "github.com/ebitenvat/vat/internal/pose"

// PoseCapacity is the most clips that a Pose blends, not counting its layers.
const PoseCapacity = 16

// Pose is a weighted blend of clips, each at its own time. The weights are
// positive and sum to 1. The zero value is empty.
//
// A pose also carries its player's layers, aims and morph weights, for meshes,
// sockets and renderers. Len and At describe only the base beneath those.
type Pose struct{ poseHandle }

type poseHandle = pose.Handle

func (p *Pose) content() *pose.Pose { return pose.Of(&p.poseHandle) }

// ClipPose returns the pose of one clip, given by its index, at a time.
func ClipPose(clip int, seconds float64) (p Pose) {
	p.content().SetClip(clip, float32(seconds))
	return p
}

// Len returns the number of entries. A clip may be in more than one.
func (p *Pose) Len() int { return len(p.content().Entries()) }

// At returns entry i, which must be less than Len: a clip's index, the time in
// that clip, and its weight.
func (p *Pose) At(i int) (clip int, seconds, weight float32) {
	e := &p.content().Entries()[i]
	return int(e.Clip), e.Seconds, e.Weight
}

// Mirrored reports whether entry i has left and right exchanged.
func (p *Pose) Mirrored(i int) bool { return p.content().Entries()[i].Mirror }

// Equal reports whether two poses have the same clips, layers, aims and morph weights.
func (p *Pose) Equal(other *Pose) bool { return p.content().Equal(other.content()) }
