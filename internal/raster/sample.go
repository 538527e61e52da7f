package raster

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/baked"
)

// Style says how a pixel is sampled.
type Style int

const (
	// Supersampled shades each sample of a square grid. Blended materials are opaque in it.
	Supersampled Style = iota
	// Antialiased takes the renderer's four samples, and shades each triangle once for a pixel.
	Antialiased
	// PixelArt takes one sample, and does not filter magnified textures.
	PixelArt
)

// pattern is how samples lie, in rows and columns that are evenly spaced.
type pattern struct {
	rows, columns          int // in a pixel
	rowHeight, columnWidth float64
	// layers is how many samples share one place. A blended material covers the share of them that its alpha says.
	layers int

	shifts []float64 // of each row's first sample, in columns
	stride int       // from one row to the next
	places []int     // of a pixel's samples, from its first
}

// blendSamples is how many samples a pixel has if a material is blended.
const blendSamples = 16

func (p *pattern) choose(v *View, meshes []*Mesh) {
	p.rows, p.columns, p.layers, p.shifts = 1, 1, 1, append(p.shifts[:0], 0.5)
	switch v.Style {
	case Supersampled:
		p.rows, p.columns = max(v.Samples, 1), max(v.Samples, 1)
	case Antialiased:
		p.rows, p.shifts = 4, append(p.shifts[:0], 0.375, 0.875, 0.125, 0.625) // as in kage/sample.kage
	}
	for _, mesh := range meshes {
		if v.Style != Supersampled && slices.ContainsFunc(mesh.Materials, func(m baked.Material) bool { return m.Blended }) {
			p.layers = blendSamples / p.rows
		}
	}
	p.rowHeight, p.columnWidth = 1/float64(p.rows), 1/float64(p.columns)
}

// spread repeats the pattern over a size in pixels.
func (p *pattern) spread(size image.Point) {
	for len(p.shifts) < size.Y*p.rows {
		p.shifts = append(p.shifts, p.shifts...)
	}
	inRow := p.columns * p.layers
	p.stride, p.places = size.X*inRow, p.places[:0]
	for i := range p.rows * inRow {
		p.places = append(p.places, i/inRow*p.stride+i%inRow)
	}
}

// At returns what a pixel's first sample shows, or nils.
func (s *Scene) At(x, y int) (*Character, *Surface) {
	i := s.firstSample(x, y)
	if !s.covered(i) {
		return nil, nil
	}
	var surface Surface
	s.describe(&s.fragments[i], &surface)
	return s.meshes[s.fragments[i].mesh].Character, &surface
}

// Unlit is a quicker At, which filters no texture. It sets the base color plus
// the emission, and the normal, and returns the number of the triangle or -1.
func (s *Scene) Unlit(x, y int, color, normal *mgl64.Vec3) (triangle int) {
	i := s.firstSample(x, y)
	if !s.covered(i) {
		return -1
	}
	var at spot
	at.set(s, &s.fragments[i])
	at.unfiltered = math.MaxFloat64
	r, g, b, _ := at.baseColor()
	glowR, glowG, glowB := at.emission()
	color[0], color[1], color[2] = r+glowR, g+glowG, b+glowB
	normal[0], normal[1], normal[2] = at.normal()
	return int(s.fragments[i].triangle)
}

// Pixel is the mean of the samples that are covered.
type Pixel struct {
	Color    mgl64.Vec3 // linear
	Normal   mgl64.Vec3 // not of unit length
	Coverage float64
}

// Shade overwrites p with a pixel in some light.
func (s *Scene) Shade(x, y int, lighting *Lighting, p *Pixel) {
	*p = Pixel{}
	var shaded uint32
	first, covered := s.firstSample(x, y), 0.0
	for k, place := range s.places {
		if !s.covered(first+place) || shaded>>k&1 == 1 {
			continue
		}
		f, share := s.fragments[first+place], 1.0
		if s.view.Style != Supersampled {
			same := s.gather(&f, first, k)
			shaded, share = shaded|same, float64(bits.OnesCount32(same))
		}
		s.describe(&f, &s.surface)
		r, g, b := lighting.shade(&s.surface)
		n := &s.surface.Normal
		add(&p.Color, share*r, share*g, share*b)
		add(&p.Normal, share*n[0], share*n[1], share*n[2])
		covered += share
	}
	if covered > 0 {
		each := 1 / covered
		p.Color[0], p.Color[1], p.Color[2], p.Coverage = p.Color[0]*each, p.Color[1]*each, p.Color[2]*each, covered/float64(len(s.places))
	}
}

// gather moves the fragment of a pixel's sample to the middle of all that show the same triangle, and returns a bit for each.
func (s *Scene) gather(f *fragment, first, sample int) (same uint32) {
	var u, v, count float32
	for k := sample; k < len(s.places); k++ {
		if i := first + s.places[k]; s.fragments[i].triangle == f.triangle && s.fragments[i].mesh == f.mesh && s.covered(i) {
			u, v, count, same = u+s.fragments[i].u, v+s.fragments[i].v, count+1, same|1<<k
		}
	}
	f.u, f.v = u/count, v/count
	return same
}
