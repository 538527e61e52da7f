package baked

import (
	"image"
	"math/bits"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// Vectors returns how many vectors begin a frame.
func (d *Data) Vectors() int {
	if d.Skeleton != nil {
		return 0
	}
	if d.Mode == BoneMode {
		return 4 * d.Bones
	}
	return len(d.Points)
}

// FrameTexels returns the size of one frame.
func (d *Data) FrameTexels() int {
	if d.Skeleton != nil {
		return d.Skeleton.FrameTexels()
	}
	n := d.Vectors() * d.Precision.Texels()
	if d.Mode == VertexMode {
		n += len(d.Vertices) * d.Normals.Texels()
	}
	return n
}

// FirstFrames returns where each clip begins in Frames, and then their total.
func (d *Data) FirstFrames() []int { return d.Timeline().First }

// Timeline returns a new timeline of d's clips.
func (d *Data) Timeline() pose.Timeline {
	return pose.NewTimeline(lists.Map(d.Clips, func(c graph.Clip) pose.Timing {
		return pose.Timing{Duration: c.Duration, Rate: c.Rate, Steps: c.Steps, UnkeyedMorphs: c.UnkeyedMorphs}
	}))
}

// Pages returns the sizes of the images that Texels is cut into, row by row. A
// frame may wrap from one row, or one page, to the next. Only the clips and
// the mesh need to be filled in.
func (d *Data) Pages() []image.Point {
	var pages []image.Point
	full := d.PageSize * d.PageSize
	for left := d.FirstFrames()[len(d.Clips)] * d.FrameTexels(); left > 0; left -= full {
		pages = append(pages, ImageSize(min(left, full)))
	}
	return pages
}

// ImageSize returns the size of an image that holds texels in rows. The width
// is a power of two, so that shaders find a texel with a shift and a mask.
func ImageSize(texels int) image.Point {
	texels = max(texels, 1)
	width := 1 << ((bits.Len(uint(texels-1)) + 1) / 2)
	return image.Pt(width, (texels+width-1)/width)
}

// AllocatedSize returns the size of an image on the GPU. Ebitengine rounds each
// side up to a power of two, and to 16 at least.
func AllocatedSize(size image.Point) image.Point {
	round := func(n int) int { return 1 << bits.Len(uint(max(n, 16)-1)) }
	return image.Pt(round(size.X), round(size.Y))
}

// ImageBytes returns the GPU memory of an image.
func ImageBytes(size image.Point) int64 {
	size = AllocatedSize(size)
	return 4 * int64(size.X) * int64(size.Y)
}

// TableSize returns the longest side that a table may need. A table cannot be cut
// up as pages are, and every device that Ebitengine runs on has images of 2048.
// The material table is larger where the device allows, and elsewhere does
// without its textures' finest levels.
func (d *Data) TableSize() int { return max(d.PageSize, 2048) }

// Tables returns the sizes of the other images that a device must be able to
// make: the mesh table of each LOD, then the material table. Textures need only
// their sizes filled in.
func (d *Data) Tables() []image.Point {
	return append(d.meshTables(), ImageSize(min(d.MaterialTableTexels(), d.TableSize()*d.TableSize())))
}

func (d *Data) meshTables() (tables []image.Point) {
	for lod := range d.LODs {
		tables = append(tables, ImageSize(d.MeshLayout(lod).Texels))
	}
	return tables
}

// GPUBytes returns the GPU memory of all pages and tables, on a device with room for every mip level.
func (d *Data) GPUBytes() int64 {
	n := ImageBytes(ImageSize(d.MaterialTableTexels()))
	for _, size := range append(d.Pages(), d.meshTables()...) {
		n += ImageBytes(size)
	}
	return n
}
