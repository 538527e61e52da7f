package oracle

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

// Surface is a point to be lit. Its directions are of unit length.
type Surface struct {
	Shading                  baked.Shading
	Base, Emission, Specular mgl64.Vec3
	Metallic, Roughness      float64
	Shininess                float64
	Occluded                 float64 // the share of ambient light that does not arrive
	Position, Normal, Eye    mgl64.Vec3
}

// Shade returns a linear color within 0 and 1.
func (l *Lighting) Shade(s *Surface) (c mgl64.Vec3) {
	points := l.points(s)
	for i := range c {
		x := s.Base[i]
		if s.Shading != baked.Unlit {
			x = s.Emission[i] + (1-s.Occluded)*s.ambient(i, l.Ground[i], l.Sky[i]) + s.Base[i]*points[i]
			for _, light := range l.Lights {
				if s.Shading == baked.Toon {
					x += light.Color[i] * s.Base[i] * l.band(s.Normal.Dot(light.Direction.Normalize()))
				} else {
					x += light.Color[i] * s.direct(i, light.Direction.Normalize())
				}
			}
		}
		c[i] = mgl64.Clamp(x, 0, 1)
	}
	return c
}

// points returns the point lights' light on a surface. No standard says how it
// fades, so that restates the library's own choice.
func (l *Lighting) points(s *Surface) (sum mgl64.Vec3) {
	for _, light := range l.Points {
		to := light.Position.Sub(s.Position)
		falloff, cosine := max(1-to.LenSqr()/(light.Range*light.Range), 0), max(s.Normal.Dot(to.Normalize()), 0)
		if s.Shading == baked.Toon {
			cosine = l.band(cosine)
		}
		sum = sum.Add(light.Color.Mul(falloff * falloff * cosine))
	}
	return sum
}

// band rounds a cosine up to one of evenly spaced shades, from 0 to 1.
func (l *Lighting) band(cosine float64) float64 {
	steps := float64(cmp.Or(l.ToonBands, 3) - 1)
	return math.Ceil(max(cosine, 0)*steps) / steps
}

// direct is Blinn and Phong's model, or the BRDF in appendix B of the glTF specification.
func (s *Surface) direct(channel int, light mgl64.Vec3) float64 {
	half := light.Add(s.Eye).Normalize()
	nl, nh, nv := s.Normal.Dot(light), max(s.Normal.Dot(half), 0), max(s.Normal.Dot(s.Eye), 0)
	if nl <= 0 {
		return 0
	}
	if s.Shading == baked.Phong {
		return nl * (s.Base[channel] + s.Specular[channel]*math.Pow(nh, s.Shininess))
	}
	a2 := math.Pow(max(s.Roughness, 0.08), 4)
	spread := nh*nh*(a2-1) + 1
	distribution := a2 / (math.Pi * spread * spread)
	masking := func(cos float64) float64 { return 1 / (cos + math.Sqrt(a2+(1-a2)*cos*cos)) }
	fresnel := lerp(s.reflectance(channel), 1, math.Pow(1-s.Eye.Dot(half), 5))
	diffuse := s.Base[channel] * (1 - s.Metallic) / math.Pi
	return math.Pi * nl * lerp(diffuse, distribution*masking(nl)*masking(nv), fresnel)
}

func (s *Surface) reflectance(channel int) float64 { return lerp(0.04, s.Base[channel], s.Metallic) }

// ambient is the light of two hemispheres. The diffuse part is exact. No standard
// says how they are mirrored, so that part restates the library's own choice.
func (s *Surface) ambient(channel int, ground, sky float64) float64 {
	if s.Shading == baked.Toon {
		return s.Base[channel] * (ground + sky) / 2
	}
	diffuse := s.Base[channel] * lerp(ground, sky, (1+s.Normal[1])/2)
	if s.Shading == baked.Phong {
		return diffuse
	}
	nv, f0 := s.Normal.Dot(s.Eye), s.reflectance(channel)
	up := mgl64.Clamp(0.5+0.5*(2*nv*s.Normal[1]-s.Eye[1])/lerp(0.2, 1, s.Roughness), 0, 1)
	gloss := lerp(f0, max(1-s.Roughness, f0), math.Pow(1-max(nv, 0), 5))
	return lerp(diffuse*(1-s.Metallic), lerp(ground, sky, up*up*(3-2*up)), gloss)
}

func lerp(a, b, k float64) float64 { return a + k*(b-a) }

func times(a, b mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }
