package bake

import (
	"slices"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// flattenLODGroups turns the file's own LODs into plain parts if the options hide,
// show or drop one, since the user is then choosing among them.
func (p *plan) flattenLODGroups() {
	s, named := p.scene, slices.Concat(p.HideParts, p.DropParts, p.ShowParts)
	if slices.ContainsFunc(s.LODParts, func(lod scene.LODPart) bool { return listed(named, lod.Name) }) {
		s.Parts = slices.Concat(s.Parts, mapped(s.LODParts, func(lod scene.LODPart) scene.Part { return lod.Part }))
		s.LODParts = nil
	}
}

// addLODGroups adds the levels that the model's own file holds, unless the options set LODs or NoLODs. A group
// with fewer levels keeps its last one, and a part in no group is the same at every level.
func (p *plan) addLODGroups(bakedPart []int) error {
	if p.NoLODs || len(p.LODs) > 0 {
		return nil
	}
	lods := slices.DeleteFunc(slices.Clone(p.scene.LODParts), func(lod scene.LODPart) bool {
		return bakedPart[lod.Replaces] < 0 || len(lod.Mesh.Triangles) == 0
	})
	shown := slices.Clone(p.parts)
	for level := 1; len(lods) > 0; level++ {
		if level == baked.MaxLODs {
			p.warnOf(WarningLOD, lods[0].Name, "part %q and any coarser LODs are left out, as the limit is %d", lods[0].Name, baked.MaxLODs)
			break
		}
		var added []part
		replaced := map[int]bool{} // by baked part
		for source := lods[0].Level; len(lods) > 0 && lods[0].Level == source; lods = lods[1:] {
			added = append(added, part{Part: lods[0].Part, baked: bakedPart[lods[0].Replaces]})
			if !replaced[bakedPart[lods[0].Replaces]] {
				for _, own := range lods[0].Group {
					replaced[bakedPart[own]] = true
				}
			}
		}
		shown = append(slices.DeleteFunc(shown, func(part part) bool { return replaced[part.baked] }), added...)
		if err := checkTriangles(shown); err != nil {
			return err
		}
		for _, part := range shown {
			part.level = level
			p.parts = append(p.parts, part)
		}
	}
	return nil
}
