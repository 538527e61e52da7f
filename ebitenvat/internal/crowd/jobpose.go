package crowd

// JobPose is what the passes need of a pose. Its slices belong to whoever made
// it, until a PoseStore keeps it.
type JobPose struct {
	Frames []Frame
}

// Frame is one of the frames that a job blends.
type Frame struct {
	Index  int
	Weight float32
}

// FirstFrame returns the pose of a model's first frame.
func FirstFrame() JobPose { return JobPose{Frames: []Frame{{Weight: 1}}} }

// PoseStore holds the poses of the jobs that wait to be drawn. It allocates
// nothing once it has grown to a frame's needs.
type PoseStore struct {
	frames []Frame
}

// Keep moves what p refers to into the store, where it stays until Reset.
func (s *PoseStore) Keep(p *JobPose) { moveInto(&s.frames, &p.Frames) }

// Reset forgets the poses, and keeps their memory.
func (s *PoseStore) Reset() { s.frames = s.frames[:0] }

func moveInto[T any](store, items *[]T) {
	*store = append(*store, *items...)
	*items = (*store)[len(*store)-len(*items):]
}
