package gpu

import (
	"image"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// Warm has the driver compile every shader that the frame's models may need, by
// drawing nothing with each.
func (c *Canvas) Warm() {
	var aside scratch
	aside.reserve(image.Pt(1, 1), false)
	defer aside.deallocate()
	for _, m := range c.frame.Models {
		m.Upload()
		job := crowd.Job{LOD: len(m.lods) - 1, Cell: image.Rect(0, 0, 1, 1), Pose: crowd.FirstFrame(), Hidden: m.Hidden(0), Pixels: 1}
		coarse, perspective := job, job
		coarse.Coarse, perspective.Perspective = job.LOD > 0, true
		for _, job := range []crowd.Job{job, coarse, perspective} {
			c.passes.run(targets{color: aside.image}, m, []crowd.Job{job}, c.shading)
		}
	}
}
