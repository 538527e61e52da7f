package crowd

import "math/bits"

// memory is how a character was last drawn.
type memory struct {
	identity uint32
	frame    uint32
	serial   uint32 // of its cell
	cell     int32
	seconds  float32 // of the first clip in its pose, or -1
	lod      int8    // of its exact job, or AutoLOD if it had none
}

// history remembers characters between frames, without writing to the game's
// animators. It is a cache: a character that it loses is only drawn as if new.
type history struct {
	// The first half is by identity. The second is by place in the queue, for
	// characters whose identity another has already claimed.
	entries []memory
}

func (h *history) reserve(items int) {
	if n := 2 << bits.Len(uint(items)); len(h.entries) < 2*n {
		old := h.entries
		h.entries = make([]memory, 2*n)
		copy(h.entries[n:], old[len(old)/2:])
		for _, e := range old[:len(old)/2] {
			if e.frame != 0 {
				h.entries[int(e.identity)&(n-1)] = e
			}
		}
	}
}

// claim returns the index of a character's entry for this frame.
func (h *history) claim(identity uint32, place int, frame uint32) int32 {
	half := len(h.entries) / 2
	i := int(identity) & (half - 1)
	if h.entries[i].frame == frame {
		i = half + place
	}
	e := &h.entries[i]
	// A game may draw several views in turn, so a few frames can lie between.
	if e.identity != identity || e.frame == 0 || frame-e.frame > 4 {
		*e = memory{identity: identity, seconds: -1, lod: AutoLOD}
	}
	e.frame = frame
	return int32(i)
}
