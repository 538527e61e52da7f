package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// coarserNodes returns the nodes that MSFT_lod gives to stand in for n.
func (im *importer) coarserNodes(n *gltf.Node) ([]int, error) {
	var ext struct{ IDs []int }
	if _, err := extension(n.Extensions, extLOD, &ext); err != nil {
		return nil, err
	}
	for _, id := range ext.IDs {
		if _, err := element("LOD node", im.doc.Nodes, id); err != nil {
			return nil, err
		}
	}
	return ext.IDs, nil
}

// adoptLODs puts the coarser levels of each node beside it. The file leaves them out
// of its scene, so that a reader which knows nothing of them does not draw them.
func (im *importer) adoptLODs() error {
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
	for i, n := range im.doc.Nodes {
		coarser, err := im.coarserNodes(n)
		if err != nil {
			return fmt.Errorf("%s: %w", label("node", i, n.Name), err)
		}
		for _, id := range coarser {
			if list := lists[i]; list != nil && lists[id] == nil {
				*list, lists[id] = append(*list, id), list
			}
		}
		if len(coarser) > 0 {
			im.out.LODGroups = append(im.out.LODGroups, slices.Concat(scene.LODGroup{i}, coarser))
		}
	}
	return nil
}

// readVisibility hides the parts at and below an invisible node, and renumbers the LOD groups as the scene's nodes.
func (im *importer) readVisibility() error {
	hidden := make([]bool, len(im.out.Nodes))
	for at, i := range im.tree.order {
		n, ext := im.doc.Nodes[i], struct{ Visible bool }{true}
		if _, err := extension(n.Extensions, extVisibility, &ext); err != nil {
			return fmt.Errorf("%s: %w", label("node", i, n.Name), err)
		}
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
	return nil
}
