package crowd

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
)

// Frame is one of the frames that a job blends.
type Frame struct {
	Index  int
	Weight float32
}

type box struct {
	center, half mgl32.Vec3
}

// shape is where a pose lies, found from the baked boxes without touching a
// vertex. A blend of points lies in the same blend of their boxes.
type shape struct {
	frames []Frame
	hidden []uint16
	origin mgl32.Vec3 // the blend of the frames' centers
	boxes  []box      // of the visible groups
	whole  box
}

func (s *shape) pose(m *Model, samples []sample, parts uint32) {
	s.frames = s.frames[:0]
	for _, sample := range samples {
		frame, fraction := m.Data.Clips[sample.clip].Locate(float64(sample.seconds))
		frame += m.firstFrames[sample.clip]
		if fraction < 1 {
			s.frames = append(s.frames, Frame{frame, sample.weight * (1 - fraction)})
		}
		if fraction > 0 {
			s.frames = append(s.frames, Frame{frame + 1, sample.weight * fraction})
		}
	}
	if len(s.frames) > m.MaxFrames {
		s.keepHeaviest(m.MaxFrames)
	}
	s.blend(m, m.Hidden(parts))
}

func (s *shape) keepHeaviest(n int) {
	slices.SortFunc(s.frames, func(a, b Frame) int { return cmp.Compare(b.Weight, a.Weight) })
	s.frames = s.frames[:n]
	var sum float32
	for _, f := range s.frames {
		sum += f.Weight
	}
	for i := range s.frames {
		s.frames[i].Weight /= sum
	}
}

// blend finds the boxes of s.frames. A nil hidden shows every part.
func (s *shape) blend(m *Model, hidden []uint16) {
	d := m.Data
	s.hidden, s.origin = hidden, mgl32.Vec3{}
	s.boxes = append(s.boxes[:0], make([]box, len(d.Groups))...)
	for _, f := range s.frames {
		frame := &d.Frames[f.Index]
		s.origin = s.origin.Add(frame.Center.Mul(f.Weight))
		k := f.Weight * frame.Scale / (2 * baked.BoxUnit)
		from := d.Boxes[f.Index*len(d.Groups):][:len(s.boxes)]
		for g := range s.boxes {
			b, from := &s.boxes[g], &from[g]
			for i := range 3 {
				lo, hi := int32(from.Min[i]), int32(from.Max[i])
				b.center[i] += k * float32(hi+lo)
				b.half[i] += k * float32(hi-lo)
			}
		}
	}

	n := 0
	var lo, hi mgl32.Vec3
	for g := range s.boxes {
		if hidden != nil && IsHidden(hidden, int(d.Groups[g])) {
			continue
		}
		b := &s.boxes[n]
		*b = s.boxes[g]
		for i := range 3 {
			b.center[i] += s.origin[i]
			if x := b.center[i] - b.half[i]; n == 0 || x < lo[i] {
				lo[i] = x
			}
			if x := b.center[i] + b.half[i]; n == 0 || x > hi[i] {
				hi[i] = x
			}
		}
		n++
	}
	s.boxes = s.boxes[:n]
	s.whole = box{lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5)}
}

// bounds returns the box on screen around the shape.
func (s *shape) bounds(p *projection) rect {
	r := nowhere
	for i := range s.boxes {
		b := p.bounds(&s.boxes[i])
		for k := range 2 {
			if b.lo[k] < r.lo[k] {
				r.lo[k] = b.lo[k]
			}
			if b.hi[k] > r.hi[k] {
				r.hi[k] = b.hi[k]
			}
		}
	}
	return r
}
