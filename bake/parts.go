package bake

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/retarget"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/finite"
)

// part is a mesh to bake.
type part struct {
	scene.Part
	baked int // into Data.Parts
	level int // 0 for the model's own, and then one for each of the artist's LODs
}

// assemble gathers the parts of the model and of the artist's LODs, and places them.
func (p *plan) assemble(context.Context) error {
	s := *p.model.scene
	s.Skins, s.Materials, s.Images = slices.Clip(s.Skins), slices.Clip(s.Materials), slices.Clip(s.Images)
	p.scene = &s
	p.flattenLODGroups()
	bakedPart, err := p.chooseParts()
	if err != nil {
		return err
	}
	p.hideAsInFile()
	if err := p.place(); err != nil {
		return err
	}
	if err := p.addLODGroups(bakedPart); err != nil {
		return err
	}
	for i, lod := range p.artistLODs() {
		if err := p.addLOD(lod, i+1, bakedPart); err != nil {
			return fmt.Errorf("LOD %s: %w", lod.name, err)
		}
	}
	return p.resolveSockets()
}

// chooseParts returns the baked part of each of the scene's, or -1.
func (p *plan) chooseParts() ([]int, error) {
	valid := mapped(p.scene.Parts, func(part scene.Part) string { return part.Name })
	if len(valid) == 0 {
		return nil, errors.New("has no mesh; if it holds only clips, bake their model and add it with --animations")
	}
	for _, name := range slices.Concat(p.HideParts, p.DropParts, p.ShowParts) {
		if _, err := find("part", name, valid); err != nil {
			return nil, fmt.Errorf("part %q: %w", name, err)
		}
	}
	bakedPart := slices.Repeat([]int{-1}, len(valid))
	for i, src := range p.scene.Parts {
		switch {
		case listed(p.DropParts, src.Name):
		case len(src.Mesh.Triangles) == 0:
			p.warnOf(WarningPart, src.Name, "part %q has no triangles, and is left out", src.Name)
		default:
			bakedPart[i] = len(p.parts)
			p.parts = append(p.parts, part{Part: src, baked: bakedPart[i]})
			p.data.Parts = append(p.data.Parts, baked.Part{Name: src.Name, Hidden: listed(p.HideParts, src.Name)})
		}
	}
	if len(p.parts) == 0 {
		return nil, errors.New("no part with triangles is left to bake")
	}
	if len(p.parts) > baked.MaxParts {
		return nil, fmt.Errorf("has %d parts, but the limit is %d; join or drop some", len(p.parts), baked.MaxParts)
	}
	return bakedPart, checkTriangles(p.parts)
}

func checkTriangles(parts []part) error {
	count := 0
	for _, part := range parts {
		count += len(part.Mesh.Triangles)
	}
	if count > baked.MaxTriangles {
		return fmt.Errorf("has %d triangles, but the limit is %d; decimate the mesh", count, baked.MaxTriangles)
	}
	return nil
}

// place measures the model by its own parts that show, so that a hidden lance or an added hat does not count toward its height.
func (p *plan) place() error {
	shown := slices.DeleteFunc(slices.Clone(p.parts), func(part part) bool { return p.data.Parts[part.baked].Hidden || part.Added })
	if len(shown) == 0 {
		shown = p.parts
	}
	bounds, _ := restBounds(p.scene, mapped(shown, func(part part) scene.Part { return part.Part }))
	scale := 1.0
	if p.Scale != 0 {
		scale = p.Scale
	}
	if height := bounds.Max[1] - bounds.Min[1]; p.Height != 0 {
		if !(height > 1e-6*bounds.Diagonal()) {
			return errors.New("is flat at rest, so it cannot be given a height; give it a scale")
		}
		scale = p.Height / height
	}
	p.placement = mgl64.HomogRotate3DY(p.Yaw).Mul4(mgl64.Scale3D(scale, scale, scale))
	if p.size = scale * bounds.Diagonal(); !finite.All(p.size) {
		return errors.New("a vertex is at no finite place at rest; look for a scale out of range")
	}
	p.extent = bounds.Max.Sub(bounds.Min).Mul(scale)
	p.advise()
	return nil
}

func (p *plan) artistLODs() (models []*Model) {
	for _, lod := range p.LODs {
		if lod.Model != nil {
			models = append(models, lod.Model)
		}
	}
	return models
}

func (p *plan) addLOD(lod *Model, level int, bakedPart []int) error {
	match := retarget.New(p.model.rig(), lod.rig(), p.model.pairs)
	bound, err := match.Parts(p.scene)
	if err != nil {
		return err
	}
	p.warnings = append(p.warnings, lod.namedWarnings(match)...)
	first := len(p.parts)
	for _, src := range bound {
		if bakedPart[src.Replaces] >= 0 && len(src.Mesh.Triangles) > 0 {
			p.parts = append(p.parts, part{src.Part, bakedPart[src.Replaces], level})
		}
	}
	added := p.parts[first:]
	if len(added) == 0 {
		return errors.New("none of its triangles belongs to a baked part")
	}
	for i, own := range p.data.Parts {
		if p.parts[i].Added {
			p.parts = append(p.parts, part{p.parts[i].Part, i, level})
		} else if !slices.ContainsFunc(added, func(part part) bool { return part.baked == i }) {
			p.warnOf(WarningLOD, "", "%s: it has no part %q, which is not drawn at that LOD", lod.name, own.Name)
		}
	}
	return checkTriangles(p.parts[first:])
}
