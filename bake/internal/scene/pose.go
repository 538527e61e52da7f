package scene

import "slices"

// NewPose returns a copy of the rest pose, for a Motion to sample into.
func (s *Scene) NewPose() *Pose {
	return &Pose{World: slices.Clone(s.Rest.World), Weights: slices.Clone(s.Rest.Weights)}
}
