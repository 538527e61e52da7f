package pose

// Handle holds a Pose and has no exported fields or methods, so a public type
// can embed it without showing the pose to its users.
type Handle struct{ pose Pose }

func (h *Handle) held() *Pose { return &h.pose }

// Of returns the pose in something that embeds a [Handle], such as a graph.Pose.
func Of(h interface{ held() *Pose }) *Pose { return h.held() }
