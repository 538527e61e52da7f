package gpu

import (
	"image"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// Warm has the driver compile every variant of the passes that the frame's models
// may need, by rendering a pixel with each.
func (c *Canvas) Warm() {
	const wanted = crowd.WithDepth // one variant writes all the planes but the color
	var aside planes
	aside.resize(image.Pt(1, 1), wanted)
	defer aside.resize(image.Point{}, wanted)
	// The variant depends on the number of lights, which may yet change.
	defer func(lights int) { c.shading.lightCount = lights }(c.shading.lightCount)
	for _, m := range c.frame.Models {
		m.Upload()
		job := crowd.Job{LOD: len(m.lods) - 1, Cell: image.Rect(0, 0, 1, 1), Pose: crowd.FirstFrame(), Hidden: m.Hidden(0), Pixels: 1}
		coarse, perspective, silhouette := job, job, job
		coarse.Coarse, perspective.Perspective, silhouette.Silhouette = job.LOD > 0, true, true
		for _, v := range [...]struct {
			job    crowd.Job
			lights int
		}{{job, 0}, {coarse, 0}, {silhouette, 0}, {perspective, MaxLights}} {
			c.shading.lightCount = v.lights
			c.passes.run(aside.targets(wanted), m, []crowd.Job{v.job}, c.shading)
		}
	}
}
