package asset

import (
	"fmt"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

func codeGraph(c *codec, d *baked.Data) {
	if !present(c, &d.Graph) {
		return
	}
	g := d.Graph
	c.fields(&g.Default)
	list(c, &g.Parameters, func(c *codec, p *graph.Parameter) {
		c.fields(&p.Name, (*string)(&p.Type), &p.Default)
		c.since(3, &p.ZeroDefault, &p.Expires)
		if c.version < 3 {
			p.ZeroDefault = p.Type == graph.Float && p.Default == 0 // as it started then
		}
	})
	list(c, &g.States, codeState)
	list(c, &g.Transitions, codeTransition)
	if c.version >= 3 {
		list(c, &g.Layers, codeLayer)
	}
}

func codeState(c *codec, s *graph.StateDefinition) {
	c.fields(&s.Name, &s.Clip, &s.Blend)
	codeMotions(c, &s.Motions, 0)
	if present(c, &s.Speed) {
		c.fields(s.Speed)
	}
	c.fields(&s.SpeedParameter)
	if present(c, &s.Loop) {
		c.fields(s.Loop)
	}
	c.since(3, &s.Mirror, &s.Tags)
}

func codeMotions(c *codec, motions *[]graph.Motion, depth int) {
	const maxDepth = 256
	if depth > maxDepth {
		c.fail(fmt.Errorf("blend trees nest more than %d deep", maxDepth))
		return
	}
	list(c, motions, func(c *codec, m *graph.Motion) {
		c.fields(&m.Clip, &m.Blend)
		codeMotions(c, &m.Motions, depth+1)
		c.fields(&m.At, &m.Weight)
	})
}

func codeTransition(c *codec, t *graph.Transition) {
	c.fields(&t.From, &t.To, &t.When, &t.ExitTime, &t.Duration, &t.Offset, &t.Interruptible, &t.Reenter)
}

func codeLayer(c *codec, l *graph.LayerDefinition) {
	c.fields(&l.Name, &l.Joints, &l.Default, &l.Weight, &l.Additive)
	list(c, &l.States, codeState)
	list(c, &l.Transitions, codeTransition)
	c.since(3, &l.ModelSpace, &l.ReferenceClip, &l.ReferenceRest)
}
