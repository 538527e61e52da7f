package pose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
)

// Validate checks everything but the keys, for a model of so many bones and frames.
func (s *Skeleton) Validate(bones, frames int) error {
	switch {
	case len(s.Joints) > MaxJoints || len(s.Morphs) > MaxMorphs || frames > MaxFrames:
		return fmt.Errorf("it has %d joints, %d morph targets and %d frames, but the limits are %d, %d and %d",
			len(s.Joints), len(s.Morphs), frames, MaxJoints, MaxMorphs, MaxFrames)
	case len(s.Bones) != bones || len(s.Strays) != frames:
		return fmt.Errorf("it is for %d bones and %d frames, not %d and %d", len(s.Bones), len(s.Strays), bones, frames)
	case !finite.Usable(s.Strays...) || slices.Min(s.Strays) < 0 || !finite.Usable(s.OffsetUnit):
		return fmt.Errorf("it %w", finite.ErrUnusable)
	}
	if err := s.validateJoints(); err != nil {
		return err
	}
	for i := range s.Bones {
		if !s.holds(&s.Bones[i]) {
			return fmt.Errorf("bone %d has no joint, or %w", i, finite.ErrUnusable)
		}
	}
	for i := range s.Sockets {
		if !s.holds(&s.Sockets[i].Bone) {
			return fmt.Errorf("socket %q has no joint, or %w", s.Sockets[i].Name, finite.ErrUnusable)
		}
	}
	if err := s.validateBody(); err != nil {
		return err
	}
	return s.validateMorphs()
}

func (s *Skeleton) holds(b *Bone) bool {
	return b.Joint >= 0 && b.Joint < len(s.Joints) && finite.Usable(b.Bind[:]...)
}

func (s *Skeleton) validateJoints() error {
	depths := make([]int, len(s.Joints))
	for i := range s.Joints {
		j := &s.Joints[i]
		if j.Parent < -1 || j.Parent >= i || j.Moves > AllChannels {
			return fmt.Errorf("joint %q has parent %d and channels %d", j.Name, j.Parent, j.Moves)
		}
		if j.Parent >= 0 {
			depths[i] = depths[j.Parent]
		}
		if depths[i]++; depths[i] > MaxDepth {
			return fmt.Errorf("joint %q is more than %d deep", j.Name, MaxDepth)
		}
		if q := QuaternionOf(&j.Rest.Rotation); !inRange(&j.Rest) || !(abs(q.Dot(q)-1) < 1e-3) {
			return fmt.Errorf("joint %q is not turned by a unit quaternion, or %w", j.Name, finite.ErrUnusable)
		}
	}
	return nil
}

func inRange(t *Transform) bool {
	return finite.Usable(t.Translation[:]...) && finite.Usable(t.Scale[:]...)
}

func (s *Skeleton) validateMorphs() error {
	for _, m := range s.Morphs {
		if m.Joint < 0 || m.Joint >= len(s.Joints) || !finite.Usable(m.Rest) {
			return fmt.Errorf("morph target %q has no joint, or %w", m.Name, finite.ErrUnusable)
		}
	}
	// Ascending targets bound the length of a run.
	previous := -1
	for i, o := range s.Offsets {
		if int(o.Morph) >= len(s.Morphs) || int(o.Morph) <= previous {
			return fmt.Errorf("offset %d refers to morph target %d of %d, after %d", i, o.Morph, len(s.Morphs), previous)
		}
		if previous = int(o.Morph); o.Last {
			previous = -1
		}
	}
	if previous >= 0 {
		return errors.New("its last run of offsets does not end")
	}
	return nil
}

// ValidateKeys checks whole frames of keys, for a skeleton that is otherwise valid.
// Any bits are a rotation.
func (s *Skeleton) ValidateKeys(keys []byte) error {
	l := s.Layout()
	var numbers []int // their places
	for _, at := range l.Joints {
		for _, first := range [...]int{at.Translation, at.Scale} {
			if first != Still {
				numbers = append(numbers, first, first+1, first+2)
			}
		}
	}
	numbers = append(numbers, slices.DeleteFunc(l.Weights, func(at int) bool { return at == Still })...)
	for i := range len(keys) / (4 * l.Texels) {
		frame := l.Frame(keys, i)
		for _, at := range numbers {
			if !(abs(numberAt(frame[4*at:])) <= finite.Largest) {
				return fmt.Errorf("frame %d %w", i, finite.ErrUnusable)
			}
		}
	}
	return nil
}
