package gpu

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
)

// This file finds how large a model may be drawn before it needs each mip level of a texture.

const (
	// leastSide is that of the levels that are always on the GPU. They take a third of a MiB for each texture.
	leastSide = 256
	// sampledTriangles and sampledClips keep the time that a model takes to measure to a few milliseconds.
	sampledTriangles, sampledClips = 4096, 4
	// neglectedShare is the part of a texture's surface that may be blurred. Most models have some
	// triangles with hardly any UVs, in seams and mouths, and those would ask for every level.
	neglectedShare = 0.02
	// mostMagnified is how many pixels wide a texel may be before kage/texture.kage prefers the finer level.
	mostMagnified = math.Sqrt2
)

// scaleOf returns the most pixels that a meter of a job's model may cover.
func scaleOf(j *frame.Job) float32 {
	x, y := &j.Rows[0], &j.Rows[1]
	scale := j.Pixels * float32(math.Sqrt(float64(max(x[0]*x[0]+x[1]*x[1]+x[2]*x[2], y[0]*y[0]+y[1]*y[1]+y[2]*y[2]))))
	if j.Perspective {
		scale /= max(nearestDepth(j), j.Near, 1e-6)
	}
	return scale
}

// surface is some of a model's triangles, evenly chosen, with their areas.
type surface struct {
	data    *baked.Data
	patches []patch // nil until they are needed
}

type patch struct {
	corners [3]*baked.Vertex
	area    float32 // twice its square meters
}

// measure takes the largest area of several poses, since a clip may shrink a part to nothing.
func (s *surface) measure() {
	d, triangles := s.data, s.data.LODs[0].Triangles
	for i := 0; i < len(triangles); i += ceilDiv(len(triangles), sampledTriangles) {
		t := triangles[i]
		s.patches = append(s.patches, patch{corners: [3]*baked.Vertex{&d.Vertices[t[0]], &d.Vertices[t[1]], &d.Vertices[t[2]]}})
	}
	decoder, first := baked.NewDecoder(d), d.FirstFrames()
	var points []mgl32.Vec3
	for clip := 0; clip < len(d.Clips); clip += ceilDiv(len(d.Clips), sampledClips) {
		last := first[clip+1] - first[clip] - 1
		for _, frame := range [...]int{last / 2, last} {
			points = decoder.AppendFrame(points[:0], clip, frame)
			for i := range s.patches {
				p := &s.patches[i]
				a, b, c := points[p.corners[0].Point], points[p.corners[1].Point], points[p.corners[2].Point]
				p.area = max(p.area, b.Sub(a).Cross(c.Sub(a)).Len())
			}
		}
	}
}

// density returns how many texels to a meter the materials give a texture, where they stretch it most.
func (s *surface) density(texture int, materials []baked.Material, size baked.Texture) float32 {
	if s.patches == nil {
		s.measure()
	}
	type use struct{ density, area float32 } // the density is squared
	var uses []use
	var neglected float32
	for _, p := range s.patches {
		for _, m := range &materials[p.corners[0].Material].Maps {
			if m.Texture != texture || p.area == 0 {
				continue
			}
			a, b, c, t := p.corners[0].UV[m.UVSet], p.corners[1].UV[m.UVSet], p.corners[2].UV[m.UVSet], m.Transform
			uvArea := mgl32.Abs(mgl32.Mat2FromCols(b.Sub(a), c.Sub(a)).Det() * (t[0]*t[4] - t[1]*t[3]))
			uses, neglected = append(uses, use{uvArea * float32(size.Width*size.Height) / p.area, p.area}), neglected+neglectedShare*p.area
		}
	}
	slices.SortFunc(uses, func(a, b use) int { return cmp.Compare(a.density, b.density) })
	for _, u := range uses {
		if neglected -= u.area; neglected < 0 {
			return float32(math.Sqrt(float64(u.density)))
		}
	}
	return 0
}

// needed returns a texture without the levels that are finer than the skin's scale needs, and
// the largest scale for which the rest are enough.
func (s *skin) needed(texture int) (t baked.Texture, serves float32) {
	t, serves = s.sources[texture].Texture, math.MaxFloat32
	if max(t.Width, t.Height) <= leastSide {
		return t, serves
	}
	limit := mostMagnified * s.surface.density(texture, s.materials, t)
	for limit /= 2; s.scale <= limit && max(t.Width, t.Height) > leastSide; limit /= 2 {
		t, serves = t.Halved(), limit
	}
	return t, serves
}

// want has the skin placed anew if a job at some pixels to a meter needs finer levels than it has.
func (s *skin) want(scale float32) {
	if scale > s.scale {
		s.scale = scale
	}
	if scale > s.serves {
		tables.Lock()
		defer tables.Unlock()
		s.leave()
	}
}
