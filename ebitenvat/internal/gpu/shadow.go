package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// shadowScale returns the share of the screen's resolution that the shadows' mask has.
func (s *screen) shadowScale() float32 {
	if s.list.HalfShadows {
		return 0.5
	}
	return 1
}

// castShadows adds to the layer's shadows. Where they overlap, the darkest counts.
func (s *screen) castShadows(quads []crowd.Quad) {
	if len(quads) == 0 {
		return
	}
	// One image serves both resolutions, so that a crowd that wavers between them makes no new ones.
	mask := s.shadows.fit(s.dst.Bounds())
	if !s.shaded {
		s.shaded = true
		s.clear(mask)
	}
	s.flushUnordered(mask, &shadowPass, quads, func(i int) variant { return variantOf(&quads[i]) })
}

// shrink moves a quad's corners toward a point.
func shrink(v *[4]ebiten.Vertex, toward image.Point, scale float32) {
	x, y := float32(toward.X), float32(toward.Y)
	for i := range v {
		v[i].DstX, v[i].DstY = x+scale*(v[i].DstX-x), y+scale*(v[i].DstY-y)
	}
}

// layAttributes are what kage/lay.kage knows of a corner of the screen.
type layAttributes struct {
	ground      float32 // its depth or, in perspective, the inverse of that
	perspective bool
	farthest    float32 // the depth of level 0
	perMeter    float32 // levels
}

func (a layAttributes) encode() attributes {
	return attributes{a.ground, one(a.perspective), a.farthest, a.perMeter}
}

// layShadows darkens the screen or, under the depth test, what lies on the ground.
func (s *screen) layShadows() {
	if !s.shaded {
		return
	}
	bounds, scale, shader := s.dst.Bounds(), s.shadowScale(), "shadows"
	v := s.add(bounds, bounds.Min, &attributes{})
	for i := range v {
		v[i].SrcX, v[i].SrcY = float32(bounds.Min.X)+scale*float32(i&1*bounds.Dx()), float32(bounds.Min.Y)+scale*float32(i>>1*bounds.Dy())
		if l, x, y := &s.leveler, v[i].DstX, v[i].DstY; s.list.DepthTest {
			shader = "test-shadows"
			setAttributes(&v[i], layAttributes{l.Ground[0]*x + l.Ground[1]*y + l.Ground[2], l.Perspective, l.farthest(x, y), l.perMeter}.encode())
		}
	}
	s.drawFrom(s.dst, s.shadows.image, shader, ebiten.BlendSourceOver)
}
