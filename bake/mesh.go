package bake

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/cluster"
	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/srgb"
)

// weld makes the pool of points and vertices, and the materials that they use.
func (p *plan) weld(ctx context.Context) error {
	p.progress.report("mesh", 0.02)
	needs := surface.Needs{Normals: p.Normals != NormalsNone, Colors: !p.Materials.Off, Materials: p.materials.Materials}
	pieces := make([]*surface.Piece, len(p.parts))
	err := parallel.For(ctx, len(pieces), func(i int) error {
		pieces[i] = surface.Weld(p.parts[i].Part, needs)
		pieces[i].BakedPart, pieces[i].Level = p.parts[i].baked, p.parts[i].level
		return nil
	})
	if err != nil {
		return err
	}
	p.pool = &surface.Pool{Scene: p.scene}
	for _, piece := range pieces {
		p.pool.Add(piece)
	}
	if p.pool.Vertices > baked.MaxVertices && needs.Normals && !slices.ContainsFunc(p.parts, func(part part) bool { return part.Mesh.Normals != nil }) {
		p.warnOf(WarningMode, "", "flat normals would take %d vertices, over the limit of %d, so none are stored; it is shaded flat all the same", p.pool.Vertices, baked.MaxVertices)
		p.Normals, p.data.Normals = NormalsNone, baked.NoNormals
		return p.weld(ctx)
	}
	p.rig = rig.New(p.pool)
	p.data.Points, p.data.Vertices = make([]baked.Point, p.pool.Points), make([]baked.Vertex, p.pool.Vertices)
	return nil
}

// wind turns mirrored triangles the right way out, and fills in the pool's points, vertices and materials.
func (p *plan) wind(hands []surface.Hands) error {
	set, d := p.materials, p.data
	for _, piece := range p.pool.Pieces {
		changes := piece.Wind(p.scene, hands)
		if changes {
			p.warnOf(WarningPart, piece.Name, "part %q is mirrored in only some frames, so its materials are made double-sided", piece.Name)
		}
		for v := range piece.Point {
			material := piece.Materials[piece.Slot[v]]
			set.Materials[material].DoubleSided = set.Materials[material].DoubleSided || changes
			d.Points[piece.PointOf(v)].Part = uint16(piece.BakedPart)
			d.Vertices[piece.FirstVertex+v] = vertex(piece, v, material)
		}
	}
	if len(set.Materials) > baked.MaxMaterials {
		return fmt.Errorf("uses %d materials, but the limit is %d; merge some, or switch materials off", len(set.Materials), baked.MaxMaterials)
	}
	set.Fit(p.Materials.MaxTextureSize, p.textureRoom())
	d.Materials, d.Textures, d.Skins = set.Materials, set.Textures, set.Skins
	return nil
}

func vertex(piece *surface.Piece, v, material int) baked.Vertex {
	result := baked.Vertex{Point: piece.PointOf(v), Material: uint16(material), Color: [4]uint8{255, 255, 255, 255}}
	for set, uvs := range piece.Mesh.UVs {
		if uvs != nil {
			result.UV[set] = uvs[v]
		}
	}
	if piece.Mesh.Colors != nil {
		c := piece.Mesh.Colors[v]
		result.Color = [4]uint8{srgb.Byte(c[0]), srgb.Byte(c[1]), srgb.Byte(c[2]), uint8(mgl32.Clamp(c[3], 0, 1)*255 + 0.5)}
	}
	return result
}

// arrange orders the triangles for the shaders' tree, the points and vertices
// by first use so that a pass reads them nearly in order, and groups the points.
func (p *plan) arrange(ctx context.Context) error {
	p.progress.report("triangle order", 0.2)
	d := p.data
	p.job = p.newJob(d)
	err := parallel.For(ctx, len(d.LODs)+1, func(i int) (err error) {
		if i == len(d.LODs) {
			p.job.GroupOf, d.Groups = cluster.Groups(p.moving, len(d.Parts))
			return nil
		}
		d.LODs[i].Triangles, err = cluster.Order(ctx, p.moving, d.LODs[i].Triangles)
		return err
	})
	if err != nil {
		return err
	}
	p.moving = cluster.Mesh{}
	renumber(d, p.job.PointAt, p.job.VertexAt)
	return nil
}

// renumber sorts points and vertices by first use, and records where each went. All must be used.
func renumber(d *baked.Data, pointAt, vertexAt []uint32) {
	points, vertices := make([]baked.Point, 0, len(d.Points)), make([]baked.Vertex, 0, len(d.Vertices))
	seenPoint, seenVertex := make([]bool, len(d.Points)), make([]bool, len(d.Vertices))
	place := func(index uint32) uint32 {
		if v := d.Vertices[index]; !seenVertex[index] {
			if !seenPoint[v.Point] {
				seenPoint[v.Point], pointAt[v.Point] = true, uint32(len(points))
				points = append(points, d.Points[v.Point])
			}
			seenVertex[index], vertexAt[index] = true, uint32(len(vertices))
			v.Point = pointAt[v.Point]
			vertices = append(vertices, v)
		}
		return vertexAt[index]
	}
	for _, lod := range d.LODs {
		for i, t := range lod.Triangles {
			lod.Triangles[i] = [3]uint32{place(t[0]), place(t[1]), place(t[2])}
		}
	}
	d.Points, d.Vertices = points, vertices
}
