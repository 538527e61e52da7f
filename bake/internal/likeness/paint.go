package likeness

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/srgb"
)

// paint is the color of one triangle. It multiplies and adds in sRGB, which is near enough for comparing.
type paint struct {
	corners        [3]color // the material's color times each vertex's
	glow           color
	cutoff         float32
	base, emission layer
}

// layer is the mip level of a map that suits a triangle. It is white if pix is nil.
type layer struct {
	pix           []byte
	width, height int
	uv            [3]mgl32.Vec2
	use           *baked.Map
}

// newPaint takes twice the triangle's area in samples.
func newPaint(d *baked.Data, t *[3]uint32, area float32) (p paint) {
	m := &d.Materials[d.Vertices[t[0]].Material]
	factor := color{3: m.BaseColor[3]}
	for k := range 3 {
		factor[k], p.glow[k] = float32(srgb.Byte(m.BaseColor[k]))/255, float32(srgb.Byte(m.Emission[k]))/255
	}
	for i, v := range t {
		for k, x := range d.Vertices[v].Color {
			p.corners[i][k] = factor[k] * float32(x) / 255
		}
	}
	p.cutoff = m.AlphaCutoff
	p.base, p.emission = newLayer(d, &m.Maps[baked.BaseColorMap], t, area), newLayer(d, &m.Maps[baked.EmissionMap], t, area)
	return p
}

func newLayer(d *baked.Data, use *baked.Map, t *[3]uint32, area float32) layer {
	if use.Texture < 0 {
		return layer{}
	}
	source, k := &d.Textures[use.Texture], &use.Transform
	l := layer{pix: source.Pix, width: source.Width, height: source.Height, use: use}
	for i, v := range t {
		uv := d.Vertices[v].UV[use.UVSet]
		l.uv[i] = mgl32.Vec2{k[0]*uv[0] + k[1]*uv[1] + k[2], k[3]*uv[0] + k[4]*uv[1] + k[5]}
	}
	a, b := l.uv[1].Sub(l.uv[0]), l.uv[2].Sub(l.uv[0])
	for share := mgl32.Abs(a[0]*b[1] - a[1]*b[0]); l.width*l.height > 1 && share*float32(l.width*l.height) > 2*area; {
		l.pix, l.width, l.height = l.pix[4*l.width*l.height:], max(l.width/2, 1), max(l.height/2, 1)
	}
	return l
}

// put writes the color where the second and third corners weigh u and v, unless it is cut out there.
func (p *paint) put(dst *color, u, v float32) bool {
	base := p.base.at(u, v)
	if p.cutoff > 0 && mix(p.corners[0][3], p.corners[1][3], p.corners[2][3], u, v)*float32(base[3]) < 255*p.cutoff {
		return false
	}
	emission := p.emission.at(u, v)
	for k := range 3 {
		sum := mix(p.corners[0][k], p.corners[1][k], p.corners[2][k], u, v)*float32(base[k]) + p.glow[k]*float32(emission[k])
		if dst[k] = sum * (1.0 / 255); sum > 255 {
			dst[k] = 1
		}
	}
	dst[3] = 1
	return true
}

var white = [4]byte{255, 255, 255, 255}

func (l *layer) at(u, v float32) *[4]byte {
	if l.pix == nil {
		return &white
	}
	x := texel(mix(l.uv[0][0], l.uv[1][0], l.uv[2][0], u, v), l.width, l.use.WrapU)
	y := texel(mix(l.uv[0][1], l.uv[1][1], l.uv[2][1], u, v), l.height, l.use.WrapV)
	return (*[4]byte)(l.pix[4*(y*l.width+x):])
}

func texel(at float32, size int, wrap baked.Wrap) int {
	if at >= 0 && at < 1 {
		return min(int(at*float32(size)), size-1)
	}
	x := float64(at)
	switch wrap {
	case baked.Repeat:
		x -= math.Floor(x)
	case baked.Mirror:
		x = math.Abs(x - 2*math.Round(x/2))
	}
	if !(x > 0) {
		return 0
	}
	return min(int(min(x, 1)*float64(size)), size-1)
}
