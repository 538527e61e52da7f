package plan

import (
	"math"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/internal/pose"
)

// This file decides who is rendered anew in its own pose: whoever the game says, whoever no
// cell can show, the few that lead a scene, and those whose fade, aim or slow motion a cell would hide.

const (
	// A character leads if at most fewRivals are of half its size or more. Up to
	// there, each would need cells of its own anyway.
	fewRivals = 15
	// Heights are compared in classes, four to the octave. rivalClasses below one's own are half of it.
	heightClasses, rivalClasses = 64, 4
	// fullHeight is the height in pixels from which leads may take more than a budget, up to mostBudgets.
	fullHeight, mostBudgets = 128, 2.5
	// leastLeads is the budget that leads have on any device: one detailed character of 200 px.
	leastLeads = 0.25
	// A flat picture passes for a body below smallHeight pixels, and for scenery below flatScenery.
	smallHeight, flatScenery = 80, 48
	// favor keeps a character that is exact so, while its error or its rivals waver.
	favor = 4.0 / 3
	// shrinkSteps is how many steps of resolution halve it, down to leastHeight pixels.
	shrinkSteps, leastHeight = 4, 64
	// largestCell is the pixels of the largest shared cell.
	largestCell = 255
)

func heightClass(height float32) int {
	// The high bits of a float are close to its logarithm.
	return min(max(int(math.Float32bits(height)>>21)-127*4, 0), heightClasses-1)
}

func qualityOf(f *frame.Frame, c *frame.Choice) frame.Quality {
	if quality := f.ItemOf(c).Quality; quality != frame.Auto {
		return quality
	}
	return f.Quality
}

func heightOf(f *frame.Frame, c *frame.Choice) float32 {
	return c.Scale * f.ModelOf(f.ItemOf(c)).Extent
}

// needsOwn reports whether no shared cell can show a choice.
func needsOwn(f *frame.Frame, c *frame.Choice) bool {
	item, height := f.ItemOf(c), heightOf(f, c)
	// A flat picture of a large wall or floor would not meet its neighbors in perspective.
	if c.Unshareable || c.Rigid && !c.Shadow && f.Lens.Perspective && height >= flatScenery {
		return true
	}
	return (!c.Shadow && height > maxMagnify*largestCell || !item.Pose.Plain() && pose.Of(f.Queue.Pose(item.Pose, nil)).Joints() != nil) && qualityOf(f, c) != frame.Shared
}

// rivals counts those that compete to be exact, by their classes of heights, in four groups:
// characters, rigid models, and the shadows of either.
type rivals struct {
	counts [4][heightClasses + 1]int32
	// special says that someone may be exact whoever its rivals are.
	special bool
}

func groupOf(c *frame.Choice) uint32 { return 2*bit(c.Shadow) + bit(c.Rigid) }

// count adds n of a choice, unless the game wants that exact.
func (k *rivals) count(f *frame.Frame, c *frame.Choice, n int32) {
	exact := qualityOf(f, c) == frame.Exact
	k.counts[groupOf(c)][heightClass(heightOf(f, c))] += n * int32(bit(!exact))
	k.special = k.special || exact || needsOwn(f, c)
}

// sum makes each count take in the classes above it. It reports whether anyone may be exact, which in most crowds nobody may.
func (k *rivals) sum() (some bool) {
	for i := range k.counts {
		counts := &k.counts[i]
		for class := heightClasses - 1; class >= 0; class-- {
			counts[class] += counts[class+1]
			some = some || counts[class] > 0 && counts[class] <= favor*fewRivals
		}
	}
	return some || k.special
}

// askForLeads asks for the exact pictures that do not depend on what cells there are.
func (p *Planner) askForLeads() {
	f, q, rivals := &p.frame, &p.queue, &p.history.rivals
	if !rivals.sum() {
		return
	}
	var needed [4]float32 // the work of those in each group that need a picture of their own
	for i := 0; i < len(f.Choices) && rivals.special; i++ {
		if c := &f.Choices[i]; c.Use == frame.Undecided && qualityOf(f, c) != frame.Exact && needsOwn(f, c) {
			needed[groupOf(c)] += p.exactWork(c, false)
		}
	}
	first, finest, budget := len(q.requests), float32(0), max(q.budget, leastLeads*paint.FrameWork)
	for i := range f.Choices {
		c := &f.Choices[i]
		if c.Use != frame.Undecided {
			continue
		}
		u, group, height := p.history.users[i], groupOf(c), heightOf(f, c)
		r := request{kind: forLead, urgency: urgent, user: u, limit: math.MaxFloat32}
		switch quality := qualityOf(f, c); {
		case quality == frame.Exact:
			u.finest, u.shrink = !f.LODBySize, 0
			r.work = p.exactWork(c, u.finest)
			finest += r.work
			q.ask(r)
			continue
		case needsOwn(f, c):
			if !p.shrink(c, u, mostBudgets*budget/needed[group]) {
				continue
			}
		case quality == frame.Auto && p.leads(c, u, rivals.counts[group][max(heightClass(height*u.favor())-rivalClasses, 0)]):
			// Characters come first, and their shadows last.
			u.shrink, r.urgency, r.worth = 0, usual, height*u.favor()/float32(1+8*group)
			r.limit = budget * min(max(height*height/(fullHeight*fullHeight), 1), mostBudgets)
		default:
			continue
		}
		r.work = p.exactWork(c, false) * u.resolution() * u.resolution()
		finest += p.exactWork(c, true)
		q.ask(r)
	}
	// They have LOD 0 if there is room for that.
	for _, r := range q.requests[first:] {
		if u, c := r.user, &f.Choices[r.user.choice]; qualityOf(f, c) != frame.Exact {
			u.finest = !c.Shadow && (finest <= q.budget/favor || finest <= q.budget && (u.finest || !u.wasExact))
		}
	}
}

func (u *user) favor() float32 {
	if u.wasExact {
		return favor
	}
	return 1
}

// mayTurnExact is false while a character's cell is ahead of it, so that its time never steps back.
func (u *user) mayTurnExact() bool {
	return u.held == nil || u.held.clock.from(u.shown, u.seconds)*float32(u.way) <= 0
}

func (p *Planner) leads(c *frame.Choice, u *user, rivals int32) bool {
	f := &p.frame
	return float32(rivals) <= fewRivals*u.favor() && u.mayTurnExact() && !u.crowdedOut && (!f.Stylized || heightOf(f, c)*u.favor() >= smallHeight)
}

// shrink lowers the resolution of one who needs a picture of its own, if all such have only
// a share of their work. It reports false if a shared cell would then be sharper.
func (p *Planner) shrink(c *frame.Choice, u *user, share float32) bool {
	if !(share < 1) {
		u.shrink = 0
		return true
	}
	p.queue.waiting = true
	height, resolution := heightOf(&p.frame, c), geom.Sqrt(share)
	steps := min(-shrinkSteps*math.Log2(float64(max(resolution, min(leastHeight/height, 1)))), math.MaxUint8-1)
	// The step in use stays until it is clearly wrong.
	if math.Abs(steps-float64(u.shrink)) >= 0.75 {
		u.shrink = uint8(steps + 0.5)
	}
	return c.Unshareable || c.Rigid || !p.frame.ItemOf(c).Pose.Plain() || height*resolution >= largestCell
}

// resolution returns the share of its size at which an exact character is rendered.
func (u *user) resolution() float32 {
	if u.shrink == 0 {
		return 1
	}
	return float32(math.Exp2(-float64(u.shrink) / shrinkSteps))
}

func (p *Planner) exactWork(c *frame.Choice, finest bool) float32 {
	f := &p.frame
	item := f.ItemOf(c)
	// Only what is in view is rendered.
	most := geom.Sqrt(float32(f.Camera.Viewport.Dx()*f.Camera.Viewport.Dy()) / f.ModelOf(item).Footprint)
	d := paint.Detail{Scale: min(c.Scale, most), Planes: exactPlanes(f, c), LOD: item.LOD, Finest: finest, Was: frame.AutoLOD}
	work, _ := d.Estimate(f.Queue, &item.Body, f.Queue.PropsOf(item), paint.All)
	if !(work < 1e6*paint.FrameWork) {
		return paint.FrameWork // its numbers are wild, and little of it will be seen
	}
	return work
}

// exactPlanes is only what this frame needs.
func exactPlanes(f *frame.Frame, c *frame.Choice) frame.Planes {
	if c.Shadow {
		return frame.ColorOnly
	}
	return max(scenePlanes(f), planesFor(f.Queue.Extra(f.ItemOf(c))))
}

// fadeGap is how far apart the poses of two states are taken to be, as a share of the model's size.
// That is an estimate: about a stride, for half of the body.
const fadeGap = 0.15

// askForFade asks for an exact picture of a character whose cells leave out what it does.
func (p *Planner) askForFade(u *user) {
	f, s := &p.frame, u.series
	c := &f.Choices[u.choice]
	err := s.extent * hidden(f.Queue, f.ItemOf(c), u) * u.favor()
	// In slow motion, two levels below the finest time are under twelve pictures a second.
	if s.slow != 0 && s.age > goalFrames && s.level.time >= 2 && s.level.time > s.ladder[len(s.ladder)-1].time {
		err += (1 + s.timeErrorAt(s.level.time)) * u.favor()
	}
	if err > p.queue.visible() && qualityOf(f, c) == frame.Auto && u.mayTurnExact() && (!f.Stylized || s.extent >= smallHeight) {
		u.finest, u.shrink = false, 0
		work := p.exactWork(c, false)
		p.queue.ask(request{kind: forFade, urgency: usual, user: u, worth: s.weight * err / work, work: work, limit: p.queue.forShared()})
	}
}

// hidden returns how far the pose of a character's cells is from its own, as a share of its size.
// A blend within one state does not count: it may last for ever, and its heaviest clip is much like it.
func hidden(q *frame.Queue, item *frame.Item, u *user) (share float32) {
	base := q.Base(item.Pose)
	shown := heaviest(base, u.clip).State
	for i := range base {
		if base[i].State != shown {
			share += fadeGap * base[i].Weight
		}
	}
	if item.Pose.Plain() || u.detail == 0 {
		return share
	}
	content := pose.Of(q.Pose(item.Pose, nil))
	for _, t := range content.Turns() {
		// A limb moves by about its length times the sine of half the angle, and is a quarter of the whole.
		share += geom.Sqrt(max(1-t.Rotation[3]*t.Rotation[3], 0)) / 4
	}
	for _, morph := range content.Morphs() {
		share += fadeGap / 4 * geom.Abs(morph.Weight)
	}
	if len(content.Layers()) > 0 && u.detail == details-1 {
		share += fadeGap
	}
	return share
}

// hasOwn reports whether a user's character has been given its own pose.
func (p *Planner) hasOwn(u *user) bool {
	use := p.frame.Choices[u.choice].Use
	return use == frame.UseExact || use == frame.UseStill
}

// makeExact gives a choice its own pose.
func (p *Planner) makeExact(u *user) {
	c, was := &p.frame.Choices[u.choice], frame.AutoLOD
	if u.wasExact {
		was = int(u.lod)
	}
	item := p.frame.ItemOf(c)
	c.Use, c.Yaw = frame.UseExact, item.Yaw
	u.exact, u.sheet, u.current, u.lod = true, nil, p.frame.Number, int8(p.frame.ModelOf(item).LOD(c.Scale*u.resolution(), was))
}
