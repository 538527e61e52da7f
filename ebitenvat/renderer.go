package ebitenvat

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/graph"
)

// Renderer draws characters, with the game's sprites among them. It keeps cells
// from frame to frame, so use one for each view, and for as long as the view lasts.
//
// Once its queue and images have grown to the game's needs it allocates nothing.
// Make one with [NewRenderer]. It is not safe for concurrent use.
type Renderer struct {
	options  RendererOptions
	lighting Lighting
	planner  *crowd.Planner // made by the first Draw, which knows the device
	canvas   *gpu.Canvas

	// The last frame's queue is kept for picking, while the next one fills.
	queue, drawn *queue
	pose         graph.Pose
	stats        Stats
	err          error
}

// Stats describe the last Draw.
type Stats struct {
	// Each character that was added counts in one of these four.
	Culled      int // out of view
	Exact       int // in its own pose
	Shared      int // in the cell that it rounds to
	Substituted int // in another cell, while that one waits for its turn

	// CellsRendered counts new shared cells.
	CellsRendered int
	// Coarseness is 0 while cells are rounded as the options say, and rises by
	// steps as memory or the budget force coarser rounding.
	Coarseness int
	// DrawCalls counts the draws given to Ebitengine, which may merge some.
	DrawCalls int

	// CellBytes is the GPU memory of the cells, which CellMemory caps. WorkBytes
	// is that of the images that the passes work in, and ModelBytes that of the
	// models drawn.
	CellBytes, WorkBytes, ModelBytes int64
}

// NewRenderer returns a renderer with the default lighting. It works before the game starts.
func NewRenderer(options *RendererOptions) *Renderer {
	r := &Renderer{canvas: gpu.NewCanvas(), lighting: DefaultLighting(), queue: newQueue(), drawn: newQueue()}
	if options != nil {
		r.options = *options
	}
	r.canvas.Set(r.options.rendering())
	r.light()
	return r
}

// Draw draws what was added onto dst, from back to front, and empties the queue.
func (r *Renderer) Draw(dst *ebiten.Image, camera Camera) {
	q, c := r.begin(dst, camera)
	r.planner.Draw(r.canvas, &q.Queue, &c)
	r.end()
}

// PrewarmOptions are options for [Renderer.Prewarm].
type PrewarmOptions struct {
	// Clips names more clips to render, for each model that has them.
	Clips []string
}

// Prewarm is Draw for a loading screen: it leaves dst as it is, and takes as long
// as it needs so that later frames do not. It compiles the shaders, uploads the
// models, and renders the cells that the queued characters would need in any
// direction, through the clips that they are playing and those of their model's graph.
//
// Queue the crowd, or a sample of it, as it will first be seen.
func (r *Renderer) Prewarm(dst *ebiten.Image, camera Camera, options *PrewarmOptions) {
	q, c := r.begin(dst, camera)
	clips := make([][]int, len(q.models))
	for i, m := range q.models {
		clips[i] = append(clips[i], m.graphClips...)
	}
	if options != nil {
		for _, name := range options.Clips {
			r.findClip(name, clips)
		}
	}
	r.planner.Prewarm(r.canvas, &q.Queue, &c, clips)
	r.canvas.Warm()
	r.end()
}

// findClip appends a clip to the lists of the drawn models that have it.
func (r *Renderer) findClip(name string, clips [][]int) {
	found := false
	for i, m := range r.drawn.models {
		if clip := m.clipIndex(name); clip >= 0 {
			clips[i], found = append(clips[i], clip), true
		}
	}
	if !found && len(clips) > 0 {
		r.fail(r.drawn.models[0].unknown(r.err, "clip", name))
	}
}

func (r *Renderer) begin(dst *ebiten.Image, camera Camera) (*queue, crowd.Camera) {
	if r.planner == nil {
		r.planner = crowd.NewPlanner(r.options.planning())
		r.planner.Relight(r.lighting.FixedInWorld)
	}
	r.drawn.reset()
	r.queue, r.drawn = r.drawn, r.queue
	r.canvas.Begin(dst, &r.drawn.frame)
	return r.drawn, camera.resolve(dst.Bounds())
}

func (r *Renderer) end() {
	s := r.planner.Stats()
	r.stats = Stats{
		Culled: s.Culled, Exact: s.Exact, Shared: s.Shared, Substituted: s.Substituted,
		CellsRendered: s.CellsRendered, Coarseness: s.Coarseness, DrawCalls: r.canvas.End(),
	}
	r.stats.CellBytes, r.stats.WorkBytes = r.canvas.Bytes()
	r.stats.ModelBytes = gpu.Bytes(r.drawn.frame.Models)
	// The game will fill the other queue as full, and should not allocate to.
	r.queue.Reserve(&r.drawn.Queue)
}

// Stats returns the statistics of the last Draw.
func (r *Renderer) Stats() Stats { return r.stats }

// Err returns the latest reason that something was not drawn, such as a page too
// large for the device or an attachment's unknown socket, or nil. The first is
// also logged with package slog.
func (r *Renderer) Err() error { return r.err }

// Pick returns the [DrawOptions].ID of the frontmost character that the last Draw
// put at a pixel or, if there is none, within three pixels of it. It tests the
// triangles of the few characters there, and looks through sprites.
func (r *Renderer) Pick(x, y int) (id int, ok bool) {
	if r.planner == nil {
		return 0, false
	}
	return r.planner.Pick(float32(x)+0.5, float32(y)+0.5)
}

// AppendInRect appends the IDs of the characters that the last Draw put partly
// or wholly in a rectangle, from back to front. Its corners may be in any order.
func (r *Renderer) AppendInRect(ids []int, rect image.Rectangle) []int {
	if r.planner == nil {
		return ids
	}
	return r.planner.AppendInRect(ids, rect.Canon())
}

// Deallocate frees the renderer's GPU memory now, and not when it is collected
// as garbage. The renderer stays usable, and starts again with no cells.
func (r *Renderer) Deallocate() {
	r.canvas.Deallocate()
	r.planner, r.drawn, r.stats = nil, newQueue(), Stats{}
}
