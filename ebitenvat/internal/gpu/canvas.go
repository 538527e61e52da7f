package gpu

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// Frame is what the numbers in a frame.Queue stand for.
type Frame struct {
	Models    []*Model
	Sprites   []*ebiten.Image
	Callbacks []func(dst *ebiten.Image)
	Effects   []*Effect
	// Depths are the images of DepthInputs, DepthOutputs and Grounds.
	Depths []*ebiten.Image
}

// Canvas carries out draw lists with Ebitengine.
type Canvas struct {
	frame *Frame

	atlas   planes
	passes  passes
	shading *shading
	quads   quads

	joiner joiner
	screen screen
}

// NewCanvas returns a canvas with no images yet.
func NewCanvas() *Canvas {
	c := &Canvas{shading: newShading()}
	c.passes = passes{quads: &c.quads, shading: c.shading}
	c.screen = screen{quads: &c.quads, shading: c.shading, atlas: &c.atlas}
	return c
}

// Set changes how cells are rendered from now on.
func (c *Canvas) Set(settings Settings) { c.shading.set(settings) }

// Light changes the lights from now on.
func (c *Canvas) Light(lights *Lights) {
	c.shading.light(lights)
	c.screen.scene.light(lights)
}

// Begin starts a frame.
func (c *Canvas) Begin(dst *ebiten.Image, objects *Frame) {
	c.frame, c.screen.dst, c.screen.objects = objects, dst, objects
	c.quads.calls, c.quads.switches = 0, 0
}

// End lets go of the frame, and returns how many draws it took.
func (c *Canvas) End() int {
	s := &c.screen
	s.dst, s.objects, s.f, s.list, s.layer, s.target = nil, nil, nil, nil, nil, nil
	c.frame, c.quads.last, c.quads.options = nil, nil, ebiten.DrawTrianglesShaderOptions{}
	return c.quads.calls
}

// Switches returns how often the last frame changed its render target.
func (c *Canvas) Switches() int { return c.quads.switches }

// Draw renders a frame's cells, and draws its list. If timed, it waits for
// the GPU to do each round's jobs, and returns how long those took.
func (c *Canvas) Draw(f *frame.Frame, list *compose.List, timed bool) (took time.Duration) {
	c.screen.begin(f, list)
	for i := range list.Steps {
		if step := &list.Steps[i]; step.Op != compose.Render {
			c.screen.step(step)
		} else if step.From < len(f.List.Rounds) {
			took += c.render(&f.List, step.From, timed)
		}
	}
	return took
}

// Render is Draw with nothing to show.
func (c *Canvas) Render(f *frame.Frame) {
	for round := range f.List.Rounds {
		c.render(&f.List, round, false)
	}
}

func (c *Canvas) render(list *frame.DrawList, n int, timed bool) (took time.Duration) {
	c.quads.calls += c.atlas.resize(list.Atlas, list.Planes)
	round, done := list.Rounds[n], frame.Round{}
	if n > 0 {
		done = list.Rounds[n-1]
	} else {
		c.passes.move(&c.atlas, list.Moves)
	}
	fill := func() {
		for i := done.Jobs; i < round.Jobs; i++ {
			r := &list.Jobs[i]
			c.passes.add(c.frame.Models[r.Model], &r.Job, r.Cell, &c.atlas, r.Planes.Count())
		}
		c.renderWithProps(list.Merges[done.Merges:round.Merges], list.Planes)
	}
	if timed {
		took = c.time(fill)
	} else {
		fill()
	}
	c.passes.relight(&c.atlas, list.Relights[done.Relights:round.Relights])
	return took
}

// time returns how long the GPU takes over some work. Ebitengine has no timer,
// but reading a pixel waits for all that came before.
func (c *Canvas) time(work func()) time.Duration {
	probe := newImage(image.Pt(1, 1))
	defer probe.Deallocate()
	wait := func() time.Duration {
		start := time.Now()
		probe.DrawImage(c.atlas[colorPlane], nil)
		probe.At(0, 0)
		return time.Since(start)
	}
	wait()
	idle, start := wait(), time.Now()
	work()
	wait()
	all := time.Since(start)
	return max(all-idle, all/4)
}

// Bytes returns the GPU memory of the atlas, and of the images that the passes work in.
func (c *Canvas) Bytes() (atlas, work int64) {
	c.workImages(func(s *scratch) { work += bytesOf(s.image) })
	return bytesOf(c.atlas[:]...), work + bytesOf(c.joiner.props[:]...)
}

func (c *Canvas) workImages(visit func(*scratch)) {
	c.passes.images(visit)
	c.screen.images(visit)
	visit(&c.joiner.joined)
}

// FreeWork frees the images that the passes work in. They come back as large as they are next needed.
func (c *Canvas) FreeWork() {
	c.workImages((*scratch).deallocate)
	c.joiner.props.resize(image.Point{}, frame.ColorOnly)
}

// Deallocate frees all images, and with them every cell.
func (c *Canvas) Deallocate() {
	c.FreeWork()
	c.atlas.resize(image.Point{}, frame.ColorOnly)
}
