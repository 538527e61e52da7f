package fbx

import (
	"slices"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// readVisibility hides the parts that the artist hid, and lists the LOD groups.
func (im *importer) readVisibility() {
	invisible, hidden := make([]bool, len(im.models)), make([]bool, len(im.models))
	for node, model := range im.models {
		parent := im.scene.Nodes[node].Parent
		inherited := parent >= 0 && invisible[parent] && model.scalar("Visibility Inheritance", 1) != 0
		// A group hides all its levels but the one that the artist's camera called for.
		isLevel := parent >= 0 && isLODGroup(im.models[parent])
		// Artists hide a skeleton to see the model, so what hangs from a bone stays in view.
		invisible[node] = inherited || !isLevel && !isBone(model) && isInvisible(model)
		// Show, unlike Visibility, is not inherited.
		hidden[node] = invisible[node] || !isLevel && (model.scalar("Show", 1) == 0 || isInvisible(model))
		if isLODGroup(model) {
			im.scene.LODGroups = append(im.scene.LODGroups, im.levels(model))
		}
	}
	for i := range im.scene.Parts {
		im.scene.Parts[i].Hidden = hidden[im.scene.Parts[i].Node]
	}
}

func isInvisible(model *object) bool {
	return model.scalar("Visibility", 1) <= 0 ||
		slices.ContainsFunc(model.outputs, func(out link) bool { return out.kind == "DisplayLayer" && out.scalar("Show", 1) == 0 })
}

// isBone also takes in the node that Blender writes for an armature, above its bones.
func isBone(model *object) bool {
	limb := func(o *object) bool { return o.kind == "LimbNode" || o.kind == "Limb" || o.kind == "Root" }
	return limb(model) || model.kind == "Null" && slices.ContainsFunc(model.list("Model", ""), limb)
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
