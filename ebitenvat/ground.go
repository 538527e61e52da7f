package ebitenvat

import (
	"errors"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/internal/finite"
)

// GroundOptions are options for [Renderer.LightGround].
type GroundOptions struct {
	// Height is that of the ground in the world.
	Height float64
	// Layer is the one whose shadows fall on the ground. The light is drawn before all of that layer.
	Layer int
	// Draw, if not nil, is called once the image is filled, and draws it in the renderer's place.
	Draw func(dst *ebiten.Image)
}

// BlendLight draws an image from [Renderer.LightGround] over a game's tiles.
// Mid-gray leaves their colors as they are, and white doubles them.
var BlendLight = blendLight

var blendLight = gpu.BlendLight

var errGround = errors.New("ebitenvat: LightGround needs a finite Height, and takes one call for each Layer and Draw")

// LightGround has the next Draw light the ground that the game has drawn itself. That fills
// an image with the light of the sky, the directional lights and the point lights, and with
// the cast shadows. It then stretches the image over the screen, with [BlendLight].
//
// Half the screen's size suits the image, or a quarter if there are no shadows.
// In a 2D side view, the ground is the upright plane at z = 0.
func (r *Renderer) LightGround(light *ebiten.Image, options *GroundOptions) {
	if light == nil || light.Bounds().Empty() {
		return
	}
	if options == nil {
		options = &GroundOptions{}
	}
	q, f := r.queue, &r.queue.frame
	g := frame.GroundLight{Source: len(f.Depths), Call: -1, Height: float32(options.Height), Layer: layerOf(options.Layer)}
	if !finite.All(g.Height) || slices.ContainsFunc(q.Grounds, func(other frame.GroundLight) bool { return other.Layer == g.Layer }) {
		r.fail(errGround)
		return
	}
	if options.Draw != nil {
		g.Call, f.Callbacks = int32(len(f.Callbacks)), append(f.Callbacks, options.Draw)
	}
	q.Grounds, f.Depths = append(q.Grounds, g), append(f.Depths, light)
}
