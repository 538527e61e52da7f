package bake

import (
	"context"
	"errors"

	"github.com/go-gl/mathgl/mgl32"
)

// Skeleton holds a model's skinning matrices for use in other engines. They
// take the vertices as the model file stores them to the baked model's space.
type Skeleton struct {
	// Bones names the bones: the joints of the first skin in the file's order,
	// any that other skins add, and then the node of each rigid part.
	Bones []string
	Parts []SkeletonPart
	Clips []SkeletonClip
	// Matrices holds a row of len(Bones) matrices for each frame.
	Matrices []mgl32.Mat4
	// Warnings name deformations that matrices cannot carry.
	Warnings []string
}

// SkeletonPart says which bones move a part.
type SkeletonPart struct {
	Name string
	// Bones holds the bone of each joint index that the part's vertices use in
	// the file. A rigid part has one.
	Bones []int
}

// SkeletonClip places a clip among the rows of Skeleton.Matrices.
type SkeletonClip struct {
	Name             string
	FirstRow, Frames int
	Rate, Duration   float64
	Loop             bool
}

// Skeleton samples the same frames as [Model.Bake] with these options, whatever their mode.
func (m *Model) Skeleton(ctx context.Context, options *Options) (*Skeleton, error) {
	return nil, errors.ErrUnsupported
}
