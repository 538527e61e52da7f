package pose

// SkeletonHandle is to a graph.Skeleton what [Handle] is to a graph.Pose.
type SkeletonHandle struct{ hierarchy *Hierarchy }

type skeletonHolder interface{ heldSkeleton() *SkeletonHandle }

func (h *SkeletonHandle) heldSkeleton() *SkeletonHandle { return h }

// HierarchyOf returns what a graph.Skeleton holds. The skeleton must not be nil.
func HierarchyOf(s skeletonHolder) *Hierarchy { return s.heldSkeleton().hierarchy }

// Hold returns a new graph.Skeleton that holds h.
func Hold[S any, P interface {
	*S
	skeletonHolder
}](h *Hierarchy) P {
	s := P(new(S))
	s.heldSkeleton().hierarchy = h
	return s
}
