package crowd

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Stats count what the last frame did.
type Stats struct {
	Culled, Exact, Shared, Substituted int
	Still, Deferred                    int
	CellsRendered                      int
	Coarseness                         int
	Limit                              Limit
	// Work is what the frame's jobs took, in multiples of a budget of 1.
	Work float32
}

// Planner runs the stages, frame after frame, and holds what they keep between frames.
type Planner struct {
	frame   frame
	kinds   map[uint32]kind
	history history
	cache   cache
	list    DrawList
	stats   Stats

	viewer   viewer
	caster   caster
	lamps    lamps
	stills   stillKeeper
	census   census
	allotter allotter
	sharer   sharer
	order    order
	composer composer
	painter  painter
	picker   picker

	// resolution is the share of their size that shared cells have, if even the
	// coarsest of them would not fit the atlas.
	resolution float32
	// spare is the work that the last frame left, which stills may take.
	spare float32
}

// NewPlanner returns a planner with an empty cache.
func NewPlanner(options Options) *Planner {
	p := &Planner{kinds: map[uint32]kind{}, cache: newCache(options.Memory), census: newCensus(), resolution: 1}
	f := &p.frame
	f.options, f.largest = options, p.cache.atlas.largest()
	p.painter.list = &p.list
	p.stills = stillKeeper{f: f, cache: &p.cache, history: &p.history, painter: &p.painter, sheets: make([]sheet, 1), index: map[hash]int32{}}
	p.sharer = sharer{f: f, census: &p.census, cache: &p.cache, history: &p.history, painter: &p.painter, wantIndex: map[hash]int32{}}
	p.composer = composer{
		decisions: decisions{f: f, order: &p.order, cache: &p.cache, census: &p.census, stills: &p.stills, lamps: &p.lamps},
		list:      &p.list, painter: &p.painter, sprites: map[int]Source{},
	}
	p.picker.decisions = &p.composer.decisions
	return p
}

// Stats returns the counts of the last frame.
func (p *Planner) Stats() Stats { return p.stats }

// Plan decides a frame. It goes on reading q, for picking, until the next call.
func (p *Planner) Plan(q *Queue, now *Conditions) *DrawList {
	subjects, ok := p.begin(q, now, false)
	if !ok {
		return &p.list
	}
	f := &p.frame
	// However many are exact, those that share keep half of the budget.
	p.painter.left -= min(p.caster.work, f.budget/2)
	p.stills.place(subjects, max(p.painter.left/2-p.spare, 0))

	p.census.take(f, subjects, &p.history)
	room := cost{max(p.painter.left, f.budget/8), p.cache.capacity()}
	if p.sharer.blurred {
		room.work /= 2 // the rest replaces those cells
	}
	limit := p.allot(subjects, room)
	p.sharer.lookUp()
	p.sharer.fill()
	p.sharer.settle()
	p.sharer.improve()

	p.order.sort(q, subjects)
	p.composer.compose()
	p.count(subjects, limit)
	p.end()
	return &p.list
}

// begin runs the stages that need no cells, and makes room for those.
func (p *Planner) begin(q *Queue, now *Conditions, sample bool) (subjects []subject, ok bool) {
	f := &p.frame
	f.number++
	f.queue, f.camera, f.budget = q, now.Camera, frameWork*now.Budget
	p.list.reset()
	p.stats, p.order.entries = Stats{}, p.order.entries[:0]
	if f.lens, ok = newLens(&f.camera); !ok {
		for i := range q.Items {
			if q.Items[i].Kind == Character {
				p.stats.Culled++
			}
		}
		return nil, false
	}
	f.light.follow(&now.Lighting, &f.lens, f.number, len(p.cache.index) > 0, f.options.CastShadows)
	f.scroll.follow(&f.lens, f.lens.azimuth-f.light.azimuth, f.number)
	p.choosePlanes()

	p.viewer.view(f)
	subjects = p.viewer.subjects
	p.sharer.subjects, p.composer.subjects, p.composer.blobs = subjects, subjects, p.viewer.blobs
	p.history.recall(f, subjects)
	p.caster.cast(f, subjects, &p.history, sample)
	p.lamps.assign(f, subjects, &p.list)
	p.makeRoom(now.MaxImageSize)
	p.painter.begin(f.budget)
	return subjects, true
}

// choosePlanes finds what cells must hold. A feature that has been used keeps its
// planes, since a game that has torches will soon have them again.
func (p *Planner) choosePlanes() {
	f, q := &p.frame, p.frame.queue
	if f.light.moving || len(q.Lights) > 0 {
		f.planes = WithSurface
	} else if f.options.DepthTest {
		f.planes = max(f.planes, WithDepth)
	}
	f.kinds = f.kinds[:0]
	for _, m := range q.Models {
		f.kinds = append(f.kinds, kind{p.kinds[m.id].planes, f.number})
	}
	all := max(p.list.Planes, f.planes)
	for i := 0; i < len(q.Items) && len(q.Extras) > 0; i++ {
		if item := &q.Items[i]; item.Extra != 0 {
			k := &f.kinds[item.Model]
			k.planes = max(k.planes, q.extra(item).planes())
		}
	}
	for i, k := range f.kinds {
		if k.planes != ColorOnly {
			p.kinds[q.Models[i].id], all = k, max(all, k.planes)
		}
	}
	for i := 0; i < len(q.Props) && all < WithDepth; i++ {
		if q.Props[i].Card == 0 {
			all = WithDepth
		}
	}
	p.list.Planes = all
}

// retireInterval spaces the looks for series and sheets that are no longer used.
const retireInterval = 32

func (p *Planner) makeRoom(maxImageSize int) {
	f, atlas := &p.frame, &p.cache.atlas
	band, next := p.caster.area+p.lamps.area, 0
	for i := range f.queue.Cards {
		// Sources are numbered as they first appear.
		if card := &f.queue.Cards[i]; card.Source >= next {
			if next = card.Source + 1; max(card.Size.X, card.Size.Y) <= f.largest {
				band += f.roundArea(float32(card.Size.X * card.Size.Y))
			}
		}
	}
	if f.options.DepthTest && band > 0 {
		// An edge is not antialiased against what a later round draws behind it.
		band = 2*band + maxSlab*maxSlab
	}
	lost := atlas.setLimit(f.options.Memory, p.list.Planes, maxImageSize)
	lost = atlas.widenBand(max(band, float32(p.composer.bandArea))) || lost
	if f.number%retireInterval == 0 {
		p.census.retire(f.number)
		p.stills.retire(f.number)
		for id, k := range p.kinds {
			if f.number-k.seen > idleFrames {
				delete(p.kinds, id)
			}
		}
		lost = true
	}
	if lost {
		p.cache.sweep(p)
	}
	p.cache.makeRoom(f.number, p)
}

// dead implements keeper.
func (p *Planner) dead(c *cell) bool {
	idle := p.frame.number - c.used
	if c.series == noSeries {
		return idle > stillFrames || idle > memoryFrames && c.version != p.frame.scroll.version
	}
	s := p.census.owner(c)
	return s == nil || c.version < s.servingSince && idle > recentFrames
}

// lose implements keeper.
func (p *Planner) lose(c *cell) {
	if s := p.census.owner(c); s != nil {
		s.forget(c)
	}
}

// allot chooses the level of each series.
func (p *Planner) allot(subjects []subject, room cost) Limit {
	c := &p.census
	c.describe(&p.frame, subjects, p.resolution)
	// Only when even the coarsest cells would not fit do they lose their sharpness.
	var least float32
	for _, s := range c.active {
		least += s.area * min(s.users, leastSteps*leastDirections)
	}
	const leastResolution, step = 1.0 / 8, math.Sqrt2
	was := p.resolution
	for ; least > room.area && p.resolution > leastResolution; p.resolution /= step {
		least /= step * step
	}
	for ; least*step*step*step < room.area && p.resolution < 1; p.resolution = min(p.resolution*step, 1) {
		least *= step * step
	}
	if p.resolution != was {
		c.describe(&p.frame, subjects, p.resolution)
	}

	limit := p.allotter.allot(c.demands, room)
	for _, s := range c.active {
		s.show()
	}
	if p.resolution < 1 {
		return MemoryLimit
	}
	return limit
}

func (p *Planner) count(subjects []subject, limit Limit) {
	f, stats := &p.frame, &p.stats
	var counts [foreign + 1]int
	for i := range subjects {
		s := &subjects[i]
		if s.shadow {
			continue
		}
		if counts[s.outcome]++; s.outcome == still && !p.history.entries[s.memory].exact && (f.options.Stylized || f.quality(f.item(s)) == Shared) {
			stats.Shared++
		}
	}
	stats.Culled, stats.Still, stats.Deferred = p.viewer.culled, counts[still], counts[deferred]
	stats.Exact = counts[exact] + counts[still] - stats.Shared
	stats.Shared += counts[shared]
	stats.Substituted = counts[substituted] + counts[deferred]

	var steps, users float32
	for _, s := range p.census.active {
		if !s.shadow {
			steps, users = steps+s.users*float32(s.coarseness(f)), users+s.users
		}
	}
	if users > 0 {
		stats.Coarseness = int(math.Ceil(float64(steps / users)))
	}
	switch {
	case p.cache.starved:
		limit = MemoryLimit
	case limit == MemoryLimit && p.resolution == 1 && !p.painter.affords() && len(p.cache.atlas.slabs) < p.cache.atlas.limit:
		limit = BudgetLimit // memory will run out, but has not yet
	case stats.Substituted > 0 || p.caster.reduced || p.stills.limited:
		limit = max(limit, BudgetLimit)
	}
	stats.Limit = limit
}

func (p *Planner) end() {
	f, l := &p.frame, &p.list
	p.spare = max(p.painter.left, 0)
	p.stats.CellsRendered, p.stats.Work = p.painter.cells, p.painter.work/frameWork
	l.Atlas, l.Right = p.cache.atlas.size(), f.light.fromWorld.Mul3x1(mgl32.Rotate3DY(f.lens.azimuth).Col(0))
	l.Toward, l.DepthTest = f.light.fromWorld.Mul3x1(f.lens.toward), f.options.DepthTest
	if l.Eye = l.Toward.Vec4(0); f.lens.perspective {
		l.Eye = f.light.fromWorld.Mul3x1(f.lens.eye).Vec4(1)
	}
	p.painter.figure.release()
	p.viewer.figure.release()
	p.composer.carrier.release()
}
