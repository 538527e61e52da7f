package crowd

import (
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// Model is what planning needs to know of a baked model.
type Model struct {
	Data    *baked.Data
	Layouts []*baked.MeshLayout // of each LOD
	// MaxFrames is how many frames the device can blend for one character.
	MaxFrames int
	// Masked says that its cells are rendered with a team mask in their alpha.
	Masked bool

	id        uint32
	changes   uint32 // to its materials
	timeline  pose.Timeline
	rigged    *rigged    // nil without a skeleton
	reach     []float32  // how far each clip gets from the origin
	extent    float32    // the longest side of the first frame
	center    mgl32.Vec3 // of that frame
	top, span float32    // its height above the origin, and its reach from the Y axis
	motions   []motion   // of each clip
	mounts    []mount    // of each socket
	footprint float32    // about the square meters that it takes on screen
	geometry  []float32  // the work of each LOD, before any pixel

	decoders sync.Pool // of *baked.Decoder, for picking

	hidden   []uint16 // the default set, which needs no lock
	mu       sync.RWMutex
	partSets [][]uint16
	toggled  map[toggle]uint32
}

var modelIDs atomic.Uint32

// NewModel prepares d, which must be valid.
func NewModel(d *baked.Data) *Model {
	m := &Model{
		Data: d, MaxFrames: 2 * graph.PoseCapacity,
		id: modelIDs.Add(1), timeline: d.Timeline(), rigged: newRigged(d), toggled: map[toggle]uint32{},
	}
	hidden := make([]uint16, (len(d.Parts)+15)/16)
	for i, part := range d.Parts {
		if part.Hidden {
			hidden[i/16] |= 1 << (i % 16)
		}
	}
	m.hidden, m.partSets = hidden, [][]uint16{hidden}
	for lod := range d.LODs {
		m.Layouts = append(m.Layouts, d.MeshLayout(lod))
		m.geometry = append(m.geometry, geometryWork(d, m.Layouts[lod]))
	}
	m.decoders.New = func() any { return baked.NewDecoder(d) }
	m.measure()
	return m
}

func (m *Model) measure() {
	var s shape
	var half mgl32.Vec3 // of the first frame
	for clip := range m.Data.Clips {
		var reach float32
		for frame := m.timeline.First[clip]; frame < m.timeline.First[clip+1]; frame++ {
			s.ofFrame(m, frame)
			c, h := s.whole()
			reach = max(reach, mgl32.Vec3{abs(c[0]) + h[0], abs(c[1]) + h[1], abs(c[2]) + h[2]}.Len())
			if frame == 0 {
				m.extent, m.center, half = 2*max(h[0], h[1], h[2]), c, h
			}
		}
		m.reach = append(m.reach, reach+m.bow(clip))
		// A clip may start as a point, and grow.
		if m.extent < reach/64 {
			m.extent = reach / 64
		}
	}
	m.extent = max(m.extent, 1e-12)
	m.top = m.center[1] + half[1]
	m.span = max(mgl32.Vec2{abs(m.center[0]) + half[0], abs(m.center[2]) + half[2]}.Len(), m.extent/64)
	for clip := range m.Data.Clips {
		m.motions = append(m.motions, m.measureMotion(clip))
	}
	for _, track := range m.Data.Sockets {
		m.mounts = append(m.mounts, mountOf(track))
	}
	wide := 1.3 * (half[0] + half[2])
	m.footprint = max(wide*(1.7*half[1]+0.4*wide), m.extent*m.extent/8)
}

func (m *Model) duration(clip int32) float32 { return float32(m.Data.Clips[clip].Duration) }

// Invalidate marks the model's cells as out of date.
func (m *Model) Invalidate() { m.changes++ }

// lodError is how many pixels a LOD may stray from the finest.
const lodError = 0.75

// lod returns the coarsest LOD that serves at a scale in pixels per meter. One
// that was in use, if not negative, stays until it is clearly wrong.
func (m *Model) lod(scale float32, was int) int {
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
