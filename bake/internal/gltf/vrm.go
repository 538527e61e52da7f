package gltf

import (
	"maps"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

const (
	extVRM0         = "VRM"
	extVRM1         = "VRMC_vrm"
	extVRMAnimation = "VRMC_vrm_animation"
	extSpringBone   = "VRMC_springBone"
)

// readHumanoid takes from a VRM avatar or animation the list of which node is which
// joint. Only retargeting needs it, and can do without, so a damaged list is no error.
func (im *importer) readHumanoid() {
	im.out.Backward = slices.Contains(im.doc.ExtensionsUsed, extVRM0) || im.doc.Extensions[extVRM0] != nil
	im.out.Humanoid = map[int]string{}
	type bone struct {
		Bone string
		Node *int
	}
	var old struct{ Humanoid struct{ HumanBones []bone } }
	var avatar, animation struct {
		Humanoid struct{ HumanBones map[string]bone }
	}
	err := abort.Try(func() {
		extension(im.doc.Extensions, extVRM0, &old)
		extension(im.doc.Extensions, extVRM1, &avatar)
		extension(im.doc.Extensions, extVRMAnimation, &animation)
	})
	if err != nil {
		im.warn("its list of humanoid joints is damaged, so they are known only by their names")
		return
	}
	bones := old.Humanoid.HumanBones
	for _, named := range []map[string]bone{avatar.Humanoid.HumanBones, animation.Humanoid.HumanBones} {
		for _, name := range slices.Sorted(maps.Keys(named)) {
			bones = append(bones, bone{name, named[name].Node})
		}
	}
	for _, b := range bones {
		if node := im.tree.find(b.Node); node >= 0 {
			im.out.Humanoid[node] = b.Bone
		}
	}
}

// find returns the scene's index of one of the file's nodes, or -1 if there is no such node.
func (t *tree) find(node *int) int {
	if node == nil || *node < 0 || *node >= len(t.place) {
		return -1
	}
	return t.place[*node]
}
