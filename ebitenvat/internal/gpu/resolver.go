package gpu

import (
	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
)

// resolver names the variants of Resolve that write a cell's color, and its other planes.
type resolver struct {
	color, planes string
	classic       string // for the color, if there is one for the classic lighting models
}

func newResolver(name string) resolver { return resolver{name, name + "-planes", name + "-classic"} }

var (
	plainResolver      = newResolver("resolve")
	coarseResolver     = newResolver("resolve-coarse")
	bareResolver       = newResolver("resolve-bare")
	bareCoarseResolver = newResolver("resolve-bare-coarse")
	mappedResolver     = resolver{color: "resolve-mapped", planes: "resolve-mapped-planes"}
	detailedResolver   = resolver{color: "resolve-detailed", planes: "resolve-detailed-planes"}
	cutoutResolver     = resolver{color: "resolve-cutout", planes: "resolve-cutout-planes"}

	silhouetteResolver       = resolver{color: "resolve-silhouette", planes: "resolve-silhouette"}
	cutoutSilhouetteResolver = resolver{color: "resolve-silhouette-cutout", planes: "resolve-silhouette-cutout"}
)

// plainLights is how many directional lights the plain variants take: those of the default lighting.
const plainLights = 3

// resolver returns the quickest that can render a job with that shading.
func (m *Model) resolver(job *crowd.Job, s *shading) resolver {
	layout := m.Layouts[job.LOD]
	physical, classic := m.physical, m.classic
	if s.override >= 0 {
		physical = s.override == baked.PBR.Code()
		classic = !physical
	}
	switch {
	case job.Silhouette && m.cutout:
		return cutoutSilhouetteResolver
	case job.Silhouette:
		return silhouetteResolver
	case m.cutout:
		return cutoutResolver
	case m.detailed:
		return detailedResolver
	case m.mapped || layout.UVWords > 1 || layout.Large() || s.lightCount > plainLights || physical && classic:
		return mappedResolver
	}
	r := plainResolver
	switch bare := layout.Channels[baked.BaseColorMap] < 0; {
	case bare && job.Coarse:
		r = bareCoarseResolver
	case bare:
		r = bareResolver
	case job.Coarse:
		r = coarseResolver
	}
	if classic {
		r.color = r.classic
	}
	return r
}
