package gpu

import (
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
)

// This file chooses the quickest variant of each pass that can do a batch's work.

func (m *Model) poser() string {
	if m.Data.Skeleton == nil {
		return "pose-matrices"
	}
	return "pose"
}

// movers returns the variants of Deform and Orient.
func (m *Model) movers(morphed bool) (deform, orient string) {
	switch {
	case m.Data.Mode == baked.VertexMode:
		return "deform-vertices", "orient-vertices"
	case morphed:
		return "deform-morphed", "orient-morphed"
	}
	return "deform-bones", "orient-bones"
}

// plainLights is how many directional lights the plain variants take: those of the default lighting.
const plainLights = 3

// shader returns the variant of Trace or Resolve that writes the hits or a plane.
func (k *jobKind) shader(plane int, s *shading) string {
	m, layout := k.model, k.model.Layouts[k.lod]
	plain := !m.glows && layout.ColorsAt == 0 && slices.Max(layout.Channels[baked.BaseColorMap+1:]) < 0 && layout.UVWords == 1 && !layout.Large()
	switch searches := plane == hitsPlane || k.silhouette; {
	case searches && m.cutout:
		return "trace-cutout"
	case searches && k.coarse && !layout.Large():
		return "trace-coarse"
	case searches:
		return "trace"
	case plane == colorPlane:
		return k.colorShader(plain && s.lightCount <= plainLights, s.override)
	case !k.traced(plane) && m.cutout:
		return "resolve-cutout-planes"
	case !k.traced(plane) && plain:
		return "resolve-planes"
	case !k.traced(plane):
		return "resolve-detailed-planes"
	case plane == shapePlane && layout.Channels[baked.NormalMap] < 0 && !layout.Large():
		return "shade-shape"
	case plane == basePlane && plain:
		return "shade-base"
	}
	return "shade-planes"
}

// colorShader takes the lighting model that overrides the materials', or -1.
func (k *jobKind) colorShader(plain bool, override int) string {
	// A model keeps to the plain variants of the materials that it was baked with, so that Warm need not compile both pairs.
	classic := k.model.bakedClassic
	if override >= 0 {
		classic = override != baked.PBR.Code()
	}
	switch {
	case k.traced(colorPlane) && plain:
		return "shade"
	case k.traced(colorPlane):
		return "shade-detailed"
	case k.model.cutout:
		return "resolve-cutout"
	case !plain || !classic && override < 0 && k.model.classic:
		return "resolve-detailed"
	case classic && k.coarse:
		return "resolve-classic-coarse"
	case classic:
		return "resolve-classic"
	case k.coarse:
		return "resolve-coarse"
	}
	return "resolve"
}
