// Package simplify makes the LODs of an animated mesh by collapsing edges in the
// order of their quadric error (Garland and Heckbert, "Surface Simplification
// Using Quadric Error Metrics", 1997).
package simplify

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Mesh is a surface whose vertices are welded into points.
type Mesh struct {
	// Poses holds the position of every point in each of several poses.
	Poses [][]mgl32.Vec3
	// Point is the point of each vertex. Vertices that share one differ in UV,
	// normal or material. Parts share no points.
	Point []uint32
	// Wedge is equal for those vertices of one point that have the same UV, color
	// and material, and so differ only in normal.
	Wedge []uint32
	// Normals, of each vertex in the first pose, is optional.
	Normals []mgl32.Vec3
	// Part is the part of each vertex; no part vanishes.
	Part      []uint32
	Triangles [][3]uint32 // of vertices
	// Detail is optional. It is an area for each triangle, which the triangle counts
	// for on top of its own, so that what catches the eye is kept longer.
	Detail []float32
	// MayAdd lets a level add vertices, though never points. Without it, a point
	// where three UV islands meet can never move, and those soon fill a LOD.
	MayAdd bool
}

// Moved is an added vertex: one of the mesh's, with its UV, normal and material,
// on another point of the same part.
type Moved struct{ Vertex, Point uint32 }

// Level is a simplified mesh, on the same points.
type Level struct {
	Triangles [][3]uint32
	// Added continues the mesh's vertices, so that the first is vertex
	// len(Mesh.Point). All levels of a chain share one list.
	Added []Moved
	// Error is a high estimate of how far the surface has moved, in the units of
	// the poses. It never falls along a chain.
	Error float32
}

// Chain returns a level for each target, which is a number of triangles, the largest
// first. A level has more than its target only if nothing else can go without
// tearing a seam, flipping a triangle or losing a part.
func Chain(ctx context.Context, m Mesh, targets []int) ([]Level, error) {
	s := newSimplifier(&m)
	levels, deviation := make([]Level, len(targets)), 0.0
	for i := range targets {
		if targets[i] >= len(m.Triangles) {
			levels[i].Triangles = slices.Clone(m.Triangles)
			continue
		}
		if err := s.reduce(ctx, targets[i]); err != nil {
			return nil, err
		}
		deviation = max(deviation, s.deviation())
		levels[i] = Level{Triangles: s.output(), Error: float32(deviation)}
	}
	for i := range levels {
		levels[i].Added = s.added
	}
	return levels, nil
}
