package rig

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/pose"
)

// A joint holds a rotation and a scale along its own axes, but no shear. FBX files have some wherever
// a stretched joint does not pass its scale on. Such a joint is split in three, by the singular
// value decomposition of its matrix. The joint itself keeps its name and its children, and is scaled
// evenly. Two more hang from it: one that turns to the axes of the stretch and scales along them, and one
// that turns back. Its bones and sockets follow the last, which has the exact matrix.

// stage says which of those a joint is.
type stage uint8

const (
	whole stage = iota // a joint that is not split, or the last of the three
	even
	stretched
)

// Uneven reports whether a pose scales a joint by more in one direction than in another.
func (t *Tree) Uneven(p *scene.Pose, joint int) bool {
	const rounding = 1e-4
	m := &p.World[t.Nodes[joint]]
	x, y, z := axis(m, 0), axis(m, 1), axis(m, 2)
	off := max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x)), math.Abs(x.LenSqr()-y.LenSqr()), math.Abs(x.LenSqr()-z.LenSqr()))
	return off > rounding*x.LenSqr()
}

// Split returns a tree that holds any shear exactly, given the joints that are ever uneven.
// Its error is as NewTree's.
func (t *Tree) Split(uneven []bool) (*Tree, error) {
	s := *t
	s.Joints, s.Nodes, s.stages, s.exact = slices.Clone(t.Joints), slices.Clone(t.Nodes), make([]stage, len(t.Joints)), slices.Clone(t.JointOf)
	for joint, node := range t.Nodes {
		if name := t.Joints[joint].Name; uneven[joint] {
			s.Joints = append(s.Joints, pose.Joint{Name: name + " (stretch)", Parent: joint}, pose.Joint{Name: name + " (shear)", Parent: len(s.Joints)})
			s.Nodes, s.stages = append(s.Nodes, node, node), append(s.stages, stretched, whole)
			s.stages[joint], s.exact[node] = even, len(s.Joints)-1
		}
	}
	if err := s.checkLimits(); err != nil {
		return nil, fmt.Errorf("%w, counting those that hold its shear", err)
	}
	s.setRest()
	return &s, nil
}

// World returns a joint's matrix in a pose.
func (t *Tree) World(p *scene.Pose, joint int) mgl64.Mat4 {
	m := p.World[t.Nodes[joint]]
	if t.stages == nil || t.stages[joint] == whole {
		return m
	}
	turn := stretchAxes(m.Mat3())
	if m = m.Mul4(turn.Mat4()); t.stages[joint] == stretched {
		return m
	}
	rotation, scale := split(m.Mat3(), mgl64.QuatIdent())
	if scale.X() < 0 {
		turn.V = mgl64.Vec3{turn.X(), -turn.Y(), -turn.Z()} // so that a mirror stays along the joint's own X, whatever the turn
	}
	mean := scale.Len() / math.Sqrt(3)
	return compose(axis(&m, 3), rotation.Mul(turn.Conjugate()), mgl64.Vec3{mean, mean, mean})
}

// stretchAxes returns a small rotation after which m's columns are at right angles, by Hestenes' one-sided Jacobi method.
func stretchAxes(m mgl64.Mat3) mgl64.Quat {
	const sweeps, square = 6, 1e-5
	turn := mgl64.QuatIdent()
	for i := range 3 * sweeps {
		a, b := m.Col((i+1)%3), m.Col((i+2)%3)
		if dot := a.Dot(b); math.Abs(dot) > square*a.Len()*b.Len() {
			step := mgl64.QuatRotate(math.Atan(2*dot/(a.LenSqr()-b.LenSqr()))/2, mgl64.Ident3().Col(i%3))
			m, turn = m.Mul3(step.Mat4().Mat3()), turn.Mul(step)
		}
	}
	return turn
}
