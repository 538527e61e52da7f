package paint

import "github.com/ebitenvat/vat/ebitenvat/internal/frame"

// Work is a measure of time on the GPU. Its weights were fitted to eight models
// at six sizes on a software rasterizer, and are right to about an eighth there.

const (
	// FrameWork is a budget of 1. It costs about as much as drawing ten thousand sprites.
	FrameWork = 60e6
	// batchWork is for the draws that jobs of one model and LOD share. It is twice
	// what was measured, since a GPU gains less on a draw than on a pixel.
	batchWork = FrameWork / 20
	// freeBatches is how many batches the weights below take for granted.
	freeBatches = 8

	leastWork, boneWork, vertexWork, triangleWork = 60_000, 2300, 20, 120
	// pixelWork is for each pixel, and again for each triangle that is tested, up to two a pixel.
	pixelWork = 150
	// largeTriangle is the pixels from which a triangle is traced once for all planes, color too.
	largeTriangle = 8
)

// planeWork is what the pixels of a cell with some planes cost, as a multiple of color alone:
// with small triangles, and with large ones.
var planeWork = [2][frame.WithSurface + 1]float32{{1, 1.8, 2.05, 3.7}, {1, 1.2, 1.45, 1.8}}

// jobWork estimates a job of some pixels. A pixel costs more in a dense mesh.
func jobWork(m *frame.Model, lod int, pixels float32, planes frame.Planes) float32 {
	triangles := float32(m.Layouts[lod].Triangles)
	mesh := leastWork + boneWork*float32(m.Data.Bones) + vertexWork*float32(m.Layouts[lod].Vertices) + triangleWork*triangles
	more := planeWork[0][planes]
	if pixels >= largeTriangle*triangles {
		more = planeWork[1][planes]
	}
	return mesh + more*pixelWork*(pixels+min(triangles, 2*pixels))
}

// Detail says how finely a figure is rendered.
type Detail struct {
	Scale  float32 // pixels per meter of the character
	Planes frame.Planes
	// LOD is the one that the game chose for the character, or AutoLOD.
	LOD int8
	// Finest gives LOD 0 to whatever would be chosen by size.
	Finest bool
	// Was is the LOD that its size chose last, or AutoLOD.
	Was int8
}

// Of returns the LOD of a figure's nth piece at a scale, and whether its size chose a coarse one.
func (d Detail) Of(m *frame.Model, n int, scale float32) (lod int, rough bool) {
	switch {
	case n == 0 && d.LOD != frame.AutoLOD:
		return min(int(d.LOD), len(m.Data.LODs)-1), false
	case d.Finest:
		return 0, false
	case n == 0:
		lod = m.LOD(scale, int(d.Was))
	default:
		lod = m.LOD(scale, frame.AutoLOD)
	}
	return lod, lod > 0
}

// Estimate returns the work and the area of a picture of a body, with those of its props that are joined.
func (d Detail) Estimate(q *frame.Queue, body *frame.Body, props []frame.Prop, joined Joined) (work, area float32) {
	m := q.Models[body.Model]
	lod, _ := d.Of(m, 0, d.Scale)
	area = m.Footprint * d.Scale * d.Scale
	work = jobWork(m, lod, area, d.Planes)
	for i := range props {
		if props[i].Card == 0 && joined.Has(i) {
			m := q.Models[props[i].Model]
			lod, _ := d.Of(m, 1, d.Scale)
			pixels := m.Footprint * d.Scale * d.Scale
			work, area = work+jobWork(m, lod, pixels, max(d.Planes, frame.WithDepth)), area+pixels/2
		}
	}
	return work, area
}

// Joined has a bit for each of a character's props that is rendered into its picture.
// The last bit stands for all from there on.
type Joined uint32

// All joins every prop.
const All = ^Joined(0)

// Has reports whether the ith prop is joined.
func (j Joined) Has(i int) bool { return j>>min(i, 31)&1 != 0 }
