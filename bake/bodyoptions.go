package bake

import "github.com/go-gl/mathgl/mgl32"

// Capsule changes or adds one of the capsules that hit tests meet and springs
// collide with. The baker fits one to each limb. The first Capsule that names a
// joint changes that joint's, and any others add to it.
type Capsule struct {
	Joint string
	// From and To are the ends of its axis, in meters from the joint, along the model's
	// axes in the rest pose. Nil keeps the fitted end, or else is the joint itself.
	From, To *mgl32.Vec3
	// Radius is in meters. 0 keeps the fitted radius.
	Radius float64
	// Off leaves the joint with no capsule.
	Off bool
}

// Spring makes a joint and all those below it swing, as a cape, hair or a tail does.
// It replaces any spring that the model's file or an earlier Spring gives those joints.
type Spring struct {
	Joint string
	// Stiffness is how many times a second a joint would swing about its animated
	// pose. 0 lets it hang freely. Nil is [DefaultStiffness].
	Stiffness *float64
	// Damping is the drag of the air: a swing dies down in about 6/Damping seconds.
	// Nil is [DefaultDamping].
	Damping *float64
	// Gravity pulls it down, in m/s². The Earth's is 9.8.
	Gravity float64
	// Radius is how far it keeps from the body, in meters.
	Radius float64
	// Collide names the joints whose capsules it stays out of. Nil is the whole body,
	// and an empty list is none of it.
	Collide []string
	// Off leaves the joints with no spring.
	Off bool
}

// The defaults of a [Spring].
const (
	DefaultStiffness = 1.5
	DefaultDamping   = 4.0
)
