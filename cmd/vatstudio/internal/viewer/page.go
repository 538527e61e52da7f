package viewer

import (
	"fmt"
	"image"
	"math"
	"sort"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/baked"
)

// Page looks at the bytes of one page. The zero value shows all of the first.
type Page struct {
	Index int
	// Alpha shows each texel's fourth byte as gray, and not the first three as a color.
	Alpha bool

	zoom       float64 // the logarithm of the magnification
	panX, panY float64 // in texels
}

// pageView maps a rectangle of the screen onto a page.
type pageView struct {
	data        *baked.Data
	first       int // the page's first texel
	size        image.Point
	x, y, scale float64 // where the page's corner is, and the side of a texel
}

func (v *Viewer) pageView(r image.Rectangle) pageView {
	p, d := &v.Page, baked.Of(v.asset)
	p.Index = min(p.Index, len(v.Info.Pages)-1)
	size := v.Info.Pages[p.Index]
	w, h := float64(size.X), float64(size.Y)
	scale := 0.94 * min(float64(r.Dx())/w, float64(r.Dy())/h) * math.Exp(p.zoom)
	p.panX, p.panY = min(max(p.panX, -w/2), w/2), min(max(p.panY, -h/2), h/2)
	return pageView{
		data: d, first: p.Index * d.PageSize * d.PageSize, size: size, scale: max(scale, 1e-9),
		x: float64(r.Min.X+r.Max.X)/2 + (p.panX-w/2)*scale, y: float64(r.Min.Y+r.Max.Y)/2 + (p.panY-h/2)*scale,
	}
}

// texel returns the texel at a pixel: where it is in the page, and its index among all of the asset's.
func (p *pageView) texel(pixel image.Point) (at image.Point, index int, ok bool) {
	at = image.Pt(int(math.Floor((float64(pixel.X)+0.5-p.x)/p.scale)), int(math.Floor((float64(pixel.Y)+0.5-p.y)/p.scale)))
	index = p.first + at.Y*p.size.X + at.X
	return at, index, at.In(image.Rectangle{Max: p.size}) && index < len(p.data.Texels)/4
}

// MovePage follows a drag and the wheel, for a page shown in r. What is under the cursor stays there.
func (v *Viewer) MovePage(r image.Rectangle, cursor, drag image.Point, notches float64) {
	const largestTexel = 48
	p, before := &v.Page, v.pageView(r).scale
	p.zoom = max(p.zoom+min(notches*0.25, math.Log(max(1, largestTexel/before))), 0)
	after := v.pageView(r).scale
	offset := cursor.Sub(r.Min.Add(r.Max).Div(2))
	p.panX += float64(drag.X)/after + float64(offset.X)*(1/after-1/before)
	p.panY += float64(drag.Y)/after + float64(offset.Y)*(1/after-1/before)
	if p.zoom == 0 {
		p.panX, p.panY = 0, 0
	}
}

// pagePixels samples the page on the CPU, since it may be far larger than the window.
func (v *Viewer) pagePixels(size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	view := v.pageView(img.Rect)
	for y := range size.Y {
		for x := range size.X {
			c := Backdrop
			if _, i, ok := view.texel(image.Pt(x, y)); ok {
				t := view.data.Texels[4*i:]
				if c.R, c.G, c.B = t[0], t[1], t[2]; v.Page.Alpha {
					c.R, c.G, c.B = t[3], t[3], t[3]
				}
			}
			img.SetRGBA(x, y, c)
		}
	}
	return img
}

// PagePicture is Picture for the page.
func (v *Viewer) PagePicture(size image.Point) (picture *ebiten.Image, version int) {
	c := &v.pageCanvas
	if s := (scene{page: v.Page, changes: v.changes, size: size}); s != c.scene {
		c.scene = s
		c.fit(size)
		c.image.WritePixels(v.pagePixels(c.image.Bounds().Size()).Pix)
	}
	return c.image, c.version
}

// FrameRows returns the rows of the page, shown in r, that hold the current frame.
func (v *Viewer) FrameRows(r image.Rectangle) (image.Rectangle, bool) {
	p := v.pageView(r)
	clip, frame := v.Frame()
	start := (p.data.FirstFrames()[clip]+frame)*p.data.FrameTexels() - p.first
	from, to := max(start, 0), min(start+p.data.FrameTexels(), p.size.X*p.size.Y)
	top, bottom := p.y+p.scale*float64(from/p.size.X), p.y+p.scale*float64((to-1)/p.size.X+1)
	return image.Rect(int(p.x), int(top), int(math.Ceil(p.x+p.scale*float64(p.size.X))), int(math.Ceil(bottom))), from < to
}

// DescribeTexel says what the texel at a pixel holds, for a page shown in r. It returns "" if there is none.
func (v *Viewer) DescribeTexel(r image.Rectangle, pixel image.Point) string {
	p := v.pageView(r)
	at, index, ok := p.texel(pixel)
	if !ok {
		return ""
	}
	frame, first := index/p.data.FrameTexels(), p.data.FirstFrames()
	clip := sort.SearchInts(first, frame+1) - 1
	return fmt.Sprintf("%d, %d:  % X  in frame %d of %s", at.X, at.Y, p.data.Texels[4*index:][:4], frame-first[clip], p.data.Clips[clip].Name)
}
