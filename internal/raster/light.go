package raster

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/baked"
)

// Lighting is in world space. A light of 1 gives an irradiance of π.
type Lighting struct {
	Sky, Ground mgl64.Vec3
	Lights      []Light
	Points      []PointLight
	ToonBands   int // 0 is 3
}

// Light is a directional light.
type Light struct {
	Direction, Color mgl64.Vec3
}

// PointLight lights surfaces as if they were matte.
type PointLight struct {
	Position, Color mgl64.Vec3
	Range           float64
}

// Shade returns a linear color within 0 and 1.
func (l *Lighting) Shade(s *Surface) (c mgl64.Vec3) {
	c[0], c[1], c[2] = l.shade(s)
	return c
}

func (l *Lighting) shade(s *Surface) (r, g, b float64) {
	c := &s.Base
	if s.Shading != baked.Unlit {
		c = new(mgl64.Vec3)
		add(c, s.Emission[0], s.Emission[1], s.Emission[2])
		s.addAmbient(c, l)
		for i := range l.Lights {
			s.addDirect(c, l, &l.Lights[i])
		}
		for i := range l.Points {
			s.addPoint(c, l, &l.Points[i])
		}
	}
	return mgl64.Clamp(c[0], 0, 1), mgl64.Clamp(c[1], 0, 1), mgl64.Clamp(c[2], 0, 1)
}

// addPoint adds a point light. No standard says how it fades, so that restates the shaders' choice.
func (s *Surface) addPoint(sum *mgl64.Vec3, l *Lighting, light *PointLight) {
	to := light.Position.Sub(s.Position)
	falloff, cosine := max(1-to.LenSqr()/(light.Range*light.Range), 0), max(s.Normal.Dot(to.Normalize()), 0)
	if s.Shading == baked.Toon {
		cosine = l.band(cosine)
	}
	for i := range sum {
		sum[i] += light.Color[i] * s.Base[i] * falloff * falloff * cosine
	}
}

// band rounds a cosine up to one of evenly spaced shades, from 0 to 1.
func (l *Lighting) band(cosine float64) float64 {
	steps := float64(cmp.Or(l.ToonBands, 3) - 1)
	return math.Ceil(cosine*steps) / steps
}

// addDirect adds a light in bands, by Blinn and Phong's model, or by the BRDF in appendix B of the glTF specification.
func (s *Surface) addDirect(sum *mgl64.Vec3, l *Lighting, light *Light) {
	x, y, z := light.Direction[0], light.Direction[1], light.Direction[2]
	if !(dot(&s.Normal, x, y, z) > 0) {
		return
	}
	if math.Abs(x*x+y*y+z*z-1) > 1e-9 {
		x, y, z = unit(x, y, z)
	}
	nl := dot(&s.Normal, x, y, z)
	x, y, z = unit(x+s.Eye[0], y+s.Eye[1], z+s.Eye[2]) // halfway to the eye
	nh, nv := positive(dot(&s.Normal, x, y, z)), positive(s.facing())
	if s.Shading == baked.Phong || s.Shading == baked.Toon {
		highlight := 0.0
		if s.Shading == baked.Toon {
			nl = l.band(nl)
		} else {
			highlight = math.Pow(nh, s.Shininess)
		}
		for i := range sum {
			sum[i] += light.Color[i] * nl * (s.Base[i] + s.Specular[i]*highlight)
		}
		return
	}
	a := mgl64.Clamp(s.Roughness, 0.08, 1)
	a2 := a * a * a * a
	spread := nh*nh*(a2-1) + 1
	highlight := a2 / (spread * spread * (nl + math.Sqrt(a2+(1-a2)*nl*nl)) * (nv + math.Sqrt(a2+(1-a2)*nv*nv)))
	slant, grazing := schlick(dot(&s.Eye, x, y, z)), s.grazing()
	for i := range sum {
		sum[i] += light.Color[i] * nl * lerp(s.Base[i]*(1-s.Metallic), highlight, lerp(s.headOn(i), grazing, slant))
	}
}

// addAmbient adds the light of two hemispheres. The diffuse part is exact. No standard
// says how they are mirrored, so that part restates the shaders' choice.
func (s *Surface) addAmbient(sum *mgl64.Vec3, l *Lighting) {
	nv, up := s.facing(), (1+s.Normal[1])/2
	if s.Shading == baked.Toon {
		up = 0.5
	}
	mirrored := min(positive(0.5+0.5*(2*nv*s.Normal[1]-s.Eye[1])/lerp(0.2, 1, s.Roughness)), 1)
	mirrored, slant, grazing := mirrored*mirrored*(3-2*mirrored), schlick(positive(nv)), (1-s.Roughness)*s.grazing()
	for i := range sum {
		light := s.Base[i] * lerp(l.Ground[i], l.Sky[i], up)
		if s.Shading != baked.Phong && s.Shading != baked.Toon {
			gloss := s.headOn(i) + positive(grazing-s.headOn(i))*slant
			light = lerp(light*(1-s.Metallic), lerp(l.Ground[i], l.Sky[i], mirrored), gloss)
		}
		sum[i] += (1 - s.Occluded) * light
	}
}

// headOn and grazing are the shares of light that s mirrors.
func (s *Surface) headOn(channel int) float64 {
	return lerp(plainGloss+s.ExtraGloss[channel], s.Base[channel], s.Metallic)
}

func (s *Surface) grazing() float64 { return lerp(1-s.Dullness, 1, s.Metallic) }

func (s *Surface) facing() float64 { return dot(&s.Normal, s.Eye[0], s.Eye[1], s.Eye[2]) }

func schlick(cosine float64) float64 {
	x := 1 - cosine
	return x * x * x * x * x
}

func dot(v *mgl64.Vec3, x, y, z float64) float64 { return v[0]*x + v[1]*y + v[2]*z }

func add(v *mgl64.Vec3, x, y, z float64) { v[0], v[1], v[2] = v[0]+x, v[1]+y, v[2]+z }

func positive(x float64) float64 { return (x + math.Abs(x)) / 2 }

func lerp(a, b, k float64) float64 { return a + k*(b-a) }
