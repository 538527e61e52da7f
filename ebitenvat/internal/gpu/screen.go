package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
)

// screen draws a list's segments onto the game's image.
type screen struct {
	quads
	batch batch
	atlas *planes

	dst   *ebiten.Image
	frame *Frame
	queue *crowd.Queue
	list  *crowd.DrawList

	// shadows has the cast shadows of a layer until they are laid, and group one faded character.
	shadows, group overlay
	// shaded says that shadows holds some of the layer in hand.
	shaded bool

	depthBuffer
}

// overlay is an image with the bounds of the game's, made when it is first needed.
type overlay struct {
	image *ebiten.Image
}

func (o *overlay) fit(bounds image.Rectangle) *ebiten.Image {
	if o.image == nil || o.image.Bounds() != bounds {
		o.deallocate()
		o.image = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	return o.image
}

func (o *overlay) deallocate() {
	if o.image != nil {
		o.image.Deallocate()
		o.image = nil
	}
}

func (s *screen) overlays() [5]*overlay {
	return [...]*overlay{&s.shadows, &s.group, &s.coarse, &s.fine, &s.carried}
}

func (s *screen) bytes() (n int64) {
	for _, o := range s.overlays() {
		if o.image != nil {
			n += baked.ImageBytes(o.image.Bounds().Size())
		}
	}
	return n
}

func (s *screen) deallocate() {
	for _, o := range s.overlays() {
		o.deallocate()
	}
}

func (s *screen) begin(dst *ebiten.Image, frame *Frame, queue *crowd.Queue) {
	s.dst, s.frame, s.queue, s.calls = dst, frame, queue, 0
}

func (s *screen) end() (calls int) {
	s.dst, s.frame, s.queue, s.list = nil, nil, nil, nil
	return s.calls
}

// draw draws the list's ith segment.
func (s *screen) draw(i int) {
	list := s.list
	segment, before := &list.Segments[i], &crowd.Segment{}
	if i > 0 {
		before = &list.Segments[i-1]
	}
	if segment.Opens {
		s.shaded = false
	}
	s.castShadows(list.Shadows[before.Shadows:segment.Shadows])
	quads := list.Quads[before.Quads:segment.Quads]
	if list.DepthTest {
		s.drawTested(segment, quads, list.Solids[before.Quads:segment.Quads])
		return
	}
	for i := range quads {
		s.batch.add(i, variantOf(&quads[i]), allTexels)
	}
	s.flush(s.dst, &sortedPass, quads)
}

// colorScale returns the attributes of a shader that takes nothing else.
func colorScale(c [4]float32) *attributes { return &attributes{c[0], c[1], c[2], c[3]} }

func (s *screen) clear(img *ebiten.Image) {
	img.Clear()
	s.calls++
}

// cover draws all of src over all of dst.
func (s *screen) cover(dst, src *ebiten.Image, a *attributes, shader string, blend ebiten.Blend) {
	from := src.Bounds()
	v := s.add(dst.Bounds(), from.Min, a)
	for i := range v {
		v[i].SrcX, v[i].SrcY = float32(from.Min.X+i&1*from.Dx()), float32(from.Min.Y+i>>1*from.Dy())
	}
	s.drawFrom(dst, src, shader, blend)
}

func (s *screen) drawFrom(dst, src *ebiten.Image, shader string, blend ebiten.Blend) {
	s.options.Images[0] = src
	s.quads.draw(dst, shader, blend)
	s.options.Images[0] = nil
}

// closeGroup draws what was drawn aside, and erases it there.
func (s *screen) closeGroup(q *crowd.Quad) {
	r := image.Rect(int(q.At[0]), int(q.At[1]), int(q.At[0]+q.X[0]), int(q.At[1]+q.Y[1]))
	s.add(r, r.Min, colorScale(q.Style.Color))
	s.drawFrom(s.dst, s.group.image, "cell", ebiten.BlendSourceOver)
	s.add(r, r.Min, &attributes{})
	s.drawFrom(s.group.image, nil, "blob", ebiten.BlendCopy)
}

// warm has the driver compile some shaders, by drawing a pixel with each.
func (s *screen) warm(names ...string) {
	for _, name := range names {
		s.warmWith(func(dst *ebiten.Image, q *quads) { q.draw(dst, name, ebiten.BlendSourceOver) })
	}
}

func (s *screen) warmWith(draw func(*ebiten.Image, *quads)) {
	aside := newImage(image.Pt(1, 1))
	defer aside.Deallocate()
	s.add(aside.Bounds(), image.Point{}, &attributes{})
	draw(aside, &s.quads)
}

// WarmScreen compiles the shaders that a list like this one may need, besides those of its jobs.
func (c *Canvas) WarmScreen(list *crowd.DrawList) {
	s := &c.screen
	s.warm(sortedPass.shaders[:ownSprite]...)
	s.warm("shadows")
	if list.DepthTest {
		s.warm(testedPass.shaders[:ownSprite]...)
		s.warm(fineTestedPass.shaders[:smoothCells]...)
		s.warm(depthPass.shaders[:blobs]...)
		s.warm(fineDepthPass.shaders[:blobs]...)
		s.warm("depth-import", "depth-fine-import", "depth-export", "test-shadows")
	}
	if list.Planes >= crowd.WithDepth {
		s.warm("join", "stage-clipped")
	}
	if list.Planes == crowd.WithSurface {
		s.warm("stage-lit", "stage", "relight")
	}
	for _, effect := range c.frame.Effects {
		s.warmWith(effect.fill)
	}
}
