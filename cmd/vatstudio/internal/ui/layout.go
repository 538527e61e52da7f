package ui

import (
	"image"
	"image/color"
)

// Rect is a part of the window. A layout cuts pieces off one until none is left.
type Rect = image.Rectangle

// Sizes, in device-independent pixels.
const (
	Gap        = 8
	RowHeight  = 26
	LineHeight = 18
)

// The colors.
var (
	Backdrop = rgb(0x14, 0x16, 0x1a)
	Panel    = rgb(0x22, 0x25, 0x2b)
	Heading  = rgb(0x29, 0x2d, 0x34)
	Sunken   = rgb(0x19, 0x1b, 0x20)
	Raised   = rgb(0x36, 0x3b, 0x45)
	Edge     = rgb(0x47, 0x4e, 0x5a)
	Chosen   = rgb(0x2a, 0x3e, 0x5c)
	Ink      = rgb(0xe2, 0xe5, 0xea)
	Faint    = rgb(0x98, 0xa1, 0xae)
	Disabled = rgb(0x66, 0x6d, 0x79)
	Accent   = rgb(0x34, 0x73, 0xd8)
	Bright   = rgb(0x7f, 0xb2, 0xff)
	Amber    = rgb(0xf0, 0xbe, 0x5c)
	Red      = rgb(0xff, 0x8a, 0x80)
)

func rgb(r, g, b uint8) color.RGBA { return color.RGBA{r, g, b, 0xff} }

// Lighter returns a color as it looks under the cursor.
func Lighter(c color.RGBA) color.RGBA { return Mix(c, rgb(0xff, 0xff, 0xff), 1.0/12) }

// Mix returns the color that is a share of the way from a to b.
func Mix(a, b color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

// Top cuts a piece off the top of r.
func Top(r *Rect, height int) Rect {
	piece := *r
	r.Min.Y = min(r.Min.Y+height, r.Max.Y)
	piece.Max.Y = r.Min.Y
	return piece
}

// Bottom cuts a piece off the bottom of r.
func Bottom(r *Rect, height int) Rect {
	piece := *r
	r.Max.Y = max(r.Max.Y-height, r.Min.Y)
	piece.Min.Y = r.Max.Y
	return piece
}

// Left cuts a piece off the left of r.
func Left(r *Rect, width int) Rect {
	piece := *r
	r.Min.X = min(r.Min.X+width, r.Max.X)
	piece.Max.X = r.Min.X
	return piece
}

// Right cuts a piece off the right of r.
func Right(r *Rect, width int) Rect {
	piece := *r
	r.Max.X = max(r.Max.X-width, r.Min.X)
	piece.Min.X = r.Max.X
	return piece
}

// Pad returns r without a margin of x at its sides, and y above and below.
func Pad(r Rect, x, y int) Rect {
	Left(&r, x)
	Right(&r, x)
	Top(&r, y)
	Bottom(&r, y)
	return r
}

// Center returns a rectangle of a size in the middle of r.
func Center(r Rect, width, height int) Rect {
	corner := r.Min.Add(r.Size().Sub(image.Pt(width, height)).Div(2))
	return Rect{Min: corner, Max: corner.Add(image.Pt(width, height))}
}

// Around returns a rectangle of a size whose middle is at a point.
func Around(p image.Point, width, height int) Rect {
	return Center(Rect{Min: p, Max: p}, width, height)
}

// within moves r into bounds.
func within(r, bounds Rect) Rect {
	r = r.Sub(image.Pt(max(0, r.Max.X-bounds.Max.X), max(0, r.Max.Y-bounds.Max.Y)))
	return r.Add(image.Pt(max(0, bounds.Min.X-r.Min.X), max(0, bounds.Min.Y-r.Min.Y)))
}
