package fbx

import (
	"slices"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// readVisibility hides the parts that the artist hid, and lists the LOD groups.
func (im *importer) readVisibility() {
	hidden := make([]bool, len(im.models))
	for node, model := range im.models {
		parent := im.scene.Nodes[node].Parent
		inherited := parent >= 0 && hidden[parent] && model.scalar("Visibility Inheritance", 1) != 0
		// A group hides all its levels but the one that the artist's camera called for.
		isLevel := parent >= 0 && isLODGroup(im.models[parent])
		if hidden[node] = inherited || !isLevel && isHidden(model); isLODGroup(model) {
			im.scene.LODGroups = append(im.scene.LODGroups, im.levels(model))
		}
	}
	for i := range im.scene.Parts {
		im.scene.Parts[i].Hidden = hidden[im.scene.Parts[i].Node]
	}
}

func isHidden(model *object) bool {
	return model.scalar("Visibility", 1) <= 0 || model.scalar("Show", 1) == 0 ||
		slices.ContainsFunc(model.outputs, func(out link) bool { return out.kind == "DisplayLayer" && out.scalar("Show", 1) == 0 })
}

func isLODGroup(model *object) bool { return model.kind == "LodGroup" }

// levels are a group's children, in the order of their connections.
func (im *importer) levels(group *object) (nodes scene.LODGroup) {
	for child := range group.from("Model", "") {
		if node := im.nodeIndex[child]; im.scene.Nodes[node].Parent == im.nodeIndex[group] {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
