package gpu

import (
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl32"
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

const defaultToonBands = 3

// shading holds the uniforms that come from the renderer and the batch. The
// map points into its arrays, because putting a value in a map would allocate.
type shading struct {
	uniforms map[string]any

	settings                          [1]settings
	frameBits, pointTexels, recordsAt [1]int32
	lights                            [3 * (1 + MaxLights)]int32
	scales                            [2]float32
	override                          int // Settings.Shading
	lightCount                        int
}

func newShading() *shading {
	s := &shading{}
	s.uniforms = map[string]any{
		"Settings": s.settings[:], "PointTexels": s.pointTexels[:], "FrameBits": s.frameBits[:], "RecordsAt": s.recordsAt[:],
		"Lights": s.lights[:], "Scales": s.scales[:],
	}
	return s
}

func (s *shading) set(settings Settings) {
	s.settings[0].setOption(antialiasOption, settings.Antialias)
	s.settings[0].setOption(sharpOption, settings.Sharp)
	s.settings[0].set(shadingSetting, 1+settings.Shading)
	s.override = settings.Shading
	if settings.ToonBands < 2 {
		settings.ToonBands = defaultToonBands
	}
	s.scales[1] = float32(settings.ToonBands - 1)
}

// light packs the lights as kage/light.kage says.
func (s *shading) light(l *Lights) {
	largest := float32(math.SmallestNonzeroFloat32)
	for _, c := range [...]mgl32.Vec3{l.Sky, l.Ground, l.Colors[0], l.Colors[1], l.Colors[2], l.Colors[3]} {
		largest = max(largest, mgl32.Abs(c[0]), mgl32.Abs(c[1]), mgl32.Abs(c[2]))
	}
	half := func(x float32) int32 { return int32(math.Round(float64(x) * math.MaxInt16)) }
	for k := range 3 {
		s.lights[k] = half(l.Sky[k]/largest)<<16 | (half(l.Ground[k]/largest) - math.MinInt16)
		for i := range l.Colors {
			s.lights[3*(1+i)+k] = half(l.Directions[i][k])<<16 | (half(l.Colors[i][k]/largest) - math.MinInt16)
		}
	}
	s.scales[0], s.lightCount = largest/math.MaxInt16, l.Count
	s.settings[0].set(lightsSetting, l.Count)
}

// endDraw keeps the engine from joining the next draw to the last, by changing a bit that no shader reads.
func (s *shading) endDraw() { s.settings[0] ^= math.MinInt32 }

// bind returns all uniforms of a batch.
func (s *shading) bind(lod *lod, frameBits int, kind *jobKind) map[string]any {
	maps.Copy(s.uniforms, lod.uniforms)
	s.frameBits[0], s.pointTexels[0] = int32(frameBits), 2-int32(one(kind.coarse))
	settings := &s.settings[0]
	settings.set(blockSetting, lod.block.bits)
	settings.set(meshSetting, widthBits(lod.mesh))
	settings.setOption(deepOption, lod.block.levels == treeLevels)
	settings.setOption(largeOption, lod.Large())
	settings.setOption(flatOption, lod.block.flat)
	settings.setOption(perspectiveOption, kind.perspective)
	settings.setOption(maskedOption, kind.masked)
	return s.uniforms
}

func one(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
