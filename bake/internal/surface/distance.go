package surface

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Stray estimates how far the corners of one set of triangles lie from another
// where they lie farthest, leaving out the odd spike. Both index the vertices of point.
func Stray(shape []mgl32.Vec3, point []uint32, from, to [][3]uint32) float32 {
	const samples = 200
	squares := make([]float32, min(samples, 3*len(from)))
	for i := range squares {
		corner := int(int64(i) * int64(3*len(from)) / int64(len(squares)))
		p := shape[point[from[corner/3][corner%3]]]
		squares[i] = math.MaxFloat32
		for _, t := range to {
			a, b, c := &shape[point[t[0]]], &shape[point[t[1]]], &shape[point[t[2]]]
			// Most triangles are ruled out by their height alone.
			if gap := max(min(a[1], b[1], c[1])-p[1], p[1]-max(a[1], b[1], c[1]), 0); gap*gap < squares[i] {
				squares[i] = min(squares[i], squareDistance(p, [3]mgl32.Vec3{*a, *b, *c}))
			}
		}
	}
	slices.Sort(squares)
	return float32(math.Sqrt(float64(squares[len(squares)*95/100])))
}

// squareDistance is from a point to a triangle.
func squareDistance(p mgl32.Vec3, t [3]mgl32.Vec3) float32 {
	normal := faceNormal(t)
	over, nearest := normal != mgl32.Vec3{}, float32(math.MaxFloat32)
	for i, a := range t {
		edge, offset := t[(i+1)%3].Sub(a), p.Sub(a)
		over = over && edge.Cross(offset).Dot(normal) >= 0
		along := mgl32.Clamp(offset.Dot(edge)/max(edge.LenSqr(), 1e-30), 0, 1)
		nearest = min(nearest, offset.Sub(edge.Mul(along)).LenSqr())
	}
	if height := p.Sub(t[0]).Dot(normal); over {
		return height * height
	}
	return nearest
}
