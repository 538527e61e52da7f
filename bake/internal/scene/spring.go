package scene

import "github.com/go-gl/mathgl/mgl64"

// Spring is a chain of joints that swing, such as a lock of hair.
type Spring struct {
	Name   string
	Joints []SpringJoint // each lies below the one before
	// Center is the node whose movement does not swing the chain, or -1.
	Center    int
	Colliders []int // into Scene.Colliders
}

// SpringJoint is a node that turns to point at its tail. In VRM's terms, a step of dt seconds moves the tail
// by its last movement times 1-Drag, and by dt times the sum of Gravity and of Stiffness along its rest direction.
type SpringJoint struct {
	Node                    int
	Tail                    mgl64.Vec3 // in the node's space
	Radius, Stiffness, Drag float64
	Gravity                 mgl64.Vec3 // in the world
}

// Collider is a capsule that springs stay out of. Its ends are in its node's space, and equal for a sphere.
type Collider struct {
	Node     int
	From, To mgl64.Vec3
	Radius   float64
}
