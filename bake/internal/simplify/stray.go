package simplify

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
				squares[i] = min(squares[i], float32(toTriangle(widen(&p), widen(a), widen(b), widen(c))))
			}
		}
	}
	slices.Sort(squares)
	return float32(math.Sqrt(float64(squares[len(squares)*95/100])))
}
