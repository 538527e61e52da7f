package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Bone takes a position to the world through Bind and then its node's world matrix.
type Bone struct {
	Node int
	Bind mgl64.Mat4
}

// In returns the bone's matrix in a pose.
func (b Bone) In(p *Pose) mgl64.Mat4 { return p.World[b.Node].Mul4(b.Bind) }

// Bones returns how many bones move the part: the joints of its skin, or just one if it is rigid.
func (p *Part) Bones(s *Scene) int {
	if p.Skin < 0 {
		return 1
	}
	return len(s.Skins[p.Skin].Joints)
}

// Bone returns one of those bones.
func (p *Part) Bone(s *Scene, bone int) Bone {
	if p.Skin < 0 {
		return Bone{p.Node, p.Offset}
	}
	return Bone{s.Skins[p.Skin].Joints[bone], s.Skins[p.Skin].InverseBind[bone]}
}

var rigid = []Influence{{Weight: 1}}

// Influences returns how much each bone moves a vertex, heaviest first, whether the part is skinned or rigid.
func (p *Part) Influences(vertex uint32) []Influence {
	if p.Skin < 0 {
		return rigid
	}
	return p.Mesh.InfluencesOf(vertex)
}

// MainBone returns the bone with the most say in a vertex.
func (p *Part) MainBone(vertex uint32) int { return int(p.Influences(vertex)[0].Joint) }

// AppendInfluences gives the mesh's next vertex its influences, in the form that
// Mesh promises. It drops weights that are not positive, adds up those of one
// joint and divides by the sum. If none is left, the vertex follows the fallback
// joint and AppendInfluences reports false. It overwrites raw.
func (m *Mesh) AppendInfluences(raw []Influence, fallback uint32) bool {
	raw = slices.DeleteFunc(raw, func(in Influence) bool { return !(in.Weight > 0) })
	slices.SortFunc(raw, func(a, b Influence) int { return cmp.Compare(a.Joint, b.Joint) })
	var sum float64
	for _, in := range raw {
		sum += float64(in.Weight)
	}
	first := len(m.Influences)
	for i := 0; i < len(raw); {
		joint, weight := raw[i].Joint, 0.0
		for ; i < len(raw) && raw[i].Joint == joint; i++ {
			weight += float64(raw[i].Weight)
		}
		if w := float32(weight / sum); w != 0 {
			m.Influences = append(m.Influences, Influence{joint, w})
		}
	}
	slices.SortStableFunc(m.Influences[first:], func(a, b Influence) int { return cmp.Compare(b.Weight, a.Weight) })
	if len(raw) == 0 {
		m.Influences = append(m.Influences, Influence{fallback, 1})
	}
	if len(m.InfluenceStart) == 0 {
		m.InfluenceStart = append(m.InfluenceStart, 0)
	}
	m.InfluenceStart = append(m.InfluenceStart, uint32(len(m.Influences)))
	return len(raw) > 0
}

// InfluencesOf returns the influences of one vertex of a skinned mesh.
func (m *Mesh) InfluencesOf(vertex uint32) []Influence {
	return m.Influences[m.InfluenceStart[vertex]:m.InfluenceStart[vertex+1]]
}
