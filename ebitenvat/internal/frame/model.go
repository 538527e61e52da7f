package frame

import (
	"sync"
	"sync/atomic"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/internal/baked"
)

// Model is what the stages of a frame know of a baked model.
type Model struct {
	bounds.Model
	Layouts []*baked.MeshLayout // of each LOD
	// Masked says that its cells are rendered with a team mask in their alpha.
	Masked bool
	// ID is unique in the process, and Changes counts the changes to its materials.
	ID, Changes uint32

	Decoders sync.Pool // of *baked.Decoder

	hidden   []uint16 // the default set, which needs no lock
	mu       sync.RWMutex
	partSets [][]uint16
	toggled  map[toggle]uint32
}

var modelIDs atomic.Uint32

// NewModel prepares d, which must be valid.
func NewModel(d *baked.Data) *Model {
	m := &Model{Model: bounds.Measure(d), ID: modelIDs.Add(1), toggled: map[toggle]uint32{}}
	m.Decoders.New = func() any { return baked.NewDecoder(d) }
	m.hidden = make([]uint16, (len(d.Parts)+15)/16)
	for i, part := range d.Parts {
		if part.Hidden {
			m.hidden[i/16] |= 1 << (i % 16)
		}
	}
	m.partSets = [][]uint16{m.hidden}
	for lod := range d.LODs {
		m.Layouts = append(m.Layouts, d.MeshLayout(lod))
	}
	return m
}

// Invalidate marks the model's cells as out of date.
func (m *Model) Invalidate() { m.Changes++ }

// Duration returns that of a clip, in seconds.
func (m *Model) Duration(clip int32) float32 { return float32(m.Data.Clips[clip].Duration) }

// lodError is how many pixels a LOD may stray from the finest. The baker measures its LODs against it.
const lodError = 0.75

// LOD returns the coarsest LOD that serves at a scale in pixels per meter. One
// that was in use, unless that is AutoLOD, stays until it is clearly wrong.
func (m *Model) LOD(scale float32, was int) int {
	lod := 0
	for next := 1; next < len(m.Data.LODs); next++ {
		limit := float32(lodError)
		if was >= 0 && next > was {
			limit *= 0.8
		}
		if m.Data.LODs[next].Error*scale <= limit {
			lod = next
		}
	}
	return lod
}
