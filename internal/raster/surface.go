package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/baked"
)

// Surface is a point to be lit. Its directions are of unit length.
type Surface struct {
	Shading                  baked.Shading
	Base, Emission, Specular mgl64.Vec3
	Metallic, Roughness      float64
	Shininess                float64
	Occluded                 float64 // the share of ambient light that does not arrive
	// A non-metal mirrors plainGloss+ExtraGloss head on, and 1-Dullness at a slant.
	ExtraGloss            mgl64.Vec3
	Dullness              float64
	Position, Normal, Eye mgl64.Vec3
}

// plainGloss is what glTF's non-metals mirror head on, unless they say otherwise.
const plainGloss = 0.04

// spot is a place on a triangle.
type spot struct {
	*projected
	material        *baked.Material
	corners         *[3]uint32
	a, b, c         *baked.Vertex
	u, v, footprint float64 // as in a fragment
	// unfiltered is how many texels a pixel may hold, and still show only the nearest.
	unfiltered float64
}

func (at *spot) set(s *Scene, f *fragment) {
	m := &s.meshes[f.mesh]
	t, vertices := &m.Triangles[f.triangle], m.Data.Vertices
	at.projected, at.material, at.corners, at.a, at.b, at.c = m, m.material(t), t, &vertices[t[0]], &vertices[t[1]], &vertices[t[2]]
	at.u, at.v, at.footprint = float64(f.u), float64(f.v), float64(f.footprint)
	if s.view.Style == PixelArt {
		at.unfiltered = magnified
	}
}

// describe overwrites out with the surface that a fragment shows.
func (s *Scene) describe(f *fragment, out *Surface) {
	var at spot
	at.set(s, f)
	out.Base[0], out.Base[1], out.Base[2], _ = at.baseColor()
	out.Emission[0], out.Emission[1], out.Emission[2] = at.emission()
	out.Normal[0], out.Normal[1], out.Normal[2] = at.normal()
	x, y, z, eye := at.coordinate(0), at.coordinate(1), at.coordinate(2), &s.view.Eye
	out.Position[0], out.Position[1], out.Position[2] = x, y, z
	out.Eye[0], out.Eye[1], out.Eye[2] = unit(eye[0]-x*eye[3], eye[1]-y*eye[3], eye[2]-z*eye[3])

	m := at.material
	_, roughness, metallic, _ := at.lookUp(baked.MetallicRoughnessMap)
	open, _, _, _ := at.lookUp(baked.OcclusionMap)
	r, g, b, _ := at.lookUp(baked.SpecularColorMap)
	_, _, _, share := at.lookUp(baked.SpecularMap)
	strength := share * float64(m.SpecularStrength)
	out.Shading, out.Shininess, out.Dullness = m.Shading, float64(m.Shininess), 1-strength
	out.Metallic, out.Roughness, out.Occluded = float64(m.Metallic)*metallic, float64(m.Roughness)*roughness, float64(m.OcclusionStrength)*(1-open)
	for i, tint := range &[...]float64{r, g, b} {
		out.Specular[i], out.ExtraGloss[i] = float64(m.Specular[i])*tint*share, float64(m.Reflectance[i])*tint*strength-plainGloss
	}
}

// mix interpolates between the values at the corners.
func (at *spot) mix(a, b, c float64) float64 { return a + (b-a)*at.u + (c-a)*at.v }

func (at *spot) coordinate(axis int) float64 {
	return at.mix(at.Positions[at.a.Point][axis], at.Positions[at.b.Point][axis], at.Positions[at.c.Point][axis])
}

// baseColor is linear, with straight alpha.
func (at *spot) baseColor() (r, g, b, a float64) {
	r, g, b, a = at.lookUp(baked.BaseColorMap)
	if white := [...]uint8{255, 255, 255, 255}; at.a.Color != white || at.b.Color != white || at.c.Color != white {
		painted := func(values *[256]float64, i int) float64 {
			return at.mix(values[at.a.Color[i]], values[at.b.Color[i]], values[at.c.Color[i]])
		}
		r, g, b, a = r*painted(&colorValues, 0), g*painted(&colorValues, 1), b*painted(&colorValues, 2), a*painted(&dataValues, 3)
	}
	factor := &at.material.BaseColor
	return r * float64(factor[0]), g * float64(factor[1]), b * float64(factor[2]), a * float64(factor[3])
}

func (at *spot) emission() (r, g, b float64) {
	r, g, b, _ = at.lookUp(baked.EmissionMap)
	factor := &at.material.Emission
	return r * float64(factor[0]), g * float64(factor[1]), b * float64(factor[2])
}

func (at *spot) normal() (x, y, z float64) {
	side, t := math.Copysign(1, at.footprint), at.corners
	if at.Normals == nil {
		a, b, c := at.Positions[at.a.Point], at.Positions[at.b.Point], at.Positions[at.c.Point]
		return unit(b.Sub(a).Cross(c.Sub(a)).Mul(side * at.winding).Elem())
	}
	a, b, c := &at.Normals[t[0]], &at.Normals[t[1]], &at.Normals[t[2]]
	x, y, z = unit(at.mix(a[0], b[0], c[0]), at.mix(a[1], b[1], c[1]), at.mix(a[2], b[2], c[2]))
	if at.Tangents == nil || at.material.Maps[baked.NormalMap].Texture < 0 {
		return side * x, side * y, side * z
	}
	var mixed mgl64.Vec4
	for i := range mixed {
		mixed[i] = at.mix(at.Tangents[t[0]][i], at.Tangents[t[1]][i], at.Tangents[t[2]][i])
	}
	n, scale := mgl64.Vec3{x, y, z}, float64(at.material.NormalScale)
	tangent := mixed.Vec3().Sub(n.Mul(n.Dot(mixed.Vec3()))).Normalize()
	bitangent := n.Cross(tangent).Mul(math.Copysign(1, mixed[3]))
	x, y, z, _ = at.filter(baked.NormalMap)
	return unit(tangent.Mul((2*x - 1) * scale).Add(bitangent.Mul((2*y - 1) * scale)).Add(n.Mul(2*z - 1)).Mul(side).Elem())
}

func unit(x, y, z float64) (float64, float64, float64) {
	scale := 1 / math.Sqrt(x*x+y*y+z*z+1e-300)
	return x * scale, y * scale, z * scale
}
