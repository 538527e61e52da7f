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
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// shortestBone is the share of the model's size below which a joint has no direction to swing.
const shortestBone = 1e-3

// spring swings one node. What it collides with is looked up once the capsules are known.
type spring struct {
	pose.Spring
	request   *Spring // nil for one from the model's file
	colliders []int   // of such a one, into the scene's
}

// chooseSprings returns each node's spring, or nil: those of the file, and over them those of the options.
func (a *anatomy) chooseSprings(requests []Spring, log *notes) ([]*spring, error) {
	nodes, tails := a.scene.Nodes, a.tails()
	springs := make([]*spring, len(nodes))
	for i := range a.scene.Springs {
		for _, j := range a.scene.Springs[i].Joints {
			springs[j.Node] = a.avatarSpring(&a.scene.Springs[i], &j)
		}
	}
	for i := range requests {
		r := &requests[i]
		top, err := find("joint", r.Joint, a.scene.NodeNames())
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
			if springs[node] = nil; !r.Off && tails[node].Len() > shortestBone*a.size {
				swings, springs[node] = true, &spring{request: r, Spring: pose.Spring{
					Tail: a.local(node, a.origin(node).Add(tails[node])), Stiffness: float32(4 * math.Pi * math.Pi * frequency * frequency), Damping: float32(damping),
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

// tails returns the way from each joint to its weight: to between the joints below it, or else across its mesh.
func (a *anatomy) tails() []mgl64.Vec3 {
	ways, counts, masses := make([]mgl64.Vec3, len(a.masses)), make([]float64, len(a.masses)), slices.Clone(a.masses)
	for node, n := range slices.Backward(a.scene.Nodes) {
		if ways[node] = ways[node].Mul(1 / max(counts[node], 1)); ways[node].Len() <= shortestBone*a.size && masses[node].Area > 0 {
			ways[node] = masses[node].Center().Sub(a.origin(node)).Mul(2)
		}
		if n.Parent < 0 || a.tree.JointOf[node] < 0 {
			continue
		}
		if bone := a.origin(node).Sub(a.origin(n.Parent)); bone.Len() > shortestBone*a.size {
			ways[n.Parent], counts[n.Parent] = ways[n.Parent].Add(bone), counts[n.Parent]+1
		}
		masses[n.Parent].Add(&masses[node])
	}
	return ways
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
func (a *anatomy) addSprings(s *pose.Skeleton, springs []*spring) (err error) {
	limbs, capsuleOf := s.Capsules, map[int]uint16{}
	for joint, node := range a.tree.Nodes {
		if springs[node] == nil || a.tree.JointOf[node] != joint {
			continue
		}
		next := springs[node].Spring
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
	owners := lists.Map(capsules, func(c pose.Capsule) string { return a.tree.Joints[c.Joint].Name })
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
