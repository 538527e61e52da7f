package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// gatherer copies the frames that a wave uses into one image, since a shader
// cannot read from any number of pages. A model with one page needs none of it.
type gatherer struct {
	scratch
	taken     []modelFrame // in the order that they lie in the image
	addresses map[modelFrame]int
	texels    int

	pageBits, frameBits [1]int32
	uniforms            map[string]any
}

type modelFrame struct {
	model *Model
	frame int
}

func (g *gatherer) reset() {
	clear(g.taken)
	clear(g.addresses)
	g.taken, g.texels = g.taken[:0], 0
}

// add takes a job's frames, unless the image may have no room for them beside earlier ones.
func (g *gatherer) add(m *Model, p *frame.JobPose) bool {
	if len(m.pages) == 1 {
		return true
	}
	frames := p.Frames
	if m.Data.Skeleton != nil {
		frames = []pose.Frame{{Index: p.Moment.Frame}, {Index: p.Moment.Next}}
	}
	if g.texels > 0 && g.texels+len(frames)*m.frameTexels > workSize*workSize {
		return false
	}
	if g.addresses == nil {
		g.addresses, g.uniforms = map[modelFrame]int{}, map[string]any{"PageBits": g.pageBits[:], "FrameBits": g.frameBits[:]}
	}
	for _, f := range frames {
		key := modelFrame{m, f.Index}
		if _, ok := g.addresses[key]; !ok {
			g.addresses[key], g.taken, g.texels = g.texels, append(g.taken, key), g.texels+m.frameTexels
		}
	}
	return true
}

// frames returns the image that has the model's frames, once they are gathered.
func (g *gatherer) frames(m *Model) *ebiten.Image {
	if len(m.pages) == 1 {
		return m.pages[0]
	}
	return g.image
}

// address returns where a frame begins in that image.
func (g *gatherer) address(m *Model, frame int) int {
	if len(m.pages) == 1 {
		return frame * m.frameTexels
	}
	return g.addresses[modelFrame{m, frame}]
}

// gather copies the frames that were added, in one draw for each page.
func (g *gatherer) gather(q *quads) {
	if g.texels == 0 {
		return
	}
	g.reserve(baked.ImageSize(g.texels), false)
	g.frameBits[0] = int32(widthBits(g.image))
	for frames := range runsOf(g.taken, func(f modelFrame) *Model { return f.model }) {
		m := frames[0].model
		pageTexels, first := m.Data.PageSize*m.Data.PageSize, g.addresses[frames[0]]
		for i, page := range m.pages {
			for k, f := range frames {
				start := f.frame*m.frameTexels - i*pageTexels // in the page, and perhaps outside it
				from, to := max(start, 0), min(start+m.frameTexels, pageTexels)
				for done, rect := range rectsOf(first+k*m.frameTexels+from-start, to-from, g.image) {
					high, low := halves(from + done)
					q.add(rect, image.Point{}, &attributes{high, low})
				}
			}
			g.pageBits[0] = int32(widthBits(page))
			q.options.Images, q.options.Uniforms = [4]*ebiten.Image{page}, g.uniforms
			q.fill(g.image, "gather")
		}
	}
}

// halves splits an integer into two that survive interpolation as attributes.
func halves(n int) (high, low float32) { return float32(n >> 15), float32(n & (1<<15 - 1)) }
