// Package mip makes the mip levels of a texture.
package mip

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/srgb"
)

// Use says what a texture's channels mean, and so how they are averaged.
type Use struct {
	Color  bool // sRGB, where the others are linear
	Normal bool // a unit vector
	// Alpha says that alpha hides the surface, so that what is hidden must not tint the rest.
	Alpha bool
	// Cutoff, unless 0, is the least alpha that shows. Every level then shows as much as the first.
	Cutoff float32
}

// UseOf returns how a material uses one of its maps.
func UseOf(m *baked.Material, kind int) Use {
	use := Use{Color: kind == baked.BaseColorMap || kind == baked.EmissionMap || kind == baked.SpecularColorMap, Normal: kind == baked.NormalMap}
	if kind == baked.BaseColorMap {
		use.Alpha, use.Cutoff = m.SeeThrough(), min(m.AlphaCutoff/max(m.BaseColor[3], 1e-6), 1)
	}
	return use
}

// level is one RGBA image.
type level struct {
	size image.Point
	pix  []byte
}

// Straight returns img with straight alpha, from the origin and with no gaps between rows. It may return img itself.
func Straight(img image.Image) *image.NRGBA {
	from := img.Bounds()
	to := image.Rectangle{Max: from.Size()}
	if src, ok := img.(*image.NRGBA); ok && from == to && src.Stride == 4*to.Dx() {
		return src
	}
	dst := image.NewNRGBA(to)
	if src, ok := img.(interface{ Opaque() bool }); ok && src.Opaque() {
		// Straight and premultiplied agree then, and the latter has fast paths.
		draw.Draw((*image.RGBA)(dst), to, img, from.Min, draw.Src)
		return dst
	}
	for y := range to.Dy() {
		for x := range to.Dx() {
			dst.Set(x, y, img.At(from.Min.X+x, from.Min.Y+y))
		}
	}
	return dst
}

// Make returns the mip levels of an image that is not empty, from the one of size top down.
func Make(img image.Image, top image.Point, use Use) baked.Texture {
	size := img.Bounds().Size()
	l := level{size, Straight(img).Pix[:4*size.X*size.Y]}
	t := baked.Texture{Width: top.X, Height: top.Y, Pix: make([]byte, 0, 4*baked.TextureTexels(top.X, top.Y))}
	least := int(math.Ceil(float64(use.Cutoff) * 255))
	var coverage float64
	if least > 0 {
		coverage = l.coverage(least)
	}
	for {
		if l.size.X <= top.X && l.size.Y <= top.Y {
			t.Pix = append(t.Pix, l.pix...)
			if stored := (level{l.size, t.Pix[len(t.Pix)-len(l.pix):]}); use.Alpha {
				stored.bleed()
				if least > 0 && l.size != size {
					stored.keepCoverage(least, coverage)
				}
			}
		}
		if l.size == image.Pt(1, 1) {
			return t
		}
		l = l.halve(use)
	}
}

// span returns the source texels under texel i of a level of half the size, and their shares of it.
func span(i, source int) (first int, shares [3]float32) {
	if source == 1 {
		return 0, [3]float32{1}
	}
	if source%2 == 0 {
		return 2 * i, [3]float32{0.5, 0.5}
	}
	n, half := float32(source), float32(source/2)
	return 2 * i, [3]float32{(half - float32(i)) / n, half / n, float32(i+1) / n}
}

func (l level) halve(use Use) level {
	next := level{size: image.Pt(max(l.size.X/2, 1), max(l.size.Y/2, 1))}
	next.pix = make([]byte, 0, 4*next.size.X*next.size.Y)
	values := linearValues()
	if use.Color {
		values = srgbValues()
	}
	for y := range next.size.Y {
		top, rows := span(y, l.size.Y)
		for x := range next.size.X {
			left, columns := span(x, l.size.X)
			var r, g, b, a, total float32
			for j := 0; j < 3 && rows[j] > 0; j++ {
				for i := 0; i < 3 && columns[i] > 0; i++ {
					p, share := l.pix[4*((top+j)*l.size.X+left+i):][:4], rows[j]*columns[i]
					a += share * float32(p[3])
					if use.Alpha {
						share *= float32(p[3]) + 1e-4
					}
					r, g, b, total = r+share*values[p[0]], g+share*values[p[1]], b+share*values[p[2]], total+share
				}
			}
			next.pix = append(use.appendTexel(next.pix, r/total, g/total, b/total), uint8(a+0.5))
		}
	}
	return next
}

func (use Use) appendTexel(pix []byte, r, g, b float32) []byte {
	if use.Color {
		return append(pix, srgb.Byte(r), srgb.Byte(g), srgb.Byte(b))
	}
	if use.Normal {
		x, y, z := r-0.5, g-0.5, b-0.5
		if length := float32(math.Sqrt(float64(x*x + y*y + z*z))); length > 0.01 {
			r, g, b = 0.5+0.5*x/length, 0.5+0.5*y/length, 0.5+0.5*z/length
		}
	}
	return append(pix, uint8(255*r+0.5), uint8(255*g+0.5), uint8(255*b+0.5))
}

var (
	linearValues = sync.OnceValue(func() *[256]float32 { return tabulate(func(x float64) float64 { return x }) })
	srgbValues   = sync.OnceValue(func() *[256]float32 { return tabulate(srgb.ToLinear) })
)

func tabulate(f func(float64) float64) *[256]float32 {
	var table [256]float32
	for i := range table {
		table[i] = float32(f(float64(i) / 255))
	}
	return &table
}
