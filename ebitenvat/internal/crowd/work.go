package crowd

import "github.com/ebitenvat/vat/internal/baked"

// Work is counted in the texels that the passes read.

const (
	// frameWork is a budget of 1. It costs about as much as drawing ten thousand sprites.
	frameWork = 48e6
	// batchWork is for the dozen draws that jobs of one model and LOD share.
	batchWork = frameWork / 20
	// growthWork is for each pixel of an atlas that has grown, to clear it and copy the old one.
	growthWork = 2
)

func geometryWork(d *baked.Data, l *baked.MeshLayout) float32 {
	const quads = 8000 // the passes' partly filled tiles
	return float32(quads + 400*d.Bones + 30*l.Points + 10*l.Vertices + 7*l.Triangles)
}

// jobWork estimates a job of some pixels. A pixel costs more in a dense mesh.
func (m *Model) jobWork(lod int, pixels float32) float32 {
	return m.geometry[lod] + 150*pixels + 150*min(float32(m.Layouts[lod].Triangles), 2*pixels)
}

// work is jobWork for the whole model, at a scale in pixels per metre.
func (m *Model) work(lod int, scale float32) float32 { return m.jobWork(lod, m.footprint*scale*scale) }
