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
}

// shading holds the uniforms that come from the renderer and the batch. The
// map points into its arrays, because putting a value in a map would allocate.
type shading struct {
	uniforms map[string]any

	frameBits, pointTexels, lightCount, model [1]int32
	perspective, masked, sampleReach, sharp   [1]float32
	sky, ground                               mgl32.Vec3
	directions, colors                        [3 * MaxLights]float32
}

func newShading() *shading {
	s := &shading{}
	s.uniforms = map[string]any{
		"PointTexels": s.pointTexels[:], "FrameBits": s.frameBits[:], "Perspective": s.perspective[:], "SampleReach": s.sampleReach[:],
		"Masked": s.masked[:], "Sharp": s.sharp[:], "Shading": s.model[:], "Sky": s.sky[:], "Ground": s.ground[:],
		"LightCount": s.lightCount[:], "LightDirections": s.directions[:], "LightColors": s.colors[:],
	}
	return s
}

func (s *shading) set(settings Settings) {
	s.sampleReach[0], s.sharp[0], s.model[0] = crowd.SampleReach*one(settings.Antialias), one(settings.Sharp), int32(settings.Shading)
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
