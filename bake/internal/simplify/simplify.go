// Package simplify makes the LODs of an animated mesh by collapsing edges in the
// order of their quadric error (Garland and Heckbert, "Surface Simplification
// Using Quadric Error Metrics", 1997).
package simplify

import "github.com/go-gl/mathgl/mgl32"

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
	// Part is the part of each vertex; no part vanishes. If it is nil, the mesh is one part.
	Part      []uint32
	Triangles [][3]uint32 // of vertices
}

// Level is a simplified mesh, on the same vertices.
type Level struct {
	Triangles [][3]uint32
	// Error is a high estimate of how far the surface has moved, in the units of
	// the poses. It never falls along a chain.
	Error float32
}
