package surface

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// Needs says which attributes a bake keeps. Vertices that differ only in others are welded.
type Needs struct {
	Normals, Colors bool
	Materials       []baked.Material // what Part.Materials index
}

const none = math.MaxUint32

// maxSiblings bounds the search among one point's vertices, which would be
// quadratic at the hub of a flat-shaded fan.
const maxSiblings = 64

// corner is what a welded vertex is made from.
type corner struct {
	source   uint32 // a vertex of the source mesh
	triangle uint32 // the first to use it
	sibling  uint32 // the previous vertex of the same point
	normal   mgl32.Vec3
	flat     bool // the normal is the triangle's
	side     int8 // the handedness of the UVs, where a normal map needs it generated
}

type welder struct {
	*Piece
	source  *scene.Mesh
	needs   Needs
	uvSets  [2]bool
	motion  []uint64 // of each source vertex, a hash of all that moves it
	shading []uint64 // and of what morph targets do to its basis
	corners []corner
	latest  []uint32 // the newest vertex of each point
}

// Weld rebuilds a part. Vertices share a point only if no pose could part them.
func Weld(part scene.Part, needs Needs) *Piece {
	w := welder{Piece: &Piece{Part: part}, source: part.Mesh, needs: needs}
	w.uvSets[0] = w.source.UVs[0] != nil
	for _, material := range part.Materials {
		for _, m := range needs.Materials[material].Maps {
			w.uvSets[1] = w.uvSets[1] || m.Texture >= 0 && m.UVSet == 1 && w.source.UVs[1] != nil
		}
	}
	w.hashMotion()
	points := w.weldPoints()
	w.corners = make([]corner, 0, len(w.source.Positions))
	triangles := make([]scene.Triangle, len(w.source.Triangles))
	for i, t := range w.source.Triangles {
		triangles[i].Slot = t.Slot
		for j, v := range t.Vertices {
			triangles[i].Vertices[j] = w.vertex(points[v], t.Slot, w.corner(uint32(i), v))
		}
	}
	w.Mesh = w.rebuild(triangles)
	return w.Piece
}

func (w *welder) hashMotion() {
	m := w.source
	w.motion, w.shading = make([]uint64, len(m.Positions)), make([]uint64, len(m.Positions))
	if w.Skin >= 0 {
		for v := range w.motion {
			for _, in := range m.InfluencesOf(uint32(v)) {
				w.motion[v] = mix(mix(w.motion[v], in.Joint), math.Float32bits(in.Weight))
			}
		}
		for v, share := range m.DualQuaternion {
			w.motion[v] = mix(w.motion[v], math.Float32bits(share))
		}
	}
	for i, t := range m.Targets {
		mixOffsets(w.motion, i, t.Vertices, t.Positions)
		mixOffsets(w.shading, i, t.Vertices, t.Normals)
		mixOffsets(w.shading, ^i, t.Vertices, t.Tangents)
	}
}

func mixOffsets(hashes []uint64, target int, vertices []uint32, offsets []mgl32.Vec3) {
	for i, offset := range offsets {
		if offset != (mgl32.Vec3{}) {
			h := &hashes[vertices[i]]
			*h = mixVector(mix(*h, uint32(target)), offset)
		}
	}
}

// mix folds a word into a hash. Unlike hash/maphash, it gives the same result in every run.
func mix(h uint64, word uint32) uint64 {
	h = (h ^ uint64(word) + 1) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

func mixVector(h uint64, v mgl32.Vec3) uint64 {
	for _, x := range v {
		if x == 0 {
			x = 0 // not -0
		}
		h = mix(h, math.Float32bits(x))
	}
	return h
}

// weldPoints returns the point of each source vertex that a triangle uses.
func (w *welder) weldPoints() []uint32 {
	positions := w.source.Positions
	points := slices.Repeat([]uint32{none}, len(positions))
	table := slices.Repeat([]uint32{none}, 2*len(positions)+1) // of source vertices, with linear probing
	for _, t := range w.source.Triangles {
		for _, v := range t.Vertices {
			if points[v] != none {
				continue
			}
			slot := int(mixVector(w.motion[v], positions[v]) % uint64(len(table)))
			for u := table[slot]; u != none && (positions[u] != positions[v] || w.motion[u] != w.motion[v]); u = table[slot] {
				slot = (slot + 1) % len(table)
			}
			if table[slot] == none {
				table[slot], points[v] = v, uint32(len(w.latest))
				w.latest = append(w.latest, none)
			}
			points[v] = points[table[slot]]
		}
	}
	return points
}

func (w *welder) corner(triangle, v uint32) corner {
	c := corner{source: v, triangle: triangle}
	if !w.needs.Normals {
		return c
	}
	m, t := w.source, &w.source.Triangles[triangle]
	if m.Normals != nil {
		c.normal = unit(m.Normals[v])
	}
	if c.normal == (mgl32.Vec3{}) {
		c.normal, c.flat = faceNormal(cornersOf(m.Positions, t)), true
	}
	if w.normalMap(t.Slot).Texture >= 0 && !w.hasTangent(&c) {
		_, c.side = w.faceTangent(t, c.normal)
	}
	return c
}

// vertex returns the welded vertex for a corner, adding it if it is new.
func (w *welder) vertex(point, slot uint32, c corner) uint32 {
	vertex := uint32(len(w.corners))
	wedge := vertex
	for v, n := w.latest[point], 0; v != none && n < maxSiblings; v, n = w.corners[v].sibling, n+1 {
		if other := &w.corners[v]; w.Slot[v] == slot && w.samePaint(other.source, c.source) {
			if w.sameBasis(other, &c) {
				return v
			}
			wedge = w.Wedge[v]
		}
	}
	if c.sibling = w.latest[point]; c.sibling == none {
		w.Points = append(w.Points, vertex)
	}
	w.latest[point] = vertex
	w.corners = append(w.corners, c)
	w.Point, w.Wedge, w.Slot = append(w.Point, point), append(w.Wedge, wedge), append(w.Slot, slot)
	return vertex
}

func (w *welder) samePaint(a, b uint32) bool {
	m := w.source
	return a == b || (!w.uvSets[0] || m.UVs[0][a] == m.UVs[0][b]) &&
		(!w.uvSets[1] || m.UVs[1][a] == m.UVs[1][b]) &&
		(!w.needs.Colors || m.Colors == nil || m.Colors[a] == m.Colors[b])
}

func (w *welder) sameBasis(a, b *corner) bool {
	if !w.needs.Normals {
		return true
	}
	// Morph targets tilt each flat triangle in its own way.
	if a.flat != b.flat || a.flat && len(w.source.Targets) > 0 {
		return false
	}
	const parallel = 0.999999 // a twelfth of a degree
	return a.side == b.side && (a.normal == b.normal || a.normal.Dot(b.normal) > parallel) &&
		w.shading[a.source] == w.shading[b.source] &&
		(w.source.Tangents == nil || w.source.Tangents[a.source] == w.source.Tangents[b.source])
}
