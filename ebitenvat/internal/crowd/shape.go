package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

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

// shape bounds a pose without touching a vertex. Points that blend in straight lines
// stay within the same blend of their baked boxes. A pose that blends joints is
// bounded by hulls, which move with the joints.
type shape struct {
	frames []Frame // of the pose's base
	hidden []uint16
	origin mgl32.Vec3 // the blend of the frames' centers
	boxes  []box      // of the visible groups, from there; none if hulls bound the pose
	cube   box        // around all of it

	// For a model with a skeleton.
	rigged  *rigged
	blended pose.Blend
	joints  []pose.Placed // empty if the baked boxes serve
	hulls   []hull        // the visible ones, in the rig or in space
	space   []hull
	job     JobPose
}

// slightBow is how far a clip may bow between two frames, as a share of the frame's
// scale, and still be bounded by the baked boxes, which is quicker than by hulls.
const slightBow = 0.02

func (s *shape) pose(m *Model, p *graph.Pose, parts uint32) {
	s.frames, s.rigged = m.timeline.AppendFrames(s.frames[:0], pose.Of(p)), m.rigged
	s.joints, s.hulls, s.job.Changes = s.joints[:0], nil, s.job.Changes[:0]
	if s.rigged == nil {
		if len(s.frames) > m.MaxFrames {
			s.keepHeaviest(m.MaxFrames)
		}
		s.blend(m, m.Hidden(parts))
		return
	}

	s.blended.Set(s.rigged.Rig, pose.Of(p))
	if changes := resize(s.job.Changes, len(s.rigged.Morphs)); s.blended.Changes(changes) {
		s.job.Changes = changes
	} else {
		s.job.Changes = changes[:0]
	}
	var bow float32
	if first := s.frames[0].Index; len(s.frames) > 1 {
		bow = bowMargin * s.rigged.Strays[first]
	}
	if p.Len() > 1 || !pose.Of(p).Plain() || bow > slightBow*m.Data.Frames[s.frames[0].Index].Scale {
		s.placeHulls(m, m.Hidden(parts))
		return
	}
	if s.blend(m, m.Hidden(parts)); bow > 0 {
		s.cube.grow(bow)
		s.cube.radius += bow // it is twice the cube's half side
		for i := range s.boxes {
			s.boxes[i].grow(bow)
		}
	}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (b *box) grow(by float32) {
	b.half, b.radius = vec{b.half.x + by, b.half.y + by, b.half.z + by}, b.radius+by
}

// center sets the origin, and returns half the side of a cube there that holds the frames' boxes.
func (s *shape) center(m *Model) (side float32) {
	s.origin = mgl32.Vec3{}
	for _, f := range s.frames {
		frame := &m.Data.Frames[f.Index]
		for i := range s.origin {
			s.origin[i] += f.Weight * frame.Center[i]
		}
		side += f.Weight * frame.Scale * (128.0 / baked.BoxUnit)
	}
	return side
}

func (s *shape) setCube(side float32) {
	s.cube = ball(&s.origin, side)
	s.cube.radius = 2 * side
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
	s.hidden, s.hulls, s.boxes = hidden, nil, append(s.boxes[:0], make([]box, len(d.Groups))...)
	s.setCube(s.center(m))
	for _, f := range s.frames {
		addBoxes(s.boxes, d.Boxes[f.Index*len(d.Groups):], f.Weight*d.Frames[f.Index].Scale/(2*baked.BoxUnit))
	}

	if !slices.ContainsFunc(hidden, func(bits uint16) bool { return bits != 0 }) {
		return
	}
	n := 0
	for g, part := range d.Groups {
		if !IsHidden(hidden, int(part)) {
			s.boxes[n] = s.boxes[g]
			n++
		}
	}
	s.boxes = s.boxes[:n]
}

// floats turns a baked box's bytes into numbers faster than a conversion does.
var floats = func() (f [256]float32) {
	for i := range f {
		f[i] = float32(int8(i))
	}
	return f
}()

func addBoxes(sums []box, boxes []baked.Box, k float32) {
	boxes = boxes[:len(sums)]
	for g := range sums {
		sum, b := &sums[g], &boxes[g]
		lo, hi := floats[uint8(b.Min[0])], floats[uint8(b.Max[0])]
		sum.center.x, sum.half.x = sum.center.x+k*(hi+lo), sum.half.x+k*(hi-lo)
		lo, hi = floats[uint8(b.Min[1])], floats[uint8(b.Max[1])]
		sum.center.y, sum.half.y = sum.center.y+k*(hi+lo), sum.half.y+k*(hi-lo)
		lo, hi = floats[uint8(b.Min[2])], floats[uint8(b.Max[2])]
		sum.center.z, sum.half.z = sum.center.z+k*(hi+lo), sum.half.z+k*(hi-lo)
		// With no radius, this wraps to one that is beyond every corner.
		sum.radius += k * float32(2*int32(b.Radius-1)+2)
	}
}

// whole returns the box around what is visible.
func (s *shape) whole() (center, half mgl32.Vec3) {
	for i := range 3 {
		var axis mgl32.Vec4
		axis[i] = 1
		if lo, hi := s.span(&axis); lo <= hi {
			center[i], half[i] = (lo+hi)/2, (hi-lo)/2
		}
	}
	return center, half
}

// local returns a projection of model space as one of s.boxes.
func (s *shape) local(p *projection) projection {
	l := *p
	l.x[3], l.y[3], l.depth[3] = apply(&p.x, &s.origin), apply(&p.y, &s.origin), apply(&p.depth, &s.origin)
	return l
}

// bounds returns the box on screen around the shape.
func (s *shape) bounds(p *projection) rect {
	if p.perspective {
		r, local := nowhere, s.local(p)
		for i := range s.boxes {
			r = r.union(local.bounds(&s.boxes[i]))
		}
		return r.union(s.hullBounds(p))
	}
	left, right := s.span(&p.x)
	top, bottom := s.span(&p.y)
	return rect{mgl32.Vec2{left, top}, mgl32.Vec2{right, bottom}}
}

// span is box.over for all boxes. Much of an exact character's planning is here
// and in addBoxes, so it compares floats by their bits, which for positive ones
// is the same and takes one instruction.
func (s *shape) span(r *mgl32.Vec4) (lo, hi float32) {
	if len(s.hulls) > 0 {
		return s.hullSpan(r)
	}
	x, y, z, n := r[0], r[1], r[2], length(r)
	ax, ay, az := abs(x), abs(y), abs(z)
	lift := 2 * n * s.cube.radius // makes every measure positive
	below, above := uint32(0), uint32(0)
	for i := range s.boxes {
		b := &s.boxes[i]
		middle := x*b.center.x + y*b.center.y + z*b.center.z
		spread := math.Float32frombits(min(math.Float32bits(ax*b.half.x+ay*b.half.y+az*b.half.z), math.Float32bits(n*b.radius))) + lift
		below, above = max(below, math.Float32bits(spread-middle)), max(above, math.Float32bits(spread+middle))
	}
	origin := apply(r, &s.origin)
	return origin + lift - math.Float32frombits(below), origin - lift + math.Float32frombits(above)
}
