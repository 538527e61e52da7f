package scene

import (
	"cmp"
	"slices"
)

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
