package gltf

import (
	"maps"
	"slices"
)

const (
	extVRM0         = "VRM"
	extVRM1         = "VRMC_vrm"
	extVRMAnimation = "VRMC_vrm_animation"
	extSpringBone   = "VRMC_springBone"
)

// readHumanoid takes from a VRM avatar or animation the list of which node is which
// joint. Only retargeting needs it, and can do without, so a damaged list is no error.
func (im *importer) readHumanoid() error {
	type bone struct {
		Bone string
		Node *int
	}
	var old struct{ Humanoid struct{ HumanBones []bone } }
	_, err := extension(im.doc.Extensions, extVRM0, &old)
	bones := old.Humanoid.HumanBones
	im.out.Backward = slices.Contains(im.doc.ExtensionsUsed, extVRM0) || im.doc.Extensions[extVRM0] != nil
	for _, name := range []string{extVRM1, extVRMAnimation} {
		var current struct {
			Humanoid struct{ HumanBones map[string]bone }
		}
		if _, failed := extension(im.doc.Extensions, name, &current); failed != nil {
			err = failed
		}
		for _, name := range slices.Sorted(maps.Keys(current.Humanoid.HumanBones)) {
			bones = append(bones, bone{name, current.Humanoid.HumanBones[name].Node})
		}
	}
	if err != nil {
		im.warn("its list of humanoid joints is damaged, so they are known only by their names")
		bones = nil
	}
	im.out.Humanoid = map[int]string{}
	for _, b := range bones {
		if node := im.tree.find(b.Node); node >= 0 {
			im.out.Humanoid[node] = b.Bone
		}
	}
	return nil
}

// find returns the scene's index of one of the file's nodes, or -1 if there is no such node.
func (t *tree) find(node *int) int {
	if node == nil || *node < 0 || *node >= len(t.place) {
		return -1
	}
	return t.place[*node]
}
