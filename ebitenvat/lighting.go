package ebitenvat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
)

// MaxLights is how many directional lights there can be.
const MaxLights = gpu.MaxLights

// Lighting is the light that characters are drawn in. Colors are linear: at 1, a
// matte surface that faces a light shows its own color. The zero value is darkness.
type Lighting struct {
	// Sky and Ground are the ambient light from above and below. Shiny surfaces mirror them.
	Sky, Ground mgl32.Vec3
	Lights      [MaxLights]Light
	// FixedInWorld keeps the lights still while a camera circles. Otherwise they
	// turn about +Y with it, so that +Z is always toward the viewer and +X to
	// the right, and circling needs no new cells.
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

// SetLighting changes the light. Unless it is the same as before, every shared
// cell is rendered anew, which for a large crowd takes up to a second.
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
	r.canvas.Light(&lights)
	if r.planner != nil {
		r.planner.Relight(r.lighting.FixedInWorld)
	}
}
