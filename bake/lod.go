package bake

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/cluster"
	"github.com/ebitenvat/vat/bake/internal/likeness"
	"github.com/ebitenvat/vat/bake/internal/material"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/simplify"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

const (
	// A model of more than denseTriangles gets LODs, each lodStep of the one before, down to about fewestTriangles.
	denseTriangles, lodStep, fewestTriangles = 1000, 0.5, 300
	// picturedPoses is how many poses a LOD is looked at in. Each takes a copy of the normals.
	picturedPoses = 4
	// allowedStray is the error, in pixels, up to which a renderer takes a LOD.
	allowedStray = 0.75
)

// levels is what the making of LODs leaves for the frames.
type levels struct {
	moving cluster.Mesh // the pool in typical poses
	copies []uint32     // the pool's vertex that each one added by the simplifier is a copy of
}

// makeLODs fills in d's LODs, with their triangles in no useful order yet.
func makeLODs(ctx context.Context, d *baked.Data, f *figure, pool *surface.Pool, set *material.Set, s storage, b budget, o *Options, log *notes) (*levels, error) {
	for level := range f.parts[len(f.parts)-1].level + 1 {
		d.LODs = append(d.LODs, baked.LOD{Triangles: pool.Triangles(level)})
	}
	if err := b.checkTables(d); err != nil {
		return nil, err
	}
	poses, targets := typicalPoses(f, pool), lodTargets(d.LODs, o)
	l := &levels{moving: cluster.Mesh{
		Poses: pool.Shapes(poses),
		Point: surface.PerVertex(pool, (*surface.Piece).PointOf),
		Part:  lists.Map(d.Points, func(point baked.Point) uint32 { return uint32(point.Part) }),
	}}
	if len(d.LODs) == 1 && len(targets) == 0 {
		return l, nil
	}
	if err := decodeTextures(ctx, d, set); err != nil {
		return nil, err
	}
	looks, own := looksOf(d, pool, poses, l.moving), d.LODs[0].Triangles
	for i := 1; i < len(d.LODs); i++ {
		d.LODs[i].Error = simplify.Stray(l.moving.Poses[0], l.moving.Point, own, d.LODs[i].Triangles)
	}
	for i, model := range artistLODs(o) {
		if count := len(d.LODs[i+1].Triangles); count > len(own) {
			log.warn(WarningLOD, model.name, "%s: this LOD has %d triangles, more than the model's %d", model.name, count, len(own))
		}
	}
	chain, err := simplified(ctx, pool, l.moving, looks, targets, s, b)
	if err != nil {
		return nil, err
	}
	added := map[uint32]uint32{}
	for _, level := range worthKeeping(chain, targets, len(own), o, log) {
		l.add(d, level, pool.Vertices, added)
	}
	slices.SortStableFunc(d.LODs[1:], func(a, b baked.LOD) int { return cmp.Compare(len(b.Triangles), len(a.Triangles)) })
	if err := judgeLODs(ctx, d.LODs, looks, l.copies); err != nil {
		return nil, err
	}
	return l, b.checkTables(d)
}

// looksOf returns the model as pictures of it need it.
func looksOf(d *baked.Data, pool *surface.Pool, poses []*scene.Pose, moving cluster.Mesh) *likeness.Model {
	poses = poses[:min(len(poses), picturedPoses)]
	m := &likeness.Model{Data: d, Poses: moving.Poses[:len(poses)]}
	if d.Normals == baked.NoNormals {
		return m
	}
	var deformer scene.Deformer
	for _, pose := range poses {
		normals := make([]mgl32.Vec3, pool.Vertices)
		for _, piece := range pool.Pieces {
			deformer.Set(pool.Scene, &piece.Part, pose)
			deformer.Deform(nil, scene.Vertices{Normals: normals[piece.FirstVertex:]})
		}
		m.Normals = append(m.Normals, normals)
	}
	return m
}

// judgeLODs raises each LOD's error until a renderer takes it only at sizes where it looks like LOD 0.
func judgeLODs(ctx context.Context, lods []baked.LOD, looks *likeness.Model, copies []uint32) error {
	for pose := range looks.Normals {
		for _, original := range copies {
			looks.Normals[pose] = append(looks.Normals[pose], looks.Normals[pose][original])
		}
	}
	pixels, err := looks.Pixels(ctx)
	if err != nil {
		return err
	}
	for i := 1; i < len(lods); i++ {
		lods[i].Error = max(lods[i].Error, allowedStray*pixels[i], lods[i-1].Error)
	}
	return nil
}

// typicalPoses come from the file's own clips, not the chosen ones, so that every pack of clips has the same mesh.
func typicalPoses(f *figure, pool *surface.Pool) []*scene.Pose {
	count := min(max(200_000/pool.Points, 3), 8) // fewer for a huge mesh, whose time and memory go by them
	poses := motion.Typical(f.scene, f.ownClips, count)
	for _, pose := range poses {
		motion.Place(pose, f.matrix)
	}
	return poses
}

// lodTargets returns the triangle counts to simplify to, largest first.
func lodTargets(lods []baked.LOD, o *Options) (targets []int) {
	count := float64(len(lods[0].Triangles))
	for _, lod := range o.LODs {
		if lod.Model == nil {
			targets = append(targets, max(int(math.Round(lod.Ratio*count)), 1))
		}
	}
	// The chain goes on from the last of any levels that came in the model's file.
	if count = float64(len(lods[len(lods)-1].Triangles)); len(o.LODs) == 0 && !o.NoLODs && count > denseTriangles {
		span := fewestTriangles / count
		levels := min(math.Round(math.Log(span)/math.Log(lodStep)), float64(baked.MaxLODs-len(lods)))
		for level := 1.0; level <= levels; level++ {
			targets = append(targets, int(math.Round(count*math.Pow(span, level/levels))))
		}
	}
	slices.Sort(targets)
	slices.Reverse(targets)
	return targets
}

// simplified returns a level for each of the targets.
func simplified(ctx context.Context, pool *surface.Pool, moving cluster.Mesh, looks *likeness.Model, targets []int, s storage, b budget) ([]simplify.Level, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	detail, err := looks.Detail(ctx)
	if err != nil {
		return nil, err
	}
	mesh := simplify.Mesh{
		Poses: moving.Poses, Point: moving.Point, Triangles: looks.Data.LODs[0].Triangles, Detail: detail, MayAdd: true,
		Wedge: surface.PerVertex(pool, func(piece *surface.Piece, v int) uint32 { return uint32(piece.FirstVertex) + piece.Wedge[v] }),
		Part:  surface.PerVertex(pool, func(piece *surface.Piece, _ int) uint32 { return uint32(piece.BakedPart) }),
	}
	if looks.Normals != nil {
		mesh.Normals = looks.Normals[0]
	}
	chain, err := simplify.Chain(ctx, mesh, targets)
	if err != nil {
		return nil, err
	}
	// Added vertices make better levels. Do without them if they would make the bake too large to fit.
	if s.vertices += len(chain[0].Added); s.mode == baked.VertexMode && s.vertices > pool.Vertices && !b.fits(s) {
		mesh.MayAdd = false
		return simplify.Chain(ctx, mesh, targets)
	}
	return chain, nil
}

// worthKeeping leaves out the levels that nobody asked for and that save little. previous is the model's own count of triangles.
func worthKeeping(chain []simplify.Level, targets []int, previous int, o *Options, log *notes) (kept []simplify.Level) {
	for i, level := range chain {
		count := len(level.Triangles)
		if count == 0 || len(o.LODs) == 0 && 4*count > 3*previous {
			continue
		}
		if len(o.LODs) > 0 && 4*count > 5*targets[i] {
			log.warn(WarningLOD, "", "a LOD has %d triangles rather than %d, as its seams and parts allow no fewer", count, targets[i])
		}
		kept, previous = append(kept, level), count
	}
	return kept
}

// add appends a LOD to d, and those of the simplifier's new vertices that it is the first to use.
// The new ones are numbered from firstNew, and added has the place in d of those that are there already.
func (l *levels) add(d *baked.Data, level simplify.Level, firstNew int, added map[uint32]uint32) {
	for i := range level.Triangles {
		for corner, v := range level.Triangles[i] {
			if int(v) < firstNew {
				continue
			}
			if _, ok := added[v]; !ok {
				moved := level.Added[int(v)-firstNew]
				vertex := d.Vertices[moved.Vertex]
				vertex.Point, added[v] = moved.Point, uint32(len(d.Vertices))
				d.Vertices, l.copies = append(d.Vertices, vertex), append(l.copies, moved.Vertex)
				l.moving.Point = append(l.moving.Point, moved.Point)
			}
			level.Triangles[i][corner] = added[v]
		}
	}
	d.LODs = append(d.LODs, baked.LOD{Triangles: level.Triangles, Error: level.Error})
}
