package ebitenvat

import (
	"cmp"
	"math"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/internal/baked"
)

// Quality says which characters are drawn in their own pose. The others share
// cells: pictures of a rounded pose, rendered once and then drawn as sprites are.
type Quality int

// The qualities.
const (
	// QualityAuto draws a few leading characters in their own pose, and a crowd from shared
	// cells. In a crowd, those in a fade or an aim get their own pose as far as the budget allows.
	QualityAuto Quality = iota
	// QualityExact draws every character in its own pose, whatever that costs,
	// and at LOD 0 unless told otherwise.
	QualityExact
	// QualityShared draws every character from a shared cell, unless it is
	// stretched or right in front of a perspective camera. What does not move
	// still gets its true pose and yaw, which costs no more.
	QualityShared
)

func (q Quality) planned() frame.Quality {
	if q == QualityExact || q == QualityShared {
		return frame.Quality(q)
	}
	return frame.Auto
}

// RendererOptions are options for [NewRenderer]. The zero value suits most games.
// A number that is not positive takes its default.
type RendererOptions struct {
	Quality Quality
	// LODBySize lets QualityExact choose LODs from the size on screen, as the
	// other qualities do.
	LODBySize bool

	// Directions, up to 256, and FrameRate, in frames a second up to 1000, are
	// what shared cells are rounded to, memory and budget permitting. If neither
	// is set, the rounding suits each character's size and motion: 16 to 128
	// directions, and up to 30 frames a second, or more in slow motion. If one is, the other is 32 or 30,
	// and QualityAuto shares the cells of small characters even when they are few.
	Directions int
	FrameRate  float64
	// CellMemory caps the bytes of the images that hold the cells, which grow only
	// as needed. It is rounded down to a power of two, of 32 KiB at least. The
	// default is 256 MiB on a desktop, and 64 MiB in a browser or on a phone.
	CellMemory int64
	// Budget fixes the work that one Draw may spend on exact poses and new cells,
	// so that the same frames give the same pictures on every device. 1 is about
	// thirty detailed characters of 64 px. If it is not set, cells
	// may take a fifth of a frame's time, and less if that would lower the frame rate.
	// All renderers without a Budget share that.
	Budget float64

	// DepthTest makes characters and sprites that cut into each other hide each other
	// pixel by pixel, within a Layer. Baked scenery always does.
	DepthTest bool
	// CastShadows casts shadows along the first light, on baked scenery and on the ground at
	// [DrawOptions].GroundHeight. It fixes the lights in the world. Overlapping shadows are no darker.
	CastShadows bool

	// DisableAntialiasing takes one sample for each pixel, not four.
	DisableAntialiasing bool
	// PixelArt also turns off all filtering of textures, cells and sprites, and
	// snaps every character to whole pixels.
	PixelArt bool
	// OutlineWidth is in pixels, and rounded to whole ones. The default is 1.
	OutlineWidth float64
	// Shading overrides the lighting model of every material.
	Shading Shading
	// ToonBands is how many shades a light gives under ShadingToon. The default is 3.
	ToonBands int
}

// desktop is false where memory is scarce and the GPU may be slow.
const desktop = runtime.GOOS != "js" && runtime.GOOS != "android" && runtime.GOOS != "ios"

func (o *RendererOptions) planning() frame.Options {
	stylized, directions, memory := o.Directions > 0 || o.FrameRate > 0, 128, int64(64<<20)
	if stylized {
		directions = 32
	}
	if desktop {
		memory = 256 << 20
	}
	return frame.Options{
		Quality: o.Quality.planned(), LODBySize: o.LODBySize, Stylized: stylized, Memory: positive(o.CellMemory, memory),
		Directions: min(positive(o.Directions, directions), 256), FrameRate: float32(min(max(positive(o.FrameRate, 30), 1e-3), 1000)),
		PixelArt: o.PixelArt, OutlineWidth: float32(max(math.Round(positive(o.OutlineWidth, 1)), 1)),
		DepthTest: o.DepthTest, CastShadows: o.CastShadows,
	}
}

func (o *RendererOptions) rendering() gpu.Settings {
	return gpu.Settings{
		Antialias: !o.DisableAntialiasing && !o.PixelArt, Sharp: o.PixelArt,
		Shading: baked.Shading(o.Shading).Code(), ToonBands: o.ToonBands,
	}
}

// firstBudget is what a renderer without a Budget has until the device has been timed.
func firstBudget() float32 {
	if desktop {
		return 1
	}
	return 1.0 / 8
}

func positive[T int | int64 | float64](x, otherwise T) T {
	if x > 0 {
		return x
	}
	return otherwise
}

// maxImageSize is the device's or, until the game starts, what every device has.
func maxImageSize() int { return cmp.Or(ebiten.MaxImageSize(), 2048) }
