package crowd

import "math"

// caster lists the candidates for chooseExact, and applies its choice.
type caster struct {
	actors, scenery []candidate
	// work and area are those of the frame's exact subjects.
	work, area float32
	// reduced says that the budget has cost someone its resolution.
	reduced bool
}

const (
	// maxMagnify is how much a cell is enlarged before anything else is given up.
	maxMagnify = 1.25
	// smallHeight is the height in pixels below which a character is exact only in a small cast.
	smallHeight = 80
	// smallCast is more characters than ever fit leastShare of a budget of 1.
	smallCast = 256
	// shrinkSteps is how many steps of resolution halve it.
	shrinkSteps = 4
	// leastHeight is how few pixels a character's resolution may fall to.
	leastHeight = 64
)

// resolution returns the share of its size at which an exact subject is rendered.
func (s *subject) resolution() float32 {
	if s.shrink == 0 {
		return 1
	}
	return float32(math.Exp2(-float64(s.shrink) / shrinkSteps))
}

// cast decides who is exact. sample says that the subjects are only some of a
// crowd, so that their number means nothing.
func (c *caster) cast(f *frame, subjects []subject, h *history, sample bool) {
	*c = caster{actors: c.actors[:0], scenery: c.scenery[:0]}
	listSmall := !sample && !f.options.Stylized && float32(len(subjects))*frameWork <= smallCast*max(f.budget, frameWork)
	var others tally
	var ordered, smallScale, smallWork float32
	var smallModel *Model
	for i := range subjects {
		s := &subjects[i]
		if s.outcome != undecided {
			continue
		}
		item := f.item(s)
		m, quality := f.model(item), f.quality(item)
		height := s.scale * m.extent
		switch {
		case f.lens.perspective && !s.unshareable && f.sunk(s) > 0 && !f.motionless(item):
			// Only a view without perspective can leave out what is under the ground.
		case quality == Exact:
			ordered += c.makeExact(f, s, h, !f.options.LODBySize)
		case keepsStill(f, s), quality == Shared && !s.unshareable && (s.rest < turning || height < smallHeight):
		case s.unshareable || listSmall || height >= smallHeight || height*favor >= smallHeight && s.wasExact:
			c.list(f, s, int32(i))
		default:
			if m != smallModel || abs(s.scale-smallScale) > smallScale/4 {
				smallModel, smallScale, smallWork = m, s.scale, m.work(m.lod(s.scale, AutoLOD), s.scale)
			}
			others[heightClass(height)] += smallWork
		}
	}

	// Scenery has a budget of its own, so that it takes nothing from the heroes.
	c.work = ordered + c.apply(f, subjects, h, c.actors, others)
	c.apply(f, subjects, h, c.scenery, tally{})
}

// keepsStill reports whether a subject that the game has not made exact is drawn from a sheet.
func keepsStill(f *frame, s *subject) bool {
	return s.rest != moving && !f.lens.perspective && (!f.options.Stylized || f.motionless(f.item(s)))
}

func (c *caster) list(f *frame, s *subject, index int32) {
	item := f.item(s)
	m := f.model(item)
	// Only what is in view is rendered.
	screen := float32(f.camera.Viewport.Dx() * f.camera.Viewport.Dy())
	d := detail{lod: item.LOD, chosen: int8(m.lod(s.scale, AutoLOD)), scale: min(s.scale, sqrt(screen/m.footprint))}
	n := candidate{subject: index, height: s.scale * m.extent, was: s.wasExact}
	n.work, _ = d.estimate(f.queue, item)
	d.finest = !s.shadow
	n.finestWork, _ = d.estimate(f.queue, item)
	if models := len(f.queue.Models); models > freeBatches {
		draws := batchWork * float32(models-freeBatches) / float32(len(f.queue.Items))
		n.work, n.finestWork = n.work+draws, n.finestWork+draws
	}

	// A flat picture of a large wall or floor would not meet its neighbors in perspective.
	scenery := f.motionless(item)
	n.must = s.unshareable || n.height > maxMagnify*maxSlab || scenery && n.height >= smallHeight
	if scenery || s.shadow {
		c.scenery = append(c.scenery, n)
	} else {
		c.actors = append(c.actors, n)
	}
}

// apply makes the chosen of some candidates exact, and returns their work.
func (c *caster) apply(f *frame, subjects []subject, h *history, candidates []candidate, others tally) float32 {
	if len(candidates) == 0 {
		return 0
	}
	v := chooseExact(candidates, others, f.budget)
	for _, n := range candidates {
		s := &subjects[n.subject]
		if !n.chosen {
			continue
		}
		if memory := &h.entries[s.memory]; n.must && v.resolution < 1 {
			if !s.unshareable && n.height*v.resolution < maxSlab && !f.motionless(f.item(s)) {
				v.work, c.reduced = v.work-n.work*v.resolution*v.resolution, true
				continue // a shared cell is sharper
			}
			s.shrink = shrinkTo(max(v.resolution, min(leastHeight/n.height, 1)), memory.shrink)
			c.reduced = c.reduced || s.shrink > 0
		}
		c.makeExact(f, s, h, v.finest)
	}
	return v.work
}

// shrinkTo rounds a resolution to steps. The step in use stays until it is clearly wrong.
func shrinkTo(resolution float32, was uint8) uint8 {
	steps := min(-shrinkSteps*math.Log2(float64(resolution)), math.MaxUint8-1)
	if math.Abs(steps-float64(was)) < 0.75 {
		return was
	}
	return uint8(steps + 0.5)
}

// finestLOD is a subject's LOD if it and its props all have LOD 0.
const finestLOD = -2

// makeExact returns the work that it adds.
func (c *caster) makeExact(f *frame, s *subject, h *history, finest bool) float32 {
	item, memory := f.item(s), &h.entries[s.memory]
	s.outcome, s.lod = exact, finestLOD
	if !finest {
		was := AutoLOD
		if s.wasExact {
			was = max(int(memory.lod), 0)
		}
		s.lod = int8(f.model(item).lod(s.scale*s.resolution(), was))
	}
	memory.exact, memory.lod, memory.shrink = true, s.lod, s.shrink
	work, area := exactDetail(s, item).estimate(f.queue, item)
	c.area += f.roundArea(area)
	return work
}

// fallBackOnExact is for a subject that no kept cell can show in this frame. The history does not remember it.
func (f *frame) fallBackOnExact(s *subject) {
	s.outcome, s.lod = exact, int8(f.model(f.item(s)).lod(s.scale, AutoLOD))
}

func exactDetail(s *subject, item *Item) detail {
	return detail{lod: item.LOD, finest: s.lod == finestLOD, chosen: max(s.lod, 0), scale: s.scale * s.resolution()}
}

// roundArea returns what a picture of some area takes of the atlas's band, with its margins.
func (f *frame) roundArea(area float32) float32 {
	side := sqrt(min(area, float32(f.camera.Viewport.Dx()*f.camera.Viewport.Dy()))) + grain
	return side * side / (packing * packing)
}
