package gpu

import (
	"image"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// move takes cells to other places in the atlas. No draw may read the image that it writes, so they go by way of a work image.
func (p *passes) move(atlas *planes, moves []frame.Move) {
	const width = 1024
	q, between := p.quads, &p.hits
	for plane, img := range atlas {
		if img == nil || len(moves) == 0 {
			return
		}
		var out, back shelves
		for _, m := range moves {
			at := out.place(m.Cell.Size(), width)
			q.add(m.Cell.Add(at.Sub(m.Cell.Min)), m.Cell.Min, &unscaled)
		}
		between.reserve(out.size, false)
		if q.copy(between.image, img); plane == colorPlane {
			// Filtering reads a border around each cell.
			for _, m := range moves {
				q.add(m.Cell.Add(m.To.Sub(m.Cell.Min)).Inset(-1), image.Point{}, &emptyTexels[plane])
			}
			q.fill(img, "fill")
		}
		for _, m := range moves {
			q.add(m.Cell.Add(m.To.Sub(m.Cell.Min)), back.place(m.Cell.Size(), width), &unscaled)
		}
		q.copy(img, between.image)
	}
}
