package asset

import (
	"errors"
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
)

// layoutsOf returns the sections that a file of some version may have. Version 2 kept those
// of version 1 as they were, and added to them in sections of its own, which are only read.
func layoutsOf(version uint32) []layout {
	if version >= 3 {
		return layouts
	}
	return slices.Concat(layouts[:5], []layout{
		{"STAN", codeStance, true},
		{"INFL", codeInfluences, true},
		{skeletonTag, codeSkeleton, true},
		{"MAT2", readMaterials2, true},
		{"SKIN", codeSkins, true},
		{"LAYR", readLayers2, true},
		{"CLP2", readClips2, true},
	})
}

func readMaterials2(c *codec, d *baked.Data) {
	if c.count(0, 1) != len(d.Materials) {
		c.fail(errors.New("it does not have one entry for each material"))
		return
	}
	for i := range d.Materials {
		codeMaterialExtensions(c, &d.Materials[i])
	}
}

func readLayers2(c *codec, d *baked.Data) {
	if d.Graph == nil {
		c.fail(errors.New("there are layers but no graph"))
		return
	}
	list(c, &d.Graph.Layers, codeLayer)
}

func readClips2(c *codec, d *baked.Data) {
	for i := range d.Clips {
		c.fields(&d.Clips[i].Empty, &d.Clips[i].Steps)
	}
}
