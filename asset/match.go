package asset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
)

// The baker orders a mesh, and simplifies it, by how its file's clips move it.
// So two exports of one mesh with different clips come out in different orders,
// and are matched here by what their triangles hold.

// matching gives the point and the vertex of one pack for each of another's.
type matching struct {
	points, vertices []uint32
}

const unmatched = math.MaxUint32

// sameLayout reports whether two packs' meshes are alike down to their order.
func sameLayout(a, b *baked.Data) bool {
	return slices.Equal(a.Points, b.Points) && slices.Equal(a.Groups, b.Groups) &&
		slices.EqualFunc(a.Vertices, b.Vertices, func(x, y baked.Vertex) bool { return x.Point == y.Point && x.UV == y.UV }) &&
		slices.EqualFunc(a.LODs, b.LODs, func(x, y baked.LOD) bool { return slices.Equal(x.Triangles, y.Triangles) })
}

// match finds a's points and vertices in b, which has as many LODs.
func match(a, b *baked.Data) (*matching, error) {
	m := &matching{slices.Repeat([]uint32{unmatched}, len(a.Points)), slices.Repeat([]uint32{unmatched}, len(a.Vertices))}
	ids := make(map[corner]uint32)
	cornersA, cornersB := cornerIDs(a, ids), cornerIDs(b, ids)
	for i, lod := range a.LODs {
		// A generated LOD has no points of its own, so a's serves for both packs.
		if !slices.ContainsFunc(lod.Triangles, func(t [3]uint32) bool { return m.lacksPoint(a, t) }) {
			continue
		}
		if m.pair(a, b, canonical(lod.Triangles, cornersA), canonical(b.LODs[i].Triangles, cornersB)) {
			continue
		}
		if i == 0 {
			return nil, errors.New("they differ in mesh (in its positions, UVs, skin weights or triangles); bake both from one model")
		}
		return nil, fmt.Errorf("they differ in LODs (in the mesh of LOD %d); bake both with the same --lod", i)
	}
	return m, nil
}

func (m *matching) lacksPoint(a *baked.Data, t [3]uint32) bool {
	return slices.ContainsFunc(t[:], func(v uint32) bool { return m.points[a.Vertices[v].Point] == unmatched })
}

// corner is what identifies a vertex, whatever the clips.
type corner struct {
	point baked.Point
	uv    [2]mgl32.Vec2
}

// cornerIDs numbers d's vertices so that those alike, in any pack, get the same number.
func cornerIDs(d *baked.Data, ids map[corner]uint32) []uint32 {
	numbers := make([]uint32, len(d.Vertices))
	for i, v := range d.Vertices {
		c := corner{d.Points[v.Point], v.UV}
		c.point.Morphs = 0 // it goes by the order of the file's vertices
		if _, ok := ids[c]; !ok {
			ids[c] = uint32(len(ids))
		}
		numbers[i] = ids[c]
	}
	return numbers
}

type face struct{ ids, vertices [3]uint32 }

// canonical returns triangles in an order, and each from a corner, that depends only on what they hold.
func canonical(triangles [][3]uint32, ids []uint32) []face {
	faces := make([]face, len(triangles))
	for i, t := range triangles {
		for turn := range 3 {
			f := face{[3]uint32{ids[t[0]], ids[t[1]], ids[t[2]]}, t}
			if turn == 0 || slices.Compare(f.ids[:], faces[i].ids[:]) < 0 {
				faces[i] = f
			}
			t = [3]uint32{t[1], t[2], t[0]}
		}
	}
	slices.SortFunc(faces, func(x, y face) int {
		return cmp.Or(slices.Compare(x.ids[:], y.ids[:]), slices.Compare(x.vertices[:], y.vertices[:]))
	})
	return faces
}

// pair records the corners that correspond, and reports whether all do.
func (m *matching) pair(a, b *baked.Data, facesA, facesB []face) bool {
	if !slices.EqualFunc(facesA, facesB, func(x, y face) bool { return x.ids == y.ids }) {
		return false
	}
	for i := range facesA {
		for k, v := range facesA[i].vertices {
			other := facesB[i].vertices[k]
			point, want := &m.points[a.Vertices[v].Point], b.Vertices[other].Point
			// Points that are alike at rest may part later, so they must not be mixed up.
			if a.Mode == baked.VertexMode && *point != unmatched && *point != want {
				return false
			}
			*point, m.vertices[v] = want, other
		}
	}
	return true
}

// matchCopies matches the vertices that a generated LOD added. Each has the UVs
// and, in every frame, the basis of a vertex that is matched already.
func (m *matching) matchCopies(a *baked.Data) {
	type likeness struct {
		uv    [2]mgl32.Vec2
		basis [8]byte
	}
	size := 4 * a.Normals.Texels()
	bases := a.Texels[4*a.Vectors()*a.Precision.Texels():]
	of := func(v int) likeness {
		l := likeness{uv: a.Vertices[v].UV}
		copy(l.basis[:size], bases[v*size:])
		return l
	}
	originals := make(map[likeness]uint32)
	for v, other := range m.vertices {
		if other != unmatched {
			originals[of(v)] = other
		}
	}
	for v, other := range m.vertices {
		if other == unmatched {
			m.vertices[v] = originals[of(v)]
		}
	}
}

// reorder returns b's frames laid out as a's are.
func (m *matching) reorder(a, b *baked.Data) []byte {
	if a.Mode == baked.BoneMode || a.Texels == nil {
		return b.Texels
	}
	m.matchCopies(a)
	vector, basis := 4*a.Precision.Texels(), 4*a.Normals.Texels()
	texels := make([]byte, 0, 4*len(b.Frames)*a.FrameTexels())
	for frame := range slices.Chunk(b.Texels, 4*b.FrameTexels()) {
		for _, p := range m.points {
			if p == unmatched { // no triangle has it
				p = 0
			}
			texels = append(texels, frame[int(p)*vector:][:vector]...)
		}
		bases := frame[len(b.Points)*vector:]
		for _, v := range m.vertices {
			texels = append(texels, bases[int(v)*basis:][:basis]...)
		}
	}
	return texels
}
