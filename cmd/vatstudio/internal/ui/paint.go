package ui

import (
	"bytes"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// shape is a filled box, or text, an icon, a polygon or a picture in one. Its rectangles are in device pixels.
type shape struct {
	bounds, clip Rect
	color        color.RGBA
	radius       int
	run
	polygon polygon
	icon    *Icon
	picture *ebiten.Image
	version int
}

type painter struct {
	regular, bold   *text.GoTextFaceSource
	scale           float64
	shapes, painted []shape
	screen          *ebiten.Image // what painted is on
	stamps          map[stampKey]*ebiten.Image
	// Shaping text is slow, and a tick measures much the same as the last.
	widths map[run]int
}

func newPainter() (p painter, err error) {
	p.stamps, p.widths = map[stampKey]*ebiten.Image{}, map[run]int{}
	if p.regular, err = text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF)); err == nil {
		p.bold, err = text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	}
	return p, err
}

func (p *painter) begin(scale float64) {
	if scale != p.scale {
		p.scale, p.screen = scale, nil
		clear(p.widths)
	}
	p.shapes = p.shapes[:0]
}

func (p *painter) pixels(n int) int { return int(math.Round(float64(n) * p.scale)) }

func (p *painter) device(r Rect) Rect {
	return image.Rect(p.pixels(r.Min.X), p.pixels(r.Min.Y), p.pixels(r.Max.X), p.pixels(r.Max.Y))
}

// DeviceSize returns how many of the device's pixels r covers.
func (u *UI) DeviceSize(r Rect) image.Point { return u.device(r).Size() }

func (u *UI) add(r Rect, s shape) {
	if r.Overlaps(u.clip) {
		s.bounds, s.clip = u.device(r), u.device(r.Intersect(u.clip))
		u.shapes = append(u.shapes, s)
	}
}

// Fill paints r.
func (u *UI) Fill(r Rect, c color.RGBA) { u.add(r, shape{color: c}) }

// Round paints r with rounded corners.
func (u *UI) Round(r Rect, radius int, c color.RGBA) {
	u.add(r, shape{color: c, radius: u.pixels(radius)})
}

// Frame paints r with rounded corners and a border.
func (u *UI) Frame(r Rect, fill, border color.RGBA) {
	u.Round(r, 4, border)
	u.Round(r.Inset(1), 3, fill)
}

// Picture stretches an image over r. Its version must change when its pixels do.
func (u *UI) Picture(r Rect, picture *ebiten.Image, version int) {
	u.add(r, shape{picture: picture, version: version, color: rgb(0xff, 0xff, 0xff)})
}

// Draw paints what has changed since it last painted on screen, which must not have been cleared.
func (u *UI) Draw(screen *ebiten.Image) {
	damage := screen.Bounds()
	if screen == u.screen {
		damage = changedArea(u.painted, u.shapes)
	}
	u.screen, u.painted = screen, append(u.painted[:0], u.shapes...)
	for i := range u.shapes {
		s := &u.shapes[i]
		if clip := s.clip.Intersect(damage); !clip.Empty() {
			u.paint(screen.SubImage(clip).(*ebiten.Image), s)
		}
	}
}

// changedArea returns a rectangle outside which two lists of shapes look the same.
func changedArea(a, b []shape) (area Rect) {
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	for i := range b {
		if i >= len(a) {
			area = area.Union(b[i].clip)
		} else if a[i] != b[i] {
			area = area.Union(a[i].clip).Union(b[i].clip)
		}
	}
	return area
}

func (p *painter) paint(dst *ebiten.Image, s *shape) {
	switch {
	case s.picture != nil:
		stretch(dst, s.picture, s.bounds, s.color)
	case s.icon != nil:
		stretch(dst, p.stamp(s.icon, s.bounds.Dx()), s.bounds, s.color)
	case s.polygon.count > 0:
		p.paintPolygon(dst, &s.polygon, s.color)
	case s.text != "":
		face := p.face(s.run)
		m := face.Metrics()
		// Capitals are centered, on a baseline at a whole pixel.
		baseline := math.Round(float64(s.bounds.Min.Y) + (float64(s.bounds.Dy())+m.CapHeight)/2)
		var op text.DrawOptions
		op.GeoM.Translate(float64(s.bounds.Min.X), baseline-m.HAscent)
		op.ColorScale.ScaleWithColor(s.color)
		text.Draw(dst, s.text, face, &op)
	default:
		p.paintBox(dst, s.bounds, min(s.radius, s.bounds.Dx()/2, s.bounds.Dy()/2), s.color)
	}
}

// paintBox takes its corners from a picture of a disc, which is far cheaper than a path.
func (p *painter) paintBox(dst *ebiten.Image, r Rect, radius int, c color.RGBA) {
	fill := func(r Rect) {
		vector.FillRect(dst, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
	}
	if radius == 0 {
		fill(r)
		return
	}
	disc := p.stamp(Disc, 2*radius)
	source := disc.Bounds()
	for _, cut := range []func(*Rect, int) Rect{Top, Bottom} {
		from, to := cut(&source, radius), cut(&r, radius)
		stretch(dst, disc.SubImage(Left(&from, radius)).(*ebiten.Image), Left(&to, radius), c)
		stretch(dst, disc.SubImage(from).(*ebiten.Image), Right(&to, radius), c)
		fill(to)
	}
	fill(r)
}

func stretch(dst, src *ebiten.Image, r Rect, c color.RGBA) {
	var op ebiten.DrawImageOptions
	size := src.Bounds().Size()
	op.GeoM.Scale(float64(r.Dx())/float64(size.X), float64(r.Dy())/float64(size.Y))
	op.GeoM.Translate(float64(r.Min.X), float64(r.Min.Y))
	if size != r.Size() {
		op.Filter = ebiten.FilterLinear
	}
	op.ColorScale.ScaleWithColor(c)
	dst.DrawImage(src, &op)
}
