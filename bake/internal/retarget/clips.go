package retarget

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Clips returns the other file's clips as clips of the model, which may have gained
// parts. A node without a partner keeps its pose relative to its parent.
func (m *Match) Clips(model *scene.Scene) ([]scene.Clip, error) {
	settled := func(node int) bool { return m.links[node].by != Unmatched }
	if err := m.checkJoints(&m.model, &m.other, settled, "it lacks %d of the model's %d", "they keep their rest pose"); err != nil {
		return nil, err
	}
	carry := m.copier()
	if m.Corrected {
		m.warnOfDoubts()
		carry = m.newTransfer().pose
	}
	weights := sharedWeights(model, m.other.scene)
	clips := slices.Clone(m.other.scene.Clips)
	for i, c := range m.other.scene.Clips {
		clips[i].Animates = make([]bool, len(model.Rest.Weights))
		for _, pair := range weights {
			clips[i].Animates[pair[0]] = c.HasTrack(pair[1])
		}
		clips[i].Motion = motion.Derived(m.other.scene, c, func(_ float64, from, p *scene.Pose) {
			carry(p.World, from.World)
			copy(p.Weights, model.Rest.Weights)
			for _, pair := range weights {
				p.Weights[pair[0]] = from.Weights[pair[1]]
			}
		})
	}
	return clips, nil
}

// copier returns the function that carries a pose between two files of the same rig.
func (m *Match) copier() func(p, from pose) {
	locals := make([]mgl64.Mat4, len(m.links))
	for node := range locals {
		locals[node] = m.model.rest().local(m.model.parent(node), node)
	}
	size, axes := scaling(m.Scale), scaling(m.axes)
	return func(p, from pose) {
		for node, l := range m.links {
			if l.from >= 0 {
				p[node] = size.Mul4(from[l.from]).Mul4(axes)
			} else {
				p[node] = p.world(m.model.parent(node), locals[node])
			}
		}
	}
}

// sharedWeights pairs the morph weights of the model with the other file's.
func sharedWeights(model, other *scene.Scene) (pairs [][2]int) {
	for _, part := range model.Parts {
		i := slices.IndexFunc(other.Parts, func(p scene.Part) bool { return bare(p.Name) == bare(part.Name) })
		if i < 0 {
			continue
		}
		theirs := &other.Parts[i]
		for target := range part.Mesh.Targets {
			if j := sameTarget(part.Mesh, target, theirs.Mesh); j >= 0 {
				pairs = append(pairs, [2]int{part.FirstWeight + target, theirs.FirstWeight + j})
			}
		}
	}
	return pairs
}

// sameTarget returns the other mesh's morph target of the same name, or -1.
// Among namesakes, the one at the same index is taken.
func sameTarget(mesh *scene.Mesh, target int, other *scene.Mesh) int {
	name := mesh.Targets[target].Name
	if target < len(other.Targets) && other.Targets[target].Name == name {
		return target
	}
	return slices.IndexFunc(other.Targets, func(t scene.Target) bool { return name != "" && t.Name == name })
}
