package bake

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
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
	Warnings []Warning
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

// Skeleton samples the same frames as [Model.Bake] with these options, however many pages they would take.
func (m *Model) Skeleton(ctx context.Context, options *Options) (*Skeleton, error) {
	d, err := makeDraft(ctx, m, cmp.Or(options, &Options{}), budget.checkCountable, &progress{})
	if err != nil {
		return nil, m.named(err)
	}
	s, f, t := &Skeleton{}, d.figure, d.timeline
	bones := s.listBones(f.scene, f.ownParts())
	if bytes := 64 * int64(len(bones)) * int64(t.Len()); bytes > d.budget.bytes {
		return nil, fmt.Errorf("%s: the matrices of %d bones in %d frames would take %d MiB; choose fewer clips or a lower --rate",
			m.name, len(bones), t.Len(), bytes>>20)
	}
	for i, c := range t.Clips {
		s.Clips = append(s.Clips, SkeletonClip{c.Name, t.First[i], c.Frames(), c.Rate, c.Duration, c.Loop})
	}
	s.Matrices = make([]mgl32.Mat4, len(bones)*t.Len())
	err = t.EachPose(ctx, f.scene, func(frame int, pose *scene.Pose) {
		for i, bone := range bones {
			s.Matrices[frame*len(bones)+i] = single(bone.In(pose))
		}
	})
	if err != nil {
		return nil, m.named(err)
	}
	return s, nil
}

// listBones fills in all of s that concerns the model's own parts, and returns their bones.
func (s *Skeleton) listBones(model *scene.Scene, own []scene.Part) (bones []scene.Bone) {
	index := map[scene.Bone]int{}
	use := func(part *scene.Part) (numbers []int) {
		for i := range part.Bones(model) {
			bone := part.Bone(model, i)
			if _, ok := index[bone]; !ok {
				index[bone] = len(bones)
				bones, s.Bones = append(bones, bone), append(s.Bones, model.Nodes[bone.Node].Name)
			}
			numbers = append(numbers, index[bone])
		}
		return numbers
	}
	for skin := range model.Skins { // their joints come first, in the file's order
		if i := slices.IndexFunc(own, func(part scene.Part) bool { return part.Skin == skin }); i >= 0 {
			use(&own[i])
		}
	}
	for _, part := range own {
		s.Parts = append(s.Parts, SkeletonPart{part.Name, use(&part)})
		if len(part.Mesh.Targets) > 0 {
			s.Warnings = append(s.Warnings, newWarning(WarningPart, part.Name, "part %q: bone matrices do not carry its morph targets", part.Name))
		}
		if slices.ContainsFunc(part.Mesh.DualQuaternion, func(share float32) bool { return share > 0 }) {
			s.Warnings = append(s.Warnings, newWarning(WarningPart, part.Name, "part %q: it needs dual-quaternion skinning to match its source", part.Name))
		}
	}
	return bones
}
