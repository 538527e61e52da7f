package frame

import (
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
)

type toggle struct {
	set  uint32
	part int
}

// Hidden returns a set of parts as bits, sixteen to an element. Set 0 is the
// model's default. The caller must not change the result.
func (m *Model) Hidden(set uint32) []uint16 {
	if set == 0 {
		return m.hidden
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.partSets[set]
}

// Hide returns the set that differs from another in at most one part. Equal
// sets have equal numbers, so that their characters share cells.
func (m *Model) Hide(set uint32, part int, hide bool) uint32 {
	from := m.Hidden(set)
	if bounds.IsHidden(from, part) == hide {
		return set
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if to, ok := m.toggled[toggle{set, part}]; ok {
		return to
	}
	want := slices.Clone(from)
	want[part/16] ^= 1 << (part % 16)
	to := slices.IndexFunc(m.partSets, func(s []uint16) bool { return slices.Equal(s, want) })
	if to < 0 {
		to, m.partSets = len(m.partSets), append(m.partSets, want)
	}
	m.toggled[toggle{set, part}], m.toggled[toggle{uint32(to), part}] = uint32(to), set
	return uint32(to)
}
