package gpu

import (
	"image"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
)

// route is all that decides which shaders a job goes through.
type route struct {
	resolver
	deform, orient                    string
	jointed, flat, paged, perspective bool
}

// Warm has the driver compile every variant of the passes that the frame's models
// may need, by rendering a pixel with each.
func (c *Canvas) Warm() {
	const wanted = crowd.WithDepth // one variant writes all the planes but the color
	var aside planes
	aside.resize(image.Pt(1, 1), wanted)
	defer aside.resize(image.Point{}, wanted)
	c.work.add(aside.color().Bounds(), image.Point{}, &emptyTexels[colorPlane])
	c.work.fill(aside.color(), "fill")

	defer func(lights int) { c.shading.lightCount = lights }(c.shading.lightCount)
	taken := map[route]bool{}
	for _, m := range c.frame.Models {
		m.Upload()
		m.warm = true
		for _, job := range m.sampleJobs() {
			// More lights than plainLights take the variant that any later material may need too.
			for _, c.shading.lightCount = range [...]int{0, MaxLights} {
				if r := m.route(&job, c.shading); !taken[r] {
					taken[r] = true
					c.passes.run(aside.targets(wanted), m, []crowd.Job{job}, c.shading)
				}
			}
		}
	}
}

// sampleJobs returns one job of each kind. The coarsest LOD takes the plainest variants.
func (m *Model) sampleJobs() []crowd.Job {
	job := crowd.Job{LOD: len(m.lods) - 1, Cell: image.Rect(0, 0, 1, 1), Pose: crowd.FirstFrame(), Hidden: m.Hidden(0), Pixels: 1}
	coarse, perspective, silhouette, morphed := job, job, job, job
	coarse.Coarse = job.LOD > 0 && m.Data.Normals != baked.NoNormals
	perspective.Perspective, silhouette.Silhouette = true, true
	if s := m.Data.Skeleton; s != nil {
		morphed.Pose.Changes = make([]float32, len(s.Morphs))
	}
	return []crowd.Job{job, coarse, perspective, silhouette, morphed}
}

func (m *Model) route(job *crowd.Job, s *shading) route {
	deform, orient := m.deformers(len(job.Pose.Changes) > 0)
	return route{m.resolver(job, s), deform, orient, m.Data.Skeleton != nil, m.lods[job.LOD].block.flat, len(m.pages) > 1, job.Perspective}
}
