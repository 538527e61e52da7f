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

	groups []group
	relit  []relit
	joiner joiner
	stager stager
	screen screen
}

// group is the jobs that can share batches.
type group struct {
	key  groupKey
	jobs []crowd.Job
}

type groupKey struct {
	model, lod                              int
	planes                                  crowd.Planes
	perspective, coarse, silhouette, masked bool
}

// NewCanvas returns a canvas with no images yet.
func NewCanvas() *Canvas {
	c := &Canvas{shading: newShading()}
	c.passes.quads, c.screen.atlas = &c.work, &c.atlas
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
	c.frame, c.work.calls = frame, 0
	c.screen.begin(dst, frame, queue)
}

// End lets go of the frame, and returns how many draws it took.
func (c *Canvas) End() int {
	c.frame, c.list = nil, nil
	return c.work.calls + c.screen.end()
}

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
		c.relight(list.Relights[done.Relights:round.Relights])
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
		if jobs[i].Shared {
			c.addBorder(jobs[i].Cell)
		}
		c.queue(&jobs[i])
	}
	c.clearBorders()
	c.render(&c.atlas)
	c.join(c.list.Merges[done.Merges:round.Merges])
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

// queue puts a job with those that it can share batches with.
func (c *Canvas) queue(r *crowd.Render) {
	key := groupKey{r.Model, r.LOD, r.Planes, r.Perspective, r.Coarse, r.Silhouette, r.Masked}
	i := 0
	for i < len(c.groups) && c.groups[i].key != key {
		i++
	}
	if i == cap(c.groups) {
		c.groups = append(c.groups, group{})
	}
	c.groups = c.groups[:max(len(c.groups), i+1)]
	g := &c.groups[i]
	g.key, g.jobs = key, append(g.jobs, r.Job)
}

// render runs the queued jobs.
func (c *Canvas) render(to *planes) {
	for i := range c.groups {
		g := &c.groups[i]
		for jobs := g.jobs; len(jobs) > 0; {
			m := c.frame.Models[g.key.model]
			m.Upload()
			jobs = jobs[c.passes.run(to.targets(g.key.planes), m, jobs, c.shading):]
		}
		g.jobs = g.jobs[:0]
	}
	c.groups = c.groups[:0]
}

// addBorder has clearBorders erase a cell and the texels around it, which filtering reads.
func (c *Canvas) addBorder(cell image.Rectangle) {
	c.work.add(cell.Inset(-1), image.Point{}, &attributes{})
}

// clearBorders draws blobs of no color, which are nothing but zeros.
func (c *Canvas) clearBorders() { c.work.fill(c.atlas.color(), "blob") }

func (c *Canvas) relight(cells []crowd.Relight) {
	if len(cells) == 0 {
		return
	}
	c.relit = c.relit[:0]
	for _, r := range cells {
		c.relit = append(c.relit, relit{r.Cell, r.Eye, r.Masked})
	}
	c.passes.relight(c.atlas.targets(crowd.WithSurface), c.relit, c.shading)
}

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

func (p *passes) bytes() int64 { return p.points.bytes() + p.boxes.bytes() + p.gatherer.bytes() }

func (p *passes) deallocate() {
	p.points.deallocate()
	p.boxes.deallocate()
	p.gatherer.deallocate()
}
