package retarget

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// Mount is a place on the model that another file's meshes are fixed to.
type Mount struct {
	Node int
	// Place moves the meshes along the node's axes, in meters.
	Place mgl64.Mat4
}

// AddParts appends some of the other file's parts to dst, which is a copy of the model,
// with the skins, materials and images that they need. Without a mount they go by their skeleton.
// They are given weights of their own for their morph targets, which the model's clips do not set.
func (m *Match) AddParts(dst *scene.Scene, parts []scene.Part, mount *Mount) error {
	other := m.other.scene
	if mount == nil && slices.ContainsFunc(parts, func(p scene.Part) bool { return p.Skin >= 0 }) {
		if err := m.checkSkeleton(); err != nil {
			return err
		}
	}
	materials := map[int]int{}
	for _, part := range parts {
		place := func(node int, before mgl64.Mat4) (int, mgl64.Mat4) { return m.bind(node, before, 0) }
		switch {
		case mount != nil:
			place = m.mounter(mount, part.Node)
		case part.Skin < 0 && !m.onJoint(part.Node):
			return fmt.Errorf("part %q has no skin, and hangs from none of the model's joints; name a joint for it", part.Name)
		}
		if part.Skin >= 0 {
			dst.Skins = append(dst.Skins, placedSkin(&other.Skins[part.Skin], place))
			part.Skin = len(dst.Skins) - 1
		}
		part.Node, part.Offset = place(part.Node, part.Offset)
		weights := other.Rest.Weights[part.FirstWeight:][:len(part.Mesh.Targets)]
		part.FirstWeight, dst.Rest.Weights = len(dst.Rest.Weights), append(dst.Rest.Weights, weights...)
		part.Materials = slices.Clone(part.Materials)
		for slot, material := range part.Materials {
			if _, ok := materials[material]; !ok {
				materials[material] = addMaterial(dst, other, material)
			}
			part.Materials[slot] = materials[material]
		}
		part.Added = true
		dst.Parts = append(dst.Parts, part)
	}
	return nil
}

func (m *Match) checkSkeleton() error {
	if len(m.model.scene.Nodes) == 0 {
		return errors.New("the model has no joints")
	}
	has := func(node int) bool { return m.inModel[node] >= 0 }
	return m.checkJoints(&m.other, &m.model, has, "the model lacks %d of its %d", "they follow their parents")
}

// placer returns the model's node, and the matrix to apply before it, that stand for one of the other file's.
type placer func(node int, before mgl64.Mat4) (int, mgl64.Mat4)

func placedSkin(skin *scene.Skin, place placer) scene.Skin {
	placed := scene.Skin{Joints: slices.Clone(skin.Joints), InverseBind: slices.Clone(skin.InverseBind)}
	for i, node := range skin.Joints {
		placed.Joints[i], placed.InverseBind[i] = place(node, skin.InverseBind[i])
	}
	return placed
}

// mounter puts the other file's origin on a mount. If the part hangs from a joint that
// is the mount's partner, as a helmet does in another character's file, that joint goes there instead.
func (m *Match) mounter(mount *Mount, part int) placer {
	// A node's axes may carry its file's unit, which the meshes must not take on.
	unitless := func(m mgl64.Mat4) mgl64.Mat4 { return movedTo(rotationOf(m).Mat4(), position(m)) }
	joint := m.model.rest()[mount.Node]
	onto := motion.Relative(joint, unitless(joint)).Mul4(mount.Place)
	if from := m.links[mount.Node].from; from != part && m.other.holds(from, part) {
		onto = onto.Mul4(motion.Relative(unitless(joint), joint)).Mul4(m.fit(from)).Mul4(m.other.rest()[from].Inv())
	}
	return func(node int, before mgl64.Mat4) (int, mgl64.Mat4) {
		return mount.Node, onto.Mul4(m.other.rest()[node]).Mul4(before)
	}
}

// onJoint reports whether one of the other file's nodes hangs from the partner of a node of the model's body.
func (m *Match) onJoint(node int) bool {
	for node = m.other.parent(node); node >= 0; node = m.other.parent(node) {
		if own := m.inModel[node]; own >= 0 && (m.model.carries[own] || m.model.inBody[own]) {
			return true
		}
	}
	return false
}

// bind places a node on its partner, or its nearest ancestor's, or else on the fallback.
func (m *Match) bind(node int, before mgl64.Mat4, fallback int) (int, mgl64.Mat4) {
	rest := m.other.rest()
	for n := node; n >= 0; n = m.other.parent(n) {
		if m.inModel[n] < 0 {
			continue
		}
		if n != node {
			before = rest.local(n, node).Mul4(before)
		}
		return m.inModel[n], m.fit(n).Mul4(before)
	}
	return fallback, motion.Relative(m.model.rest()[fallback], scaling(m.Scale).Mul4(rest[node])).Mul4(before)
}

// fit returns the matrix from the space of one of the other file's nodes to its partner's.
func (m *Match) fit(from int) mgl64.Mat4 {
	if !m.Corrected {
		return scaling(1 / m.axes)
	}
	node := m.inModel[from]
	ours := movedTo(m.turns[node].Mat4().Mul4(m.model.reference[node]), mgl64.Vec3{})
	return motion.Relative(ours, scaling(m.size).Mul4(movedTo(m.other.reference[from], mgl64.Vec3{})))
}

// addMaterial returns the place in dst of one of src's materials, or of its default one. It shares an
// image or a material that dst already has, as the files of one pack often do.
func addMaterial(dst, src *scene.Scene, index int) int {
	material, unlinked := scene.Material{Material: baked.DefaultMaterial()}, src.Unlinked[index]
	if index >= 0 {
		material = src.Materials[index]
	} else if sameImage(unlinked, dst.Unlinked[index]) {
		return index
	}
	for kind := range material.Maps {
		texture := &material.Maps[kind].Texture
		if *texture < 0 {
			continue
		}
		image := src.Images[*texture]
		if *texture = slices.IndexFunc(dst.Images, func(own scene.Image) bool { return own.Data != nil && bytes.Equal(own.Data, image.Data) }); *texture < 0 {
			*texture, dst.Images = len(dst.Images), append(dst.Images, image)
		}
	}
	for i, own := range dst.Materials {
		if reflect.DeepEqual(own, material) && sameImage(unlinked, dst.Unlinked[i]) {
			return i
		}
	}
	if unlinked != nil {
		shared := dst.Unlinked // with the model that dst is a copy of
		dst.Unlinked = map[int]*scene.Image{len(dst.Materials): unlinked}
		maps.Copy(dst.Unlinked, shared)
	}
	dst.Materials = append(dst.Materials, material)
	return len(dst.Materials) - 1
}

func sameImage(a, b *scene.Image) bool {
	return a == b || a != nil && b != nil && bytes.Equal(a.Data, b.Data)
}

// WithWeights returns a clip of a model for the same model with more parts, which
// follow the first count. Their morph targets follow the model's of the same name.
func WithWeights(c scene.Clip, s *scene.Scene, count int) scene.Clip {
	first := s.Parts[count].FirstWeight
	if first == len(s.Rest.Weights) {
		return c
	}
	leaders := map[string]int{}
	for _, part := range slices.Backward(s.Parts[:count]) {
		for i, target := range part.Mesh.Targets {
			leaders[target.Name] = part.FirstWeight + i
		}
	}
	var pairs [][2]int
	for _, part := range s.Parts[count:] {
		for i, target := range part.Mesh.Targets {
			if leader, ok := leaders[target.Name]; ok && target.Name != "" {
				pairs = append(pairs, [2]int{part.FirstWeight + i, leader})
			}
		}
	}
	animates := make([]bool, len(s.Rest.Weights))
	copy(animates, c.Animates)
	for _, pair := range pairs {
		animates[pair[0]] = animates[pair[1]]
	}
	c.Animates = animates
	inner, rest := c.Motion, s.Rest.Weights[first:]
	c.Motion = motion.Func(func(seconds float64, p *scene.Pose) {
		inner.Sample(seconds, &scene.Pose{World: p.World, Weights: p.Weights[:first]})
		copy(p.Weights[first:], rest)
		for _, pair := range pairs {
			p.Weights[pair[0]] = p.Weights[pair[1]]
		}
	})
	return c
}
