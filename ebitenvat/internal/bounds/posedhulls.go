package bounds

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/pose"
)

// farthest is the reach beyond which a pose is not drawn, as its numbers would overflow.
const farthest = 1e18

// placedHull is the box of a hull that shows, in the space of its posed joint.
type placedHull struct {
	box
	joint *pose.Placed
}

func (s *Shape) placeJoints() {
	if s.joints = resize(s.joints, s.rigged.posed); len(s.Joints) > 0 {
		s.rigged.Place(s.joints, s.Joints)
	} else {
		s.blended.Place(s.joints)
	}
}

// placeHulls poses the skeleton, and finds the hulls that show.
func (s *Shape) placeHulls(m *Model) {
	s.placeJoints()
	// As in Span, positive floats are compared by their bits.
	least := s.center(m)
	origin, side := pose.VectorOf(s.Origin), math.Float32bits(least)
	for i := range s.rigged.hulls {
		h := &s.rigged.hulls[i]
		if h.hidden(s.Hidden) {
			continue
		}
		j, reach := &s.joints[h.joint], h.reach
		if s.hulls = append(s.hulls, placedHull{h.box, j}); len(s.Changes) > 0 {
			bulge := h.bulging(s.Changes)
			s.hulls[len(s.hulls)-1].box, reach = h.grown(bulge), reach+bulge
		}
		side = max(side, math.Float32bits(j.Origin.Minus(origin).Largest()+j.Stretch*reach))
	}
	if side > math.Float32bits(farthest) {
		side, s.hulls = math.Float32bits(least), s.hulls[:0]
	}
	s.setCube(math.Float32frombits(side))
}

// inJoint returns a row that measures model space as one that measures a joint's.
func inJoint(r *mgl32.Vec4, j *pose.Placed) (x, y, z, w float32) {
	a, b, c := r[0], r[1], r[2]
	return a*j.X.X + b*j.X.Y + c*j.X.Z, a*j.Y.X + b*j.Y.Y + c*j.Y.Z, a*j.Z.X + b*j.Z.Y + c*j.Z.Z, a*j.Origin.X + b*j.Origin.Y + c*j.Origin.Z + r[3]
}

// hullSpan is Span for hulls. It takes the row into each joint's space, where they are boxes.
func (s *Shape) hullSpan(r *mgl32.Vec4) (lo, hi float32) {
	n, origin := length(r), geom.Apply(r, &s.Origin)
	row, lift := mgl32.Vec4{r[0], r[1], r[2], r[3] - origin}, 2*n*s.cube.radius
	below, above := uint32(0), uint32(0)
	for i := range s.hulls {
		h := &s.hulls[i]
		x, y, z, middle := inJoint(&row, h.joint)
		middle += x*h.center.X + y*h.center.Y + z*h.center.Z
		spread := math.Float32frombits(min(math.Float32bits(geom.Abs(x)*h.half.X+geom.Abs(y)*h.half.Y+geom.Abs(z)*h.half.Z), math.Float32bits(n*h.joint.Stretch*h.radius))) + lift
		below, above = max(below, math.Float32bits(spread-middle)), max(above, math.Float32bits(spread+middle))
	}
	return origin + lift - math.Float32frombits(below), origin - lift + math.Float32frombits(above)
}

// hullBounds returns the box on screen around the hulls, in perspective.
func (s *Shape) hullBounds(p *geom.Projection) geom.Rect {
	r, local, crosses := geom.Nowhere, *p, false
	for i := range s.hulls {
		h := &s.hulls[i]
		local.X[0], local.X[1], local.X[2], local.X[3] = inJoint(&p.X, h.joint)
		local.Y[0], local.Y[1], local.Y[2], local.Y[3] = inJoint(&p.Y, h.joint)
		local.Depth[0], local.Depth[1], local.Depth[2], local.Depth[3] = inJoint(&p.Depth, h.joint)
		depth, thickness := h.over(&local.Depth)
		r, crosses = r.Union(boxBounds(&local, &h.box)), crosses || depth-thickness < p.Near
	}
	// A point between a hull that is seen and one that is not may show anywhere.
	if crosses {
		center, half := s.whole()
		return boxBounds(p, new(boxAt(center, half, half.Len())))
	}
	return r
}
