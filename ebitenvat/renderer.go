package ebitenvat

import (
	"image"
	"time"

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
	lights   gpu.Lights
	now      crowd.Conditions
	planner  *crowd.Planner
	canvas   *gpu.Canvas

	governor crowd.Governor
	lastDraw time.Time

	// The last frame's queue is kept for picking, while the next one fills.
	queue, drawn *queue
	stats        Stats
	err          error

	// Scratch.
	pose graph.Pose
}

// NewRenderer returns a renderer with the default lighting. It works before the game starts.
func NewRenderer(options *RendererOptions) *Renderer {
	r := &Renderer{
		canvas: gpu.NewCanvas(), governor: crowd.NewGovernor(leastBudget()),
		lighting: DefaultLighting(), queue: newQueue(), drawn: newQueue(),
	}
	if options != nil {
		r.options = *options
	}
	r.planner = crowd.NewPlanner(r.options.planning())
	r.canvas.Set(r.options.rendering())
	r.light()
	return r
}

// Draw draws what was added onto dst, from back to front, and empties the queue.
func (r *Renderer) Draw(dst *ebiten.Image, camera Camera) {
	// Nothing can be timed before the game starts.
	governed := !(r.options.Budget > 0) && ebiten.MaxImageSize() > 0
	if governed {
		now := time.Now()
		r.governor.Paced(r.planner.Stats().Work, now.Sub(r.lastDraw))
		r.lastDraw = now
	}
	q := r.begin(dst, camera)
	list := r.planner.Plan(&q.Queue, &r.now)
	planned := r.planner.Stats()
	timed := governed && r.governor.WantsTiming(&planned)
	if took := r.canvas.Draw(list, timed); timed {
		r.governor.Timed(planned.Work, took)
		r.lastDraw = time.Time{} // this frame was held up
	}
	r.end()
}

func (r *Renderer) begin(dst *ebiten.Image, camera Camera) *queue {
	r.drawn.reset()
	r.queue, r.drawn = r.drawn, r.queue
	r.now.Camera, r.now.MaxImageSize = camera.resolve(dst.Bounds()), min(maxImageSize(), largestAtlas)
	if r.now.Budget = r.governor.Budget(); r.options.Budget > 0 {
		r.now.Budget = float32(min(max(r.options.Budget, 1e-6), 1e9))
	}
	r.canvas.Begin(dst, &r.drawn.frame, &r.drawn.Queue)
	return r.drawn
}

// largestAtlas is the longest side that the shaders can address.
const largestAtlas = 8192

func (r *Renderer) end() {
	s := r.planner.Stats()
	r.stats = Stats{
		Culled: s.Culled, Exact: s.Exact, Shared: s.Shared, Substituted: s.Substituted, Still: s.Still, Deferred: s.Deferred,
		CellsRendered: s.CellsRendered, Coarseness: s.Coarseness, Limit: Limit(s.Limit), Budget: float64(r.now.Budget),
		DrawCalls: r.canvas.End(), ModelBytes: gpu.Bytes(r.drawn.frame.Models),
	}
	r.stats.CellBytes, r.stats.WorkBytes = r.canvas.Bytes()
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
// triangles of the few characters there, and looks through sprites and NoPick.
func (r *Renderer) Pick(x, y int) (id int, ok bool) {
	return r.planner.Pick(float32(x)+0.5, float32(y)+0.5)
}

// AppendInRect appends the IDs of the characters that the last Draw put partly
// or wholly in a rectangle, from back to front. Its corners may be in any order.
func (r *Renderer) AppendInRect(ids []int, rect image.Rectangle) []int {
	return r.planner.AppendInRect(ids, rect.Canon())
}

// Deallocate frees the renderer's GPU memory now, and not when it is collected
// as garbage. The renderer stays usable, and starts again with no cells.
func (r *Renderer) Deallocate() {
	r.canvas.Deallocate()
	r.planner, r.drawn, r.stats = crowd.NewPlanner(r.options.planning()), newQueue(), Stats{}
}
