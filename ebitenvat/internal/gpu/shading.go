package gpu

import (
	"maps"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// MaxLights is how many directional lights kage/light.kage takes.
const MaxLights = 4

// Lights are linear colors and unit directions, toward each light.
type Lights struct {
	Sky, Ground        mgl32.Vec3
	Count              int
	Directions, Colors [MaxLights]mgl32.Vec3
}

// Settings say how a canvas renders cells.
type Settings struct {
	Antialias bool
	// Sharp magnifies textures without filtering.
	Sharp bool
	// Shading is a baked.Shading for all materials, or -1.
	Shading int
	// ToonBands is how many shades a light gives under toon shading, its shadow
	// included. Below 2 it takes the default.
	ToonBands int
}

const (
	defaultToonBands = 3
	// The cosine rises by softToonEdge between antialiased bands. That is about a
	// pixel on a head 64 px wide, and twice the rounding of the shape plane's normals.
	softToonEdge = 1.0 / 32
	// hardToonEdge only keeps a division finite.
	hardToonEdge = 1e-5
)

// shading holds the uniforms that come from the renderer and the batch. The
// map points into its arrays, because putting a value in a map would allocate.
type shading struct {
	uniforms map[string]any

	frameBits, pointTexels, lightCount, model [1]int32
	perspective, masked, sampleReach, sharp   [1]float32
	plane                                     [1]int32
	toonSteps, toonEdge                       [1]float32
	sky, ground                               mgl32.Vec3
	directions, colors                        [3 * MaxLights]float32
}

func newShading() *shading {
	s := &shading{}
	s.uniforms = map[string]any{
		"PointTexels": s.pointTexels[:], "FrameBits": s.frameBits[:], "Perspective": s.perspective[:], "SampleReach": s.sampleReach[:],
		"Masked": s.masked[:], "Sharp": s.sharp[:], "Shading": s.model[:], "Sky": s.sky[:], "Ground": s.ground[:],
		"LightCount": s.lightCount[:], "LightDirections": s.directions[:], "LightColors": s.colors[:],
		"Plane": s.plane[:], "ToonSteps": s.toonSteps[:], "ToonEdge": s.toonEdge[:],
	}
	return s
}

func (s *shading) set(settings Settings) {
	s.sampleReach[0], s.sharp[0], s.model[0] = crowd.SampleReach*one(settings.Antialias), one(settings.Sharp), int32(settings.Shading)
	if settings.ToonBands < 2 {
		settings.ToonBands = defaultToonBands
	}
	s.toonSteps[0], s.toonEdge[0] = float32(settings.ToonBands-1), max(softToonEdge*one(settings.Antialias), hardToonEdge)
}

func (s *shading) light(l *Lights) {
	s.sky, s.ground, s.lightCount[0] = l.Sky, l.Ground, int32(l.Count)
	for i := range l.Colors {
		copy(s.directions[3*i:], l.Directions[i][:])
		copy(s.colors[3*i:], l.Colors[i][:])
	}
}

// bind returns all uniforms of a batch, given those of its LOD.
func (s *shading) bind(lod map[string]any, frameBits int, job *crowd.Job, masked bool) map[string]any {
	maps.Copy(s.uniforms, lod)
	s.frameBits[0], s.perspective[0], s.masked[0] = int32(frameBits), one(job.Perspective), one(masked)
	s.pointTexels[0] = 2 - int32(one(job.Coarse))
	return s.uniforms
}

func one(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
