package bake

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/pose"
)

// anatomy is what capsules and springs are fitted to. Its places are those of the baked model at rest.
type anatomy struct {
	*figure
	rest *scene.Pose
	tree *rig.Tree
	// masses has the surface that each node moves, and limbs the same without what is worn or held.
	masses, limbs []rig.Mass
}

// fitBody gives a skeleton, which may be nil, its capsules and springs.
func fitBody(s *pose.Skeleton, f *figure, tree *rig.Tree, o *Options, log *notes) error {
	if s == nil {
		return nil
	}
	a := &anatomy{figure: f, rest: f.rest(), tree: tree}
	a.weigh()
	for node, joint := range tree.JointOf {
		if joint >= 0 {
			a.rest.World[node] = tree.World(a.rest, joint) // which differs for a joint that is split
		}
	}
	springs, err := a.chooseSprings(o.Springs, log)
	if err != nil {
		return err
	}
	if s.Capsules, err = a.adjustCapsules(a.fitCapsules(springs), o.Capsules); err != nil {
		return err
	}
	if err := a.addSprings(s, springs); err != nil {
		return err
	}
	if len(s.Capsules) > pose.MaxCapsules {
		return fmt.Errorf("has %d capsules and colliders, but the limit is %d; switch some capsules or springs off", len(s.Capsules), pose.MaxCapsules)
	}
	return nil
}

// bodyNodes returns the nodes that the options and the file's springs name, which a skeleton must have.
func bodyNodes(s *scene.Scene, o *Options) (nodes []int) {
	valid := s.NodeNames()
	for _, c := range o.Capsules {
		nodes = append(nodes, indexOf(valid, c.Joint))
	}
	for _, spring := range o.Springs {
		nodes = append(nodes, indexOf(valid, spring.Joint))
	}
	for _, c := range s.Colliders {
		nodes = append(nodes, c.Node)
	}
	return slices.DeleteFunc(nodes, func(node int) bool { return node < 0 })
}

func (a *anatomy) origin(node int) mgl64.Vec3 { return a.rest.World[node].Col(3).Vec3() }

// local returns a place in a node's own space.
func (a *anatomy) local(node int, place mgl64.Vec3) [3]float32 {
	inverse, _ := rig.Invert(&a.rest.World[node])
	return surface.Single(inverse.Mul3x1(place.Sub(a.origin(node))))
}

// unit returns the meters in one unit of a node's own space.
func (a *anatomy) unit(node int) float64 { return cmp.Or(mgl64.ExtractMaxScale(a.rest.World[node]), 1) }

// fitCapsules returns a capsule for each limb. What swings or is carried is no limb.
func (a *anatomy) fitCapsules(springs []*spring) (capsules []pose.Capsule) {
	// As shares of the model's size: a part shorter than small belongs to the limb that it
	// hangs from, as a jaw does. In a hand, one shorter than long is a finger, and any other a prop.
	const small, long = 0.04, 0.2
	nodes, limbs := a.scene.Nodes, a.limbs
	var ends []int // which keep their capsules, however small
	if h := a.humanoid; h != nil {
		ends = []int{h.Head, h.Hands[0], h.Hands[1], h.Feet[0], h.Feet[1]}
	}
	for node, n := range slices.Backward(nodes) {
		from, to, radius := limbs[node].Capsule()
		length, held := (to.Sub(from).Len()+2*radius)/a.size, a.held[node]
		switch {
		case springs[node] != nil || held && length > long || a.tree.JointOf[node] < 0:
		case held || length < small && n.Parent >= 0 && limbs[n.Parent].Area > 0 && !slices.Contains(ends, node):
			limbs[n.Parent].Add(&limbs[node])
		case radius > 0:
			capsules = append(capsules, pose.Capsule{Joint: a.tree.JointOf[node], From: a.local(node, from), To: a.local(node, to), Radius: float32(radius / a.unit(node))})
		}
	}
	// Of too many, the thinnest are left out, so that there is room for the options' own.
	thickness := func(c pose.Capsule) float64 { return float64(c.Radius) * a.unit(a.tree.Nodes[c.Joint]) }
	slices.SortStableFunc(capsules, func(c, d pose.Capsule) int { return cmp.Compare(thickness(d), thickness(c)) })
	capsules = capsules[:min(len(capsules), pose.MaxCapsules/4)]
	slices.SortFunc(capsules, func(c, d pose.Capsule) int { return c.Joint - d.Joint })
	return capsules
}

// weigh fills in the masses. A part that follows one joint alone is worn or held if that
// joint has skin from other parts. Otherwise it is the limb itself, as a robot's arm is.
func (a *anatomy) weigh() {
	const bending, stiff, rigid = 0, 1, 2
	var kinds [3][]rig.Mass
	for i := range kinds {
		kinds[i] = make([]rig.Mass, len(a.scene.Nodes))
	}
	for i, p := range a.ownParts() {
		kind := rigid
		if in := p.Mesh.Influences; p.Skin >= 0 {
			if kind = stiff; slices.ContainsFunc(in, func(other scene.Influence) bool { return other.Joint != in[0].Joint }) {
				kind = bending
			}
		}
		if !a.baked[i].Hidden {
			rig.Weigh(kinds[kind], a.scene, &p, a.rest)
		}
	}
	a.masses, a.limbs = slices.Clone(kinds[bending]), kinds[bending]
	// A rigid part has a node of its own, somewhere below its joint.
	isJoint, joints := a.scene.Joints(), a.scene.Parents()
	for node, parent := range joints {
		a.masses[node].Add(&kinds[stiff][node])
		a.masses[node].Add(&kinds[rigid][node])
		if parent >= 0 && !isJoint[parent] {
			joints[node] = joints[parent]
		}
		if joint := joints[node]; joint >= 0 && !isJoint[node] {
			kinds[rigid][joint].Add(&kinds[rigid][node])
			kinds[rigid][node] = rig.Mass{}
		}
	}
	for node := range a.limbs {
		// A separate head may sit on a stump of the neck's skin, but no shield is taken for an arm.
		stump := 0.2
		if h := a.humanoid; h != nil && (slices.Contains(h.Forearms[:], node) || slices.Contains(h.Hands[:], node)) {
			stump = 0
		}
		for kind := stiff; kind <= rigid; kind++ {
			if m := &kinds[kind][node]; a.limbs[node].Area <= stump*m.Area && (!a.held[node] || len(a.scene.Skins) == 0) {
				a.limbs[node].Add(m)
			}
		}
	}
}

// adjustCapsules applies the options to the fitted capsules.
func (a *anatomy) adjustCapsules(capsules []pose.Capsule, requests []Capsule) ([]pose.Capsule, error) {
	const plainRadius = 0.025 // of the model's size, for a capsule that is neither fitted nor given one
	valid, named := a.scene.NodeNames(), map[int]bool{}
	for _, r := range requests {
		node, err := find("joint", r.Joint, valid)
		if err != nil {
			return nil, fmt.Errorf("capsule %q: %w", r.Joint, err)
		}
		joint := a.tree.JointOf[node]
		onJoint := func(c pose.Capsule) bool { return c.Joint == joint }
		if r.Off {
			capsules = slices.DeleteFunc(capsules, onJoint)
			continue
		}
		i := slices.IndexFunc(capsules, onJoint)
		if i < 0 || named[node] {
			i, capsules = len(capsules), append(capsules, pose.Capsule{Joint: joint, Radius: float32(plainRadius * a.size / a.unit(node))})
		}
		c := &capsules[i]
		if named[node] = true; r.From != nil {
			c.From = a.local(node, a.origin(node).Add(surface.Double(*r.From)))
		}
		if r.To != nil {
			c.To = a.local(node, a.origin(node).Add(surface.Double(*r.To)))
		}
		c.Radius = cmp.Or(float32(r.Radius/a.unit(node)), c.Radius)
		if c.Radius < 0 || !finite.All(slices.Concat(c.From[:], c.To[:], []float32{c.Radius})...) {
			return nil, fmt.Errorf("capsule %q: its ends must be finite, and its radius a positive number of meters", r.Joint)
		}
	}
	return capsules, nil
}
