package oracle

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// Character is a posed model in the world.
type Character struct {
	Data      *baked.Data
	Pose      graph.Pose
	World     mgl64.Mat4
	LOD       int
	Hidden    []bool           // for each part
	Materials []baked.Material // in place of Data's
	// Clip cuts away what is lower than ClipHeight.
	Clip       bool
	ClipHeight float64
}

// mesh is a character's vertices in world space.
type mesh struct {
	*Character
	positions, normals []mgl64.Vec3
	tangents           []mgl64.Vec4
	handedness         float64 // of World
}

// Widen converts a vector.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func (c *Character) deform() *mesh {
	decoder, linear := baked.NewDecoder(c.Data), c.World.Mat3()
	points, bases := decoder.AppendPositions(nil, &c.Pose), decoder.AppendBases(nil, &c.Pose)
	m := &mesh{Character: c, handedness: math.Copysign(1, linear.Det())}
	forNormals := linear.Inv().Transpose()
	for i, v := range c.Data.Vertices {
		side := m.handedness
		if bases[i].Mirrored {
			side = -side
		}
		m.positions = append(m.positions, mgl64.TransformCoordinate(Widen(points[v.Point]), c.World))
		m.normals = append(m.normals, forNormals.Mul3x1(Widen(bases[i].Normal)).Normalize())
		m.tangents = append(m.tangents, linear.Mul3x1(Widen(bases[i].Tangent)).Normalize().Vec4(side))
	}
	return m
}

func (m *mesh) shows(t *[3]uint32) bool {
	return !m.Hidden[m.Data.Points[m.Data.Vertices[t[0]].Point].Part]
}

func (m *mesh) material(t *[3]uint32) *baked.Material {
	return &m.Materials[m.Data.Vertices[t[0]].Material]
}

// faceNormal points out of a triangle's front, and is not of unit length.
func (m *mesh) faceNormal(t *[3]uint32) mgl64.Vec3 {
	a, b, c := m.positions[t[0]], m.positions[t[1]], m.positions[t[2]]
	return b.Sub(a).Cross(c.Sub(a)).Mul(m.handedness)
}

// baseColor is linear, with straight alpha.
func (m *mesh) baseColor(f *fragment) (c mgl64.Vec4) {
	for i, v := range f.triangle {
		c = c.Add(decodeTexel(m.Data.Vertices[v].Color[:], true).Mul(f.weights[0][i]))
	}
	texel := m.lookUp(f, baked.BaseColorMap)
	for i, factor := range m.material(f.triangle).BaseColor {
		c[i] *= texel[i] * float64(factor)
	}
	return c
}

func (m *mesh) opaque(f *fragment) bool {
	if m.Clip && interpolate(m.positions, f)[1] < m.ClipHeight {
		return false
	}
	cutoff := float64(m.material(f.triangle).AlphaCutoff)
	return cutoff == 0 || m.baseColor(f)[3] >= cutoff
}

func (m *mesh) surface(f *fragment, eye mgl64.Vec4) *Surface {
	material, factors := m.material(f.triangle), m.lookUp(f, baked.MetallicRoughnessMap)
	position := interpolate(m.positions, f)
	return &Surface{
		Shading: material.Shading, Base: m.baseColor(f).Vec3(),
		Emission: times(Widen(material.Emission), m.lookUp(f, baked.EmissionMap).Vec3()),
		Metallic: float64(material.Metallic) * factors[2], Roughness: float64(material.Roughness) * factors[1],
		Specular: Widen(material.Specular), Shininess: float64(material.Shininess),
		Occluded: float64(material.OcclusionStrength) * (1 - m.lookUp(f, baked.OcclusionMap)[0]),
		Normal:   m.normal(f), Eye: toEye(eye, position), Position: position,
	}
}

func interpolate(values []mgl64.Vec3, f *fragment) (sum mgl64.Vec3) {
	for i, v := range f.triangle {
		sum = sum.Add(values[v].Mul(f.weights[0][i]))
	}
	return sum
}

// normal ignores the normal map of a model that has no baked normals.
func (m *mesh) normal(f *fragment) mgl64.Vec3 {
	n, material := interpolate(m.normals, f).Normalize(), m.material(f.triangle)
	if m.Data.Normals == baked.NoNormals {
		n = m.faceNormal(f.triangle).Normalize()
	} else if material.Maps[baked.NormalMap].Texture >= 0 {
		var tangent mgl64.Vec4
		for i, v := range f.triangle {
			tangent = tangent.Add(m.tangents[v].Mul(f.weights[0][i]))
		}
		t := tangent.Vec3().Sub(n.Mul(n.Dot(tangent.Vec3()))).Normalize()
		b := n.Cross(t).Mul(math.Copysign(1, tangent[3]))
		bump, scale := m.lookUp(f, baked.NormalMap).Vec3().Mul(2).Sub(mgl64.Vec3{1, 1, 1}), float64(material.NormalScale)
		n = t.Mul(bump[0] * scale).Add(b.Mul(bump[1] * scale)).Add(n.Mul(bump[2])).Normalize()
	}
	if f.back {
		return n.Mul(-1)
	}
	return n
}
