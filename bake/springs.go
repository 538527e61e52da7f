package bake

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/pose"
)

// spring swings one node. What it collides with is looked up once the capsules are known.
type spring struct {
	pose.Spring
	request   *Spring // nil for one from the model's file
	colliders []int   // of such a one, into the scene's
}

// chooseSprings returns each node's spring, or nil: those of the file, and over them those of the options.
func (a *anatomy) chooseSprings(requests []Spring, log *notes) ([]*spring, error) {
	nodes := a.scene.Nodes
	springs := make([]*spring, len(nodes))
	for i := range a.scene.Springs {
		for _, j := range a.scene.Springs[i].Joints {
			springs[j.Node] = a.avatarSpring(&a.scene.Springs[i], &j)
		}
	}
	for i := range requests {
		r := &requests[i]
		top, err := find("joint", r.Joint, nodeNames(a.scene))
		if err != nil {
			return nil, fmt.Errorf("spring %q: %w", r.Joint, err)
		}
		frequency, damping := *cmp.Or(r.Stiffness, new(DefaultStiffness)), *cmp.Or(r.Damping, new(DefaultDamping))
		if min(frequency, damping, r.Radius) < 0 || !finite.Within(1e6, frequency, damping, r.Radius, r.Gravity) {
			return nil, fmt.Errorf("spring %q: its stiffness, damping and radius must be from 0 to a million, and its gravity within that", r.Joint)
		}
		below, swings := make([]bool, len(nodes)), r.Off
		for node, n := range nodes {
			if below[node] = node == top || n.Parent >= 0 && below[n.Parent]; !below[node] {
				continue
			}
			if springs[node] = nil; r.Off {
				continue
			}
			if tail, ok := a.tail(node); ok {
				swings, springs[node] = true, &spring{request: r, Spring: pose.Spring{
					Tail: a.local(node, tail), Stiffness: float32(math.Pow(2*math.Pi*frequency, 2)), Damping: float32(damping),
					Gravity: [3]float32{1: float32(-r.Gravity)}, Radius: float32(r.Radius),
				}}
			}
		}
		if !swings {
			log.warn(WarningPart, "", "spring %q: the joint has neither a mesh nor a joint below it, so nothing swings", r.Joint)
		}
	}
	return springs, nil
}

// tail returns where a joint's weight hangs: between the joints below it, or else at the far end of its mesh.
func (a *anatomy) tail(node int) (mgl64.Vec3, bool) {
	shortest := 1e-3 * a.size
	var sum mgl64.Vec3
	var count float64
	mass := a.masses[node]
	for _, child := range a.tree.Nodes {
		if a.scene.Nodes[child].Parent != node {
			continue
		}
		if bone := a.origin(child).Sub(a.origin(node)); bone.Len() > shortest {
			sum, count = sum.Add(bone), count+1
		}
		mass.Add(&a.masses[child])
	}
	way := sum.Mul(1 / max(count, 1))
	if way.Len() <= shortest && mass.Area > 0 {
		way = mass.Center().Sub(a.origin(node)).Mul(2)
	}
	return a.origin(node).Add(way), way.Len() > shortest
}

// avatarSpring converts one of VRM's, which are tuned for 60 steps a second. It returns nil for one of no length.
func (a *anatomy) avatarSpring(chain *scene.Spring, j *scene.SpringJoint) *spring {
	const steps, mostDrag = 60, 0.95
	length := a.scene.Rest.World[j.Node].Mat3().Mul3x1(j.Tail).Len()
	drag := min(j.Drag, mostDrag)
	damping := steps * drag / (1 - drag)
	if chain.Center >= 0 {
		// Such a chain is meant to feel no wind as the character moves.
		damping = min(damping, DefaultDamping)
	}
	stiffness, gravity := steps*j.Stiffness/length, a.matrix.Mat3().Mul3x1(j.Gravity).Mul(steps)
	if !finite.Within(1e9, stiffness, gravity.Len(), length, j.Radius*a.scale) {
		return nil
	}
	return &spring{colliders: chain.Colliders, Spring: pose.Spring{
		Tail: surface.Single(j.Tail), Stiffness: float32(stiffness), Damping: float32(damping), Gravity: surface.Single(gravity), Radius: float32(j.Radius * a.scale),
	}}
}

// addSprings adds the springs of the skeleton's joints, and those of the file's colliders that they use.
func (a *anatomy) addSprings(s *pose.Skeleton, springs []*spring) error {
	limbs, capsuleOf := s.Capsules, map[int]uint16{}
	for joint, node := range a.tree.Nodes {
		if springs[node] == nil || a.tree.JointOf[node] != joint {
			continue
		}
		next, err := springs[node].Spring, error(nil)
		if r := springs[node].request; r != nil {
			if next.Colliders, err = a.obstacles(limbs, springs, r); err != nil {
				return fmt.Errorf("spring %q: %w", r.Joint, err)
			}
		}
		for _, i := range springs[node].colliders {
			if _, ok := capsuleOf[i]; !ok {
				c := &a.scene.Colliders[i]
				capsuleOf[i] = uint16(len(s.Capsules))
				s.Capsules = append(s.Capsules, pose.Capsule{
					Joint: a.tree.JointOf[c.Node], From: surface.Single(c.From), To: surface.Single(c.To), Radius: float32(c.Radius), SpringsOnly: true,
				})
			}
			next.Colliders = append(next.Colliders, capsuleOf[i])
		}
		slices.Sort(next.Colliders)
		next.Joint = joint
		s.Springs = append(s.Springs, next)
	}
	return nil
}

// obstacles returns the capsules that a spring of the options stays out of.
func (a *anatomy) obstacles(capsules []pose.Capsule, springs []*spring, r *Spring) (chosen []uint16, err error) {
	owners := mapped(capsules, func(c pose.Capsule) string { return a.tree.Joints[c.Joint].Name })
	for _, name := range r.Collide {
		if _, err := find("capsule", name, owners); err != nil {
			return nil, fmt.Errorf("it cannot collide with %q: %w", name, err)
		}
	}
	for i, c := range capsules {
		if r.Collide == nil && springs[a.tree.Nodes[c.Joint]] == nil || listed(r.Collide, owners[i]) {
			chosen = append(chosen, uint16(i))
		}
	}
	return chosen, nil
}
