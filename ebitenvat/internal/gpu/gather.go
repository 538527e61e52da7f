package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
)

// gatherer copies the frames that a batch uses into one image, since a shader
// cannot read from any number of pages. A model with one page needs none of it.
type gatherer struct {
	scratch
	frames      []int // in the order that they lie in the image
	frameTexels int
	slots       []int // for each of the model's frames, 1 + its place in frames, or 0

	pageBits, frameBits [1]int32
	uniforms            map[string]any
}

func (g *gatherer) begin(m *Model) {
	for _, frame := range g.frames {
		g.slots[frame] = 0
	}
	g.frames, g.frameTexels = g.frames[:0], m.Data.FrameTexels()
	if n := len(m.Data.Frames); len(m.pages) > 1 && len(g.slots) < n {
		g.slots = make([]int, n)
	}
}

// add takes a job's frames, unless the image has no room for them beside earlier ones.
func (g *gatherer) add(m *Model, pose *crowd.JobPose) bool {
	if len(m.pages) == 1 {
		return true
	}
	had := len(g.frames)
	for _, f := range pose.Frames {
		g.take(f.Index)
	}
	for i := range pose.Samples {
		s := &pose.Samples[i]
		g.take(s.Frame)
		g.take(s.Next)
		g.take(s.Start)
	}
	if had == 0 || len(g.frames)*g.frameTexels <= workSize*workSize {
		return true
	}
	for _, frame := range g.frames[had:] {
		g.slots[frame] = 0
	}
	g.frames = g.frames[:had]
	return false
}

func (g *gatherer) take(frame int) {
	if g.slots[frame] == 0 {
		g.frames = append(g.frames, frame)
		g.slots[frame] = len(g.frames)
	}
}

// slot returns how many frames come before one in the image that gather returns.
func (g *gatherer) slot(m *Model, frame int) int {
	if len(m.pages) > 1 {
		return g.slots[frame] - 1
	}
	return frame
}

// gather returns an image with the frames added, in one draw for each page.
func (g *gatherer) gather(m *Model, q *quads) *ebiten.Image {
	if len(m.pages) == 1 {
		return m.pages[0]
	}
	frameTexels, pageTexels := g.frameTexels, m.Data.PageSize*m.Data.PageSize
	g.reserve(baked.ImageSize(len(g.frames)*frameTexels), false)
	if g.uniforms == nil {
		g.uniforms = map[string]any{"PageBits": g.pageBits[:], "FrameBits": g.frameBits[:]}
	}
	g.frameBits[0] = int32(widthBits(g.image))
	used := image.Rect(0, 0, g.image.Bounds().Dx(), ceilDiv(len(g.frames)*frameTexels, g.image.Bounds().Dx()))
	for i, page := range m.pages {
		for slot, frame := range g.frames {
			start := frame*frameTexels - i*pageTexels // in the page, and perhaps outside it
			from, to := max(start, 0), min(start+frameTexels, pageTexels)
			g.addRun(q, from, slot*frameTexels+from-start, to-from)
		}
		g.pageBits[0] = int32(widthBits(page))
		q.options.Images, q.options.Uniforms = [4]*ebiten.Image{page}, g.uniforms
		q.fillWithin(g.image, used, "gather")
	}
	return g.image
}

// gatherAttributes are what kage/gather.kage knows of a run.
type gatherAttributes struct {
	first int // the address in the page of the quad's first texel
}

func (a gatherAttributes) encode() attributes {
	high, low := halves(a.first)
	return attributes{high, low}
}

// addRun covers a run of texels with a part of a row, whole rows, and another part.
func (g *gatherer) addRun(q *quads, from, to, texels int) {
	width := g.image.Bounds().Dx()
	for texels > 0 {
		corner := image.Pt(to%width, to/width)
		size := image.Pt(min(texels, width-corner.X), 1)
		if size.X == width {
			size.Y = texels / width
		}
		a := gatherAttributes{from}.encode()
		q.add(image.Rectangle{corner, corner.Add(size)}, image.Point{}, &a)
		n := size.X * size.Y
		from, to, texels = from+n, to+n, texels-n
	}
}

// halves splits an integer into two that survive interpolation as attributes.
func halves(n int) (high, low float32) { return float32(n >> 15), float32(n & (1<<15 - 1)) }
