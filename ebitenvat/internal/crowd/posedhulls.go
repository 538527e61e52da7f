package crowd

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/pose"
)

// farthest is the reach beyond which a pose is not drawn, as its numbers would overflow.
const farthest = 1e18

// placeHulls poses the skeleton as s.blended says, and finds the hulls that show.
func (s *shape) placeHulls(m *Model, hidden []uint16) {
	s.joints, s.job.Joints = resize(s.joints, s.rigged.posed), resize(s.job.Joints, s.rigged.posed)
	s.blended.Locals(s.job.Joints)
	s.rigged.Place(s.joints, s.job.Joints)
	s.hidden, s.boxes, s.hulls = hidden, s.boxes[:0], s.rigged.hulls
	if len(s.job.Changes) > 0 || slices.Max(hidden) != 0 {
		s.space = s.space[:0]
		for i := range s.hulls {
			if h := &s.hulls[i]; h.part == anyPart || !IsHidden(hidden, h.part) {
				if s.space = append(s.space, *h); len(s.job.Changes) > 0 {
					s.space[len(s.space)-1].grow(h.swelling(s.job.Changes))
				}
			}
		}
		s.hulls = s.space
	}

	// As in span, positive floats are compared by their bits.
	least := s.center(m)
	side := math.Float32bits(least)
	for i := range s.hulls {
		h := &s.hulls[i]
		j := &s.joints[h.joint]
		from := pose.Vector{X: j.Origin.X - s.origin[0], Y: j.Origin.Y - s.origin[1], Z: j.Origin.Z - s.origin[2]}
		side = max(side, math.Float32bits(from.Largest()+j.Stretch*h.reach))
	}
	if side > math.Float32bits(farthest) {
		side, s.hulls = math.Float32bits(least), nil
	}
	s.setCube(math.Float32frombits(side))
}

// inJoint returns a row that measures model space as one that measures a joint's.
func inJoint(r *mgl32.Vec4, j *pose.Placed) (x, y, z, w float32) {
	a, b, c := r[0], r[1], r[2]
	return a*j.X.X + b*j.X.Y + c*j.X.Z, a*j.Y.X + b*j.Y.Y + c*j.Y.Z, a*j.Z.X + b*j.Z.Y + c*j.Z.Z, a*j.Origin.X + b*j.Origin.Y + c*j.Origin.Z + r[3]
}

// hullSpan is span for hulls. It takes the row into each joint's space, where they are boxes.
func (s *shape) hullSpan(r *mgl32.Vec4) (lo, hi float32) {
	n, origin := length(r), apply(r, &s.origin)
	row, lift := mgl32.Vec4{r[0], r[1], r[2], r[3] - origin}, 2*n*s.cube.radius
	below, above := uint32(0), uint32(0)
	for i := range s.hulls {
		h := &s.hulls[i]
		j := &s.joints[h.joint]
		x, y, z, middle := inJoint(&row, j)
		middle += x*h.center.x + y*h.center.y + z*h.center.z
		spread := math.Float32frombits(min(math.Float32bits(abs(x)*h.half.x+abs(y)*h.half.y+abs(z)*h.half.z), math.Float32bits(n*j.Stretch*h.radius))) + lift
		below, above = max(below, math.Float32bits(spread-middle)), max(above, math.Float32bits(spread+middle))
	}
	return origin + lift - math.Float32frombits(below), origin - lift + math.Float32frombits(above)
}

// hullBounds returns the box on screen around the hulls, in perspective.
func (s *shape) hullBounds(p *projection) rect {
	r, local, crosses := nowhere, *p, false
	for i := range s.hulls {
		h := &s.hulls[i]
		j := &s.joints[h.joint]
		local.x[0], local.x[1], local.x[2], local.x[3] = inJoint(&p.x, j)
		local.y[0], local.y[1], local.y[2], local.y[3] = inJoint(&p.y, j)
		local.depth[0], local.depth[1], local.depth[2], local.depth[3] = inJoint(&p.depth, j)
		depth, thickness := h.over(&local.depth)
		r, crosses = r.union(local.bounds(&h.box)), crosses || depth-thickness < p.near
	}
	// A point between a hull that is seen and one that is not may show anywhere.
	if crosses {
		center, half := s.whole()
		return p.bounds(&box{vec{center[0], center[1], center[2]}, vec{half[0], half[1], half[2]}, half.Len()})
	}
	return r
}
