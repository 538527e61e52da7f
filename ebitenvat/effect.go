package ebitenvat

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
)

// Effect is a game's own Kage function, which colors the pixels of the characters
// that have it in their [DrawOptions]. However many those are, it takes one draw
// call. Package effects has some.
type Effect struct {
	gpu *gpu.Effect
}

var (
	effectFunction = regexp.MustCompile(`(?m)^\s*func\s+Effect\s*\(`)
	pixelUnit      = regexp.MustCompile(`(?m)^\s*//kage:unit\s+pixels`)
)

// NewEffect compiles an effect. An error gives the line and column in source.
//
// The source is a Kage file, in pixels, that has this function in place of Fragment:
//
//	func Effect(pixel mat4) vec4
//
// It returns a color, not premultiplied, and how opaque the pixel is. What pixel
// holds may change between releases; these functions of it will not:
//
//	LitColor(pixel) vec3       the color without the effect, with TeamColor and point lights
//	BaseColor(pixel) vec3      the material's own, unlit
//	Normal(pixel) vec3         a unit vector, in the space of [Lighting]'s directions
//	ToViewer(pixel) vec3       the way back along the camera's axis, in that space
//	ModelPosition(pixel) vec3  where the surface is in the posed model, in metres
//	Values(pixel) vec3         the character's EffectValues
//
// Colors are sRGB. Other names that begin with "vat" or "Vat" are taken.
func NewEffect(source []byte) (*Effect, error) {
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	if !effectFunction.Match(source) {
		return nil, errors.New("ebitenvat: effect: the source has no func Effect(pixel mat4) vec4")
	}
	if !pixelUnit.Match(source) {
		return nil, errors.New("ebitenvat: effect: the source must begin with the line //kage:unit pixels")
	}
	e, err := gpu.NewEffect(source)
	if err != nil {
		return nil, fmt.Errorf("ebitenvat: effect: %w", err)
	}
	return &Effect{e}, nil
}
