package baked

import (
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
)

func (d *Data) validatePoints() error {
	for i := range d.Points {
		p := &d.Points[i]
		if int(p.Part) >= len(d.Parts) {
			return outOfRange("point", i, "part", int64(p.Part), len(d.Parts))
		}
		if d.Mode == VertexMode {
			continue
		}
		if bone := int(slices.Max(p.Bones[:])); bone >= d.Bones {
			return outOfRange("point", i, "bone", int64(bone), d.Bones)
		}
		w, sum, descends := &p.Weights, 0, true
		for k, weight := range w {
			sum, descends = sum+int(weight), descends && weight <= w[max(k-1, 0)]
		}
		if sum != FullWeight || !descends {
			return fmt.Errorf("point %d has weights %v, which must descend and sum to %d", i, *w, FullWeight)
		}
	}
	return nil
}

func (d *Data) validateVertices() error {
	for i := range d.Vertices {
		switch v := &d.Vertices[i]; {
		case v.Point >= uint32(len(d.Points)):
			return outOfRange("vertex", i, "point", int64(v.Point), len(d.Points))
		case int(v.Material) >= len(d.Materials):
			return outOfRange("vertex", i, "material", int64(v.Material), len(d.Materials))
		case !finite.Usable(v.UV[0][:]...) || !finite.Usable(v.UV[1][:]...):
			return fmt.Errorf("the UV of vertex %d %w", i, finite.ErrUnusable)
		}
	}
	return nil
}

func (d *Data) validateLODs() error {
	// A triangle's corners must agree in this.
	surfaces := make([]uint32, len(d.Vertices))
	for i := range d.Vertices {
		v := &d.Vertices[i]
		surfaces[i] = uint32(d.Points[v.Point].Part)<<16 | uint32(v.Material)
	}
	var previous float32
	for i := range d.LODs {
		lod := &d.LODs[i]
		if !finite.Usable(lod.Error) || lod.Error < previous {
			return fmt.Errorf("LOD %d has an error of %g, after %g", i, lod.Error, previous)
		}
		previous = lod.Error
		if err := validateTriangles(lod.Triangles, surfaces); err != nil {
			return fmt.Errorf("LOD %d: %w", i, err)
		}
		if len(d.Vertices) <= MaxVertices {
			continue
		}
		if n := d.UsedVertices(i); n > MaxVertices {
			return fmt.Errorf("LOD %d has %d vertices, but the limit is %d", i, n, MaxVertices)
		}
	}
	return nil
}

func validateTriangles(triangles [][3]uint32, surfaces []uint32) error {
	if len(triangles) < 1 || len(triangles) > MaxTriangles {
		return fmt.Errorf("%d triangles, but there must be from 1 to %d", len(triangles), MaxTriangles)
	}
	for i := range triangles {
		a, b, c := triangles[i][0], triangles[i][1], triangles[i][2]
		if last := max(a, b, c); last >= uint32(len(surfaces)) {
			return outOfRange("triangle", i, "vertex", int64(last), len(surfaces))
		}
		if surfaces[a] != surfaces[b] || surfaces[a] != surfaces[c] {
			return fmt.Errorf("triangle %d spans parts or materials", i)
		}
	}
	return nil
}

// UsedVertices returns how many vertices a LOD's triangles refer to.
func (d *Data) UsedVertices(lod int) (n int) {
	used := make([]bool, len(d.Vertices))
	for _, triangle := range d.LODs[lod].Triangles {
		for _, v := range triangle {
			if !used[v] {
				used[v] = true
				n++
			}
		}
	}
	return n
}

func (d *Data) validateMaterials() error {
	for i := range d.Materials {
		m := &d.Materials[i]
		if m.Shading.Code() < 0 {
			return fmt.Errorf("material %q has an unknown shading", m.Name)
		}
		if !finite.Usable(m.BaseColor[:]...) || !finite.Usable(m.Emission[:]...) || !finite.Usable(m.Specular[:]...) || !finite.Usable(m.Reflectance[:]...) ||
			!finite.Usable(m.Metallic, m.Roughness, m.Shininess, m.NormalScale, m.OcclusionStrength, m.AlphaCutoff, m.SpecularStrength) {
			return fmt.Errorf("material %q %w", m.Name, finite.ErrUnusable)
		}
		for _, use := range m.Maps {
			if use.Texture < -1 || use.Texture >= len(d.Textures) {
				return outOfRange("material", i, "texture", int64(use.Texture), len(d.Textures))
			}
			if use.UVSet > 1 || use.WrapU > Mirror || use.WrapV > Mirror || !finite.Usable(use.Transform[:]...) {
				return fmt.Errorf("material %q has a map with a bad UV set, wrap mode or transform", m.Name)
			}
		}
	}
	return d.validateSkins()
}
