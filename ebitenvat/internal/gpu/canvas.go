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
	held    frame.Planes // by the atlas
	passes  passes
	shading *shading
	work    quads // of the passes
	targets targets

	joiner joiner
	screen screen
}

// NewCanvas returns a canvas with no images yet.
func NewCanvas() *Canvas {
	c := &Canvas{shading: newShading()}
	c.passes.quads, c.passes.shading, c.screen.atlas, c.screen.shading = &c.work, c.shading, &c.atlas, c.shading
	c.work.targets, c.screen.targets = &c.targets, &c.targets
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
	c.frame, c.work.calls, c.targets = objects, 0, targets{}
	c.screen.dst, c.screen.objects, c.screen.calls = dst, objects, 0
}

// End lets go of the frame, and returns how many draws it took.
func (c *Canvas) End() int {
	c.frame, c.targets.last = nil, nil
	return c.work.calls + c.screen.end()
}

// Switches returns how often the last frame changed its render target.
func (c *Canvas) Switches() int { return c.targets.switches }

// Draw renders a frame's cells, and draws its list. If timed, it waits for
// the GPU to do each round's jobs, and returns how long those took.
func (c *Canvas) Draw(f *frame.Frame, list *compose.List, timed bool) (took time.Duration) {
	if len(f.List.Rounds) > 0 {
		c.work.calls += c.atlas.resize(f.List.Atlas, f.List.Planes)
	}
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
		c.work.calls += c.atlas.resize(f.List.Atlas, f.List.Planes)
		c.render(&f.List, round, false)
	}
}

func (c *Canvas) render(list *frame.DrawList, n int, timed bool) (took time.Duration) {
	c.held = list.Planes
	round, done := list.Rounds[n], frame.Round{}
	if n > 0 {
		done = list.Rounds[n-1]
	}
	fill := func() {
		for i := done.Jobs; i < round.Jobs; i++ {
			r := &list.Jobs[i]
			c.passes.add(c.frame.Models[r.Model], &r.Job, r.Cell, &c.atlas, r.Planes.Count())
		}
		c.renderWithProps(list.Merges[done.Merges:round.Merges])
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
		probe.DrawImage(c.atlas.color(), nil)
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
	return c.atlas.bytes(), c.passes.bytes() + c.joiner.props.bytes() + c.joiner.joined.bytes() + c.screen.bytes()
}

// FreeWork frees the images that the passes work in. They come back as large as they are next needed.
func (c *Canvas) FreeWork() {
	c.passes.deallocate()
	c.joiner.props.resize(image.Point{}, frame.ColorOnly)
	c.joiner.joined.deallocate()
	c.screen.deallocate()
}

// Deallocate frees all images, and with them every cell.
func (c *Canvas) Deallocate() {
	c.FreeWork()
	c.atlas.resize(image.Point{}, frame.ColorOnly)
}
