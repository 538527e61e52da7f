package crowd

import "github.com/go-gl/mathgl/mgl32"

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
	pl.plain = item.upright() && item.Attached == 0 && item.Outline.A == 0 && !item.Flip
	pl.memory = p.history.claim(item.Identity, i, p.frame)
	memory, seconds := &p.history.entries[pl.memory], p.queue.samples[item.first].seconds
	pl.moving, memory.seconds = memory.seconds >= 0 && memory.seconds != seconds, seconds
	if p.options.PixelArt {
		pl.at = mgl32.Vec2{round(pl.at[0]), round(pl.at[1])}
	}
	k := p.using[item.Model]
	depth := pl.depth
	if item.upright() {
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
