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

func (m *Model) deformer(morphed bool) string {
	switch {
	case m.Data.Mode == baked.VertexMode:
		return "deform-vertices"
	case morphed:
		return "deform-morphed"
	}
	return "deform-bones"
}

func (m *Model) orienter(morphed bool) string {
	switch {
	case m.Data.Mode == baked.VertexMode:
		return "orient-vertices"
	case morphed:
		return "orient-morphed"
	case m.Data.Normals == baked.PackedNormals && m.Layouts[0].Channels[baked.NormalMap] < 0:
		return "orient-plain"
	}
	return "orient-bones"
}

// plainLights is how many directional lights the plain variants take: those of the default lighting.
const plainLights = 3

// shader returns the variant of Trace or Resolve that writes the hits or a plane.
func (k *jobKind) shader(plane, lights int) string {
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
		return k.colorShader(plain && lights <= plainLights)
	case !k.traced(plane) && m.cutout:
		return "resolve-cutout-planes"
	case !k.traced(plane):
		return "resolve-detailed-planes"
	case plane == shapePlane && layout.Channels[baked.NormalMap] < 0 && !layout.Large():
		return "shade-shape"
	case plane == basePlane && plain:
		return "shade-base"
	}
	return "shade-planes"
}

func (k *jobKind) colorShader(plain bool) string {
	switch {
	case k.traced(colorPlane) && plain:
		return "shade"
	case k.traced(colorPlane):
		return "shade-detailed"
	case k.model.cutout:
		return "resolve-cutout"
	case !plain:
		return "resolve-detailed"
	case k.coarse:
		return "resolve-coarse"
	}
	return "resolve"
}
