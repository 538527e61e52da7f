package crowd

// Quality says which characters get their own pose.
type Quality int

// The qualities.
const (
	Auto Quality = iota
	Exact
	Shared
)

// Options are a planner's settings, with no defaults left to fill in.
type Options struct {
	Quality Quality
	// Directions and FrameRate are the finest rounding of shared cells.
	Directions int
	FrameRate  float32
	// Stylized says that the game chose that rounding, and wants to see it.
	Stylized bool
	Budget   float32 // in multiples of the default
	Memory   int64   // of the atlas, in bytes
	// MaxImageSize is the longest side that the atlas may have.
	MaxImageSize int
	AutoLOD      bool
	PixelArt     bool
	OutlineWidth float32
}

// Stats count what the last frame did.
type Stats struct {
	Culled, Exact, Shared, Substituted int
	CellsRendered                      int
	Coarseness                         int
}

// Planner plans frame after frame, and keeps the cells between them.
type Planner struct {
	options Options
	stats   Stats
	frame   uint32
	budget  float32 // left in this frame

	cache    cache
	history  history
	pressure pressure
	latch    latch
	kinds    map[uint32]*kind
	lights   lights

	// Of the frame in hand, and then of the last one drawn.
	canvas   Canvas
	queue    *Queue
	camera   Camera
	lens     lens
	using    []*kind // for each of Queue.Models
	placings []placing
	order    order
	shadows  bool
	split    bool // the atlas filled up amid the pieces of an outlined character

	// Scratch.
	characters, parents, attached []int32
	candidates                    []candidate
	wants                         wants
	sprites                       map[int]Source
	pieces                        []Quad
	shape                         shape
	silhouette                    silhouette
	job                           Job
	fetched                       int32 // keeps fetchAhead from being optimized away
	quad                          Quad
}

// NewPlanner returns a planner with an empty cache.
func NewPlanner(options Options) *Planner {
	return &Planner{
		options: options, cache: newCache(newAtlas(options.Memory, options.MaxImageSize)),
		kinds: map[uint32]*kind{}, sprites: map[int]Source{}, wants: wants{index: map[key]int32{}, series: map[key]series{}},
	}
}

// Stats returns the counts of the last frame.
func (p *Planner) Stats() Stats { return p.stats }

// Draw plans a frame and has the canvas draw it. It changes q, and goes on
// reading it for Pick and AppendInRect until the next call.
func (p *Planner) Draw(canvas Canvas, q *Queue, camera *Camera) {
	if !p.begin(canvas, q, camera) {
		return
	}
	p.makeRoom()
	p.chooseExact(false)
	if p.zooming() {
		// Scaled cells cost more to draw, and new ones would soon be the wrong size.
		p.budget /= 2
	}

	// Attachments follow the pose that their parent is drawn in, so they come
	// second, and some of the budget waits for them.
	var saved float32
	if len(p.parents) > 0 {
		saved = p.budget / 4
	}
	p.budget -= saved
	p.share(p.characters)
	p.budget += saved
	p.placeAttachments()
	p.share(p.attached)

	p.order.sort(p.placings)
	p.emit()
	p.end()
}

func (p *Planner) begin(canvas Canvas, q *Queue, camera *Camera) (ok bool) {
	p.frame++
	p.canvas, p.queue, p.camera = canvas, q, *camera
	p.budget = frameWork * p.options.Budget
	p.stats = Stats{Coarseness: p.pressure.level}
	p.order.reset()
	if p.lens, ok = newLens(camera); !ok {
		for i := 0; i < len(q.Items); i += 1 + int(q.Items[i].Attached) {
			if q.Items[i].Kind == Character {
				p.stats.Culled++
			}
		}
		return false
	}
	p.aimLights()
	p.latch.follow(&p.lens, p.lights.azimuth)
	p.meetModels()
	p.history.reserve(len(q.Items))
	p.locate()
	for _, k := range p.using {
		// With all cells to render again, the rounding can be chosen afresh.
		if k.anchorSizes() && 2*k.votes > len(p.characters) {
			p.setLevel(0)
		}
	}
	p.round()
	return true
}

func (p *Planner) end() {
	for _, k := range p.using {
		k.settle(p.lens.perspective)
	}
	p.adapt()
	p.stats.Coarseness = p.pressure.level
	p.canvas = nil
}
