package crowd

// Prewarm renders, whatever the budget, the cells that the queued characters
// would need in any direction, at any time of the clips in their poses and of
// those that more lists for their model. It draws nothing.
func (p *Planner) Prewarm(canvas Canvas, q *Queue, camera *Camera, more [][]int) {
	if !p.begin(canvas, q, camera) {
		return
	}
	for _, k := range p.using {
		k.rested = restFrames
		k.anchorSizes()
	}
	p.makeRoom()
	p.chooseExact(true)
	for p.wantAll(more); p.wants.area > 0.9*p.cache.capacity() && p.coarsen(); {
		p.wantAll(more)
	}
	for i := range p.wants.list {
		w := &p.wants.list[i]
		cell := p.cache.index[w.key]
		if cell == 0 && !p.cache.starved[cached] {
			cell = p.fill(w.kind, &w.key)
		}
		p.cache.cells[cell].used = p.frame
	}
	p.flush()
	p.order.reset()
	p.end()
}

func (p *Planner) wantAll(more [][]int) {
	p.wants.reset()
	done := map[key]bool{}
	for _, i := range p.characters {
		item, pl := &p.queue.Items[i], &p.placings[i]
		if pl.outcome == exact {
			continue
		}
		var all key
		p.keyOf(&all, item, pl, &key{})
		want := func(clip int32) {
			if all.clip, all.step, all.turn = clip, 0, 0; !done[all] {
				done[all] = true
				p.wantClip(p.using[item.Model], all)
			}
		}
		for _, s := range p.queue.pose(item) {
			want(s.clip)
		}
		for _, clip := range more[item.Model] {
			want(int32(clip))
		}
	}
}

func (p *Planner) wantClip(k *kind, key key) {
	duration := float32(k.Data.Clips[key.clip].Duration)
	interval := float32(p.pressure.timeStride) / p.options.FrameRate
	for n := 0; float32(n-1)*interval < duration && p.wants.area <= p.cache.capacity(); n++ {
		key.step = p.stepOf(min(float32(n)*interval, duration), duration)
		for key.turn = 0; int(key.turn) < p.options.Directions; key.turn += turn(p.pressure.turnStride) {
			p.wants.add(k, &key, false)
		}
	}
}
