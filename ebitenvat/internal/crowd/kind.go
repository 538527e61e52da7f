package crowd

// kind is what a planner remembers of a model.
type kind struct {
	*Model
	slot int    // in this frame's Queue.Models
	seen uint32 // the last frame that had it

	// Cells come in a ladder of sizes. One rung is the size that most of the
	// model's characters have, so that those are drawn pixel for pixel.
	anchor, pending size
	rested          int
	leader          float32
	lead, votes     int
	tallest         float32 // in pixels
	limit           size    // the largest that the rounding allows

	epoch   uint32 // the frame from which cells have the current lights and materials
	changes uint32 // to those, as of then

	// settled is an aspect that once had every cell that was wanted.
	settled, latest aspect
	waited          bool // some character did, in this frame
	behind          bool // or in the one before

	// stand is what the fallbacks show: what the first character to need one did.
	stand key
}

// meetModels finds the kinds of the queue's models, and forgets long unseen ones.
func (p *Planner) meetModels() {
	clear(p.using)
	p.using = p.using[:0]
	for slot, m := range p.queue.Models {
		k := p.kinds[m.id]
		if k == nil {
			k = &kind{}
			p.kinds[m.id] = k
		}
		k.Model, k.slot, k.seen = m, slot, p.frame
		k.lead, k.votes, k.tallest = 0, 0, 0
		// Lights that change on every frame must still let a crowd's cells fill.
		if changes := m.changes + p.lights.changes; k.epoch == 0 || changes != k.changes && (!k.behind || p.frame-k.epoch > 60) {
			k.epoch, k.changes = p.frame, changes
		}
		p.using = append(p.using, k)
	}
	if p.frame%1024 == 0 {
		p.cache.sweep() // for cells that show nothing, which never fill the atlas
		for id, k := range p.kinds {
			if p.frame-k.seen > 1024 {
				delete(p.kinds, id)
			}
		}
	}
}

// vote finds the majority's scale, if there is one, as Boyer and Moore do.
func (k *kind) vote(scale float32) {
	k.votes++
	switch {
	case scale == k.leader:
		k.lead++
		if k.tallest > 0 {
			return
		}
	case k.lead == 0:
		k.leader, k.lead = scale, 1
	default:
		k.lead--
	}
	k.tallest = max(k.tallest, scale*k.extent)
}

// usual reports whether most of the characters have one scale.
func (k *kind) usual() bool { return 4*k.lead > k.votes }

// anchorSizes reports whether the ladder has moved.
func (k *kind) anchorSizes() bool {
	if !k.usual() {
		k.rested = 0
		return false
	}
	usual := sizeOf(k.leader)
	if k.rested++; usual != k.pending {
		k.pending, k.rested = usual, 0
	}
	if k.anchor == usual || k.anchor != 0 && k.rested < restFrames {
		return false
	}
	k.anchor = usual
	return true
}

// size returns the rung for a scale. The one in use stays until it is clearly wrong.
func (k *kind) size(scale float32, was size, step int) size {
	want := min(sizeOf(scale), k.limit)
	if want == k.anchor || want == k.limit {
		return want
	}
	onLadder := was == k.limit || was < k.limit && (int(was)-int(k.anchor))&(step-1) == 0
	if d := int(want) - int(was); onLadder && max(d, -d) < step*5/8 {
		return was
	}
	rung := int(k.anchor) + (int(want)-int(k.anchor)+step/2)&^(step-1)
	return min(size(max(rung, 1)), k.limit)
}

func (k *kind) settle(perspective bool) {
	if !k.waited && !perspective {
		k.settled = k.latest
	}
	k.behind, k.waited = k.waited, false
}
