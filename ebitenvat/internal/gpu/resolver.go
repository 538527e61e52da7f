package gpu

import (
	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
)

// resolver names the variants of Resolve that write a cell's color, and its other planes.
type resolver struct {
	color, planes string
}

var (
	plainResolver      = resolver{"resolve", "resolve-planes"}
	coarseResolver     = resolver{"resolve-coarse", "resolve-coarse-planes"}
	bareResolver       = resolver{"resolve-bare", "resolve-bare-planes"}
	bareCoarseResolver = resolver{"resolve-bare-coarse", "resolve-bare-coarse-planes"}
	mappedResolver     = resolver{"resolve-mapped", "resolve-mapped-planes"}
	detailedResolver   = resolver{"resolve-detailed", "resolve-detailed-planes"}
	cutoutResolver     = resolver{"resolve-cutout", "resolve-cutout-planes"}

	silhouetteResolver       = resolver{"resolve-silhouette", "resolve-silhouette"}
	cutoutSilhouetteResolver = resolver{"resolve-silhouette-cutout", "resolve-silhouette-cutout"}
)

// plainLights is how many directional lights the plain variants take: those of the default lighting.
const plainLights = 3

// resolver returns the quickest that can render a job under that many lights.
func (m *Model) resolver(job *crowd.Job, lights int) resolver {
	bare := m.Layouts[job.LOD].Channels[baked.BaseColorMap] < 0
	switch {
	case job.Silhouette && m.cutout:
		return cutoutSilhouetteResolver
	case job.Silhouette:
		return silhouetteResolver
	case m.cutout:
		return cutoutResolver
	case m.detailed:
		return detailedResolver
	case m.mapped || m.Layouts[job.LOD].UVWords > 1 || lights > plainLights:
		return mappedResolver
	case bare && job.Coarse:
		return bareCoarseResolver
	case bare:
		return bareResolver
	case job.Coarse:
		return coarseResolver
	}
	return plainResolver
}
