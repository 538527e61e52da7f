package retarget

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Clips returns the other file's clips as clips of the model. A node that the
// file lacks keeps its rest pose relative to its parent.
func (m *Match) Clips() ([]scene.Clip, error) {
	err := m.checkJoints(m.model, m.other, m.inOther, "it lacks %d of the model's %d joints", "they keep their rest pose")
	if err != nil {
		return nil, err
	}
	rest := slices.Clone(m.model.Rest.World)
	for node, n := range m.model.Nodes {
		if n.Parent >= 0 {
			rest[node] = motion.Relative(m.model.Rest.World[n.Parent], rest[node])
		}
	}
	weights, scratch := m.sharedWeights(), motion.NewScratch(m.other)
	clips := slices.Clone(m.other.Clips)
	for i, c := range m.other.Clips {
		clips[i].Motion = motion.Func(func(seconds float64, p *scene.Pose) {
			scratch.With(c, seconds, func(from *scene.Pose) { m.transfer(p, from, rest, weights) })
		})
	}
	return clips, nil
}

func (m *Match) transfer(p, from *scene.Pose, rest []mgl64.Mat4, weights [][2]int) {
	for node, partner := range m.inOther {
		switch parent := m.model.Nodes[node].Parent; {
		case partner >= 0:
			p.World[node] = m.size.Mul4(from.World[partner]).Mul4(m.axes)
		case parent >= 0:
			p.World[node] = p.World[parent].Mul4(rest[node])
		default:
			p.World[node] = rest[node]
		}
	}
	copy(p.Weights, m.model.Rest.Weights)
	for _, pair := range weights {
		p.Weights[pair[0]] = from.Weights[pair[1]]
	}
}

// sharedWeights pairs the morph weights of the model with the other file's.
func (m *Match) sharedWeights() (pairs [][2]int) {
	for _, part := range m.model.Parts {
		i := slices.IndexFunc(m.other.Parts, func(p scene.Part) bool { return bare(p.Name) == bare(part.Name) })
		if i < 0 {
			continue
		}
		other := &m.other.Parts[i]
		for target := range part.Mesh.Targets {
			if j := sameTarget(part.Mesh, target, other.Mesh); j >= 0 {
				pairs = append(pairs, [2]int{part.FirstWeight + target, other.FirstWeight + j})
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
