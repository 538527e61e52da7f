package rig

import (
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/pose"
)

// Tree is the nodes that become the joints of a skeleton. Those that move bones come first.
type Tree struct {
	// Joints do not move yet.
	Joints []pose.Joint
	// JointOf gives each of the scene's nodes its joint, or -1.
	JointOf []int
	// Nodes gives each joint its node.
	Nodes []int

	rest *scene.Pose
	// reach is how far the points that each joint moves lie from it, in its own space.
	reach []float64
	// exact gives each node the joint that has its very matrix. stages is nil unless the tree is split.
	exact  []int
	stages []stage
}

// NewTree finds the joints of a rig in a rest pose, with some nodes that it must have.
// Its error completes the sentence "the model ...", and says which limit is passed.
func (r *Rig) NewTree(rest *scene.Pose, named []int) (*Tree, error) {
	s := r.pool.Scene
	t := &Tree{JointOf: slices.Repeat([]int{-1}, len(s.Nodes)), rest: rest}
	wanted := make([]bool, len(s.Nodes))
	for _, bone := range r.source {
		wanted[bone.Node] = true
	}
	t.add(s, wanted)
	t.reach = r.reaches(t)
	for _, node := range named {
		wanted[node] = true
	}
	t.add(s, wanted)
	if err := t.checkLimits(); err != nil {
		return nil, err
	}
	// Joints that move no point are there for masks and aims to name, if there is room.
	needed := len(t.Joints)
	t.add(s, r.nameable())
	if t.checkLimits() != nil {
		for _, node := range t.Nodes[needed:] {
			t.JointOf[node] = -1
		}
		t.Joints, t.Nodes = t.Joints[:needed], t.Nodes[:needed]
	}
	t.exact = t.JointOf
	t.setRest()
	return t, nil
}

func (t *Tree) setRest() {
	for i := range t.Joints {
		t.Joints[i].Rest = pose.Transform{Rotation: [4]float32{3: 1}, Scale: [3]float32{1, 1, 1}}
		t.Joints[i].Rest = t.Local(t.rest, i).Transform
	}
}

// add makes joints of the wanted nodes and of all above them.
func (t *Tree) add(s *scene.Scene, wanted []bool) {
	for node, n := range slices.Backward(s.Nodes) {
		if wanted[node] && n.Parent >= 0 {
			wanted[n.Parent] = true
		}
	}
	for node, n := range s.Nodes {
		if !wanted[node] || t.JointOf[node] >= 0 {
			continue
		}
		joint := pose.Joint{Name: n.Name, Parent: -1}
		if n.Parent >= 0 {
			joint.Parent = t.JointOf[n.Parent]
		}
		t.JointOf[node] = len(t.Joints)
		t.Joints, t.Nodes = append(t.Joints, joint), append(t.Nodes, node)
	}
}

func (t *Tree) checkLimits() error {
	if len(t.Joints) > pose.MaxJoints {
		return fmt.Errorf("has %d joints, and a skeleton at most %d", len(t.Joints), pose.MaxJoints)
	}
	depths := make([]int, len(t.Joints))
	for i, j := range t.Joints {
		if depths[i] = 1; j.Parent >= 0 {
			depths[i] += depths[j.Parent]
		}
	}
	if depth := slices.Max(depths); depth > pose.MaxDepth {
		return fmt.Errorf("has a chain of %d joints, and a skeleton at most %d", depth, pose.MaxDepth)
	}
	return nil
}

// nameable marks the joints of the skins in use, the nodes of rigid parts, and all below those.
func (r *Rig) nameable() []bool {
	s := r.pool.Scene
	marked := make([]bool, len(s.Nodes))
	for _, piece := range r.pool.Pieces {
		for bone := range piece.Bones(s) {
			marked[piece.Bone(s, bone).Node] = true
		}
	}
	for node, n := range s.Nodes {
		marked[node] = marked[node] || n.Parent >= 0 && marked[n.Parent]
	}
	return marked
}

func (r *Rig) reaches(t *Tree) []float64 {
	reach := make([]float64, len(t.Joints))
	for i, piece := range r.pool.Pieces {
		for _, v := range piece.Points {
			bone := &r.source[r.boneOf[i][piece.MainBone(v)]]
			p, m, joint := surface.Double(piece.Mesh.Positions[v]), &bone.Bind, t.JointOf[bone.Node]
			reach[joint] = max(reach[joint], m.Mul4x1(p.Vec4(1)).Vec3().Len())
		}
	}
	return reach
}

// Attach returns a bone as the skeleton stores it.
func (t *Tree) Attach(bone scene.Bone) pose.Bone {
	b := pose.Bone{Joint: t.exact[bone.Node]}
	for i := range b.Bind {
		b.Bind[i] = float32(bone.Bind[i+i/3])
	}
	return b
}
