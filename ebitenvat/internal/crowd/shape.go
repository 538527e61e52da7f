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

// row is a linear measure of points, with the length of its gradient.
type row struct {
	x, y, z, w, length float32
}

func rowOf(v *mgl32.Vec4) row {
	return row{v[0], v[1], v[2], v[3], sqrt(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])}
}

// over returns the measure of a box's center, and how far it strays from that in the box.
func (r *row) over(b *box) (middle, spread float32) {
	middle = r.x*b.center.x + r.y*b.center.y + r.z*b.center.z + r.w
	return middle, least(abs(r.x)*b.half.x+abs(r.y)*b.half.y+abs(r.z)*b.half.z, r.length*b.radius)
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
	var rows [2 * graph.PoseCapacity]struct {
		first int
		k     float32
	}
	for i, f := range s.frames {
		frame := &d.Frames[f.Index]
		s.origin = s.origin.Add(frame.Center.Mul(f.Weight))
		rows[i].first, rows[i].k = f.Index*len(d.Groups), f.Weight*frame.Scale/(2*baked.BoxUnit)
	}

	s.boxes = s.boxes[:0]
	const inf = math.MaxFloat32
	lo, hi := vec{inf, inf, inf}, vec{-inf, -inf, -inf}
	for g, part := range d.Groups {
		if hidden != nil && IsHidden(hidden, int(part)) {
			continue
		}
		c, h, radius := vec{s.origin[0], s.origin[1], s.origin[2]}, vec{}, float32(0)
		for _, row := range rows[:len(s.frames)] {
			b, k := &d.Boxes[row.first+g], row.k
			x0, y0, z0, x1, y1, z1 := int32(b.Min[0]), int32(b.Min[1]), int32(b.Min[2]), int32(b.Max[0]), int32(b.Max[1]), int32(b.Max[2])
			c = vec{c.x + k*float32(x1+x0), c.y + k*float32(y1+y0), c.z + k*float32(z1+z0)}
			h = vec{h.x + k*float32(x1-x0), h.y + k*float32(y1-y0), h.z + k*float32(z1-z0)}
			// With no radius, this wraps to one that is beyond every corner.
			radius += 2 * k * float32(int32(b.Radius-1)+1)
		}
		s.boxes = append(s.boxes, box{c, h, radius})
		lo = vec{least(lo.x, c.x-h.x), least(lo.y, c.y-h.y), least(lo.z, c.z-h.z)}
		hi = vec{most(hi.x, c.x+h.x), most(hi.y, c.y+h.y), most(hi.z, c.z+h.z)}
	}
	s.whole = box{}
	if len(s.boxes) > 0 {
		s.whole = box{vec{(lo.x + hi.x) / 2, (lo.y + hi.y) / 2, (lo.z + hi.z) / 2}, vec{(hi.x - lo.x) / 2, (hi.y - lo.y) / 2, (hi.z - lo.z) / 2}, inf}
	}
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
	x, y := rowOf(&p.x), rowOf(&p.y)
	left, top, right, bottom := float32(far), float32(far), float32(-far), float32(-far)
	for i := range s.boxes {
		cx, dx := x.over(&s.boxes[i])
		cy, dy := y.over(&s.boxes[i])
		left, top, right, bottom = least(left, cx-dx), least(top, cy-dy), most(right, cx+dx), most(bottom, cy+dy)
	}
	return rect{mgl32.Vec2{left, top}, mgl32.Vec2{right, bottom}}
}
