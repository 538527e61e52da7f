package ebitenvat

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/internal/baked"
)

// Quality says which characters are drawn in their own pose. The others share
// cells: pictures of a rounded pose, rendered once and then drawn as sprites are.
type Quality int

// The qualities.
const (
	// QualityAuto draws a few characters, and the largest of many, in their own
	// pose, and the rest from shared cells.
	QualityAuto Quality = iota
	// QualityExact draws every character in its own pose, whatever that costs,
	// and at LOD 0 unless told otherwise.
	QualityExact
	// QualityShared draws every character from a shared cell, unless it is
	// stretched or right in front of a perspective camera.
	QualityShared
)

// RendererOptions are options for [NewRenderer]. The zero value suits most games.
// A number that is not positive takes its default.
type RendererOptions struct {
	Quality Quality
	// LODBySize lets QualityExact choose LODs from the size on screen, as the
	// other qualities do.
	LODBySize bool

	// Directions, up to 256, and FrameRate, in frames a second up to 1000, are
	// what shared cells are rounded to. The defaults are 32 and 30. A crowd
	// whose cells would not fit the memory or the budget is rounded more
	// coarsely. If either is set, QualityAuto shares the cells of small
	// characters even when there are few of them.
	Directions int
	FrameRate  float64
	// CellMemory caps the bytes of the image that holds the cells. It is rounded
	// down to a power of two, of 32 KiB at least. The default is 32 MiB.
	CellMemory int64
	// Budget scales the work that one Draw may spend on exact poses and new cells.
	// The default, 1, suits a phone; a desktop GPU can take several times that.
	Budget float64

	// DisableAntialiasing takes one sample for each pixel, not four.
	DisableAntialiasing bool
	// PixelArt also turns off all filtering of textures, cells and sprites, and
	// snaps every character to whole pixels.
	PixelArt bool
	// OutlineWidth is in pixels, and rounded to whole ones. The default is 1.
	OutlineWidth float64
	// Shading overrides the lighting model of every material.
	Shading Shading
}

func (o *RendererOptions) planning() crowd.Options {
	quality := crowd.Auto
	if o.Quality == QualityExact || o.Quality == QualityShared {
		quality = crowd.Quality(o.Quality)
	}
	return crowd.Options{
		Quality: quality, AutoLOD: o.LODBySize || quality != crowd.Exact,
		Directions: min(positive(o.Directions, 32), 256), FrameRate: float32(min(positive(o.FrameRate, 30), 1000)),
		Stylized: o.Directions > 0 || o.FrameRate > 0,
		Budget:   float32(min(positive(o.Budget, 1), 1e9)), Memory: positive(o.CellMemory, 32<<20),
		MaxImageSize: min(maxImageSize(), 8192), PixelArt: o.PixelArt,
		OutlineWidth: float32(max(math.Round(positive(o.OutlineWidth, 1)), 1)),
	}
}

func (o *RendererOptions) rendering() gpu.Settings {
	return gpu.Settings{Antialias: !o.DisableAntialiasing && !o.PixelArt, Sharp: o.PixelArt, Shading: baked.Shading(o.Shading).Code()}
}

func positive[T int | int64 | float64](x, otherwise T) T {
	if x > 0 {
		return x
	}
	return otherwise
}

// maxImageSize is the device's or, until the game starts, what every device has.
func maxImageSize() int { return cmp.Or(ebiten.MaxImageSize(), 2048) }
