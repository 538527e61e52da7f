// Package likeness judges LODs by their pictures. Distance alone cannot: an eye
// lies a hair off the face, and its loss is the first thing that anyone sees.
package likeness

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
)

// Model is what the LODs share.
type Model struct {
	// Data has its parts, points, vertices, LODs, materials and decoded textures.
	Data *baked.Data
	// Poses holds the position of every point in a few poses, each about the origin.
	Poses [][]mgl32.Vec3
	// Normals holds the normal of every vertex in each of them. If it is nil, faces are flat.
	Normals [][]mgl32.Vec3
}

const (
	// samplesAcross is the length of the model's longest side in a picture.
	samplesAcross = 256
	// mostScanned bounds the samples that one picture takes to draw. A character takes about
	// a million; a tangle of large triangles gets a smaller picture in place of minutes of work.
	mostScanned = 20e6
	// A model is seen whole from wholeViews directions. A game may hide the helmet
	// that covers a face, so from partViews more each part is seen alone.
	wholeViews, partViews = 8, 5
)

// view is an orthographic camera on one pose.
type view struct {
	right, up, back mgl32.Vec3
	pose            int
	apart           bool // each part has a picture of its own
}

// views go round the model by the golden angle, from level with it to high above, as games' cameras do.
func (m *Model) views() []view {
	const highest = 1 // radians
	views := make([]view, wholeViews)
	if len(m.Data.Parts) > 1 {
		views = make([]view, wholeViews+partViews)
	}
	for i := range views {
		_, rise := math.Modf(float64(i) * math.Sqrt2)
		turn := mgl32.Rotate3DY(float32(2 * math.Pi * math.Phi * float64(i))).Mul3(mgl32.Rotate3DX(float32(-highest * rise * rise)))
		views[i] = view{right: turn.Col(0), up: turn.Col(1), back: turn.Col(2), pose: i % len(m.Poses), apart: i >= wholeViews}
	}
	return views
}

// sampleSize returns the width of a picture's samples in meters, which is 0 if the model has no size.
func (m *Model) sampleSize() float32 {
	var reach float32
	for _, pose := range m.Poses {
		for _, p := range pose {
			reach = max(reach, mgl32.Abs(p[0]), mgl32.Abs(p[1]), mgl32.Abs(p[2]))
		}
	}
	var boxes float64 // the area that drawing the triangles scans, roughly
	for _, t := range m.Data.LODs[0].Triangles {
		at := func(corner int) mgl32.Vec3 { return m.Poses[0][m.Data.Vertices[t[corner]].Point] }
		boxes += float64(max(at(1).Sub(at(0)).LenSqr(), at(2).Sub(at(0)).LenSqr()))
	}
	return max(2*reach/samplesAcross, float32(math.Sqrt(boxes/mostScanned)))
}

// subjects returns the numbers of a LOD's triangles, in one list for each picture of a view.
func (m *Model) subjects(lod int, apart bool) [][]int32 {
	pictures := make([][]int32, 1)
	if apart {
		pictures = make([][]int32, len(m.Data.Parts))
	}
	for i, t := range m.Data.LODs[lod].Triangles {
		var part uint16
		if apart {
			part = m.Data.Points[m.Data.Vertices[t[0]].Point].Part
		}
		pictures[part] = append(pictures[part], int32(i))
	}
	return pictures
}
