package baked

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/pose"
)

// TexelBytes returns the length that Texels has when it is loaded.
func (d *Data) TexelBytes() int64 { return 4 * int64(len(d.Frames)) * int64(d.FrameTexels()) }

// TextureBytes returns the length that all textures' Pix have when they are loaded.
func (d *Data) TextureBytes() (n int64) {
	for _, t := range d.Textures {
		n += 4 * int64(TextureTexels(t.Width, t.Height))
	}
	return n
}

// validateImages checks the sizes of pages, textures and tables.
func (d *Data) validateImages() error {
	if n := d.TexelBytes(); n > math.MaxInt || n/4/int64(d.PageSize*d.PageSize) >= maxPages {
		return fmt.Errorf("%d bytes of frames are too many for pages of %d", n, d.PageSize)
	}
	side := d.TableSize()
	for i, t := range d.Textures {
		if min(t.Width, t.Height) < 1 || max(t.Width, t.Height) > MaxTextureSize {
			return fmt.Errorf("texture %d is %dx%d", i, t.Width, t.Height)
		}
	}
	if n := d.TextureBytes() + 4*int64(d.RecordTexels()); n > 4*MaxTableTexels {
		return fmt.Errorf("%d bytes of materials and textures are more than the limit of %d", n, 4*MaxTableTexels)
	}
	largest := 0
	for i, lod := range d.LODs {
		// Laying a table out takes longer than loading it, so only one that may not fit is measured.
		const roomEach = 24
		if morphs := d.Skeleton != nil && len(d.Skeleton.Morphs) > 0; morphs ||
			roomEach*int64(len(lod.Triangles)+len(d.Points)+len(d.Vertices)+d.Bones+pose.MaxJoints) > int64(side)*int64(side) {
			largest = max(largest, d.MeshLayout(i).Texels)
		}
	}
	if size := ImageSize(largest); size.X > side || largest > MaxTableTexels {
		return fmt.Errorf("a table of %dx%d does not fit an image of %dx%d", size.X, size.Y, side, side)
	}
	return nil
}

// ValidatePages is the part of Validate that checks Texels and the textures'
// Pix. The rest of d must be valid.
func (d *Data) ValidatePages() error {
	for i, t := range d.Textures {
		if want := 4 * TextureTexels(t.Width, t.Height); len(t.Pix) != want {
			return fmt.Errorf("texture %d has %d bytes, not %d", i, len(t.Pix), want)
		}
	}
	if want := d.TexelBytes(); int64(len(d.Texels)) != want {
		return fmt.Errorf("the pages have %d bytes, but the frames need %d", len(d.Texels), want)
	}
	if d.Skeleton != nil {
		return d.Skeleton.ValidateKeys(d.Texels)
	}
	size, vectors := 4*d.FrameTexels(), 4*d.Vectors()*d.Precision.Texels()
	for i := range d.Frames {
		if !d.Precision.finite(d.Texels[i*size:][:vectors]) {
			return fmt.Errorf("frame %d %w", i, finite.ErrUnusable)
		}
	}
	return nil
}

// finite reports whether encoded vectors hold no NaN, no infinity and nothing
// from 2⁶¹ up. It tests several numbers at once: adding to an exponent that is
// too large carries into the place of the sign.
func (p Precision) finite(src []byte) bool {
	exponents, add, signs := uint64(0x7c007c007c007c00), uint64(0x0400040004000400), uint64(0x8000800080008000)
	if p == Float {
		exponents, add, signs = 0x7f8000007f800000, 0x2200000022000000, 0x8000000080000000
	}
	var carries uint64
	le := binary.LittleEndian
	for ; len(src) >= 32; src = src[32:] {
		carries |= (le.Uint64(src)&exponents + add) | (le.Uint64(src[8:])&exponents + add) |
			(le.Uint64(src[16:])&exponents + add) | (le.Uint64(src[24:])&exponents + add)
	}
	for ; len(src) >= 4; src = src[4:] {
		carries |= uint64(le.Uint32(src))&exponents + add
	}
	return carries&signs == 0
}
