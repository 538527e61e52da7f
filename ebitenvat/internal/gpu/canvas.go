package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// Frame is what the numbers in a crowd.Queue stand for.
type Frame struct {
	Models    []*Model
	Sprites   []*ebiten.Image
	Callbacks []func(dst *ebiten.Image)
}

// Canvas is a crowd.Canvas that draws with Ebitengine.
type Canvas struct {
	dst   *ebiten.Image
	frame *Frame

	atlas   scratch
	passes  passes
	shading *shading
	work    quads // of the passes
	final   batch

	groups []group
	poses  crowd.PoseStore // of the jobs in groups
	copies []spriteCopy
}

// group is the jobs that can share batches.
type group struct {
	key  groupKey
	jobs []crowd.Job
}

type groupKey struct {
	model, lod          int
	perspective, coarse bool
}

type spriteCopy struct {
	source int
	to     image.Rectangle
}

// NewCanvas returns a canvas with no images yet.
func NewCanvas() *Canvas {
	c := &Canvas{shading: newShading()}
	c.passes.quads = &c.work
	return c
}

// Set changes how cells are rendered from now on.
func (c *Canvas) Set(settings Settings) { c.shading.set(settings) }

// Light changes the lights from now on.
func (c *Canvas) Light(lights *Lights) { c.shading.light(lights) }

// Begin starts a frame.
func (c *Canvas) Begin(dst *ebiten.Image, frame *Frame) {
	c.dst, c.frame, c.work.calls, c.final.calls = dst, frame, 0, 0
}

// End lets go of the frame, and returns how many draws it took.
func (c *Canvas) End() int {
	c.dst, c.frame = nil, nil
	return c.work.calls + c.final.calls
}

// Render implements crowd.Canvas.
func (c *Canvas) Render(job *crowd.Job) {
	g := c.groupOf(job)
	g.jobs = append(g.jobs, *job)
	c.poses.Keep(&g.jobs[len(g.jobs)-1].Pose)
	if job.Shared {
		c.addClear(job.Cell)
	}
}

func (c *Canvas) groupOf(job *crowd.Job) *group {
	key := groupKey{job.Model, job.LOD, job.Perspective, job.Coarse}
	for i := range c.groups {
		if c.groups[i].key == key {
			return &c.groups[i]
		}
	}
	c.groups = append(c.groups, group{key: key})
	return &c.groups[len(c.groups)-1]
}

// addClear erases the texels around a cell, which filtering reads. With no
// color, the shadow shader writes nothing but zeros.
func (c *Canvas) addClear(cell image.Rectangle) {
	c.work.add(cell.Inset(-1), image.Point{}, &[8]float32{})
}

// Copy implements crowd.Canvas.
func (c *Canvas) Copy(source int, to image.Rectangle) {
	c.copies = append(c.copies, spriteCopy{source, to})
	c.addClear(to)
}

// Flush implements crowd.Canvas.
func (c *Canvas) Flush(atlas image.Point) {
	if atlas != (image.Point{}) {
		c.atlas.reserve(atlas, true)
		c.work.fill(c.atlas.image, "shadow")
	}
	for _, s := range c.copies {
		var op ebiten.DrawImageOptions
		op.GeoM.Translate(float64(s.to.Min.X), float64(s.to.Min.Y))
		c.atlas.image.DrawImage(c.frame.Sprites[s.source], &op)
		c.work.calls++
	}
	for i := range c.groups {
		g := &c.groups[i]
		for jobs := g.jobs; len(jobs) > 0; {
			m := c.frame.Models[g.key.model]
			m.Upload()
			jobs = jobs[c.passes.run(targets{color: c.atlas.image}, m, jobs, c.shading):]
		}
		g.jobs = g.jobs[:0]
	}
	c.copies = c.copies[:0]
	c.poses.Reset()
	c.drawBatch()
}

// Bytes returns the GPU memory of the atlas, and of the images that the passes work in.
func (c *Canvas) Bytes() (atlas, work int64) {
	return c.atlas.bytes(), c.passes.points.bytes() + c.passes.boxes.bytes() + c.passes.gatherer.bytes()
}

// Deallocate frees all images, and with them every cell.
func (c *Canvas) Deallocate() {
	for _, s := range [...]*scratch{&c.atlas, &c.passes.points, &c.passes.boxes, &c.passes.gatherer.scratch} {
		s.deallocate()
	}
}
