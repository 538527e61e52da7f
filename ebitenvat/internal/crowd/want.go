package crowd

import "math/bits"

// want is a missing cell.
type want struct {
	key        key
	kind       *kind
	demand     float32 // the characters that wait for it, for each unit of work
	cell       int32
	moving     int // how many of them are animating
	work, area float32
}

type waiter struct {
	item, want int32
}

type wants struct {
	list       []want
	index      map[key]int32
	order      []int32
	waiters    []waiter
	work, area float32
	series     map[key]series // scratch for forecast
}

func (w *wants) reset() {
	if len(w.list) > 0 {
		clear(w.index)
		clear(w.list)
	}
	w.list, w.order, w.waiters, w.work, w.area = w.list[:0], w.order[:0], w.waiters[:0], 0, 0
}

func (w *wants) add(k *kind, key *key, moving bool) int32 {
	scale := key.size.scale()
	work := k.work(k.chooseLOD(key.lod, scale, AutoLOD), scale)
	i, ok := w.index[*key]
	if !ok {
		i = int32(len(w.list))
		w.index[*key] = i
		area := max(k.footprint*scale*scale, grain*grain)
		w.list, w.order = append(w.list, want{key: *key, kind: k, work: work, area: area}), append(w.order, i)
		w.work, w.area = w.work+work, w.area+area
	}
	if moving {
		w.list[i].moving++
	}
	// Larger characters are missed more, which about pays for their work.
	w.list[i].demand += scale * k.extent / work
	return i
}

// series is the wants that differ only in time and direction.
type series struct {
	first         *want
	turns         uint64 // a bit for each 64th of a circle in use
	wants, moving int
}

// forecast returns the work and the area of the cells that the waiting characters
// will want as their clips go on. A sparse crowd wants few at once, but many in all.
// missing is the share of the crowd that waits.
func (p *Planner) forecast(missing float32) (work, area float32) {
	w := &p.wants
	clear(w.series)
	for i := range w.list {
		want := &w.list[i]
		key := want.key
		key.step, key.turn = 0, key.turn&tilted
		s := w.series[key]
		if s.wants++; s.first == nil {
			s.first = want
		}
		s.turns |= 1 << (int(want.key.turn&^tilted) % p.options.Directions * 64 / p.options.Directions)
		s.moving += want.moving
		w.series[key] = s
	}
	// Integers, because a map has no order and floats would sum differently in each.
	var totalWork, totalArea int64
	for key, s := range w.series {
		steps := 1 + float32(s.first.kind.Data.Clips[key.clip].Duration)*p.options.FrameRate/float32(p.pressure.timeStride)
		cells := max(float32(s.wants), steps*min(float32(bits.OnesCount64(s.turns))*missing, float32(s.moving)))
		totalWork, totalArea = totalWork+int64(cells*s.first.work), totalArea+int64(cells*s.first.area)
	}
	clear(w.series)
	return float32(totalWork), float32(totalArea)
}
