package gpu

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// Frame is what the numbers in a crowd.Queue stand for.
type Frame struct {
	Models    []*Model
	Sprites   []*ebiten.Image
	Callbacks []func(dst *ebiten.Image)
	Effects   []*Effect
	// Depths are the images of both DepthInputs and DepthOutputs.
	Depths []*ebiten.Image
}

// Canvas carries out draw lists with Ebitengine.
type Canvas struct {
	frame *Frame
	list  *crowd.DrawList

	atlas    planes
	passes   passes
	settings Settings
	shading  *shading
	work     quads // of the passes
	targets  targets

	joiner joiner
	stager stager
	screen screen
}

// NewCanvas returns a canvas with no images yet.
func NewCanvas() *Canvas {
	c := &Canvas{shading: newShading()}
	c.passes.quads, c.passes.shading, c.screen.atlas = &c.work, c.shading, &c.atlas
	c.work.targets, c.screen.targets = &c.targets, &c.targets
	return c
}

// Set changes how cells are rendered from now on.
func (c *Canvas) Set(settings Settings) {
	c.settings = settings
	c.shading.set(settings)
}

// Light changes the lights from now on.
func (c *Canvas) Light(lights *Lights) { c.shading.light(lights) }

// Begin starts a frame.
func (c *Canvas) Begin(dst *ebiten.Image, frame *Frame, queue *crowd.Queue) {
	c.frame, c.work.calls, c.targets = frame, 0, targets{}
	c.screen.begin(dst, frame, queue)
}

// End lets go of the frame, and returns how many draws it took.
func (c *Canvas) End() int {
	c.frame, c.list, c.targets.last = nil, nil, nil
	return c.work.calls + c.screen.end()
}

// Switches returns how often the last frame changed its render target.
func (c *Canvas) Switches() int { return c.targets.switches }

// Draw carries out a list. If timed, it waits for the GPU to do each round's
// jobs, and returns how long those took.
func (c *Canvas) Draw(list *crowd.DrawList, timed bool) (took time.Duration) {
	c.list, c.screen.list = list, list
	if len(list.Rounds) > 0 {
		c.work.calls += c.atlas.resize(list.Atlas, list.Planes)
	}
	var done crowd.Round
	for _, round := range list.Rounds {
		if timed {
			took += c.time(func() { c.fill(&done, &round) })
		} else {
			c.fill(&done, &round)
		}
		c.passes.relight(&c.atlas, list.Relights[done.Relights:round.Relights])
		c.copySprites(list.Copies[done.Copies:round.Copies])
		c.stage(list.Stages[done.Stages:round.Stages])
		for i := done.Segments; i < round.Segments; i++ {
			c.screen.draw(i)
		}
		done = round
	}
	c.screen.clearUnwritten(list.Segments)
	return took
}

func (c *Canvas) fill(done, round *crowd.Round) {
	jobs := c.list.Jobs[done.Jobs:round.Jobs]
	for i := range jobs {
		r := &jobs[i]
		c.passes.add(c.frame.Models[r.Model], &r.Job, r.Cell, &c.atlas, r.Planes.Count())
	}
	c.renderWithProps(c.list.Merges[done.Merges:round.Merges])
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

// addBorder has clearBorders erase a cell and the texels around it, which filtering reads.
func (c *Canvas) addBorder(cell image.Rectangle) {
	c.work.add(cell.Inset(-1), image.Point{}, &attributes{})
}

func (c *Canvas) clearBorders() { c.work.fill(c.atlas.color(), "fill") }

func (c *Canvas) copySprites(copies []crowd.Copy) {
	for _, s := range copies {
		c.addBorder(s.To)
	}
	c.clearBorders()
	for _, s := range copies {
		var op ebiten.DrawImageOptions
		op.GeoM.Translate(float64(s.To.Min.X), float64(s.To.Min.Y))
		c.atlas.color().DrawImage(c.frame.Sprites[s.Source], &op)
		c.work.calls++
	}
}

// Bytes returns the GPU memory of the atlas, and of the images that the passes work in.
func (c *Canvas) Bytes() (atlas, work int64) {
	return c.atlas.bytes(), c.passes.bytes() + c.joiner.props.bytes() + c.joiner.joined.bytes() + c.stager.lit.bytes() + c.screen.bytes()
}

// FreeWork frees the images that the passes work in. They come back as large as they are next needed.
func (c *Canvas) FreeWork() {
	c.passes.deallocate()
	c.joiner.props.resize(image.Point{}, crowd.ColorOnly)
	c.joiner.joined.deallocate()
	c.stager.lit.deallocate()
	c.screen.deallocate()
}

// Deallocate frees all images, and with them every cell.
func (c *Canvas) Deallocate() {
	c.FreeWork()
	c.atlas.resize(image.Point{}, crowd.ColorOnly)
}
