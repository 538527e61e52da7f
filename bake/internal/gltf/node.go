package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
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

func (im *importer) readNodes() {
	if len(im.doc.Nodes) == 0 { // a library of meshes
		for i := range im.doc.Meshes {
			im.doc.Nodes = append(im.doc.Nodes, &gltf.Node{Mesh: &i, Matrix: gltf.DefaultMatrix, Scale: gltf.DefaultScale})
		}
	}
	nodes := im.doc.Nodes
	abort.If(im.src.Limits.CheckNodes(len(nodes)))
	t := &tree{place: make([]int, len(nodes)), shown: make([]bool, len(nodes)), weights: make([]span, len(nodes))}
	im.tree, im.rig = t, &rig{nodes: make([]rigNode, len(nodes))}
	im.link()
	im.markShown()
	im.out.Nodes, im.out.Rest.World = make([]scene.Node, len(nodes)), make([]mgl64.Mat4, len(nodes))
	for at, i := range t.order {
		n := &im.rig.nodes[at]
		n.parent = t.find(&t.parents[i])
		n.rest, n.matrix = transformOf(nodes[i])
		im.out.Nodes[at] = scene.Node{Name: cmp.Or(nodes[i].Name, fmt.Sprint("node", i)), Parent: n.parent}
	}
	(&motion{rig: im.rig}).Sample(0, &im.out.Rest)
	im.nameNodes()
}

// link finds the parents and the order.
func (im *importer) link() {
	t := im.tree
	t.parents = slices.Repeat([]int{-1}, len(im.doc.Nodes))
	for i, n := range im.doc.Nodes {
		for _, c := range n.Children {
			im.checkNode(i, "child node", c)
			if t.parents[c] >= 0 {
				damaged("%s is a child twice, so the nodes form a cycle or share a branch", im.nodeLabel(c))
			}
			t.parents[c] = i
		}
	}
	var cyclic int
	if t.order, cyclic = scene.ParentsFirst(t.parents); cyclic >= 0 {
		damaged("%s is its own ancestor, so the nodes form a cycle", im.nodeLabel(cyclic))
	}
	for at, i := range t.order {
		t.place[i] = at
	}
}

// checkNode checks the index of a node that another one refers to.
func (im *importer) checkNode(from int, kind string, index int) {
	defer abort.Wrap("%s", im.nodeLabel(from))
	element(kind, im.doc.Nodes, index)
}

// markShown takes the file's default scene, else its first that is not empty,
// else every node.
func (im *importer) markShown() {
	doc, t := im.doc, im.tree
	var roots []int
	if doc.Scene != nil && len(doc.Scenes) > 0 {
		roots = element("scene", doc.Scenes, *doc.Scene).Nodes
	}
	for _, s := range doc.Scenes {
		if len(roots) == 0 {
			roots = s.Nodes
		}
	}
	for _, root := range roots {
		element("the scene's node", doc.Nodes, root)
		t.shown[root] = true
	}
	for _, i := range t.order {
		t.shown[i] = t.shown[i] || len(roots) == 0 || t.parents[i] >= 0 && t.shown[t.parents[i]]
		if !t.shown[i] && doc.Nodes[i].Mesh != nil {
			im.warn("%s has a mesh but is not in the default scene, and is left out", im.nodeLabel(i))
		}
	}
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
