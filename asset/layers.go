package asset

import (
	"errors"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

func hasLayers(d *baked.Data) bool { return d.Graph != nil && len(d.Graph.Layers) > 0 }

func codeLayers(c *codec, d *baked.Data) {
	if d.Graph == nil {
		c.fail(errors.New("there are layers but no graph"))
		return
	}
	list(c, &d.Graph.Layers, func(c *codec, l *graph.LayerDefinition) {
		c.string(&l.Name)
		list(c, &l.Joints, (*codec).string)
		c.string(&l.Default)
		c.string(&l.Weight)
		c.bool(&l.Additive)
		list(c, &l.States, codeState)
		list(c, &l.Transitions, codeTransition)
	})
}
