package viewer

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
)

// Skeleton is an asset's joints, in the pose that is pictured. An asset without one has no Body and no Joints.
type Skeleton struct {
	Body   *body.Body
	Joints []body.Joint
	// Capsules holds those of each joint. Their ends are in its Frame.
	Capsules map[string][]body.Capsule

	rest   map[string]mgl32.Mat4 // each joint in model space
	swings bool
}

func newSkeleton(a *asset.Asset) Skeleton {
	b, err := body.New(a)
	if err != nil {
		return Skeleton{}
	}
	s := Skeleton{b, b.Joints(), map[string][]body.Capsule{}, map[string]mgl32.Mat4{}, len(b.AppendSprings(nil)) > 0}
	for i, j := range s.Joints {
		s.rest[j.Name] = b.Model(i)
	}
	shape, _ := body.NewShape(a) // a nil one has no capsules
	for _, c := range shape.AppendCapsules(nil, b.Pose(), mgl32.Ident4()) {
		origin := s.rest[c.Joint].Col(3).Vec3()
		c.From, c.To = c.From.Sub(origin), c.To.Sub(origin)
		s.Capsules[c.Joint] = append(s.Capsules[c.Joint], c)
	}
	return s
}

// Frame returns the space in which a recipe gives a joint's capsules. It starts
// at the joint, has the model's axes in the rest pose, and moves with the joint.
func (s *Skeleton) Frame(joint int) mgl32.Mat4 {
	return s.Body.Model(joint).Mul4(s.rest[s.Joints[joint].Name].Mat3().Inv().Mat4())
}

// IsControl reports whether a joint is outside the body, as a rig's root and its IK targets are: no capsule is on it or above it.
func (s *Skeleton) IsControl(joint int) bool {
	j := &s.Joints[joint]
	return len(s.Capsules[j.Name]) == 0 && (j.Parent < 0 || s.IsControl(j.Parent))
}

// pose returns the pose that is pictured, which has the swing of the springs.
func (v *Viewer) pose() *graph.Pose {
	if v.Skeleton.swings {
		return v.Skeleton.Body.Pose()
	}
	p := new(graph.Pose)
	v.Animator.Pose(p)
	return p
}

// swing gives the skeleton the animator's pose, and moves its springs on.
func (v *Viewer) swing(seconds float64) {
	if b := v.Skeleton.Body; b != nil {
		var p graph.Pose
		v.Animator.Pose(&p)
		b.SetPose(&p)
		b.Advance(seconds, mgl32.Ident4())
	}
	if v.Skeleton.swings && seconds > 0 {
		v.changes++
	}
}

// Socket returns a socket's transform in the pose that is pictured.
func (v *Viewer) Socket(name string) (mgl32.Mat4, error) {
	return v.asset.Sockets().Model(name, v.pose())
}
