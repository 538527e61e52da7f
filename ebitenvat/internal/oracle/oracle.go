// Package oracle says what the shaders should draw, by drawing the same on the CPU, and compares pictures.
package oracle

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/raster"
	"github.com/ebitenvat/vat/internal/srgb"
)

type (
	// Character is a posed model in the world.
	Character = raster.Character
	// View is a camera and the pixels that it fills.
	View = raster.View
	// Lighting is the sky, the ground and the lights.
	Lighting = raster.Lighting
	// Light is a directional light.
	Light = raster.Light
	// PointLight is a light at a place.
	PointLight = raster.PointLight
	// Surface is a point to be lit.
	Surface = raster.Surface
)

// Scene is characters in one z-buffer.
type Scene struct {
	drawn  raster.Scene
	bounds image.Rectangle
}

// Render returns a character in premultiplied sRGB.
func Render(c *Character, view View, lighting *Lighting) *image.RGBA {
	return NewScene(view, c).Picture(lighting)
}

// NewScene finds the nearest surface at each sample.
func NewScene(view View, characters ...*Character) *Scene {
	s, meshes := &Scene{bounds: view.Bounds}, make([]*raster.Mesh, len(characters))
	for i, c := range characters {
		meshes[i] = c.Mesh(baked.NewDecoder(c.Data))
	}
	s.drawn.Set(view, meshes...)
	s.drawn.Draw(view.Bounds)
	return s
}

// Picture returns the scene in premultiplied sRGB.
func (s *Scene) Picture(lighting *Lighting) *image.RGBA {
	picture := image.NewRGBA(s.bounds)
	for p := range Pixels(s.bounds) {
		var pixel raster.Pixel
		if s.drawn.Shade(p.X, p.Y, lighting, &pixel); pixel.Coverage > 0 {
			picture.SetRGBA(p.X, p.Y, Encode(pixel.Color, pixel.Coverage))
		}
	}
	return picture
}

// At returns what a pixel's first sample shows, or nils.
func (s *Scene) At(x, y int) (*Character, *Surface) { return s.drawn.At(x, y) }

// Widen converts a vector.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return raster.Widen(v) }

// Linear decodes an sRGB byte.
func Linear(b uint8) float64 { return srgb.ToLinear(float64(b) / 255) }

// Encode returns a linear color as premultiplied sRGB.
func Encode(c mgl64.Vec3, alpha float64) color.RGBA {
	encode := func(x float64) uint8 { return uint8(255*alpha*srgb.FromLinear(x) + 0.5) }
	return color.RGBA{encode(c[0]), encode(c[1]), encode(c[2]), uint8(255*alpha + 0.5)}
}
