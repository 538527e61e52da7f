package bake

import (
	"errors"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/retarget"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

// flattenLODGroups turns the file's own LODs into plain parts if the options hide,
// show or drop one, since the user is then choosing among them.
func flattenLODGroups(s *scene.Scene, o *Options) {
	named := slices.Concat(o.HideParts, o.DropParts, o.ShowParts)
	if slices.ContainsFunc(s.LODParts, func(lod scene.LODPart) bool { return listed(named, lod.Name) }) {
		s.Parts = slices.Concat(s.Parts, lists.Map(s.LODParts, func(lod scene.LODPart) scene.Part { return lod.Part }))
		s.LODParts = nil
	}
}

// groupLODs returns the parts of the levels that the model's own file holds, unless the options set LODs or NoLODs.
// A group with fewer levels keeps its last one, and a part in no group is the same at every level.
func groupLODs(s *scene.Scene, own []part, bakedPart []int, o *Options, log *notes) (parts []part, err error) {
	if o.NoLODs || len(o.LODs) > 0 {
		return nil, nil
	}
	lods := lists.Filter(s.LODParts, func(lod scene.LODPart) bool { return bakedPart[lod.Replaces] >= 0 && len(lod.Mesh.Triangles) > 0 })
	shown := slices.Clone(own)
	for level := 1; len(lods) > 0; level++ {
		if level == baked.MaxLODs {
			log.warn(WarningLOD, lods[0].Name, "part %q and any coarser LODs are left out, as the limit is %d", lods[0].Name, baked.MaxLODs)
			break
		}
		var added []part
		replaced := map[int]bool{} // by baked part
		for source := lods[0].Level; len(lods) > 0 && lods[0].Level == source; lods = lods[1:] {
			added = append(added, part{Part: lods[0].Part, baked: bakedPart[lods[0].Replaces]})
			if !replaced[bakedPart[lods[0].Replaces]] {
				for _, member := range lods[0].Group {
					replaced[bakedPart[member]] = true
				}
			}
		}
		shown = append(slices.DeleteFunc(shown, func(p part) bool { return replaced[p.baked] }), added...)
		if err := checkTriangles(shown); err != nil {
			return nil, err
		}
		parts = append(parts, atLevel(shown, level)...)
	}
	return parts, nil
}

func atLevel(parts []part, level int) []part {
	return lists.Map(parts, func(p part) part { return part{p.Part, p.baked, level} })
}

// artistLODs returns the levels that the options take from other files.
func artistLODs(o *Options) (models []*Model) {
	for _, lod := range o.LODs {
		if lod.Model != nil {
			models = append(models, lod.Model)
		}
	}
	return models
}

// bindLOD returns the parts of another file's level, bound to m's skeleton. It adds their skins and materials to s.
func bindLOD(m, lod *Model, s *scene.Scene, own []part, bakedPart []int, log *notes) (parts []part, err error) {
	match := retarget.New(m.rig(), lod.rig(), m.pairs)
	bound, err := match.Parts(s)
	if err != nil {
		return nil, err
	}
	log.warnings = append(log.warnings, lod.namedWarnings(match)...)
	for _, src := range bound {
		if bakedPart[src.Replaces] >= 0 && len(src.Mesh.Triangles) > 0 {
			parts = append(parts, part{Part: src.Part, baked: bakedPart[src.Replaces]})
		}
	}
	if len(parts) == 0 {
		return nil, errors.New("none of its triangles belongs to a baked part")
	}
	for _, p := range own {
		if p.Added {
			parts = append(parts, p)
		} else if !slices.ContainsFunc(parts, func(other part) bool { return other.baked == p.baked }) {
			log.warn(WarningLOD, "", "%s: it has no part %q, which is not drawn at that LOD", lod.name, p.Name)
		}
	}
	return parts, checkTriangles(parts)
}
