package ebitenvat

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/ebitenvat/internal/pace"
	"github.com/ebitenvat/vat/ebitenvat/internal/pick"
	"github.com/ebitenvat/vat/ebitenvat/internal/plan"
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
	now      plan.Conditions
	account  pace.Client

	planner  *plan.Planner
	composer compose.Composer
	canvas   *gpu.Canvas
	picker   pick.Picker
	order    []int32 // in which the last frame's choices were drawn

	// The last frame's queue is kept for picking, while the next one fills.
	queue, drawn *queue
	stats        Stats
	err          error

	// Scratch.
	pose graph.Pose
}

// NewRenderer returns a renderer with the default lighting. It works before the game starts.
func NewRenderer(options *RendererOptions) *Renderer {
	r := &Renderer{canvas: gpu.NewCanvas(), lighting: DefaultLighting(), queue: newQueue(), drawn: newQueue()}
	if options != nil {
		r.options = *options
	}
	r.planner = plan.New(r.options.planning())
	r.canvas.Set(r.options.rendering())
	r.light()
	return r
}

// pacer shares the device among the renderers that have no Budget.
var pacer = pace.New(firstBudget())

// Draw draws what was added onto dst, from back to front, and empties the queue.
func (r *Renderer) Draw(dst *ebiten.Image, camera Camera) {
	q := r.begin(dst, camera)
	// Nothing can be timed before the game starts.
	paced := !(r.options.Budget > 0) && ebiten.MaxImageSize() > 0
	if paced {
		allowed := pacer.Begin(&r.account, time.Now(), ebiten.IsVsyncEnabled())
		r.now.Budget, r.now.Quiet, r.now.Bursts, r.now.FrameSeconds = allowed.Budget, allowed.Quiet, allowed.Bursts, allowed.Period
		if ebiten.TPS() == ebiten.SyncWithFPS {
			r.now.TickSeconds = min(allowed.Period, r.now.TickSeconds)
		}
	}
	f := r.planner.Plan(&q.Queue, &r.now)
	r.order = r.composer.Sort(f)
	r.planner.Finish(r.order)
	planned := r.planner.Stats()
	took := r.canvas.Draw(f, r.composer.Compose(f), paced && pacer.WantsTiming(planned.Work, planned.Waiting))
	if paced {
		pacer.End(&r.account, time.Now(), planned.Work, planned.Waiting, took)
	}
	r.end()
}

// begin takes the queue. It sets the conditions as if the budget were fixed, in which case no clock may change the pictures.
func (r *Renderer) begin(dst *ebiten.Image, camera Camera) *queue {
	r.drawn.reset()
	r.queue, r.drawn, r.order = r.drawn, r.queue, nil
	r.now = plan.Conditions{
		Camera: camera.resolve(dst.Bounds()), Lighting: r.now.Lighting, MaxImageSize: min(maxImageSize(), largestAtlas), Room: r.composer.Room(),
		Budget: float32(min(max(positive(r.options.Budget, float64(firstBudget())), 1e-6), 1e9)),
		Tick:   ebiten.Tick(), TickSeconds: 1 / float32(positive(ebiten.TPS(), ebiten.DefaultTPS)), FrameSeconds: 1.0 / ebiten.DefaultTPS,
	}
	r.canvas.Begin(dst, &r.drawn.frame)
	return r.drawn
}

// largestAtlas is the longest side that the shaders can address.
const largestAtlas = 8192

func (r *Renderer) end() {
	s := r.planner.Stats()
	r.stats = Stats{
		Culled: s.Culled, Exact: s.Exact, Shared: s.Shared, Substituted: s.Substituted, Still: s.Still, Deferred: s.Deferred,
		CellsRendered: s.CellsRendered, Coarseness: s.Coarseness, Limit: limits[s.Limit], Budget: float64(r.now.Budget),
		TargetSwitches: r.canvas.Switches(), DrawCalls: r.canvas.End(), ModelBytes: gpu.Bytes(r.drawn.frame.Models),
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
	return r.picker.At(r.planner.Frame(), r.order, mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5})
}

// AppendInRect appends the IDs of the characters that the last Draw put partly
// or wholly in a rectangle, from back to front. Its corners may be in any order.
func (r *Renderer) AppendInRect(ids []int, rect image.Rectangle) []int {
	return r.picker.AppendInRect(ids, r.planner.Frame(), r.order, rect.Canon())
}

// Deallocate frees the renderer's GPU memory now, and not when it is collected
// as garbage. The renderer stays usable, and starts again with no cells.
func (r *Renderer) Deallocate() {
	r.canvas.Deallocate()
	r.planner, r.drawn, r.stats = plan.New(r.options.planning()), newQueue(), Stats{}
	r.composer, r.order = compose.Composer{}, nil
}
