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
	Origin mgl32.Vec3
	// Moment is the pose of a skeleton that plays one clip. Any other pose has Joints in its place.
	Moment pose.Moment
	Joints []pose.Transform
	// Changes says how far each morph target's weight is from the mesh's own. It is empty if none is.
	Changes []float32
}

// Frame is one of the frames that a job blends.
type Frame = pose.Frame

// jobPose returns the pose for a job. It is valid until s changes.
func (s *shape) jobPose() JobPose {
	p := s.job
	if p.Frames, p.Origin = s.frames, s.origin; s.rigged == nil {
		return p
	}
	if len(s.joints) == 0 {
		p.Joints = nil
	}
	if p.Moment = (pose.Moment{Frame: s.frames[0].Index, Next: s.frames[len(s.frames)-1].Index}); len(s.frames) > 1 {
		p.Moment.Fraction = s.frames[1].Weight
	}
	return p
}

// PoseStore holds the poses of the jobs that wait to be drawn. It allocates
// nothing once it has grown to a frame's needs.
type PoseStore struct {
	all JobPose
}

// Keep moves what p refers to into the store, where it stays until Reset.
func (s *PoseStore) Keep(p *JobPose) {
	moveInto(&s.all.Frames, &p.Frames)
	moveInto(&s.all.Joints, &p.Joints)
	moveInto(&s.all.Changes, &p.Changes)
}

// Reset forgets the poses, and keeps their memory.
func (s *PoseStore) Reset() {
	a := &s.all
	a.Frames, a.Joints, a.Changes = a.Frames[:0], a.Joints[:0], a.Changes[:0]
}

func moveInto[T any](store, items *[]T) {
	*store = append(*store, *items...)
	*items = (*store)[len(*store)-len(*items):]
}
