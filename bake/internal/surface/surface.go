// Package surface welds a scene's parts into one pool of points and vertices,
// with a normal and a tangent at every vertex.
//
// Nothing here depends on a clip, so bakes of different clips share a mesh.
package surface

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

// Piece is one welded part of the model, or of an artist's LOD.
type Piece struct {
	// Part has a rebuilt mesh, every vertex of which some triangle uses.
	scene.Part
	// BakedPart is the part that the piece is shown and hidden with.
	BakedPart int
	// Level is 0 for the model itself, and counts the artist's LODs from 1.
	Level int

	Point  []uint32 // of each vertex
	Wedge  []uint32 // of each vertex; equal where only the basis differs
	Slot   []uint32 // of each vertex, into Materials
	Points []uint32 // a vertex of each point

	FirstPoint, FirstVertex int // in the pool
}

// Pool numbers the points and vertices of its pieces, one piece after another.
type Pool struct {
	Scene            *scene.Scene
	Pieces           []*Piece
	Points, Vertices int
}

// Add appends a piece.
func (p *Pool) Add(piece *Piece) {
	piece.FirstPoint, piece.FirstVertex = p.Points, p.Vertices
	p.Points += len(piece.Points)
	p.Vertices += len(piece.Point)
	p.Pieces = append(p.Pieces, piece)
}

// Triangles returns those of one level, in the pool's vertices.
func (p *Pool) Triangles(level int) (triangles [][3]uint32) {
	for _, piece := range p.Pieces {
		if piece.Level != level {
			continue
		}
		first := uint32(piece.FirstVertex)
		triangles = slices.Grow(triangles, len(piece.Mesh.Triangles))
		for _, t := range piece.Mesh.Triangles {
			triangles = append(triangles, [3]uint32{first + t.Vertices[0], first + t.Vertices[1], first + t.Vertices[2]})
		}
	}
	return triangles
}

// PerVertex returns a value for each of the pool's vertices.
func PerVertex[T any](p *Pool, value func(piece *Piece, vertex int) T) []T {
	values := make([]T, 0, p.Vertices)
	for _, piece := range p.Pieces {
		for v := range piece.Point {
			values = append(values, value(piece, v))
		}
	}
	return values
}

// PointOf returns the pool's point for one of the piece's vertices.
func (p *Piece) PointOf(vertex int) uint32 { return uint32(p.FirstPoint) + p.Point[vertex] }

// Deform writes the position of every point in a pose.
func (p *Pool) Deform(d *scene.Deformer, pose *scene.Pose, points []mgl64.Vec3) {
	for _, piece := range p.Pieces {
		d.Set(p.Scene, &piece.Part, pose)
		d.Deform(piece.Points, scene.Vertices{Positions: points[piece.FirstPoint:]})
	}
}

// Shapes returns the position of every point in each pose. Each shape is moved
// to the origin, which spares single precision a model that is far from it.
func (p *Pool) Shapes(poses []*scene.Pose) [][]mgl32.Vec3 {
	var d scene.Deformer
	points := make([]mgl64.Vec3, p.Points)
	return lists.Map(poses, func(pose *scene.Pose) []mgl32.Vec3 {
		p.Deform(&d, pose, points)
		center := BoundsOf(points).Center()
		return lists.Map(points, func(point mgl64.Vec3) mgl32.Vec3 { return Single(point.Sub(center)) })
	})
}

// Bases calls put with the basis of each of the piece's vertices, for a Deformer that is set to it. It overwrites scratch.
func (p *Piece) Bases(d *scene.Deformer, scratch *scene.Vertices, put func(vertex int, b baked.Basis)) {
	if count := len(p.Point); len(scratch.Normals) < count {
		*scratch = scene.Vertices{Normals: make([]mgl32.Vec3, count), Tangents: make([]mgl32.Vec4, count)}
	}
	d.Deform(nil, *scratch)
	for i := range p.Point {
		n, t := &scratch.Normals[i], &scratch.Tangents[i]
		b := baked.Basis{Normal: *n, Tangent: mgl32.Vec3(t[:3]), Mirrored: t[3] < 0}
		// A rigid turn keeps them at right angles. Both are of unit length or zero.
		along, squares := n[0]*t[0]+n[1]*t[1]+n[2]*t[2], n[0]*n[0]+n[1]*n[1]+n[2]*n[2]+t[0]*t[0]+t[1]*t[1]+t[2]*t[2]
		if along*along > 1e-10 || squares < 1.5 {
			b.Normal, b.Tangent = orthonormal(b.Normal, b.Tangent)
		}
		put(i, b)
	}
}

// Single rounds v to single precision.
func Single(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// Double widens v.
func Double(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
