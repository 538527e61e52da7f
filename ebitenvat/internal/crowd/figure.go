package crowd

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// figure is a character put together with its props. They are rendered into one
// cell, so they interlock, fade and are outlined as one.
type figure struct {
	pieces []piece       // the character, and then each of its props
	joints []pose.Placed // scratch
}

type piece struct {
	Body
	model   *Model     // nil for a sprite
	matrix  mgl32.Mat4 // to the character's model space
	side    Side
	present bool // false while its socket is absent
	pose    graph.Pose

	// Set by measure.
	shape  shape
	view   view
	bounds rect
}

// moment is the rounded time that a shared cell shows.
type moment struct {
	clip    int32 // under the character's layers
	seconds float32
	// Layers and props keep their own clips, at times rounded to this clock.
	clock clock
}

// assemble poses the pieces of a character, truly if at is nil.
func (g *figure) assemble(q *Queue, item *Item, at *moment) {
	props := q.props(item)
	for cap(g.pieces) <= len(props) {
		g.pieces = append(g.pieces[:cap(g.pieces)], piece{})
	}
	g.pieces = g.pieces[:1+len(props)]

	body := &g.pieces[0]
	body.set(q, &item.Body, at)
	body.matrix, body.present = identity, true
	if at != nil {
		pose.Of(&body.pose).SetClip(int(at.clip), at.seconds)
	}
	for n := range props {
		prop, p := &props[n], &g.pieces[1+n]
		bearer := &g.pieces[prop.On]
		mount, ok := prop.Socket.Model(&bearer.pose)
		p.matrix, p.present = bearer.matrix.Mul4(mount).Mul4(prop.Offset), ok && bearer.present
		if p.model, p.side = nil, prop.Side; p.side == ByDepth {
			p.side = bearer.side
		}
		if prop.Card == 0 {
			p.set(q, &prop.Body, at)
		}
	}
}

func (p *piece) set(q *Queue, b *Body, at *moment) {
	p.Body, p.model = *b, q.Models[b.Model]
	q.pose(&p.pose, b.Pose)
	if at == nil {
		return
	}
	content := pose.Of(&p.pose)
	simplify(content, p.model)
	eachTrack(content, func(e *pose.Entry) {
		duration := p.model.duration(e.Clip)
		e.Seconds = at.clock.seconds(at.clock.step(e.Seconds, duration), duration)
	})
}

// simplify leaves each layer of a pose, and its base, only the heaviest clip.
func simplify(p *pose.Pose, m *Model) {
	e := heaviest(p.Entries(), -1)
	p.SetClip(int(e.Clip), e.Seconds)
	p.Round(0, func(clip int) float64 { return m.Data.Clips[clip].Duration })
}

// eachTrack visits the clips of a simplified pose, the base's first.
func eachTrack(p *pose.Pose, visit func(*pose.Entry)) {
	visit(&p.Entries()[0])
	layers := p.Layers()
	for i := range layers {
		visit(&layers[i].Entries()[0])
	}
}

// clipFavor keeps an even blend from flickering between its clips.
const clipFavor = 1.2

// heaviest returns the entry that a cell shows. The clip in use counts for a little more.
func heaviest(entries []pose.Entry, inUse int32) pose.Entry {
	best, most := entries[0], float32(0)
	for _, e := range entries {
		weight := e.Weight
		if e.Clip == inUse {
			weight *= clipFavor
		}
		if weight > most {
			best, most = e, weight
		}
	}
	return best
}

// drawn reports whether a piece is a model that is there.
func (p *piece) drawn() bool { return p.model != nil && p.present }

// measure finds where the models lie in a view, and returns the box around them.
func (g *figure) measure(v *view) rect {
	all := nowhere
	for i := range g.pieces {
		p := &g.pieces[i]
		if !p.drawn() {
			continue
		}
		if p.view = *v; i > 0 {
			p.view.projection, p.view.orient = v.through(&p.matrix), v.orient.Mul3(p.matrix.Mat3())
		}
		p.shape.pose(p.model, &p.pose, p.Parts)
		// A prop with a wild offset must not take its bearer with it.
		if p.bounds = p.shape.bounds(&p.view.projection); !p.bounds.valid() {
			p.bounds = nowhere
		}
		all = all.union(p.bounds)
	}
	return all
}

// depthLevels leaves a margin in the 16 bits of a depth.
const depthLevels = 64000

// depthScale spreads the levels of a depth plane over a measured figure.
func (g *figure) depthScale() depthScale {
	lo, hi := float32(far), float32(-far)
	for i := range g.pieces {
		if p := &g.pieces[i]; p.drawn() && p.bounds != nowhere {
			nearest, farthest := p.shape.span(&p.view.depth)
			lo, hi = min(lo, nearest), max(hi, farthest)
		}
	}
	return depthScale{(lo + hi) / 2, max(hi-lo, 1e-9) / depthLevels}
}

// masked reports whether any model has team materials, so that all must be rendered with a mask.
func (g *figure) masked() bool {
	for i := range g.pieces {
		if p := &g.pieces[i]; p.drawn() && p.model.Masked {
			return true
		}
	}
	return false
}

// release lets go of the models, which the game may have dropped.
func (g *figure) release() {
	all := g.pieces[:cap(g.pieces)]
	for i := range all {
		all[i].model = nil
	}
}
