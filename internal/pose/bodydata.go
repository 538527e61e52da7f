package pose

import (
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
)

// MaxCapsules bounds the work of a hit test, and of each spring in a step.
const MaxCapsules = 1024

// Capsule is a solid that moves with a joint: all that is within Radius of the
// line from From to To. All three are in the joint's own space.
type Capsule struct {
	Joint    int
	From, To [3]float32
	Radius   float32
	// SpringsOnly says that springs may collide with it, but nothing hits it.
	SpringsOnly bool
}

// Spring swings one joint, as if a weight hung on it at Tail. The joint's animated
// rotation is where the spring pulls it back to.
type Spring struct {
	Joint int
	Tail  [3]float32 // in the joint's own space
	// Stiffness is the pull back, in m/s² for each meter that the weight strays.
	Stiffness float32
	// Damping is the drag of the air, in m/s² for each m/s of the weight's speed.
	Damping float32
	Gravity [3]float32 // in the world, in m/s²
	// Radius is how far the weight keeps from its Colliders, in meters.
	Radius float32
	// Colliders are indices of the skeleton's capsules, in ascending order.
	Colliders []uint16
}

func (s *Skeleton) validateBody() error {
	if len(s.Capsules) > MaxCapsules {
		return fmt.Errorf("it has %d capsules, but the limit is %d", len(s.Capsules), MaxCapsules)
	}
	for i, c := range s.Capsules {
		if c.Joint < 0 || c.Joint >= len(s.Joints) || c.Radius < 0 || !finite.Usable(slices.Concat(c.From[:], c.To[:], []float32{c.Radius})...) {
			return fmt.Errorf("capsule %d has no joint or a negative radius, or %w", i, finite.ErrUnusable)
		}
	}
	previous := -1
	for i := range s.Springs {
		spring := &s.Springs[i]
		if spring.Joint <= previous || spring.Joint >= len(s.Joints) {
			return fmt.Errorf("spring %d is on joint %d of %d, after joint %d", i, spring.Joint, len(s.Joints), previous)
		}
		if err := spring.validate(len(s.Capsules)); err != nil {
			return fmt.Errorf("the spring of joint %q %w", s.Joints[spring.Joint].Name, err)
		}
		previous = spring.Joint
	}
	return nil
}

func (s *Spring) validate(capsules int) error {
	sizes := []float32{s.Stiffness, s.Damping, s.Radius}
	if slices.Min(sizes) < 0 || !finite.Usable(slices.Concat(sizes, s.Tail[:], s.Gravity[:])...) {
		return fmt.Errorf("has a negative setting, or %w", finite.ErrUnusable)
	}
	for i, c := range s.Colliders {
		if int(c) >= capsules || i > 0 && c <= s.Colliders[i-1] {
			return fmt.Errorf("collides with capsule %d of %d, or has them out of order", c, capsules)
		}
	}
	return nil
}
