package surface

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

func (w *welder) normalMap(slot uint32) *baked.Map {
	return &w.needs.Materials[w.Materials[slot]].Maps[baked.NormalMap]
}

// hasTangent reports whether the source's tangent stands. As in glTF, it does not without its normal.
func (w *welder) hasTangent(c *corner) bool {
	return !c.flat && w.source.Tangents != nil && w.source.Tangents[c.source].Vec3() != mgl32.Vec3{}
}

// faceTangent returns the direction in which u grows across a triangle, and the
// handedness that points the bitangent up the image. Both are 0 if the UVs have no area.
func (w *welder) faceTangent(t *scene.Triangle, normal mgl32.Vec3) (tangent mgl32.Vec3, side int8) {
	uvs := w.source.UVs[w.normalMap(t.Slot).UVSet]
	if uvs == nil {
		return tangent, 0
	}
	p, uv := cornersOf(w.source.Positions, t), cornersOf(uvs, t)
	e1, e2, d1, d2 := p[1].Sub(p[0]), p[2].Sub(p[0]), uv[1].Sub(uv[0]), uv[2].Sub(uv[0])
	area := float32(d1[0]*d2[1]) - float32(d2[0]*d1[1])
	if area == 0 {
		return tangent, 0
	}
	tangent, side = unit(e1.Mul(d2[1]).Sub(e2.Mul(d1[1]))), -1
	if area < 0 {
		tangent, side = tangent.Mul(-1), 1
	}
	if e1.Cross(e2).Dot(normal) < 0 {
		side = -side
	}
	return tangent, side
}

// fillBases gives every vertex of m a normal and a tangent. A missing tangent is
// the mean of its triangles', weighted by their angles there.
func (w *welder) fillBases(m *scene.Mesh) {
	m.Normals, m.Tangents = make([]mgl32.Vec3, len(w.corners)), make([]mgl32.Vec4, len(w.corners))
	for i := range m.Triangles {
		t := &m.Triangles[i]
		tangent, side := w.faceTangent(&w.source.Triangles[i], w.corners[t.Vertices[0]].normal)
		if side == 0 {
			continue
		}
		p := cornersOf(m.Positions, t)
		edges := [3]mgl32.Vec3{unit(p[1].Sub(p[0])), unit(p[2].Sub(p[1])), unit(p[0].Sub(p[2]))}
		for j, v := range t.Vertices {
			angle := float32(math.Acos(float64(mgl32.Clamp(-edges[j].Dot(edges[(j+2)%3]), -1, 1))))
			m.Tangents[v] = m.Tangents[v].Add(tangent.Vec4(float32(side)).Mul(angle))
		}
	}
	for v := range w.corners {
		c, tangent := &w.corners[v], m.Tangents[v]
		if w.hasTangent(c) {
			tangent = w.source.Tangents[c.source]
		}
		normal, direction := orthonormal(c.normal, tangent.Vec3())
		m.Normals[v], m.Tangents[v] = normal, direction.Vec4(1)
		if tangent[3] < 0 {
			m.Tangents[v][3] = -1
		}
	}
}

// orthonormal returns a unit normal and a unit tangent at right angles to it,
// whatever it is given. The normal must be of unit length or zero.
func orthonormal(n, t mgl32.Vec3) (normal, tangent mgl32.Vec3) {
	if n == (mgl32.Vec3{}) {
		n[1] = 1
	}
	along := n[0]*t[0] + n[1]*t[1] + n[2]*t[2]
	x, y, z := t[0]-along*n[0], t[1]-along*n[1], t[2]-along*n[2]
	if !(x*x+y*y+z*z > 1e-6*along*along) {
		if x, y, z = n[2], 0, -n[0]; mgl32.Abs(n[1]) > 0.99 {
			x, y, z = n[1], -n[0], 0
		}
	}
	return n, unit(mgl32.Vec3{x, y, z})
}

func cornersOf[T any](values []T, t *scene.Triangle) [3]T {
	return [3]T{values[t.Vertices[0]], values[t.Vertices[1]], values[t.Vertices[2]]}
}

func faceNormal(p [3]mgl32.Vec3) mgl32.Vec3 { return unit(p[1].Sub(p[0]).Cross(p[2].Sub(p[0]))) }

func unit(v mgl32.Vec3) mgl32.Vec3 { return scene.Unit(float64(v[0]), float64(v[1]), float64(v[2])) }
