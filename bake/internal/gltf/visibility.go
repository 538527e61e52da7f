package gltf

import (
	"cmp"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// nodeExtension decodes an extension of a node into v, if the node has it.
func nodeExtension[T any](im *importer, node int, name string, v *T) {
	defer abort.Wrap("%s", im.nodeLabel(node))
	extension(im.doc.Nodes[node].Extensions, name, v)
}

// adoptLODs puts the coarser levels of each node beside it. The file leaves them out
// of its scene, so that a reader which knows nothing of them does not draw them.
func (im *importer) adoptLODs() {
	lists := map[int]*[]int{} // that each node stands in
	for _, s := range im.doc.Scenes {
		for _, root := range s.Nodes {
			lists[root] = cmp.Or(lists[root], &s.Nodes)
		}
	}
	for _, n := range im.doc.Nodes {
		for _, child := range n.Children {
			lists[child] = &n.Children
		}
	}
	for i := range im.doc.Nodes {
		var coarser struct{ IDs []int }
		nodeExtension(im, i, extLOD, &coarser)
		for _, id := range coarser.IDs {
			im.checkNode(i, "LOD node", id)
			if list := lists[i]; list != nil && lists[id] == nil {
				*list, lists[id] = append(*list, id), list
			}
		}
		if len(coarser.IDs) > 0 {
			im.out.LODGroups = append(im.out.LODGroups, slices.Concat(scene.LODGroup{i}, coarser.IDs))
		}
	}
}

// readVisibility hides the parts at and below an invisible node, and renumbers the LOD groups as the scene's nodes.
func (im *importer) readVisibility() {
	hidden := make([]bool, len(im.out.Nodes))
	for at, i := range im.tree.order {
		ext := struct{ Visible bool }{true}
		nodeExtension(im, i, extVisibility, &ext)
		parent := im.out.Nodes[at].Parent
		hidden[at] = !ext.Visible || parent >= 0 && hidden[parent]
	}
	for i := range im.out.Parts {
		im.out.Parts[i].Hidden = hidden[im.out.Parts[i].Node]
	}
	for _, group := range im.out.LODGroups {
		for level, i := range group {
			group[level] = im.tree.place[i]
		}
	}
}
