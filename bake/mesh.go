package bake

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/cluster"
	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/material"
	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/srgb"
)

// mesh is the welded points and vertices of every level, and the bones that move them.
type mesh struct {
	pool    *surface.Pool
	rig     *rig.Rig
	normals Normals // those asked for, unless flat ones would take too many vertices
}

// weld makes one mesh of the parts.
func weld(ctx context.Context, s *scene.Scene, parts []part, materials *material.Set, o *Options, log *notes) (*mesh, error) {
	needs := surface.Needs{Normals: o.Normals != NormalsNone, Colors: !o.Materials.Off, Materials: materials.Materials}
	pieces := make([]*surface.Piece, len(parts))
	err := parallel.For(ctx, len(pieces), func(i int) error {
		pieces[i] = surface.Weld(parts[i].Part, needs)
		pieces[i].BakedPart, pieces[i].Level = parts[i].baked, parts[i].level
		return nil
	})
	if err != nil {
		return nil, err
	}
	pool := &surface.Pool{Scene: s}
	for _, piece := range pieces {
		pool.Add(piece)
	}
	if pool.Vertices > baked.MaxVertices && needs.Normals && !slices.ContainsFunc(parts, func(p part) bool { return p.Mesh.Normals != nil }) {
		log.warn(WarningMode, "", "flat normals would take %d vertices, over the limit of %d, so none are stored; it is shaded flat all the same", pool.Vertices, baked.MaxVertices)
		flat := *o
		flat.Normals = NormalsNone
		return weld(ctx, s, parts, materials, &flat, log)
	}
	return &mesh{pool, rig.New(pool), o.Normals}, nil
}

// newData begins the asset with what no mode changes. By the hands of the nodes in every
// frame, it turns mirrored triangles the right way out.
func newData(f *figure, t *frames.Timeline, m *mesh, set *material.Set, hands []surface.Hands, b budget, o *Options, log *notes) (*baked.Data, error) {
	if len(set.Materials) > baked.MaxMaterials {
		return nil, fmt.Errorf("uses %d materials, but the limit is %d; merge some, or switch materials off", len(set.Materials), baked.MaxMaterials)
	}
	d := &baked.Data{
		Precision: storedPrecisions[o.Precision], Normals: storedNormals[m.normals], PageSize: b.pageSize,
		Parts: f.baked, Points: make([]baked.Point, m.pool.Points), Vertices: make([]baked.Vertex, m.pool.Vertices),
		Stance: m.rig.Stance(f.rest(), f.yaw), Clips: t.Descriptions(),
	}
	for _, piece := range m.pool.Pieces {
		changes := piece.Wind(f.scene, hands)
		if changes {
			log.warn(WarningPart, piece.Name, "part %q is mirrored in only some frames, so its materials are made double-sided", piece.Name)
		}
		for v := range piece.Point {
			material := piece.Materials[piece.Slot[v]]
			set.Materials[material].DoubleSided = set.Materials[material].DoubleSided || changes
			d.Points[piece.PointOf(v)].Part = uint16(piece.BakedPart)
			d.Vertices[piece.FirstVertex+v] = vertex(piece, v, material)
		}
	}
	set.Fit(o.Materials.MaxTextureSize, b.textureRoom())
	d.Materials, d.Textures, d.Skins = set.Materials, set.Textures, set.Skins
	return d, nil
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

// newJob returns a job that makes frames in d's mode and precision, with the mesh in the pool's order.
func newJob(d *baked.Data, t *frames.Timeline, m *mesh, j *joints) *frames.Job {
	return &frames.Job{
		Timeline: t, Pool: m.pool, Data: d, Bones: m.rig.Bones, Tree: j.tree, Morphs: j.morphs,
		PointAt: lists.Count[uint32](m.pool.Points), VertexAt: lists.Count[uint32](len(d.Vertices)),
	}
}

// arrange orders the triangles of a job's data for the shaders' tree, the points and
// vertices by first use so that a pass reads them nearly in order, and groups the points.
func arrange(ctx context.Context, job *frames.Job, l *levels) error {
	d := job.Data
	err := parallel.For(ctx, len(d.LODs)+1, func(i int) (err error) {
		if i == len(d.LODs) {
			job.GroupOf, d.Groups = cluster.Groups(l.moving, len(d.Parts))
			return nil
		}
		d.LODs[i].Triangles, err = cluster.Order(ctx, l.moving, d.LODs[i].Triangles)
		return err
	})
	if err != nil {
		return err
	}
	job.Copies, l.moving = l.copies, cluster.Mesh{} // the frames need its memory
	renumber(d, job.PointAt, job.VertexAt)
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
