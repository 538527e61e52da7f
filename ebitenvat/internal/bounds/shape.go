package bounds

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// Shape bounds a pose without touching a vertex. Points that blend in straight lines
// stay within the same blend of their baked boxes. A pose that blends joints is
// bounded by hulls, which move with the joints. Its slices are valid until the next Set.
type Shape struct {
	Frames []pose.Frame // of the pose's base
	Hidden []uint16
	Origin mgl32.Vec3 // the blend of the frames' centers

	// For a model with a skeleton, Moment is the pose if that is one plain clip.
	// Any other has Joints, each relative to its parent.
	Moment pose.Moment
	Joints []pose.Transform
	// Changes says how far each morph target's weight is from the mesh's own. It is empty if none is.
	Changes []float32

	boxes []box // of the visible groups, from Origin; none if hulls bound the pose
	cube  box   // around all of it

	rigged  *rigged
	blended pose.Blend
	joints  []pose.Placed // empty if the baked boxes serve
	hulls   []placedHull
}

// slightBow is how far a clip may bow between two frames, as a share of the frame's
// scale, and still be bounded by the baked boxes, which is quicker than by hulls.
const slightBow = 0.02

// Set makes s a pose of m, without the parts that hidden has a bit for.
func (s *Shape) Set(m *Model, p *graph.Pose, hidden []uint16) {
	content := pose.Of(p)
	s.Frames, s.Hidden, s.rigged = m.timeline.AppendFrames(s.Frames[:0], content), hidden, m.rigged
	s.boxes, s.joints, s.hulls, s.Joints, s.Changes = s.boxes[:0], s.joints[:0], s.hulls[:0], s.Joints[:0], s.Changes[:0]
	if s.rigged == nil {
		if len(s.Frames) > m.MaxFrames {
			s.keepHeaviest(m.MaxFrames)
		}
		s.blend(m)
		return
	}

	s.blended.Set(s.rigged.Rig, content)
	if s.Changes = resize(s.Changes, len(s.rigged.Morphs)); !s.blended.Changes(s.Changes) {
		s.Changes = s.Changes[:0]
	}
	entries, first := content.Entries(), s.Frames[0].Index
	if len(entries) != 1 || !content.Plain() {
		s.Joints = resize(s.Joints, s.rigged.posed)
		s.blended.Locals(s.Joints)
		s.placeHulls(m)
		return
	}
	s.Moment = m.timeline.Locate(int(entries[0].Clip), entries[0].Seconds)
	switch bow := bowMargin * s.rigged.Strays[first]; {
	case len(s.Frames) == 1 || bow == 0:
		s.blend(m)
	case bow > slightBow*m.Data.Frames[first].Scale:
		s.placeHulls(m)
	default:
		s.blend(m)
		s.cube = s.cube.grown(bow)
		s.cube.radius += bow // it is twice the cube's half side
		for i := range s.boxes {
			s.boxes[i] = s.boxes[i].grown(bow)
		}
	}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// center sets the origin, and returns half the side of a cube there that holds the frames' boxes.
func (s *Shape) center(m *Model) (side float32) {
	s.Origin = mgl32.Vec3{}
	for _, f := range s.Frames {
		frame := &m.Data.Frames[f.Index]
		for i := range s.Origin {
			s.Origin[i] += f.Weight * frame.Center[i]
		}
		side += f.Weight * frame.Scale * (128.0 / baked.BoxUnit)
	}
	return side
}

func (s *Shape) setCube(side float32) {
	s.cube = boxAt(s.Origin, mgl32.Vec3{side, side, side}, 2*side)
}

func (s *Shape) keepHeaviest(n int) {
	slices.SortFunc(s.Frames, func(a, b pose.Frame) int { return cmp.Compare(b.Weight, a.Weight) })
	s.Frames = s.Frames[:n]
	var sum float32
	for _, f := range s.Frames {
		sum += f.Weight
	}
	for i := range s.Frames {
		s.Frames[i].Weight /= sum
	}
}

// blend finds the boxes of s.Frames. A nil Hidden shows every part.
func (s *Shape) blend(m *Model) {
	d := m.Data
	s.boxes = append(s.boxes[:0], make([]box, len(d.Groups))...)
	s.setCube(s.center(m))
	for _, f := range s.Frames {
		addBoxes(s.boxes, d.Boxes[f.Index*len(d.Groups):], f.Weight*d.Frames[f.Index].Scale/(2*baked.BoxUnit))
	}

	if !slices.ContainsFunc(s.Hidden, func(bits uint16) bool { return bits != 0 }) {
		return
	}
	n := 0
	for g, part := range d.Groups {
		if !IsHidden(s.Hidden, int(part)) {
			s.boxes[n] = s.boxes[g]
			n++
		}
	}
	s.boxes = s.boxes[:n]
}

// floats turns a baked box's bytes into numbers. Converting them instead makes BenchmarkShape/clip a fifth slower.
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
		sum.center.X, sum.half.X = sum.center.X+k*(hi+lo), sum.half.X+k*(hi-lo)
		lo, hi = floats[uint8(b.Min[1])], floats[uint8(b.Max[1])]
		sum.center.Y, sum.half.Y = sum.center.Y+k*(hi+lo), sum.half.Y+k*(hi-lo)
		lo, hi = floats[uint8(b.Min[2])], floats[uint8(b.Max[2])]
		sum.center.Z, sum.half.Z = sum.center.Z+k*(hi+lo), sum.half.Z+k*(hi-lo)
		// With no radius, this wraps to one that is beyond every corner.
		sum.radius += k * float32(2*int32(b.Radius-1)+2)
	}
}

// whole returns the box around what is visible.
func (s *Shape) whole() (center, half mgl32.Vec3) {
	for i := range 3 {
		var axis mgl32.Vec4
		axis[i] = 1
		if lo, hi := s.Span(&axis); lo <= hi {
			center[i], half[i] = (lo+hi)/2, (hi-lo)/2
		}
	}
	return center, half
}

// local returns a projection of model space as one of s.boxes.
func (s *Shape) local(p *geom.Projection) geom.Projection {
	l := *p
	l.X[3], l.Y[3], l.Depth[3] = geom.Apply(&p.X, &s.Origin), geom.Apply(&p.Y, &s.Origin), geom.Apply(&p.Depth, &s.Origin)
	return l
}

// Bounds returns the rectangle on screen around the shape.
func (s *Shape) Bounds(p *geom.Projection) geom.Rect {
	if p.Perspective {
		r, local := geom.Nowhere, s.local(p)
		for i := range s.boxes {
			r = r.Union(boxBounds(&local, &s.boxes[i]))
		}
		return r.Union(s.hullBounds(p))
	}
	left, right := s.Span(&p.X)
	top, bottom := s.Span(&p.Y)
	return geom.Rect{Lo: mgl32.Vec2{left, top}, Hi: mgl32.Vec2{right, bottom}}
}

// Span returns the least and the most that a row measures of the shape. Much of an
// exact character's planning is here and in addBoxes, so it compares floats by their
// bits, which for positive ones is the same and takes one instruction.
func (s *Shape) Span(r *mgl32.Vec4) (lo, hi float32) {
	if len(s.hulls) > 0 {
		return s.hullSpan(r)
	}
	x, y, z, n := r[0], r[1], r[2], length(r)
	ax, ay, az := geom.Abs(x), geom.Abs(y), geom.Abs(z)
	lift := 2 * n * s.cube.radius // makes every measure positive
	below, above := uint32(0), uint32(0)
	for i := range s.boxes {
		b := &s.boxes[i]
		middle := x*b.center.X + y*b.center.Y + z*b.center.Z
		spread := math.Float32frombits(min(math.Float32bits(ax*b.half.X+ay*b.half.Y+az*b.half.Z), math.Float32bits(n*b.radius))) + lift
		below, above = max(below, math.Float32bits(spread-middle)), max(above, math.Float32bits(spread+middle))
	}
	origin := geom.Apply(r, &s.Origin)
	return origin + lift - math.Float32frombits(below), origin - lift + math.Float32frombits(above)
}

// Largest returns a quick upper limit for the size of a row's measure of the shape.
func (s *Shape) Largest(row *mgl32.Vec4) float32 {
	middle, spread := s.cube.over(row)
	return geom.Abs(middle) + spread
}

// Reach returns how far the shape may get from the model's origin.
func (s *Shape) Reach() float32 { return s.Origin.Len() + s.cube.radius }

// HasBoxIn reports whether one of the baked boxes is seen inside r. Some point of the model then is too.
// Without it, selecting by a rectangle takes two and a half times as long.
func (s *Shape) HasBoxIn(p *geom.Projection, r geom.Rect) bool {
	local := s.local(p)
	for i := range s.boxes {
		if b := boxBounds(&local, &s.boxes[i]); b.Overlaps(r) && r.Union(b) == r {
			return true
		}
	}
	return false
}

// IsHidden reports whether a set of parts, sixteen to an element, holds one.
func IsHidden(hidden []uint16, part int) bool { return hidden[part>>4]>>(part&15)&1 != 0 }
