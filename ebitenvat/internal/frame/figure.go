package frame

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Figure is a character put together with its props.
type Figure struct {
	Pieces []Piece // the character, and then each of its props
}

// Piece is a model or a sprite of a figure.
type Piece struct {
	Body
	Model   *Model     // nil for a sprite
	Matrix  mgl32.Mat4 // to the character's model space
	Side    Side
	Present bool // false while its socket is absent
	Pose    *graph.Pose

	// Measure sets these.
	Shape  bounds.Shape
	Seen   geom.Projection
	Bounds geom.Rect

	scratch graph.Pose
}

// Adjust changes the pose of a figure's nth piece.
type Adjust func(n int, m *Model, p *pose.Pose)

var identity = mgl32.Ident4()

// Assemble poses a body and the props on it: truly, if adjust is nil.
func (g *Figure) Assemble(q *Queue, body *Body, props []Prop, adjust Adjust) {
	for cap(g.Pieces) <= len(props) {
		g.Pieces = append(g.Pieces[:cap(g.Pieces)], Piece{})
	}
	g.Pieces = g.Pieces[:1+len(props)]

	first := &g.Pieces[0]
	first.Matrix, first.Present = identity, true
	first.set(q, body, 0, adjust)
	for n := range props {
		prop, p := &props[n], &g.Pieces[1+n]
		bearer := &g.Pieces[prop.On]
		mount, ok := prop.Socket.Model(pose.Of(bearer.Pose))
		p.Matrix, p.Present = bearer.Matrix.Mul4(mount).Mul4(prop.Offset), ok && bearer.Present
		if p.Model, p.Side = nil, prop.Side; p.Side == ByDepth {
			p.Side = bearer.Side
		}
		if prop.Card == 0 {
			p.set(q, &prop.Body, 1+n, adjust)
		}
	}
}

func (p *Piece) set(q *Queue, b *Body, n int, adjust Adjust) {
	p.Body, p.Model, p.Pose = *b, q.Models[b.Model], q.Pose(b.Pose, &p.scratch)
	if adjust == nil {
		return
	}
	if p.Pose != &p.scratch {
		p.scratch, p.Pose = *p.Pose, &p.scratch
	}
	adjust(n, p.Model, pose.Of(p.Pose))
}

// AssembleAsDrawn is Assemble for a character in the pose that its picture shows.
func (g *Figure) AssembleAsDrawn(f *Frame, c *Choice) {
	item := f.ItemOf(c)
	if !c.Rounded() {
		g.Assemble(f.Queue, &item.Body, f.Queue.PropsOf(item), nil)
		return
	}
	g.Assemble(f.Queue, &item.Body, f.Queue.PropsOf(item), func(n int, _ *Model, p *pose.Pose) {
		if n == 0 {
			p.SetJoints(nil)
			p.SetEntry(pose.Entry{Clip: c.Clip, Seconds: c.Seconds, Mirror: c.Mirror})
		}
	})
}

// Drawn reports whether a piece is a model that is there.
func (p *Piece) Drawn() bool { return p.Model != nil && p.Present }

// Measure finds where the models lie in a projection, and returns the rectangle around them.
func (g *Figure) Measure(seen *geom.Projection) geom.Rect {
	all := geom.Nowhere
	for i := range g.Pieces {
		p := &g.Pieces[i]
		if !p.Drawn() {
			continue
		}
		if p.Seen = *seen; i > 0 {
			p.Seen = seen.Through(&p.Matrix)
		}
		p.Shape.Set(&p.Model.Model, p.Pose, p.Model.Hidden(p.Parts))
		// A prop with a wild offset must not take its bearer with it.
		if p.Bounds = p.Shape.Bounds(&p.Seen); !p.Bounds.Valid() {
			p.Bounds = geom.Nowhere
		}
		all = all.Union(p.Bounds)
	}
	return all
}

// Crop is Measure with closer rectangles, for a projection without perspective.
func (g *Figure) Crop(seen *geom.Projection) geom.Rect {
	g.Measure(seen)
	all := geom.Nowhere
	for i := range g.Pieces {
		if p := &g.Pieces[i]; p.Drawn() && p.Bounds != geom.Nowhere {
			p.Bounds = p.Shape.Crop(&p.Seen, p.Bounds)
			all = all.Union(p.Bounds)
		}
	}
	return all
}

// Release lets go of the models, which the game may have dropped.
func (g *Figure) Release() {
	all := g.Pieces[:cap(g.Pieces)]
	for i := range all {
		all[i].Model, all[i].Pose = nil, nil
	}
}
