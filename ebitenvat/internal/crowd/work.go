package crowd

import "github.com/ebitenvat/vat/internal/baked"

// Work is counted in the texels that the passes read, which is what they cost
// on a software rasterizer and on a phone alike.

// frameWork is the default budget of a frame. It costs about as much as drawing
// ten thousand sprites.
const frameWork = 24e6

// growthWork is for each pixel of an atlas that has grown, to clear it and copy the old one.
const growthWork = 2

func geometryWork(d *baked.Data, l *baked.MeshLayout) float32 {
	const quads = 8000 // the passes' partly filled tiles
	return float32(quads + 400*d.Bones + 30*l.Points + 10*l.Vertices + 7*l.Triangles)
}

// work estimates one job, at a scale in pixels per metre.
func (m *Model) work(lod int, scale float32) float32 {
	pixels := m.footprint * scale * scale
	return m.geometry[lod] + 150*pixels + 150*min(float32(m.Layouts[lod].Triangles), 2*pixels)
}
