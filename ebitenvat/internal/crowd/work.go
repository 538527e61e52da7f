package crowd

import "github.com/ebitenvat/vat/internal/baked"

// Work is a measure of time on the GPU. Its weights were fitted to eight models
// at six sizes on a software rasterizer, and are right to about an eighth there.

const (
	// frameWork is a budget of 1. It costs about as much as drawing ten thousand sprites.
	frameWork = 60e6
	// batchWork is for the draws that jobs of one model and LOD share. It is twice
	// what was measured, since a GPU gains less on a draw than on a pixel.
	batchWork = frameWork / 20
	// growthWork is for each pixel of an atlas that has grown, to clear it and copy the old one.
	growthWork = 2

	leastWork, boneWork, vertexWork, triangleWork = 60_000, 2300, 20, 120
	// pixelWork is for each pixel, and again for each triangle that is tested, up to two a pixel.
	pixelWork = 150
)

func geometryWork(d *baked.Data, l *baked.MeshLayout) float32 {
	return leastWork + boneWork*float32(d.Bones) + vertexWork*float32(l.Vertices) + triangleWork*float32(l.Triangles)
}

// jobWork estimates a job of some pixels. A pixel costs more in a dense mesh.
func (m *Model) jobWork(lod int, pixels float32) float32 {
	return m.geometry[lod] + pixelWork*(pixels+min(float32(m.Layouts[lod].Triangles), 2*pixels))
}

// work is jobWork for the whole model, at a scale in pixels per meter.
func (m *Model) work(lod int, scale float32) float32 { return m.jobWork(lod, m.footprint*scale*scale) }
