package bounds

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/pose"
)

// farthest is the reach beyond which a pose is not drawn, as its numbers would overflow.
const farthest = 1e18

// placeHulls poses the skeleton as s.blended says, and finds the hulls that show.
func (s *Shape) placeHulls(m *Model, hidden []uint16) {
	if s.joints = resize(s.joints, s.rigged.posed); len(s.Joints) > 0 {
		s.rigged.Place(s.joints, s.Joints)
	} else {
		s.blended.Place(s.joints)
	}
	s.Hidden, s.boxes, s.hulls = hidden, s.boxes[:0], s.rigged.hulls
	if len(s.Changes) > 0 || slices.Max(hidden) != 0 {
		s.space = s.space[:0]
		for i := range s.hulls {
			if h := &s.hulls[i]; h.part == anyPart || !IsHidden(hidden, h.part) {
				if s.space = append(s.space, *h); len(s.Changes) > 0 {
					s.space[len(s.space)-1].grow(h.bulging(s.Changes))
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
		from := pose.Vector{X: j.Origin.X - s.Origin[0], Y: j.Origin.Y - s.Origin[1], Z: j.Origin.Z - s.Origin[2]}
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
func (s *Shape) hullSpan(r *mgl32.Vec4) (lo, hi float32) {
	n, origin := length(r), geom.Apply(r, &s.Origin)
	row, lift := mgl32.Vec4{r[0], r[1], r[2], r[3] - origin}, 2*n*s.cube.radius
	below, above := uint32(0), uint32(0)
	for i := range s.hulls {
		h := &s.hulls[i]
		j := &s.joints[h.joint]
		x, y, z, middle := inJoint(&row, j)
		middle += x*h.center.X + y*h.center.Y + z*h.center.Z
		spread := math.Float32frombits(min(math.Float32bits(geom.Abs(x)*h.half.X+geom.Abs(y)*h.half.Y+geom.Abs(z)*h.half.Z), math.Float32bits(n*j.Stretch*h.radius))) + lift
		below, above = max(below, math.Float32bits(spread-middle)), max(above, math.Float32bits(spread+middle))
	}
	return origin + lift - math.Float32frombits(below), origin - lift + math.Float32frombits(above)
}

// hullBounds returns the box on screen around the hulls, in perspective.
func (s *Shape) hullBounds(p *geom.Projection) geom.Rect {
	r, local, crosses := geom.Nowhere, *p, false
	for i := range s.hulls {
		h := &s.hulls[i]
		j := &s.joints[h.joint]
		local.X[0], local.X[1], local.X[2], local.X[3] = inJoint(&p.X, j)
		local.Y[0], local.Y[1], local.Y[2], local.Y[3] = inJoint(&p.Y, j)
		local.Depth[0], local.Depth[1], local.Depth[2], local.Depth[3] = inJoint(&p.Depth, j)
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
