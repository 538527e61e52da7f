package gltf

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// meshBuilder reads planned meshes. It takes only the vertices that triangles
// use, since many primitives may share one large accessor.
type meshBuilder struct {
	used       []uint32 // the primitive's vertices, ascending
	renumbered []uint32 // for each of those, its index in the mesh plus 1; else 0
	influences []scene.Influence

	unweighted, negative, undirected, undefined bool
}

func (b *meshBuilder) build(m *mesh, im *importer) {
	defer abort.Wrap("%s", m.label)
	b.unweighted, b.negative, b.undirected, b.undefined = false, false, false, false
	m.reserve()
	for i := range m.primitives {
		b.addPrimitive(m, &m.primitives[i])
	}
	if b.unweighted {
		im.warn("%s has vertices without weights, which follow their first joint", m.label)
	}
	if b.undefined {
		im.warn("%s has weights that are not numbers, so those of a neighboring vertex are used", m.label)
	}
	if b.undirected {
		im.warn("%s has normals or tangents that are not numbers, which are generated instead", m.label)
	}
	if b.negative {
		im.warn("%s has negative weights, which are taken as 0", m.label)
	}
}

// reserve makes room for each attribute that any primitive has.
func (m *mesh) reserve() {
	out := m.out
	out.Triangles = make([]scene.Triangle, 0, m.triangles)
	for _, p := range m.primitives {
		reserve(&out.Positions, p.position, m.vertices)
		reserve(&out.Normals, p.normal, m.vertices)
		reserve(&out.Tangents, p.tangent, m.vertices)
		reserve(&out.Colors, p.color, m.vertices)
		reserve(&out.UVs[0], p.uvs[0], m.vertices)
		reserve(&out.UVs[1], p.uvs[1], m.vertices)
	}
	if m.skinned {
		out.InfluenceStart, out.Influences = make([]uint32, 0, m.vertices+1), make([]scene.Influence, 0, 4*m.vertices)
	}
}

type vector interface {
	mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4
}

func reserve[V vector](list *[]V, a *accessor, n int) {
	if a != nil && *list == nil {
		*list = make([]V, 0, n)
	}
}

// gather appends the used elements of a, if the mesh has that attribute at all.
// What the primitive lacks of it is fill.
func gather[V vector](list *[]V, a *accessor, used []uint32, fill float32, read func(*accessor, uint32, []float32)) {
	if *list == nil {
		return
	}
	value := [4]float32{fill, fill, fill, fill}
	for _, i := range used {
		if a != nil {
			read(a, i, value[:])
		}
		var v V
		for c := range len(v) {
			v[c] = value[c]
		}
		*list = append(*list, v)
	}
}

// readDirection reads a normal or a tangent. Exporters write NaN for those of
// degenerate triangles; they become zero, and so are generated later.
func (b *meshBuilder) readDirection(a *accessor, i uint32, dst []float32) {
	if a.decode(i, dst) >= 0 {
		clear(dst)
		b.undirected = true
	}
}

func (b *meshBuilder) addPrimitive(m *mesh, p *primitive) {
	out, first := m.out, len(m.out.Positions)
	b.addTriangles(out, p)
	read := (*accessor).read
	gather(&out.Positions, p.position, b.used, 0, read)
	gather(&out.Colors, p.color, b.used, 1, read)
	gather(&out.Normals, p.normal, b.used, 0, b.readDirection)
	gather(&out.Tangents, p.tangent, b.used, 0, b.readDirection)
	gather(&out.UVs[0], p.uvs[0], b.used, 0, read)
	gather(&out.UVs[1], p.uvs[1], b.used, 0, read)
	for i := first; i < len(out.Tangents) && p.tangent != nil; i++ {
		out.Tangents[i][3] = float32(math.Copysign(1, float64(out.Tangents[i][3]))) // it may be quantized
	}
	if m.skinned {
		b.addInfluences(out, p)
	}
	for i := range p.targets {
		b.addTarget(&out.Targets[i], &p.targets[i])
	}
	for _, v := range b.used {
		b.renumbered[v] = 0
	}
}

// addTriangles also finds the vertices in use, and numbers them.
func (b *meshBuilder) addTriangles(out *scene.Mesh, p *primitive) {
	count, first := p.position.count, len(out.Triangles)
	if len(b.renumbered) < count {
		b.renumbered = append(b.renumbered, make([]uint32, count-len(b.renumbered))...)
	}
	b.used = slices.Grow(b.used[:0], min(count, 3*p.triangles))
	for i := range uint32(p.triangles) {
		corners := p.corners(i)
		for k, v := range corners {
			if p.indices != nil {
				v = p.indices.integer(v)
			}
			if int64(v) >= int64(count) {
				damaged("triangle %d: index %d is out of range for %d vertices", i, v, count)
			}
			if corners[k] = v; b.renumbered[v] == 0 {
				b.renumbered[v], b.used = 1, append(b.used, v)
			}
		}
		out.Triangles = append(out.Triangles, scene.Triangle{Vertices: corners, Slot: p.slot})
	}
	if len(b.used) == count { // the usual case needs no sort
		for v := range b.used {
			b.used[v] = uint32(v)
		}
	} else {
		slices.Sort(b.used)
	}
	for k, v := range b.used {
		b.renumbered[v] = uint32(len(out.Positions) + k + 1)
	}
	for i := first; i < len(out.Triangles); i++ {
		for k, v := range out.Triangles[i].Vertices {
			out.Triangles[i].Vertices[k] = b.renumbered[v] - 1
		}
	}
}

// corners returns where a triangle's corners are in the primitive's sequence.
func (p *primitive) corners(i uint32) [3]uint32 {
	switch p.mode {
	case gltf.PrimitiveTriangleStrip:
		return [3]uint32{i, i + 1 + i%2, i + 2 - i%2}
	case gltf.PrimitiveTriangleFan:
		return [3]uint32{i + 1, i + 2, 0}
	default:
		return [3]uint32{3 * i, 3*i + 1, 3*i + 2}
	}
}

// standIns gives each vertex whose weights are all NaN another of its triangles, whose weights it takes. An
// exporter makes those by dividing by the sum of no weights, and on any fixed joint the vertex would pull out a spike.
func (b *meshBuilder) standIns(out *scene.Mesh, p *primitive) map[uint32]uint32 {
	if len(p.weights) == 0 || !slices.ContainsFunc(b.used, p.weights[0].allNaN) {
		return nil
	}
	standIns, first := map[uint32]uint32{}, uint32(len(out.Positions)-len(b.used))
	for _, t := range out.Triangles[len(out.Triangles)-p.triangles:] {
		for i := range 9 {
			if v, other := b.used[t.Vertices[i/3]-first], b.used[t.Vertices[i%3]-first]; p.weights[0].allNaN(v) && !p.weights[0].allNaN(other) {
				standIns[v], b.undefined = other, true
			}
		}
	}
	return standIns
}

func (b *meshBuilder) addInfluences(out *scene.Mesh, p *primitive) {
	standIns := b.standIns(out, p)
	for _, v := range b.used {
		if other, ok := standIns[v]; ok {
			v = other
		}
		b.influences = b.influences[:0]
		for set := range p.joints {
			var joints, weights [4]float32
			p.joints[set].read(v, joints[:])
			p.weights[set].read(v, weights[:])
			for k, w := range weights {
				joint := joints[k]
				if joint < 0 || joint > 1<<24 || joint != float32(uint32(joint)) {
					if w > 0 {
						damaged("vertex %d: joint %v is out of range", v, joint)
					}
					joint = 0
				}
				b.negative = b.negative || w < 0
				b.influences = append(b.influences, scene.Influence{Joint: uint32(joint), Weight: w})
			}
		}
		var fallback uint32
		if len(b.influences) > 0 {
			fallback = b.influences[0].Joint
		}
		if !out.AppendInfluences(b.influences, fallback) {
			b.unweighted = true
		}
	}
}
