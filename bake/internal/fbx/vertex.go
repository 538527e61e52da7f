package fbx

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/srgb"
)

// surface is everything that may differ between the corners at one control point.
type surface struct {
	normals, tangents, binormals, colors attribute
	uvs                                  [2]attribute
	uvNames                              [2]string
}

func (g *geometry) readSurface() *surface {
	s := &surface{normals: g.readDirections("Normal")}
	if s.normals.present() {
		// The tangents are of use only with the side that the binormals give.
		if s.binormals = g.readDirections("Binormal"); s.binormals.present() {
			s.tangents = g.readDirections("Tangent")
		}
	}
	for i, e := range g.elements("LayerElementUV") {
		if i == len(s.uvs) {
			g.file.warn("mesh %.80q has more than %d UV sets; the rest are left out", g.owner, len(s.uvs))
			break
		}
		s.uvs[i], s.uvNames[i] = g.readAttribute(e, e.child("UV").floats(), 2, "UVIndex"), e.child("Name").text(0)
	}
	s.colors = g.readColors()
	return s
}

// readDirections reads normals, tangents or binormals. Exporters write NaN for
// those of degenerate polygons; they become zero, and so are generated later.
func (g *geometry) readDirections(name string) attribute {
	e := g.firstElement("LayerElement" + name)
	values := e.child(name + "s").rawFloats()
	broken := false
	for i := 0; i+3 <= len(values); i += 3 {
		v := values[i : i+3]
		if length := math.Sqrt(v[0]*v[0] + v[1]*v[1] + v[2]*v[2]); !finite.All(length) {
			clear(v)
			broken = true
		} else if length > 0 {
			v[0], v[1], v[2] = v[0]/length, v[1]/length, v[2]/length
		}
	}
	if broken {
		g.file.warn("%ss of mesh %.80q that are not numbers are generated instead", name, g.owner)
	}
	return g.readAttribute(e, values, 3, name+"sIndex", name+"Index")
}

func (g *geometry) readColors() attribute {
	e := g.firstElement("LayerElementColor")
	values := e.child("Colors").floats()
	black := true
	for i, x := range values {
		if values[i] = min(max(x, 0), 1); i%4 < 3 {
			values[i] = srgb.ToLinear(values[i])
			black = black && x <= 0
		}
	}
	if !slices.ContainsFunc(values, func(x float64) bool { return x < 1 }) {
		return attribute{}
	}
	if black {
		g.file.warn("the vertex colors of mesh %.80q are all black and are ignored", g.owner)
		return attribute{}
	}
	return g.readAttribute(e, values, 4, "ColorIndex")
}

// vertex is a corner's values. Corners that are equal share one.
type vertex struct {
	point   int32
	normal  mgl32.Vec3
	tangent mgl32.Vec4
	uvs     [2]mgl32.Vec2
	color   mgl32.Vec4
}

func (s *surface) vertex(corner int, point int32) vertex {
	v := vertex{point: point, color: mgl32.Vec4{1, 1, 1, 1}}
	s.normals.get(corner, v.normal[:])
	s.colors.get(corner, v.color[:])
	for i := range v.uvs {
		s.uvs[i].get(corner, v.uvs[i][:])
		v.uvs[i][1] = 1 - v.uvs[i][1]
	}
	if s.tangents.get(corner, v.tangent[:3]) {
		var binormal mgl32.Vec3
		s.binormals.get(corner, binormal[:])
		if v.tangent[3] = 1; v.normal.Cross(v.tangent.Vec3()).Dot(binormal) < 0 {
			v.tangent[3] = -1
		}
	}
	return v
}

// welder numbers the distinct vertices of a geometry.
type welder struct {
	*geometry
	*surface
	// Each control point has a short chain of its vertices, which is far quicker
	// than a map. The map takes the rest, such as at the tip of a cone.
	newest   []int32 // for each control point; from 1
	vertices []weldedVertex
	overflow map[vertex]uint32
}

type weldedVertex struct {
	corner int32 // the first with its values
	older  int32 // from 1
}

const (
	longestChain = 8
	vertexCost   = 64
)

func (w *welder) weld(corner int) uint32 {
	point := w.corners[corner]
	v, chain := w.vertex(corner, point), 0
	for n := w.newest[point]; n > 0; n, chain = w.vertices[n-1].older, chain+1 {
		if w.vertex(int(w.vertices[n-1].corner), point) == v {
			return uint32(n - 1)
		}
	}
	index, older := uint32(len(w.vertices)), w.newest[point]
	if chain < longestChain {
		w.newest[point] = int32(index + 1)
	} else if known, ok := w.overflow[v]; ok {
		return known
	} else {
		w.file.spend(3, vertexCost)
		w.overflow[v] = index
	}
	w.vertices = append(w.vertices, weldedVertex{int32(corner), older})
	return index
}

// fill gives m its vertices, and returns the control point of each.
func (w *welder) fill(m *scene.Mesh) []int32 {
	n := len(w.vertices)
	w.file.spend(n, vertexCost)
	points := make([]int32, n)
	m.Positions = make([]mgl32.Vec3, n)
	m.Normals, m.Tangents = room[mgl32.Vec3](&w.normals, n), room[mgl32.Vec4](&w.tangents, n)
	m.UVs = [2][]mgl32.Vec2{room[mgl32.Vec2](&w.uvs[0], n), room[mgl32.Vec2](&w.uvs[1], n)}
	m.Colors = room[mgl32.Vec4](&w.colors, n)
	for i, welded := range w.vertices {
		points[i] = w.corners[welded.corner]
		v := w.vertex(int(welded.corner), points[i])
		m.Positions[i] = narrow(w.point(points[i]))
		set(m.Normals, i, v.normal)
		set(m.Tangents, i, v.tangent)
		set(m.UVs[0], i, v.uvs[0])
		set(m.UVs[1], i, v.uvs[1])
		set(m.Colors, i, v.color)
	}
	return points
}

// room returns a list for an attribute's values, or nil if it is absent.
func room[T any](a *attribute, n int) []T {
	if !a.present() {
		return nil
	}
	return make([]T, n)
}

func set[T any](optional []T, i int, v T) {
	if optional != nil {
		optional[i] = v
	}
}
