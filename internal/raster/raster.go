// Package raster draws baked models on the CPU, with a z-buffer. Sprite sheets are
// drawn with it, LODs are judged by it, and the shaders are tested against it.
//
// Its hot loops spell out their components, as the compiler keeps no array in registers.
package raster

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// View is a camera and the pixels that it fills.
type View struct {
	// Matrix takes the world to (x*w, y*w, z*w, w), with x and y in pixels and
	// the near plane at z = -1.
	Matrix mgl64.Mat4
	// Eye is the camera's position or, with a w of 0, the way to it.
	Eye    mgl64.Vec4
	Bounds image.Rectangle
	Style  Style
	// Samples is how many a Supersampled pixel has along each side. 0 is 1.
	Samples int
}

// Scene is meshes in one z-buffer. The zero value is ready for Set, and keeps its memory from one Set to the next.
type Scene struct {
	view   View
	meshes []projected
	pattern

	// These have the samples row by row. An empty one has the greatest depth.
	depths    []float64
	fragments []fragment

	spans   []span  // of the triangle in hand
	surface Surface // of the sample in hand
}

// projected is a mesh as a view sees it.
type projected struct {
	*Mesh
	points  []point
	front   float64 // the sign of the area of a triangle that faces the camera
	winding float64 // -1 if the mesh is mirrored
}

// point is a position in clip space, and on the screen unless it is before the near plane.
type point struct {
	x, y, z, w       float64
	screenX, screenY float64
	clipped          bool
}

// fragment is a triangle as seen at one sample.
type fragment struct {
	mesh, triangle int32
	u, v           float32 // the weights of its second and third corners
	footprint      float32 // the area of a pixel in u and v; negative on a triangle's back
}

// Set projects meshes for Draw. Their Triangles may change between draws.
func (s *Scene) Set(view View, meshes ...*Mesh) {
	s.view, s.meshes = view, resized(s.meshes, len(meshes))
	s.choose(&view, meshes)
	m := &view.Matrix
	front := -mgl64.Mat4FromRows(m.Row(0), m.Row(1), m.Row(3), view.Eye).Det()
	for i, mesh := range meshes {
		points := resized(s.meshes[i].points, len(mesh.Positions))
		for k := range points {
			p, x, y, z := &points[k], mesh.Positions[k][0], mesh.Positions[k][1], mesh.Positions[k][2]
			p.x, p.y = m[0]*x+m[4]*y+m[8]*z+m[12], m[1]*x+m[5]*y+m[9]*z+m[13]
			p.z, p.w = m[2]*x+m[6]*y+m[10]*z+m[14], m[3]*x+m[7]*y+m[11]*z+m[15]
			if p.screenX, p.screenY, p.clipped = p.x/p.w, p.y/p.w, p.z < -p.w || p.w <= 0; p.clipped {
				p.screenX, p.screenY = 0, 0
			}
		}
		s.meshes[i] = projected{mesh, points, math.Copysign(1, front) * mesh.handedness(), mesh.handedness()}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Draw finds the nearest surface at each sample of some pixels, which become the view's Bounds.
func (s *Scene) Draw(bounds image.Rectangle) {
	s.spread(bounds.Size())
	s.spans = resized(s.spans, len(s.shifts))
	samples := bounds.Dx() * bounds.Dy() * len(s.places)
	s.view.Bounds, s.depths, s.fragments = bounds, resized(s.depths, samples), resized(s.fragments, samples)
	for i := range s.depths {
		s.depths[i] = math.MaxFloat64
	}
	for mesh := range s.meshes {
		for triangle := range s.meshes[mesh].Triangles {
			s.scan(fragment{mesh: int32(mesh), triangle: int32(triangle)})
		}
	}
}

// firstSample returns the index of a pixel's first sample.
func (s *Scene) firstSample(x, y int) int {
	r := &s.view.Bounds
	return (y-r.Min.Y)*s.rows*s.stride + (x-r.Min.X)*s.columns*s.layers
}

func (s *Scene) covered(sample int) bool { return s.depths[sample] < math.MaxFloat64 }
