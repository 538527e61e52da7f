package plan

import (
	"math"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// Prewarm renders the cells that the queued characters would need in any direction, at any time
// of the clips in their poses and of those that more lists for their model. Nobody gets a part.
//
// It stops when the budget is spent or the atlas is full, and returns the share of those cells that
// are then there. A later call with the same queue goes on from that point.
func (p *Planner) Prewarm(q *frame.Queue, now *Conditions, more [][]int) (*frame.Frame, float32) {
	f := &p.frame
	if !p.begin(q, now) {
		p.end()
		return f, 1
	}
	// A queue that is repeated seems to rest, but only its scenery will.
	p.history.resting = slices.DeleteFunc(p.history.resting, func(i int32) bool { return !f.Choices[i].Rigid })
	p.askForStills()
	p.grant()
	var done, all float32
	for _, i := range p.history.resting {
		if c := &f.Choices[i]; p.keepsStill(c, p.history.users[i]) {
			done, all = done+float32(bit(c.Use == frame.UseStill)), all+1
		}
	}
	p.now.FrameSeconds = 1e-9 // time is no object
	// The first cells show how large cells are, which may change the goals.
	for {
		before := p.stats.CellsRendered
		for p.enrollSamples(more); p.setGoals(); {
			p.enrollSamples(more)
		}
		p.askForAll()
		p.grant()
		if p.stats.CellsRendered == before || p.queue.waiting || p.store.Full {
			break
		}
	}
	for _, s := range p.active {
		wants := p.cellsAt(s, s.level)
		done, all = done+min(float32(s.cells), wants), all+wants
	}
	f.Choices = f.Choices[:0]
	if p.end(); !p.queue.waiting && !p.store.Full || p.store.Full && p.goals.packing <= leastPacking {
		return f, 1
	}
	return f, min(done/max(all, 1), math.Nextafter32(1, 0))
}

// mostPrewarmSteps is half a minute of a clip at its finest. A longer one can wait.
const mostPrewarmSteps = 1024

func (p *Planner) askForAll() {
	for _, s := range p.active {
		for turn := 0; turn < len(s.rows) && s.clock.count(s.level.time) <= mostPrewarmSteps; turn += 1 << s.level.turn {
			if r := &s.rows[turn]; r.done > s.level.time {
				p.askForRow(r, s.level.time, idle, s.users, p.queue.forShared())
			}
		}
	}
}

func (p *Planner) enrollSamples(more [][]int) {
	f := &p.frame
	p.dismiss()
	for i := range f.Choices {
		if c := &f.Choices[i]; c.Use != frame.Foreign && qualityOf(f, c) != frame.Exact && !needsOwn(f, c) {
			p.enrollSample(p.history.users[i], more[f.ItemOf(c).Model])
		}
	}
	for _, s := range p.active {
		// Each stands for a crowd that faces every way, and stays however long it is idle.
		s.lifetime, s.turned, s.playing, s.users = math.MaxUint32, f.Number, s.users, s.users*float32(len(s.rows))
	}
	for _, s := range p.goals.series {
		s.seen *= bit(s.seen == f.Number) // those of an earlier scene have no claim to the memory
	}
	p.goals.stale = true
}

// enrollSample enrolls a character once for each clip that it may play.
func (p *Planner) enrollSample(u *user, more []int) {
	f, own := &p.frame, u.clip
	item := f.ItemOf(&f.Choices[u.choice])
	enroll := func(clip int32) {
		if u.clip = clip; f.Lens.Perspective || !f.ModelOf(item).Motions[clip].None {
			p.enrollCharacter(u)
		}
	}
	for _, e := range f.Queue.Base(item.Pose) {
		enroll(e.Clip)
	}
	for _, clip := range more {
		enroll(int32(clip))
	}
	u.clip = own
	u.leave()
}
