package asset

import (
	"fmt"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

func codeGraph(c *codec, d *baked.Data) {
	optional(c, &d.Graph, func(c *codec, g *graph.Definition) {
		c.string(&g.Default)
		list(c, &g.Parameters, func(c *codec, p *graph.Parameter) {
			c.string(&p.Name)
			c.string((*string)(&p.Type))
			c.float64(&p.Default)
			if c.version < 3 {
				p.ZeroDefault = p.Type == graph.Float && p.Default == 0 // as it started then
				return
			}
			c.bool(&p.ZeroDefault)
			c.float64(&p.Expires)
		})
		list(c, &g.States, codeState)
		list(c, &g.Transitions, codeTransition)
		if c.version >= 3 {
			list(c, &g.Layers, codeLayer)
		}
	})
}

func codeState(c *codec, s *graph.StateDefinition) {
	c.string(&s.Name)
	c.string(&s.Clip)
	list(c, &s.Blend, (*codec).string)
	codeMotions(c, &s.Motions, 0)
	optional(c, &s.Speed, (*codec).float64)
	c.string(&s.SpeedParameter)
	optional(c, &s.Loop, (*codec).bool)
	if c.version >= 3 {
		c.bool(&s.Mirror)
		list(c, &s.Tags, (*codec).string)
	}
}

func codeMotions(c *codec, motions *[]graph.Motion, depth int) {
	const maxDepth = 256
	if depth > maxDepth {
		c.fail(fmt.Errorf("blend trees nest more than %d deep", maxDepth))
		return
	}
	list(c, motions, func(c *codec, m *graph.Motion) {
		c.string(&m.Clip)
		list(c, &m.Blend, (*codec).string)
		codeMotions(c, &m.Motions, depth+1)
		list(c, &m.At, (*codec).float64)
		c.string(&m.Weight)
	})
}

func codeTransition(c *codec, t *graph.Transition) {
	c.string(&t.From)
	c.string(&t.To)
	list(c, &t.When, (*codec).string)
	c.float64(&t.ExitTime)
	c.float64(&t.Duration)
	c.float64(&t.Offset)
	c.bool(&t.Interruptible)
	c.bool(&t.Reenter)
}

func codeLayer(c *codec, l *graph.LayerDefinition) {
	c.string(&l.Name)
	list(c, &l.Joints, (*codec).string)
	c.string(&l.Default)
	c.string(&l.Weight)
	c.bool(&l.Additive)
	list(c, &l.States, codeState)
	list(c, &l.Transitions, codeTransition)
	if c.version >= 3 {
		c.bool(&l.ModelSpace)
		c.string(&l.ReferenceClip)
		c.bool(&l.ReferenceRest)
	}
}
