package rig

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Mass says where some surface lies, by its area and its first two moments. So
// neither a dense patch of the mesh nor a stray vertex has much say in a fit.
type Mass struct {
	Area    float64
	sum     mgl64.Vec3
	squares mgl64.Mat3
}

// Add joins another surface to m.
func (m *Mass) Add(o *Mass) {
	m.Area, m.sum, m.squares = m.Area+o.Area, m.sum.Add(o.sum), m.squares.Add(o.squares)
}

// Center returns the middle of a surface that has some area.
func (m *Mass) Center() mgl64.Vec3 { return m.sum.Mul(1 / m.Area) }

// Weigh adds the surface of a part in a pose to the masses of the nodes that move it.
func Weigh(masses []Mass, s *scene.Scene, part *scene.Part, pose *scene.Pose) {
	// A vertex that two joints share about evenly counts for both.
	const shared = 0.35
	// More triangles than this do not change the fit.
	const enough = 20_000
	var d scene.Deformer
	d.Set(s, part, pose)
	stride := 1 + len(part.Mesh.Triangles)/enough
	for i := 0; i < len(part.Mesh.Triangles); i += stride {
		var p [3]mgl64.Vec3
		corners := part.Mesh.Triangles[i].Vertices[:]
		d.Deform(corners, scene.Vertices{Positions: p[:]})
		share := float64(stride) * p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Len() / 12
		for k, v := range corners {
			// The middles of a triangle's edges have the same moments as the whole triangle.
			a, b := p[k].Add(p[(k+1)%3]).Mul(0.5), p[k].Add(p[(k+2)%3]).Mul(0.5)
			m := Mass{2 * share, a.Add(b).Mul(share), a.OuterProd3(a).Add(b.OuterProd3(b)).Mul(share)}
			for n, in := range part.Influences(v) {
				if n == 0 || in.Weight >= shared {
					masses[part.Bone(s, int(in.Joint)).Node].Add(&m)
				}
			}
		}
	}
}

// Capsule returns a capsule along the surface's longest direction, or zeros if it has no area.
func (m *Mass) Capsule() (from, to mgl64.Vec3, radius float64) {
	// A limb is seldom round, so the radius is a little over the mean distance from the axis. A ball's
	// surface is nearer its axis than a tube's, so it needs more. Part of each cap lies within the limb's length.
	const tubeSlack, ballSlack, inset = 1.15, 1.35, 0.6
	if !(m.Area > 0) {
		return from, to, 0
	}
	center := m.Center()
	spread := m.squares.Mul(1 / m.Area).Sub(center.OuterProd3(center))
	if !(spread.Trace() > 0) {
		return from, to, 0
	}
	// Every column of a high power of the covariance lies along its main axis.
	power := spread
	for range 10 {
		power = power.Mul(1 / power.Trace())
		power = power.Mul3(power)
	}
	axis := power.Col(0)
	for i := 1; i < 3; i++ {
		if power.Col(i).Len() > axis.Len() {
			axis = power.Col(i)
		}
	}
	axis = axis.Normalize()
	along := axis.Dot(spread.Mul3x1(axis))
	across := max(spread.Trace()-along, 0)
	roundness := across / (2 * along)
	radius = (tubeSlack + (ballSlack-tubeSlack)*roundness*roundness) * math.Sqrt(across)
	half := axis.Mul(max(math.Sqrt(3*max(along-across/2, 0))-inset*radius, 0))
	return center.Sub(half), center.Add(half), radius
}
