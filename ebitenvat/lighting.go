package ebitenvat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/internal/finite"
)

// MaxLights is how many directional lights there can be.
const MaxLights = 4

var _ [gpu.MaxLights]Light = Lighting{}.Lights

// Lighting is the light that characters are drawn in. Colors are linear: at 1, a
// matte surface that faces a light shows its own color. The zero value is darkness.
type Lighting struct {
	// Sky and Ground are the ambient light from above and below. Shiny surfaces mirror them.
	Sky, Ground mgl32.Vec3
	Lights      [MaxLights]Light
	// FixedInWorld keeps the lights still while a camera circles. Otherwise they
	// turn about +Y with it, so that +Z is always toward the viewer and +X to
	// the right, and circling needs no new cells. [RendererOptions].CastShadows
	// always keeps them still, so that shadows stay where they are.
	FixedInWorld bool
}

// Light is a directional light. The zero value is off.
type Light struct {
	// Direction points toward the light. Its length does not matter.
	Direction mgl32.Vec3
	Color     mgl32.Vec3
}

// DefaultLighting returns a renderer's first lighting: a warm key light from the
// viewer's upper left, a cool fill, and a rim from behind.
func DefaultLighting() Lighting {
	return Lighting{
		Sky:    mgl32.Vec3{0.50, 0.54, 0.62},
		Ground: mgl32.Vec3{0.22, 0.19, 0.16},
		Lights: [MaxLights]Light{
			{Direction: mgl32.Vec3{-0.5, 0.7, 0.6}, Color: mgl32.Vec3{0.66, 0.61, 0.53}},
			{Direction: mgl32.Vec3{0.8, 0.1, 0.5}, Color: mgl32.Vec3{0.11, 0.12, 0.15}},
			{Direction: mgl32.Vec3{0.5, 0.4, -0.8}, Color: mgl32.Vec3{0.22, 0.22, 0.24}},
		},
	}
}

// Lighting returns the light that r draws in.
func (r *Renderer) Lighting() Lighting { return r.lighting }

// SetLighting changes the light. After a single change, shared cells are rendered
// anew, as the budget allows. If it changes again within two seconds, cells keep
// their surfaces from then on, and a change only lights those again.
func (r *Renderer) SetLighting(lighting Lighting) {
	if lighting == r.lighting {
		return
	}
	r.lighting = lighting
	r.light()
}

func (r *Renderer) light() {
	lights := gpu.Lights{Sky: r.lighting.Sky, Ground: r.lighting.Ground}
	for _, l := range r.lighting.Lights {
		if l.Color != (mgl32.Vec3{}) && l.Direction.Len() > 0 {
			lights.Directions[lights.Count], lights.Colors[lights.Count] = l.Direction.Normalize(), l.Color
			lights.Count++
		}
	}
	r.now.Lighting = frame.Lighting{
		Travel: r.now.Lighting.Travel + distance(&r.lights, &lights), Fixed: r.lighting.FixedInWorld || r.options.CastShadows, Sun: lights.Directions[0],
		Moving: r.now.Lighting.Moving,
	}
	r.lights = lights
	r.canvas.Light(&lights)
}

// distance returns about the most that a white surface differs by in two lights, up to 1.
func distance(a, b *gpu.Lights) float64 {
	brightest := func(c mgl32.Vec3) float32 { return max(mgl32.Abs(c[0]), mgl32.Abs(c[1]), mgl32.Abs(c[2])) }
	sum := max(brightest(a.Sky.Sub(b.Sky)), brightest(a.Ground.Sub(b.Ground)))
	for i, color := range b.Colors {
		sum += brightest(color.Sub(a.Colors[i])) + brightest(color)*b.Directions[i].Sub(a.Directions[i]).Len()
	}
	if !(sum < 1) {
		return 1
	}
	return float64(sum)
}

// PointLight is a light at a place in the world, such as a torch. It lights
// surfaces as if they were matte, and casts no shadow.
type PointLight struct {
	// Color is linear, as in [Lighting], and is what arrives at no distance.
	Position, Color mgl32.Vec3
	// Range is the distance in meters at which it has faded to nothing.
	Range float64
}

// MaxPointLights is how many point lights can be in view. Of more, the weakest are left out.
const MaxPointLights = 96

var _ [compose.MaxPointLights]bool = [MaxPointLights]bool{} // the two must agree

// AddLight queues a point light for the next Draw. It falls on the models of
// all layers, on sprites that are Lit, and on the ground of [Renderer.LightGround].
func (r *Renderer) AddLight(light PointLight) {
	p, c, reach := light.Position, light.Color, float32(light.Range)
	if reach > 0 && finite.All(p[0], p[1], p[2], c[0], c[1], c[2]) {
		r.queue.Lights = append(r.queue.Lights, frame.PointLight{Position: p, Color: c, Range: min(reach, longestRange)})
	}
}

// longestRange is as good as endless, and has a square.
const longestRange = 1e9
