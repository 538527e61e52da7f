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

	// shadows has the cast shadows of a layer until they are laid, and group one faded character.
	shadows, group overlay
	// shaded says that shadows holds some of the layer in hand, and laid that those have been laid.
	shaded, laid bool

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
	s.dst, s.frame, s.queue = nil, nil, nil
	return s.calls
}

// draw draws a list's ith segment.
func (s *screen) draw(list *crowd.DrawList, i int) {
	segment, before := &list.Segments[i], &crowd.Segment{}
	if i > 0 {
		before = &list.Segments[i-1]
	}
	if segment.Opens {
		s.shaded, s.laid = false, false
	}
	s.castShadows(list.Shadows[before.Shadows:segment.Shadows])
	quads := list.Quads[before.Quads:segment.Quads]
	if list.DepthTest {
		s.drawTested(segment, quads, list.Solids[before.Quads:segment.Quads])
		return
	}
	if s.shaded && segment.Shaded && !s.laid {
		s.laid = true
		s.cover(s.dst, s.shadows.image, &[8]float32{3: crowd.ShadowOpacity}, "cell", ebiten.BlendSourceOver)
	}
	for i := range quads {
		s.batch.add(i, variantOf(&quads[i]), allTexels)
	}
	s.flush(s.dst, &sortedPass, quads)
}

// castShadows adds to the layer's shadows. Where they overlap, the darkest counts.
func (s *screen) castShadows(quads []crowd.Quad) {
	if len(quads) == 0 {
		return
	}
	mask := s.shadows.fit(s.dst.Bounds())
	if !s.shaded {
		s.shaded = true
		s.clear(mask)
	}
	for i := range quads {
		s.batch.add(i, variantOf(&quads[i]), allTexels)
	}
	s.flush(mask, &shadowPass, quads)
}

func (s *screen) clear(img *ebiten.Image) {
	img.Clear()
	s.calls++
}

// cover draws all of src over all of dst.
func (s *screen) cover(dst, src *ebiten.Image, attributes *[8]float32, shader string, blend ebiten.Blend) {
	s.addCover(dst, src, attributes)
	s.drawFrom(dst, src, shader, blend)
}

func (s *screen) addCover(dst, src *ebiten.Image, attributes *[8]float32) *[4]ebiten.Vertex {
	from := src.Bounds()
	v := s.add(dst.Bounds(), from.Min, attributes)
	for i := range v {
		v[i].SrcX, v[i].SrcY = float32(from.Min.X+i&1*from.Dx()), float32(from.Min.Y+i>>1*from.Dy())
	}
	return v
}

func (s *screen) drawFrom(dst, src *ebiten.Image, shader string, blend ebiten.Blend) {
	s.options.Images[0] = src
	s.quads.draw(dst, shader, blend)
	s.options.Images[0] = nil
}

// closeGroup draws what was drawn aside, and erases it there.
func (s *screen) closeGroup(q *crowd.Quad) {
	r := image.Rect(int(q.At[0]), int(q.At[1]), int(q.At[0]+q.X[0]), int(q.At[1]+q.Y[1]))
	c := &q.Style.Color
	s.add(r, r.Min, &[8]float32{c[0], c[1], c[2], c[3]})
	s.drawFrom(s.dst, s.group.image, "cell", ebiten.BlendSourceOver)
	s.add(r, r.Min, &[8]float32{})
	s.drawFrom(s.group.image, nil, "blob", ebiten.BlendCopy)
}

// warm has the driver compile the shaders that draw cells, by drawing nothing with each.
func (s *screen) warm(names ...string) {
	var aside scratch
	aside.reserve(image.Pt(1, 1), false)
	defer aside.deallocate()
	for _, name := range names {
		s.add(image.Rect(0, 0, 1, 1), image.Point{}, &[8]float32{})
		s.drawFrom(aside.image, nil, name, ebiten.BlendSourceOver)
	}
}

// WarmScreen compiles the shaders that a list like this one may need, besides those of its jobs.
func (c *Canvas) WarmScreen(list *crowd.DrawList) {
	s := &c.screen
	s.warm(sortedPass.shaders[:ownSprite]...)
	if list.DepthTest {
		s.warm(testedPass.shaders[:ownSprite]...)
		s.warm(depthPass.shaders[:blobs]...)
		s.warm("depth-import", "depth-export", "test-shadows")
	}
	if list.Planes >= crowd.WithDepth {
		s.warm("join", "stage")
	}
	if list.Planes == crowd.WithSurface {
		s.warm("stage-lit", "relight")
	}
}
