package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// light follows the directional lights, and what planes the kept cells need for those and for the scene.
type light struct {
	travel  float64
	changed uint32 // the last frame in which they did
	// version counts the changes that cells cannot follow without being rendered again.
	version uint32
	// moving says that they have changed often enough for cells to keep their surfaces.
	moving bool
	relit  int // the pixels of this frame

	// planes is what the cells of all models hold. needed has more, by ID, for those that have
	// had an effect or been clipped. A game that has used a feature will soon use it again.
	planes frame.Planes
	needed map[uint32]frame.Planes
}

const (
	// movingFrames is how soon a second change must follow for the light to count as moving: two seconds.
	movingFrames = 120
	// staleFrames is how long a picture in an old light or material may stand in: under half a second.
	staleFrames = 27
)

// follow also tells the frame what planes its atlas must have.
func (l *light) follow(f *frame.Frame, now *frame.Lighting) {
	l.moving = l.moving || now.Moving
	if now.Travel != l.travel && f.Number > 1 {
		l.version += bit(!l.moving)
		l.moving, l.changed = l.moving || l.changed != 0 && f.Number-l.changed < movingFrames, f.Number
	}
	if l.travel, l.relit, l.planes = now.Travel, 0, max(l.planes, scenePlanes(f)); l.moving {
		l.planes = frame.WithSurface
	}
	q, all := f.Queue, max(f.List.Planes, l.planes)
	for i := 0; i < len(q.Items) && len(q.Extras) > 0; i++ {
		if planes := planesFor(q.Extra(&q.Items[i])); planes > l.planes {
			id := f.ModelOf(&q.Items[i]).ID
			l.needed[id], all = max(l.needed[id], planes), max(all, planes)
		}
	}
	for i := 0; i < len(q.Props) && all == frame.ColorOnly; i++ {
		if q.Props[i].Card == 0 {
			all = frame.WithDepth
		}
	}
	f.List.Planes = all
}

func (l *light) rests(number uint32) bool { return number-l.changed >= restFrames }

// scenePlanes returns what any picture must hold for the scenery and the lights of a frame.
func scenePlanes(f *frame.Frame) frame.Planes {
	switch q := f.Queue; {
	case len(q.Lights) > 0:
		return frame.WithBase
	case f.DepthTest || f.HasScenery || len(q.DepthInputs)+len(q.DepthOutputs) > 0:
		return frame.WithDepth
	}
	return frame.ColorOnly
}

// planesFor returns what a picture must hold for a character's effect or clipping to show.
func planesFor(e *frame.Extra) frame.Planes {
	switch {
	case e.Effect != 0:
		return frame.WithBase
	case e.Clipped:
		return frame.WithDepth
	}
	return frame.ColorOnly
}

// planesOf returns what the kept pictures of a choice hold.
func (l *light) planesOf(f *frame.Frame, c *frame.Choice) frame.Planes {
	if c.Shadow {
		return frame.ColorOnly
	}
	return max(l.planes, l.needed[f.ModelOf(f.ItemOf(c)).ID])
}

// epochOf returns a number that grows with each change that makes a choice's picture
// of some models wrong: to the lights, to their materials, or to the planes.
func (l *light) epochOf(f *frame.Frame, c *frame.Choice, body *frame.Body, props []frame.Prop, joined paint.Joined) uint32 {
	epoch := f.Queue.Models[body.Model].Changes + l.version*bit(!c.Shadow) + uint32(l.planesOf(f, c))
	for i := range props {
		if props[i].Card == 0 && joined.Has(i) {
			epoch += f.Queue.Models[props[i].Model].Changes
		}
	}
	return epoch
}

// mayBeOld reports whether a user may still be drawn from a picture of an earlier epoch that has some planes.
// One that should dissolve must not show whole.
func mayBeOld(f *frame.Frame, u *user, planes frame.Planes) bool {
	c := &f.Choices[u.choice]
	return f.Number-u.current <= staleFrames && (c.Shadow || planes >= planesFor(f.Queue.Extra(f.ItemOf(c))))
}

const (
	// lightSlack is how far in linear color a cell's light may be behind, on the
	// surface that has changed most. It saves most of the relighting under a slow sun.
	lightSlack = 0.07
	// freeRelighting is how many pixels of a frame are brought up to date however little they are behind.
	freeRelighting = 100_000
)

// due reports whether a cell is to be lit again.
func (l *light) due(c *cell) bool {
	return c.Planes == frame.WithSurface && c.lit != l.travel && c.Source.Width != 0 && (l.relit < freeRelighting || l.travel-c.lit > lightSlack)
}

func (l *light) relight(f *frame.Frame, c *cell, eye mgl32.Mat3) {
	c.lit, c.Stamp, l.relit = l.travel, f.Number, l.relit+int(c.Source.Width)*int(c.Source.Height)
	f.List.Relights = append(f.List.Relights, frame.Relight{Cell: c.Source.Rect(), Eye: eye, Masked: c.Masked})
}
