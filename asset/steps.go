package asset

import (
	"slices"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

func hasMoreClips(d *baked.Data) bool {
	return slices.ContainsFunc(d.Clips, func(c graph.Clip) bool { return c.Empty || len(c.Steps) > 0 })
}

// codeMoreClips holds what clips gained in version 2.
func codeMoreClips(c *codec, d *baked.Data) {
	for i := range d.Clips {
		c.bool(&d.Clips[i].Empty)
		list(c, &d.Clips[i].Steps, (*codec).float32)
	}
}
