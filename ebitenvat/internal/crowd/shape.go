package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// Frame is one of the frames that a job blends.
type Frame struct {
	Index  int
	Weight float32
}

// box holds what is both within half its sides and within a radius of its center.
// Its vectors are structs, which the compiler keeps in registers as it does not arrays.
type box struct {
	center, half vec
	radius       float32
}

type vec struct {
	x, y, z float32
}

func ball(center *mgl32.Vec3, radius float32) box {
	return box{vec{center[0], center[1], center[2]}, vec{radius, radius, radius}, radius}
}

func (v vec) array() mgl32.Vec3 { return mgl32.Vec3{v.x, v.y, v.z} }

// over returns a row's measure of the box's center, and how far it strays from that in the box.
func (b *box) over(r *mgl32.Vec4) (middle, spread float32) {
	middle = r[0]*b.center.x + r[1]*b.center.y + r[2]*b.center.z + r[3]
	return middle, min(abs(r[0])*b.half.x+abs(r[1])*b.half.y+abs(r[2])*b.half.z, length(r)*b.radius)
}

func length(r *mgl32.Vec4) float32 { return sqrt(r[0]*r[0] + r[1]*r[1] + r[2]*r[2]) }

// shape is where a pose lies, found from the baked boxes without touching a
// vertex. A blend of points lies in the same blend of their boxes.
type shape struct {
	frames []Frame
	hidden []uint16
	origin mgl32.Vec3 // the blend of the frames' centers
	boxes  []box      // of the visible groups
	cube   box        // around all parts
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
	var rows [2 * graph.PoseCapacity]struct {
		first int32
		k     float32
	}
	var side float32
	for i, f := range s.frames {
		frame := &d.Frames[f.Index]
		s.origin = s.origin.Add(frame.Center.Mul(f.Weight))
		rows[i].first, rows[i].k = int32(f.Index*len(d.Groups)), f.Weight*frame.Scale/(2*baked.BoxUnit)
		side += f.Weight * frame.Scale * (128.0 / baked.BoxUnit)
	}
	s.cube = ball(&s.origin, side)
	s.cube.radius = 2 * side

	s.boxes = s.boxes[:0]
	for g, part := range d.Groups {
		if hidden != nil && IsHidden(hidden, int(part)) {
			continue
		}
		c, h, radius := vec{s.origin[0], s.origin[1], s.origin[2]}, vec{}, float32(0)
		for _, row := range rows[:len(s.frames)] {
			b, k := &d.Boxes[int(row.first)+g], row.k
			x0, y0, z0, x1, y1, z1 := int32(b.Min[0]), int32(b.Min[1]), int32(b.Min[2]), int32(b.Max[0]), int32(b.Max[1]), int32(b.Max[2])
			c = vec{c.x + k*float32(x1+x0), c.y + k*float32(y1+y0), c.z + k*float32(z1+z0)}
			h = vec{h.x + k*float32(x1-x0), h.y + k*float32(y1-y0), h.z + k*float32(z1-z0)}
			// With no radius, this wraps to one that is beyond every corner.
			radius += 2 * k * float32(int32(b.Radius-1)+1)
		}
		s.boxes = append(s.boxes, box{c, h, radius})
	}
}

// whole returns the box around the visible groups.
func (s *shape) whole() (center, half mgl32.Vec3) {
	var lo, hi mgl32.Vec3
	for n, b := range s.boxes {
		c, h := b.center.array(), b.half.array()
		if n == 0 {
			lo, hi = c, c
		}
		for i := range 3 {
			lo[i], hi[i] = min(lo[i], c[i]-h[i]), max(hi[i], c[i]+h[i])
		}
	}
	return lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5)
}

// bounds returns the box on screen around the shape.
func (s *shape) bounds(p *projection) rect {
	if p.perspective {
		r := nowhere
		for i := range s.boxes {
			r = r.union(p.bounds(&s.boxes[i]))
		}
		return r
	}
	left, right := s.span(&p.x)
	top, bottom := s.span(&p.y)
	return rect{mgl32.Vec2{left, top}, mgl32.Vec2{right, bottom}}
}

// span is box.over for all boxes. Most of an exact character's planning is here and in blend.
func (s *shape) span(r *mgl32.Vec4) (lo, hi float32) {
	x, y, z, n := r[0], r[1], r[2], length(r)
	ax, ay, az := abs(x), abs(y), abs(z)
	lo, hi = math.MaxFloat32, math.MaxFloat32 // hi is negated, as min is quicker than max
	for i := range s.boxes {
		b := &s.boxes[i]
		middle, spread := x*b.center.x+y*b.center.y+z*b.center.z, min(ax*b.half.x+ay*b.half.y+az*b.half.z, n*b.radius)
		lo, hi = min(lo, middle-spread), min(hi, -middle-spread)
	}
	return r[3] + lo, r[3] - hi
}
