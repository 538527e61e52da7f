package ebitenvat

import (
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/finite"
)

// DepthOptions say what the pixels of a depth image mean.
//
// Such an image is stretched over all that the renderer draws on. A pixel's red,
// green and blue are the high, middle and low bytes of a number that runs from Near
// at black to Far at white, so a gray image will do. A transparent pixel has no depth.
type DepthOptions struct {
	// Near and Far are in meters along the camera's axis, as [Camera.Depth] gives them.
	Near, Far float64
	// Layer is the one whose depths they are.
	Layer int
}

var errDepthRange = errors.New("ebitenvat: a depth image needs DepthOptions whose Near and Far differ, and are finite")

// AddDepth queues the depths of scenery that the game has drawn itself. In the
// next Draw it hides whatever of the layer is behind it.
func (r *Renderer) AddDepth(img *ebiten.Image, options *DepthOptions) {
	r.queue.DepthInputs = r.appendDepth(r.queue.DepthInputs, img, options)
}

// CaptureDepth has the next Draw overwrite an image with the depths of a layer, for the
// game's own particles or water to be tested against. Those are the depths of its scenery and,
// with [RendererOptions].DepthTest, of all that is opaque. When one of the layer's functions is
// called, the image has at least all that is sorted before it. Nothing is read back from the GPU.
func (r *Renderer) CaptureDepth(dst *ebiten.Image, options *DepthOptions) {
	r.queue.DepthOutputs = r.appendDepth(r.queue.DepthOutputs, dst, options)
}

func (r *Renderer) appendDepth(list []frame.DepthImage, img *ebiten.Image, o *DepthOptions) []frame.DepthImage {
	switch {
	case img == nil || img.Bounds().Empty():
	case o == nil || float32(o.Near) == float32(o.Far) || !finite.All(float32(o.Near), float32(o.Far)):
		r.fail(errDepthRange)
	default:
		f := &r.queue.frame
		f.Depths = append(f.Depths, img)
		return append(list, frame.DepthImage{Source: len(f.Depths) - 1, Near: float32(o.Near), Far: float32(o.Far), Layer: layerOf(o.Layer)})
	}
	return list
}
