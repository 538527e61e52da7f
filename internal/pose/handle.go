package pose

// Handle holds a Pose and has no exported fields or methods, so a public type
// can embed it without showing the pose to its users.
type Handle struct{ pose Pose }

func (h *Handle) held() *Pose { return &h.pose }

// Of returns the pose in something that embeds a [Handle], such as a graph.Pose.
func Of(h interface{ held() *Pose }) *Pose { return h.held() }

// RigHandle is the underlying type of graph.Skeleton, which hides a rig from users in the same way.
type RigHandle struct{ rig *Rig }

// Handle returns a new handle of r, or nil if r is nil.
func (r *Rig) Handle() *RigHandle {
	if r == nil {
		return nil
	}
	return &RigHandle{r}
}

// Rig returns nil for a handle that is nil or zero.
func (h *RigHandle) Rig() *Rig {
	if h == nil {
		return nil
	}
	return h.rig
}
