package crowd

import (
	"math/bits"
	"slices"
)

// levels are ever coarser limits on the rounding. Sharpness goes before
// smoothness, since a blurred character is less noticed than a jerky one.
var levels = [...]struct {
	directions int
	frameRate  float32
	height     float32 // of a cell, in pixels
	views      int     // a multiple of the steps in which perspective is rounded
}{
	{256, 1000, 240, 1},
	{32, 15, 240, 1},
	{16, 15, 128, 2},
	{16, 15, 90, 2},
	{16, 15, 64, 3},
	{16, 15, 48, 3},
	{16, 7.5, 48, 3},
	{8, 7.5, 48, 3},
	{8, 3.75, 32, 4},
	{8, 1.8, 24, 4},
	{4, 0.4, 16, 4},
}

// rounding is what a level comes to for a game's options and its crowd.
type rounding struct {
	turnStride, timeStride int
	height                 float32
	views                  int
}

// pressure chooses the level at which the cells in use fit the cache, and can
// be filled in about a second.
type pressure struct {
	level int
	rounding
	since   uint32 // the frame at which the level changed
	backlog int    // frames in a row in which many characters waited
	calm    int    // frames in a row in which none did
}

// fillFrames is how many frames' budgets the cells wanted at once may take.
const fillFrames = 40

func (p *Planner) roundingAt(level int) rounding {
	limits, o := levels[level], &p.options
	r := rounding{turnStride: 1, timeStride: 1, height: levels[0].height, views: 1}
	for o.Directions%(2*r.turnStride) == 0 && o.Directions/(2*r.turnStride) >= limits.directions {
		r.turnStride *= 2
	}
	r.timeStride <<= max(bits.Len(uint(o.FrameRate/limits.frameRate))-1, 0)
	for _, k := range p.using {
		if k.tallest > limits.height {
			r.height = limits.height
		}
	}
	if p.lens.perspective {
		r.views = limits.views
	}
	return r
}

// round applies the level to the frame in hand.
func (p *Planner) round() {
	p.pressure.rounding = p.roundingAt(p.pressure.level)
	for _, k := range p.using {
		k.limit = sizeOf(min(levels[p.pressure.level].height, float32(p.cache.atlas.largest())) / k.extent)
	}
}

// next returns the nearest level in a direction that makes a difference.
func (p *Planner) next(direction int) (level int, ok bool) {
	for level = p.pressure.level + direction; level >= 0 && level < len(levels); level += direction {
		if p.roundingAt(level) != p.pressure.rounding {
			return level, true
		}
	}
	return 0, false
}

func (p *Planner) setLevel(level int) {
	p.pressure = pressure{level: level, since: p.frame}
	p.round()
}

// coarsen reports false if the rounding is as coarse as it gets.
func (p *Planner) coarsen() bool {
	level, ok := p.next(+1)
	if ok {
		p.setLevel(level)
	}
	return ok
}

// growth returns how many times as much the cells of a finer rounding take, at most.
func (r rounding) growth(finer rounding, tallest float32) float32 {
	size := min(finer.height, tallest) / min(r.height, tallest)
	return float32(r.turnStride*r.timeStride*r.views*r.views) / float32(finer.turnStride*finer.timeStride*finer.views*finer.views) * size * size
}

// overwhelmed reports whether the missing cells are too many to wait for.
func (p *Planner) overwhelmed(work, area float32) bool {
	return work > fillFrames*frameWork*p.options.Budget || area > p.cache.capacity()
}

// swamped reports whether that is so of what some characters want, now or soon.
func (p *Planner) swamped(characters int) bool {
	w := &p.wants
	if p.overwhelmed(w.work, w.area) {
		return true
	}
	missing := float32(len(w.waiters)) / float32(characters)
	if !(missing > 0.5) {
		return false
	}
	work, area := p.forecast(missing)
	return p.overwhelmed(work, area)
}

// inUse returns the first frame whose cells count as still in use.
func (p *Planner) inUse() uint32 { return max(p.pressure.since, max(p.frame, 90)-90) }

// makeRoom evicts before any character has a cell for this frame.
func (p *Planner) makeRoom() {
	c, s := &p.cache, &p.pressure
	if c.starved[pinned] {
		c.clear(pinned)
	}
	if !c.starved[cached] {
		return
	}
	n := max(c.atlas.limit(cached)/12, 1)
	// Cells of a size that a zoom left behind may be young, but whole slabs are idle.
	if c.evict(n, max(p.inUse(), max(p.frame, 20)-20), 0) || c.evict(n, p.inUse(), 0.5) || p.frame-s.since < 8 {
		return
	}
	if !p.coarsen() && p.frame%32 == 0 {
		c.evict(1, p.frame-1, 1)
	}
}

// adapt coarsens the rounding when a backlog lasts, and refines it when the
// finer cells could be filled at once. The gap between is the hysteresis.
func (p *Planner) adapt() {
	s, stats := &p.pressure, &p.stats
	s.backlog++
	if 25*stats.Substituted <= stats.Shared || p.renewed() {
		s.backlog = 0
	}
	if s.calm++; stats.Substituted > 0 {
		s.calm = 0
	}
	if s.backlog > fillFrames+10 {
		p.coarsen()
	}
	if s.level == 0 || s.calm < 60 || s.calm%30 != 0 {
		return
	}
	level, _ := p.next(-1)
	tallest := float32(1)
	for _, k := range p.using {
		tallest = max(tallest, k.tallest)
	}
	growth := 1.5 * s.growth(p.roundingAt(level), tallest)
	if work, area := p.cache.load(p.inUse()); !p.overwhelmed(growth*work, growth*float32(area)) {
		p.setLevel(level)
	}
}

// zooming reports whether the usual size of some model is on the move.
func (p *Planner) zooming() bool {
	return slices.ContainsFunc(p.using, func(k *kind) bool { return k.usual() && k.pending != k.anchor })
}

// renewed reports whether all of some model's cells have just gone out of date.
func (p *Planner) renewed() bool {
	return p.latch.moved || p.zooming() || slices.ContainsFunc(p.using, func(k *kind) bool { return k.epoch == p.frame })
}
