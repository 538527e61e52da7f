package raster

import (
	"math"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/srgb"
)

// The linear value of each byte of a color, and of other data.
var colorValues, dataValues = func() (color, data [256]float64) {
	for i := range color {
		color[i], data[i] = srgb.ToLinear(float64(i)/255), float64(i)/255
	}
	return color, data
}()

// magnified is the texels in a pixel below which a texture counts as magnified.
const magnified = 2

// lookUp returns one of the material's maps. A missing map is white.
func (at *spot) lookUp(kind int) (r, g, b, a float64) {
	if at.material.Maps[kind].Texture < 0 {
		return 1, 1, 1, 1
	}
	return at.filter(kind)
}

// filter reads a map trilinearly, at the level where a texel has the area of a pixel.
// As in the shaders, one level fades into the next over the middle half of its range.
func (at *spot) filter(kind int) (red, green, blue, alpha float64) {
	use, values := &at.material.Maps[kind], &dataValues
	if kind == baked.BaseColorMap || kind == baked.EmissionMap || kind == baked.SpecularColorMap {
		values = &colorValues
	}
	a, b, c, t := &at.a.UV[use.UVSet], &at.b.UV[use.UVSet], &at.c.UV[use.UVSet], &use.Transform
	u, v := at.mix(float64(a[0]), float64(b[0]), float64(c[0])), at.mix(float64(a[1]), float64(b[1]), float64(c[1]))
	u, v = float64(t[0])*u+float64(t[1])*v+float64(t[2]), float64(t[3])*u+float64(t[4])*v+float64(t[5])
	area := float64((b[0]-a[0])*(c[1]-a[1])-(b[1]-a[1])*(c[0]-a[0])) * float64(t[0]*t[4]-t[1]*t[3])

	texture := &at.Data.Textures[use.Texture]
	l := level{texture.Width, texture.Height, 0}
	texels := math.Abs(area*at.footprint) * float64(l.width*l.height) // in a pixel
	nearest := texels < at.unfiltered || use.Nearest && texels < magnified
	for ; texels >= 2*math.Sqrt2 && l.width*l.height > 1; texels /= 4 {
		l = l.next()
	}
	if nearest {
		x, y := wrap(int(math.Floor(u*float64(l.width))), l.width, use.WrapU), wrap(int(math.Floor(v*float64(l.height))), l.height, use.WrapV)
		p := texture.Pix[4*(l.first+y*l.width+x):][:4]
		return values[p[0]], values[p[1]], values[p[2]], dataValues[p[3]]
	}
	red, green, blue, alpha = l.bilinear(texture.Pix, use, values, u, v)
	if texels > math.Sqrt2 && l.width*l.height > 1 {
		r, g, b, a := l.next().bilinear(texture.Pix, use, values, u, v)
		fade := math.Log2(texels) - 0.5
		return lerp(red, r, fade), lerp(green, g, fade), lerp(blue, b, fade), lerp(alpha, a, fade)
	}
	return red, green, blue, alpha
}

// level is a mip level, and the number of its first texel.
type level struct{ width, height, first int }

func (l level) next() level {
	return level{max(l.width>>1, 1), max(l.height>>1, 1), l.first + l.width*l.height}
}

// bilinear takes the values of red, green and blue.
func (l level) bilinear(pix []byte, use *baked.Map, values *[256]float64, u, v float64) (red, green, blue, alpha float64) {
	u, v = u*float64(l.width)-0.5, v*float64(l.height)-0.5
	x, y := math.Floor(u), math.Floor(v)
	left, right := wrap(int(x), l.width, use.WrapU), wrap(int(x)+1, l.width, use.WrapU)
	top, bottom := l.first+wrap(int(y), l.height, use.WrapV)*l.width, l.first+wrap(int(y)+1, l.height, use.WrapV)*l.width
	texel := func(i int) *[4]byte { return (*[4]byte)(pix[4*i : 4*i+4]) }
	a, b, c, d := texel(top+left), texel(top+right), texel(bottom+left), texel(bottom+right)
	u, v = u-x, v-y
	wa, wb, wc, wd := (1-u)*(1-v), u*(1-v), (1-u)*v, u*v
	mean := func(values *[256]float64, i int) float64 {
		return wa*values[a[i]] + wb*values[b[i]] + wc*values[c[i]] + wd*values[d[i]]
	}
	return mean(values, 0), mean(values, 1), mean(values, 2), mean(&dataValues, 3)
}

func wrap(i, size int, mode baked.Wrap) int {
	if uint(i) < uint(size) {
		return i
	}
	if mode == baked.Clamp {
		return min(max(i, 0), size-1)
	}
	if i = (i%(2*size) + 2*size) % (2 * size); mode == baked.Mirror && i >= size {
		return 2*size - 1 - i
	}
	return i % size
}
