package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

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

// Canvas carries out a plan. It may put everything off until Flush, but must
// then do all Render and Copy calls before the others, and those in order.
// Arguments are valid only during the call.
type Canvas interface {
	Render(job *Job)
	// Copy puts a sprite's image into the atlas.
	Copy(source int, to image.Rectangle)
	Draw(quad *Quad)
	// DrawSprite draws a sprite's own image in place of the quad's source.
	DrawSprite(source int, quad *Quad)
	// Shadow darkens the image of the unit disc.
	Shadow(disc *Affine, opacity float32)
	Call(source int)
	// Flush says how large the atlas must be. What it holds must survive growing.
	Flush(atlas image.Point)
}

// outcome is how an item is drawn.
type outcome uint8

const (
	culled outcome = iota
	undecided
	exact
	shared
	substituted
	foreign // a sprite or a callback
)

// placing is what has been decided for an item. It has all that drawing a plain
// shared character needs, which saves a second cache miss in sorted order.
type placing struct {
	spot
	style   Style
	memory  int32
	cell    int32
	model   uint16
	layer   int8
	outcome outcome
	moving  bool // through its clip, since the last frame
	plain   bool // no outline, flip, transform or attachments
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

type lights struct {
	changes uint32
	fixed   bool // in the world, and not turning with the camera
	// azimuth, with its sine and cosine, is that of the lights' +Z in the world.
	azimuth, sin, cos float32
	eyeOfPixel        mgl32.Mat3
}

// NewPlanner returns a planner with an empty cache.
func NewPlanner(options Options) *Planner {
	return &Planner{
		options: options, cache: newCache(newAtlas(options.Memory, options.MaxImageSize)),
		kinds: map[uint32]*kind{}, sprites: map[int]Source{}, wants: wants{index: map[key]int32{}, series: map[key]series{}},
	}
}

// Relight marks every cell as out of date.
func (p *Planner) Relight(fixedInWorld bool) {
	p.lights.changes++
	p.lights.fixed = fixedInWorld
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
	p.chooseExact()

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

func (p *Planner) aimLights() {
	l := &p.lights
	l.azimuth = p.lens.azimuth
	if l.fixed {
		l.azimuth = 0
	}
	l.sin, l.cos = sincos(l.azimuth)
	l.eyeOfPixel = mgl32.Mat3FromCols(mgl32.Vec3{}, mgl32.Vec3{}, p.lens.toward)
	if p.lens.perspective {
		l.eyeOfPixel = p.lens.rays
	}
	l.eyeOfPixel = mgl32.Rotate3DY(-l.azimuth).Mul3(l.eyeOfPixel)
}

// locate culls the items that are not attachments, and lists the rest for sorting.
func (p *Planner) locate() {
	items := p.queue.Items
	if cap(p.placings) < len(items) {
		p.placings = make([]placing, len(items), cap(items))
	}
	p.placings = p.placings[:len(items)]
	p.characters, p.parents, p.shadows = p.characters[:0], p.parents[:0], false
	for i := 0; i < len(items); i += 1 + int(items[i].Attached) {
		item, pl := &items[i], &p.placings[i]
		pl.spot, pl.layer = p.lens.locate(&item.Position), item.Layer
		switch {
		case item.Kind != Character:
			pl.outcome, pl.plain = foreign, false
		case p.lens.sees(&item.Position, &pl.spot, p.radius(i)):
			p.enter(i)
			p.characters = append(p.characters, int32(i))
			if item.Attached > 0 {
				p.parents = append(p.parents, int32(i))
			}
		default:
			pl.outcome = culled
			p.stats.Culled++
			continue
		}
		p.shadows = p.shadows || item.Shadow > 0
		p.order.add(i, pl.depth-item.Bias, item.Layer)
	}
}

// radius returns how far item i may reach from its position, with all that it carries.
func (p *Planner) radius(i int) float32 {
	q := p.queue
	item := &q.Items[i]
	var reach float32
	if item.Kind == Character {
		clips := q.Models[item.Model].reach
		for _, s := range q.pose(item) {
			if clips[s.clip] > reach {
				reach = clips[s.clip]
			}
		}
	}
	if item.Extra != 0 || item.Attached > 0 {
		reach = p.extendedReach(i, reach)
	}
	if reach *= abs(item.Scale); reach < item.Shadow {
		return item.Shadow
	}
	return reach
}

// enter makes a located character ready to be decided on.
func (p *Planner) enter(i int) {
	item, pl := &p.queue.Items[i], &p.placings[i]
	pl.style, pl.model, pl.outcome, pl.cell = item.Style, item.Model, undecided, 0
	pl.plain = item.Extra == 0 && item.Attached == 0 && item.Outline.A == 0 && !item.Flip && item.Scale > 0
	pl.memory = p.history.claim(item.Identity, i, p.frame)
	memory, seconds := &p.history.entries[pl.memory], p.queue.samples[item.first].seconds
	pl.moving, memory.seconds = memory.seconds >= 0 && memory.seconds != seconds, seconds
	if p.options.PixelArt {
		pl.at = mgl32.Vec2{round(pl.at[0]), round(pl.at[1])}
	}
	k := p.using[item.Model]
	depth := pl.depth
	if item.Extra == 0 && item.Scale > 0 {
		pl.scale *= item.Scale
	} else {
		scale, even := evenScale(p.queue.World(item).Mat3())
		if pl.scale *= scale; !even {
			pl.outcome = exact
		}
	}
	// Close to the eye, no flat picture can stand for a body.
	if p.lens.perspective && (depth < p.lens.near || pl.scale*k.extent > 1.3*p.lens.scale) {
		pl.outcome = exact
	}
	k.vote(pl.scale)
}

// evenScale returns the scale of a matrix, and whether that is all that keeps
// it from being a rotation or a reflection.
func evenScale(m mgl32.Mat3) (scale float32, even bool) {
	a, b, c := m.Cols()
	scale = max(a.Len(), b.Len(), c.Len())
	return scale, abs(m.Det()) > 0.9*scale*scale*scale
}

func (p *Planner) end() {
	for _, k := range p.using {
		k.settle(p.lens.perspective)
	}
	p.adapt()
	p.stats.Coarseness = p.pressure.level
	p.canvas = nil
}
