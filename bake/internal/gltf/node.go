package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// tree relates the file's nodes to the scene's, which are sorted parents first.
// It has the nodes outside the default scene too, as a skin may use them.
type tree struct {
	order []int // the file's index of each of the scene's nodes

	// By the file's index:
	place   []int // in the scene
	parents []int
	shown   []bool // in the default scene
	weights []span // in Pose.Weights
}

type span struct{ first, count int }

func (im *importer) readNodes() error {
	if len(im.doc.Nodes) == 0 { // a library of meshes
		for i := range im.doc.Meshes {
			im.doc.Nodes = append(im.doc.Nodes, &gltf.Node{Mesh: &i, Matrix: gltf.DefaultMatrix, Scale: gltf.DefaultScale})
		}
	}
	nodes := im.doc.Nodes
	if err := im.src.Limits.CheckNodes(len(nodes)); err != nil {
		return err
	}
	t := &tree{place: make([]int, len(nodes)), shown: make([]bool, len(nodes)), weights: make([]span, len(nodes))}
	im.tree = t
	if err := t.link(nodes); err != nil {
		return err
	}
	if err := im.markShown(); err != nil {
		return err
	}
	im.out.Nodes, im.out.Rest.World = make([]scene.Node, len(nodes)), make([]mgl64.Mat4, len(nodes))
	for at, i := range t.order {
		node := scene.Node{Name: cmp.Or(nodes[i].Name, fmt.Sprint("node", i)), Parent: -1}
		_, world := transformOf(nodes[i])
		if p := t.parents[i]; p >= 0 {
			node.Parent = t.place[p]
			world = im.out.Rest.World[node.Parent].Mul4(world)
		}
		im.out.Nodes[at], im.out.Rest.World[at] = node, world
	}
	im.nameNodes()
	return nil
}

// link finds the parents and the order.
func (t *tree) link(nodes []*gltf.Node) error {
	t.parents = slices.Repeat([]int{-1}, len(nodes))
	for i, n := range nodes {
		for _, c := range n.Children {
			child, err := element("child node", nodes, c)
			if err != nil {
				return fmt.Errorf("%s: %w", label("node", i, n.Name), err)
			}
			if t.parents[c] >= 0 {
				return damaged("%s is a child twice, so the nodes form a cycle or share a branch", label("node", c, child.Name))
			}
			t.parents[c] = i
		}
	}
	var cyclic int
	if t.order, cyclic = scene.ParentsFirst(t.parents); cyclic >= 0 {
		return damaged("%s is its own ancestor, so the nodes form a cycle", label("node", cyclic, nodes[cyclic].Name))
	}
	for at, i := range t.order {
		t.place[i] = at
	}
	return nil
}

// markShown takes the file's default scene, else its first that is not empty,
// else every node.
func (im *importer) markShown() error {
	doc, t := im.doc, im.tree
	var roots []int
	if doc.Scene != nil && len(doc.Scenes) > 0 {
		s, err := element("scene", doc.Scenes, *doc.Scene)
		if err != nil {
			return err
		}
		roots = s.Nodes
	}
	for _, s := range doc.Scenes {
		if len(roots) == 0 {
			roots = s.Nodes
		}
	}
	for _, root := range roots {
		if _, err := element("the scene's node", doc.Nodes, root); err != nil {
			return err
		}
		t.shown[root] = true
	}
	for _, i := range t.order {
		t.shown[i] = t.shown[i] || len(roots) == 0 || t.parents[i] >= 0 && t.shown[t.parents[i]]
		if n := doc.Nodes[i]; !t.shown[i] && n.Mesh != nil {
			im.warn("%s has a mesh but is not in the default scene, and is left out", label("node", i, n.Name))
		}
	}
	return nil
}

// nameNodes makes the names unique. Where a joint and a mesh
// share a name the joint keeps it, since that is the one a socket means.
func (im *importer) nameNodes() {
	joints := map[int]bool{}
	for _, skin := range im.doc.Skins {
		for _, j := range skin.Joints {
			joints[j] = true
		}
	}
	im.out.NameNodes(func(at int) int {
		i, count := im.tree.order[at], len(im.doc.Nodes)
		switch {
		case im.doc.Nodes[i].Name == "":
			return i + 3*count
		case !im.tree.shown[i]:
			return i + 2*count
		case !joints[i]:
			return i + count
		}
		return i
	})
}
