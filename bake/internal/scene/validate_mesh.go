package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
)

// meshNeeds is what a mesh asks of each part that uses it.
type meshNeeds struct{ joints, slots int64 }

func (m *Mesh) needs() (n meshNeeds) {
	for _, in := range m.Influences {
		n.joints = max(n.joints, int64(in.Joint)+1)
	}
	for _, t := range m.Triangles {
		n.slots = max(n.slots, int64(t.Slot)+1)
	}
	return n
}

func (m *Mesh) check() error {
	n := len(m.Positions)
	for _, a := range []struct {
		name   string
		absent bool
		count  int
		finite func(i int) bool
	}{
		{"position", false, n, func(i int) bool { return finite.All(m.Positions[i][:]...) }},
		{"normal", m.Normals == nil, len(m.Normals), func(i int) bool { return finite.All(m.Normals[i][:]...) }},
		{"tangent", m.Tangents == nil, len(m.Tangents), func(i int) bool { return finite.All(m.Tangents[i][:]...) }},
		{"UV", m.UVs[0] == nil, len(m.UVs[0]), func(i int) bool { return finite.All(m.UVs[0][i][:]...) }},
		{"second UV", m.UVs[1] == nil, len(m.UVs[1]), func(i int) bool { return finite.All(m.UVs[1][i][:]...) }},
		{"color", m.Colors == nil, len(m.Colors), func(i int) bool { return finite.All(m.Colors[i][:]...) }},
		{"dual-quaternion weight", m.DualQuaternion == nil, len(m.DualQuaternion), func(i int) bool {
			return m.DualQuaternion[i] >= 0 && m.DualQuaternion[i] <= 1
		}},
	} {
		if !a.absent && a.count != n {
			return fmt.Errorf("%d %ss for %d vertices", a.count, a.name, n)
		}
		for i := range a.count {
			if !a.finite(i) {
				return fmt.Errorf("the %s of vertex %d is NaN or out of range", a.name, i)
			}
		}
	}
	for i, t := range m.Triangles {
		if v := max(t.Vertices[0], t.Vertices[1], t.Vertices[2]); int64(v) >= int64(n) {
			return fmt.Errorf("triangle %d: index %d is out of range for %d vertices", i, v, n)
		}
	}
	for i := range m.Targets {
		if err := m.Targets[i].check(n); err != nil {
			return fmt.Errorf("morph target %q: %w", m.Targets[i].Name, err)
		}
	}
	return m.checkInfluences()
}

func (t *Target) check(vertices int) error {
	n := len(t.Vertices)
	if len(t.Positions) != n || t.Normals != nil && len(t.Normals) != n || t.Tangents != nil && len(t.Tangents) != n {
		return errors.New("its offsets and its vertices differ in number")
	}
	for i, v := range t.Vertices {
		if int64(v) >= int64(vertices) || i > 0 && v <= t.Vertices[i-1] {
			return fmt.Errorf("vertex %d is out of range or out of order", v)
		}
		if !finite.All(t.Positions[i][:]...) || t.Normals != nil && !finite.All(t.Normals[i][:]...) || t.Tangents != nil && !finite.All(t.Tangents[i][:]...) {
			return fmt.Errorf("the offset of vertex %d is NaN or infinite", v)
		}
	}
	return nil
}

func (m *Mesh) checkInfluences() error {
	starts := m.InfluenceStart
	if starts == nil && len(m.Influences) == 0 {
		return nil
	}
	if len(starts) != len(m.Positions)+1 || !slices.IsSorted(starts) || int64(starts[len(starts)-1]) != int64(len(m.Influences)) {
		return errors.New("its weights do not match its vertices")
	}
	var joints []uint32
	for v := range m.Positions {
		sum, previous := 0.0, float32(1)
		joints = joints[:0]
		for _, in := range m.InfluencesOf(uint32(v)) {
			if !(in.Weight >= 0 && in.Weight <= previous) {
				return fmt.Errorf("the weights of vertex %d are NaN, out of range or out of order", v)
			}
			sum, previous = sum+float64(in.Weight), in.Weight
			joints = append(joints, in.Joint)
		}
		slices.Sort(joints)
		if math.Abs(sum-1) > 1e-4 || len(slices.Compact(joints)) != len(joints) {
			return fmt.Errorf("the weights of vertex %d repeat a joint or do not sum to 1", v)
		}
	}
	return nil
}
