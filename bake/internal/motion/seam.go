package motion

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// seamSeconds is how long before a loop's end it starts to ease into its first pose.
const seamSeconds = 0.25

// correction takes a node from its last pose to its first, relative to its parent.
type correction struct {
	turn mgl64.Quat
	rest mgl64.Mat4 // what the turn leaves to be added: translation and scale
}

// Seamless returns c with the difference between its first and last poses added
// by degrees toward its end, so that they are the same and the motion goes on.
func Seamless(s *scene.Scene, c scene.Clip) scene.Clip {
	first, last := At(s, c, 0), At(s, c, c.Duration)
	corrections := make([]correction, len(s.Nodes))
	for node, n := range s.Nodes {
		to, from := Local(first.World, n.Parent, node), Local(last.World, n.Parent, node)
		turn := rotationOf(to.Mul4(Relative(from, mgl64.Ident4())))
		corrections[node] = correction{turn, to.Sub(turned(from, turn))}
	}
	inner, window := c.Motion, min(seamSeconds, c.Duration/2)
	start := c.Duration - window
	c.Motion = Func(func(seconds float64, p *scene.Pose) {
		inner.Sample(seconds, p)
		if seconds <= start {
			return
		}
		t := min((seconds-start)/window, 1)
		share := t * t * (3 - 2*t)
		Edit(s, p, func(node int, m mgl64.Mat4) mgl64.Mat4 {
			c := &corrections[node]
			return turned(m, mgl64.QuatNlerp(mgl64.QuatIdent(), c.turn, share)).Add(c.rest.Mul(share))
		})
		for i := range p.Weights {
			p.Weights[i] += share * (first.Weights[i] - last.Weights[i])
		}
	})
	return c
}

// turned rotates m's axes, and leaves its origin.
func turned(m mgl64.Mat4, q mgl64.Quat) mgl64.Mat4 {
	result := q.Mat4().Mul4(m)
	result.SetCol(3, m.Col(3))
	return result
}

// rotationOf returns the shorter rotation onto m's axes, or none if they are flat.
func rotationOf(m mgl64.Mat4) mgl64.Quat {
	x := m.Col(0).Vec3()
	z := x.Cross(m.Col(1).Vec3())
	if z.LenSqr() < 1e-60 {
		return mgl64.QuatIdent()
	}
	x, z = x.Normalize(), z.Normalize()
	q := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, z.Cross(x), z).Mat4())
	if q.W < 0 {
		return q.Scale(-1)
	}
	return q
}
