package oracle

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/baked"
)

// Linear decodes an sRGB byte.
func Linear(b uint8) float64 { return linearBytes[b] }

var linearBytes = func() (table [256]float64) {
	for i := range table {
		if x := float64(i) / 255; x <= 0.04045 {
			table[i] = x / 12.92
		} else {
			table[i] = math.Pow((x+0.055)/1.055, 2.4)
		}
	}
	return table
}()

// Encode returns a linear color as premultiplied sRGB.
func Encode(c mgl64.Vec3, alpha float64) color.RGBA {
	encode := func(x float64) uint8 {
		if x <= 0.0031308 {
			return uint8(255*alpha*12.92*x + 0.5)
		}
		return uint8(255*alpha*(1.055*math.Pow(x, 1/2.4)-0.055) + 0.5)
	}
	return color.RGBA{encode(c[0]), encode(c[1]), encode(c[2]), uint8(255*alpha + 0.5)}
}

func decodeTexel(p []uint8, isColor bool) mgl64.Vec4 {
	if isColor {
		return mgl64.Vec4{Linear(p[0]), Linear(p[1]), Linear(p[2]), float64(p[3]) / 255}
	}
	return mgl64.Vec4{float64(p[0]), float64(p[1]), float64(p[2]), float64(p[3])}.Mul(1.0 / 255)
}

// lookUp filters one of a fragment's maps trilinearly, at the level where a
// texel has the area of a pixel. Where one level gives way to the next is any
// renderer's own choice, so it is the library's. A missing map is white.
func (m *mesh) lookUp(f *fragment, kind int) mgl64.Vec4 {
	use := &m.material(f.triangle).Maps[kind]
	if use.Texture < 0 {
		return mgl64.Vec4{1, 1, 1, 1}
	}
	var uvs [3]mgl64.Vec2
	for i, vertex := range f.triangle {
		uv, t := m.Data.Vertices[vertex].UV[use.UVSet], &use.Transform
		placed := mgl64.Vec2{float64(t[0]*uv[0] + t[1]*uv[1] + t[2]), float64(t[3]*uv[0] + t[4]*uv[1] + t[5])}
		for k := range uvs {
			uvs[k] = uvs[k].Add(placed.Mul(f.weights[k][i]))
		}
	}
	s := sampler{use, m.Data.Textures[use.Texture], kind == baked.BaseColorMap || kind == baked.EmissionMap}
	area := mgl64.Mat2FromCols(uvs[1].Sub(uvs[0]), uvs[2].Sub(uvs[0])).Det()
	level := math.Log2(math.Abs(area)*float64(s.Width*s.Height)) / 2
	if use.Nearest && level <= 0.5 {
		return s.texel(math.Floor(uvs[0][0]*float64(s.Width)), math.Floor(uvs[0][1]*float64(s.Height)))
	}
	for level = min(max(level, 0), 32); level >= 1; level-- {
		s = s.halved()
	}
	return mix(s.bilinear(uvs[0]), s.halved().bilinear(uvs[0]), mgl64.Clamp(2*level-0.5, 0, 1))
}

// sampler reads the first level of its texture.
type sampler struct {
	*baked.Map
	baked.Texture
	isColor bool
}

func (s sampler) halved() sampler {
	if s.Width*s.Height > 1 {
		s.Texture = baked.Texture{Width: max(s.Width/2, 1), Height: max(s.Height/2, 1), Pix: s.Pix[4*s.Width*s.Height:]}
	}
	return s
}

func (s sampler) bilinear(uv mgl64.Vec2) mgl64.Vec4 {
	u, v := uv[0]*float64(s.Width)-0.5, uv[1]*float64(s.Height)-0.5
	x, y := math.Floor(u), math.Floor(v)
	return mix(mix(s.texel(x, y), s.texel(x+1, y), u-x), mix(s.texel(x, y+1), s.texel(x+1, y+1), u-x), v-y)
}

func (s sampler) texel(x, y float64) mgl64.Vec4 {
	return decodeTexel(s.Pix[4*(wrap(int(y), s.Height, s.WrapV)*s.Width+wrap(int(x), s.Width, s.WrapU)):], s.isColor)
}

func wrap(i, size int, mode baked.Wrap) int {
	i2 := (i%(2*size) + 2*size) % (2 * size)
	switch {
	case mode == baked.Clamp:
		return min(max(i, 0), size-1)
	case mode == baked.Mirror && i2 >= size:
		return 2*size - 1 - i2
	}
	return i2 % size
}

func mix(a, b mgl64.Vec4, k float64) mgl64.Vec4 { return a.Mul(1 - k).Add(b.Mul(k)) }
