package bake

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/cluster"
	"github.com/ebitenvat/vat/bake/internal/likeness"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/simplify"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
)

const (
	// A model of more than denseTriangles gets LODs, each lodStep of the one before, down to about fewestTriangles.
	denseTriangles, lodStep, fewestTriangles = 1000, 0.5, 300
	// picturedPoses is how many poses a LOD is looked at in. Each takes a copy of the normals.
	picturedPoses = 4
	// allowedStray is the error, in pixels, up to which a renderer takes a LOD.
	allowedStray = 0.75
)

// makeLODs fills in the LODs, with their triangles in no useful order yet.
func (p *plan) makeLODs(ctx context.Context) error {
	p.progress.report("LODs", 0.05)
	d := p.data
	for level := range p.parts[len(p.parts)-1].level + 1 {
		d.LODs = append(d.LODs, baked.LOD{Triangles: p.pool.Triangles(level)})
	}
	if err := p.checkTables(ctx); err != nil {
		return err
	}
	poses, targets := p.pose(), p.targets()
	if len(d.LODs) == 1 && len(targets) == 0 {
		return nil
	}
	if err := p.decodeTextures(ctx); err != nil {
		return err
	}
	looks := p.looks(poses)
	own := d.LODs[0].Triangles
	for i := 1; i < len(d.LODs); i++ {
		d.LODs[i].Error = surface.Stray(p.moving.Poses[0], p.moving.Point, own, d.LODs[i].Triangles)
	}
	for i, model := range p.artistLODs() {
		if count := len(d.LODs[i+1].Triangles); count > len(own) {
			p.warnOf(WarningLOD, model.name, "%s: this LOD has %d triangles, more than the model's %d", model.name, count, len(own))
		}
	}
	if err := p.simplify(ctx, looks, targets); err != nil {
		return err
	}
	slices.SortStableFunc(d.LODs[1:], func(a, b baked.LOD) int { return cmp.Compare(len(b.Triangles), len(a.Triangles)) })
	return p.judgeLODs(ctx, looks)
}

// looks returns the model as pictures of it need it.
func (p *plan) looks(poses []*scene.Pose) *likeness.Model {
	poses = poses[:min(len(poses), picturedPoses)]
	m := &likeness.Model{Data: p.data, Poses: p.moving.Poses[:len(poses)]}
	if p.Normals == NormalsNone {
		return m
	}
	var deformer scene.Deformer
	for _, pose := range poses {
		normals := make([]mgl32.Vec3, p.pool.Vertices)
		for _, piece := range p.pool.Pieces {
			deformer.Set(p.scene, &piece.Part, pose)
			deformer.Deform(nil, scene.Vertices{Normals: normals[piece.FirstVertex:]})
		}
		m.Normals = append(m.Normals, normals)
	}
	return m
}

// judgeLODs raises each LOD's error until a renderer takes it only at sizes where it looks like LOD 0.
func (p *plan) judgeLODs(ctx context.Context, looks *likeness.Model) error {
	for pose := range looks.Normals {
		for _, original := range p.copies {
			looks.Normals[pose] = append(looks.Normals[pose], looks.Normals[pose][original])
		}
	}
	pixels, err := looks.Pixels(ctx)
	if err != nil {
		return err
	}
	lods := p.data.LODs
	for i := 1; i < len(lods); i++ {
		lods[i].Error = max(lods[i].Error, allowedStray*pixels[i], lods[i-1].Error)
	}
	return nil
}

// pose fills in p.moving and returns its poses. The poses come from the
// file's own clips, not the chosen ones, so that every pack of clips has the same mesh.
func (p *plan) pose() []*scene.Pose {
	count := min(max(200_000/p.pool.Points, 3), 8) // fewer for a huge mesh, whose time and memory go by them
	poses := motion.Typical(p.scene, p.model.ownClips, count)
	for _, pose := range poses {
		motion.Place(pose, p.placement)
	}
	p.moving = cluster.Mesh{
		Poses: p.pool.Shapes(poses),
		Point: surface.PerVertex(p.pool, (*surface.Piece).PointOf),
		Part:  mapped(p.data.Points, func(point baked.Point) uint32 { return uint32(point.Part) }),
	}
	return poses
}

// targets returns the triangle counts to simplify to, largest first.
func (p *plan) targets() (targets []int) {
	count := float64(len(p.data.LODs[0].Triangles))
	for _, lod := range p.LODs {
		if lod.Model == nil {
			targets = append(targets, max(int(math.Round(lod.Ratio*count)), 1))
		}
	}
	// The chain goes on from the last of any levels that came in the model's file.
	if count = float64(len(p.data.LODs[len(p.data.LODs)-1].Triangles)); len(p.LODs) == 0 && !p.NoLODs && count > denseTriangles {
		span := fewestTriangles / count
		levels := min(math.Round(math.Log(span)/math.Log(lodStep)), float64(baked.MaxLODs-len(p.data.LODs)))
		for level := 1.0; level <= levels; level++ {
			targets = append(targets, int(math.Round(count*math.Pow(span, level/levels))))
		}
	}
	slices.Sort(targets)
	slices.Reverse(targets)
	return targets
}

func (p *plan) simplify(ctx context.Context, looks *likeness.Model, targets []int) error {
	if len(targets) == 0 {
		return nil
	}
	detail, err := looks.Detail(ctx)
	if err != nil {
		return err
	}
	mesh := p.simplifiable(looks, detail)
	levels, err := simplify.Chain(ctx, mesh, targets)
	if err != nil {
		return err
	}
	// Added vertices make better levels. Do without them if they would make the bake too large to fit.
	grown := p.storage(p.data.Mode)
	if grown.vertices += len(levels[0].Added); grown.mode == baked.VertexMode && grown.vertices > p.pool.Vertices && !p.fits(grown) {
		mesh.MayAdd = false
		if levels, err = simplify.Chain(ctx, mesh, targets); err != nil {
			return err
		}
	}
	previous, added := len(mesh.Triangles), map[uint32]uint32{}
	for i, level := range levels {
		count := len(level.Triangles)
		if count == 0 || len(p.LODs) == 0 && 4*count > 3*previous {
			continue // not worth a level
		}
		if len(p.LODs) > 0 && 4*count > 5*targets[i] {
			p.warnOf(WarningLOD, "", "a LOD has %d triangles rather than %d, as its seams and parts allow no fewer", count, targets[i])
		}
		p.addLevel(level, added)
		previous = count
	}
	return nil
}

func (p *plan) simplifiable(looks *likeness.Model, detail []float32) simplify.Mesh {
	mesh := simplify.Mesh{
		Poses: p.moving.Poses, Point: p.moving.Point, Triangles: p.data.LODs[0].Triangles, Detail: detail, MayAdd: true,
		Wedge: surface.PerVertex(p.pool, func(piece *surface.Piece, v int) uint32 { return uint32(piece.FirstVertex) + piece.Wedge[v] }),
		Part:  surface.PerVertex(p.pool, func(piece *surface.Piece, _ int) uint32 { return uint32(piece.BakedPart) }),
	}
	if looks.Normals != nil {
		mesh.Normals = looks.Normals[0]
	}
	return mesh
}

// addLevel appends a LOD, and those of the simplifier's new vertices that it is the first to use.
func (p *plan) addLevel(level simplify.Level, added map[uint32]uint32) {
	d := p.data
	for i := range level.Triangles {
		for corner, v := range level.Triangles[i] {
			if int(v) < p.pool.Vertices {
				continue
			}
			if _, ok := added[v]; !ok {
				moved := level.Added[int(v)-p.pool.Vertices]
				vertex := d.Vertices[moved.Vertex]
				vertex.Point, added[v] = moved.Point, uint32(len(d.Vertices))
				d.Vertices, p.copies = append(d.Vertices, vertex), append(p.copies, moved.Vertex)
				p.moving.Point = append(p.moving.Point, moved.Point)
			}
			level.Triangles[i][corner] = added[v]
		}
	}
	d.LODs = append(d.LODs, baked.LOD{Triangles: level.Triangles, Error: level.Error})
}
