package retarget

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
)

// Part is a part of an artist's LOD, moved by the model's nodes.
type Part struct {
	scene.Part
	// Replaces is the model's part that it stands for.
	Replaces int
}

// Parts binds the other file's parts to the model. It appends the skins,
// materials and images that they need to dst, which is a copy of the model.
func (m *Match) Parts(dst *scene.Scene) ([]Part, error) {
	if len(m.other.Parts) == 0 {
		return nil, errors.New("it has no mesh")
	}
	if len(m.other.Skins) > 0 {
		if err := m.checkJoints(m.other, m.model, m.inModel, "the model lacks %d of its %d joints", "they follow their parents"); err != nil {
			return nil, err
		}
	}
	firstSkin, materials := len(dst.Skins), m.appendMaterials(dst)
	for _, skin := range m.other.Skins {
		bound := scene.Skin{Joints: slices.Clone(skin.Joints), InverseBind: slices.Clone(skin.InverseBind)}
		for i, node := range skin.Joints {
			bound.Joints[i], bound.InverseBind[i] = m.bind(node, skin.InverseBind[i], 0)
		}
		dst.Skins = append(dst.Skins, bound)
	}
	var parts []Part
	for _, src := range m.other.Parts {
		part := Part{src, m.replaced(&src)}
		own := &m.model.Parts[part.Replaces]
		if src.Skin < 0 && own.Skin >= 0 && len(m.other.Skins) == 0 {
			return nil, fmt.Errorf("part %q has no skin; export it with the skeleton", src.Name)
		}
		if part.Node, part.Offset = m.bind(src.Node, src.Offset, own.Node); src.Skin >= 0 {
			part.Skin += firstSkin
		}
		part.Mesh, part.FirstWeight = withTargetsOf(own.Mesh, src.Mesh), own.FirstWeight
		part.Materials = slices.Clone(src.Materials)
		for slot, material := range src.Materials {
			if material >= 0 {
				part.Materials[slot] = materials[material]
			} else if len(m.other.Materials) == 0 && slot < len(own.Materials) {
				part.Materials[slot] = own.Materials[slot]
			}
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// bind returns the model's node, and the matrix to apply before it, that stand for
// one of the other file's. That is its partner, or its nearest ancestor's, or the fallback.
func (m *Match) bind(node int, before mgl64.Mat4, fallback int) (int, mgl64.Mat4) {
	rest := m.other.Rest.World
	for n := node; n >= 0; n = m.other.Nodes[n].Parent {
		if m.inModel[n] < 0 {
			continue
		}
		if n != node {
			before = motion.Relative(rest[n], rest[node]).Mul4(before)
		}
		return m.inModel[n], motion.Relative(m.axes, before)
	}
	return fallback, motion.Relative(m.model.Rest.World[fallback], m.size.Mul4(rest[node])).Mul4(before)
}

var lodSuffix = regexp.MustCompile(`[-_. ]?lod[-_ ]?\d*`)

// replaced returns the model's part of the same name, ignoring a mark such as
// "_LOD1", or else the one that takes up most nearly the same space.
func (m *Match) replaced(part *scene.Part) int {
	for _, key := range []func(string) string{
		func(name string) string { return name },
		func(name string) string { return lodSuffix.ReplaceAllString(bare(name), "") },
	} {
		if i := slices.IndexFunc(m.model.Parts, func(p scene.Part) bool { return key(p.Name) == key(part.Name) }); i >= 0 {
			return i
		}
	}
	if len(m.model.Parts) == 1 {
		return 0
	}
	own, best, nearest := surface.RestBounds(m.other, part), 0, math.Inf(1)
	for i := range m.model.Parts {
		b := surface.RestBounds(m.model, &m.model.Parts[i])
		if d := b.Min.Sub(own.Min.Mul(m.size[0])).Len() + b.Max.Sub(own.Max.Mul(m.size[0])).Len(); d < nearest {
			best, nearest = i, d
		}
	}
	m.Warnings = append(m.Warnings, fmt.Sprintf("the model has no part %q, so it is shown and hidden with %q", part.Name, m.model.Parts[best].Name))
	return best
}

// withTargetsOf returns mesh with its morph targets in the order of the model's, whose weights then drive them.
func withTargetsOf(model, mesh *scene.Mesh) *scene.Mesh {
	result := *mesh
	result.Targets = make([]scene.Target, len(model.Targets))
	for i := range model.Targets {
		if j := sameTarget(model, i, mesh); j >= 0 {
			result.Targets[i] = mesh.Targets[j]
		}
	}
	return &result
}

// appendMaterials returns the place in dst of each of the other file's materials.
// One that shares its name with one already there is taken to be the same.
func (m *Match) appendMaterials(dst *scene.Scene) []int {
	firstImage := len(dst.Images)
	dst.Images = append(dst.Images, m.other.Images...)
	places := make([]int, len(m.other.Materials))
	for i, material := range m.other.Materials {
		if places[i] = slices.IndexFunc(dst.Materials, func(own scene.Material) bool { return own.Name == material.Name }); places[i] >= 0 {
			continue
		}
		for kind := range material.Maps {
			if material.Maps[kind].Texture >= 0 {
				material.Maps[kind].Texture += firstImage
			}
		}
		places[i] = len(dst.Materials)
		dst.Materials = append(dst.Materials, material)
	}
	return places
}
