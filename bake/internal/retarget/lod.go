package retarget

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
)

// Parts binds the other file's parts to the model, as one level of detail. It appends
// the skins, materials and images that they need to dst, which is a copy of the model.
func (m *Match) Parts(dst *scene.Scene) ([]scene.LODPart, error) {
	if len(m.other.scene.Parts) == 0 {
		return nil, errors.New("it has no mesh")
	}
	if len(m.other.scene.Skins) > 0 {
		if err := m.checkSkeleton(); err != nil {
			return nil, err
		}
	}
	firstSkin := len(dst.Skins)
	for _, skin := range m.other.scene.Skins {
		dst.Skins = append(dst.Skins, placedSkin(&skin, func(node int, before mgl64.Mat4) (int, mgl64.Mat4) { return m.bind(node, before, 0) }))
	}
	var parts []scene.LODPart
	for _, src := range m.other.scene.Parts {
		part := scene.LODPart{Part: src, Replaces: m.replaced(&src)}
		own := &m.model.scene.Parts[part.Replaces]
		if src.Skin < 0 && own.Skin >= 0 && len(m.other.scene.Skins) == 0 {
			return nil, fmt.Errorf("part %q has no skin; export it with the skeleton", src.Name)
		}
		if part.Node, part.Offset = m.bind(src.Node, src.Offset, own.Node); src.Skin >= 0 {
			part.Skin += firstSkin
		}
		part.Mesh, part.FirstWeight = withTargetsOf(own.Mesh, src.Mesh), own.FirstWeight
		part.Materials = slices.Clone(src.Materials)
		for slot, material := range src.Materials {
			if material >= 0 {
				// A material with the name of one of the model's is taken to be that one.
				same := slices.IndexFunc(dst.Materials, func(own scene.Material) bool { return own.Name == m.other.scene.Materials[material].Name })
				if part.Materials[slot] = same; same < 0 {
					part.Materials[slot] = addMaterial(dst, m.other.scene, material)
				}
			} else if len(m.other.scene.Materials) == 0 && slot < len(own.Materials) {
				part.Materials[slot] = own.Materials[slot]
			}
		}
		parts = append(parts, part)
	}
	return parts, nil
}

var lodSuffix = regexp.MustCompile(`[-_. ]?lod[-_ ]?\d*`)

// replaced returns the model's part of the same name, ignoring a mark such as
// "_LOD1", or else the one that takes up most nearly the same space.
func (m *Match) replaced(part *scene.Part) int {
	for _, key := range []func(string) string{
		func(name string) string { return name },
		func(name string) string { return lodSuffix.ReplaceAllString(bare(name), "") },
	} {
		if i := slices.IndexFunc(m.model.scene.Parts, func(p scene.Part) bool { return key(p.Name) == key(part.Name) }); i >= 0 {
			return i
		}
	}
	if len(m.model.scene.Parts) == 1 {
		return 0
	}
	own, best, nearest := surface.RestBounds(m.other.scene, part), 0, math.Inf(1)
	for i := range m.model.scene.Parts {
		b := surface.RestBounds(m.model.scene, &m.model.scene.Parts[i])
		if d := b.Min.Sub(own.Min.Mul(m.Scale)).Len() + b.Max.Sub(own.Max.Mul(m.Scale)).Len(); d < nearest {
			best, nearest = i, d
		}
	}
	m.warn("the model has no part %q, so it is shown and hidden with %q", part.Name, m.model.scene.Parts[best].Name)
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
