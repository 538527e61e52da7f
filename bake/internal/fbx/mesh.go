package fbx

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// mesh is a scene's mesh, with what each of its instances needs.
type mesh struct {
	*scene.Mesh
	slots    []slot
	uvNames  [2]string
	skin     *skin
	channels []*channel
}

// slot is a polygon's choice among its model's materials. In version 6 it also
// chooses among the model's textures, with -1 for none.
type slot struct {
	material int32
	textures [roleCount]int32
}

const triangleCost = 16

func (im *importer) buildMesh(g *geometry) *mesh {
	w := welder{geometry: g, surface: g.readSurface(), overflow: map[vertex]uint32{}}
	slots := g.readSlots()
	im.spend(g.triangles, triangleCost)
	w.newest, w.vertices = make([]int32, g.pointCount()), make([]weldedVertex, 0, g.pointCount())
	m := &mesh{Mesh: &scene.Mesh{Triangles: make([]scene.Triangle, 0, g.triangles)}, uvNames: w.uvNames}
	var vertices []uint32
	for _, p := range g.polygons() {
		if p.end-p.start < 3 {
			continue
		}
		triangles := im.ears.triangulate(g, p)
		vertices = vertices[:0]
		for corner := p.start; corner < p.end; corner++ {
			vertices = append(vertices, w.weld(corner))
		}
		slot := slots.of(p)
		for _, t := range triangles {
			m.Triangles = append(m.Triangles, scene.Triangle{
				Vertices: [3]uint32{vertices[t[0]], vertices[t[1]], vertices[t[2]]}, Slot: slot,
			})
		}
	}
	m.slots = slots.list
	points := w.fill(m.Mesh)
	m.skin = im.readSkin(g, points, m.Mesh)
	m.channels = im.readChannels(g, points, m.Mesh)
	return m
}

// slotTable numbers the distinct slots of a geometry.
type slotTable struct {
	file      *file
	materials []int32 // for each corner
	textures  [roleCount][]int32
	list      []slot
	numbers   map[slot]uint32
}

func (g *geometry) readSlots() *slotTable {
	read := func(element, array string) []int32 {
		e := g.firstElement(element)
		choices := e.child(array).ints()
		return lookUp(g.mapCorners(e, len(choices)), choices)
	}
	t := &slotTable{file: g.file, materials: read("LayerElementMaterial", "Materials"), numbers: map[slot]uint32{}}
	for i, role := range roles {
		t.textures[i] = read(role.legacyElement, "TextureId")
	}
	return t
}

func (t *slotTable) of(p polygon) uint32 {
	var s slot
	if t.materials != nil {
		s.material = max(t.materials[p.start], 0)
	}
	for i, choices := range t.textures {
		if s.textures[i] = -1; choices != nil {
			s.textures[i] = choices[p.start]
		}
	}
	number, known := t.numbers[s]
	if !known {
		t.file.spend(1, recordCost)
		number = uint32(len(t.list))
		t.numbers[s], t.list = number, append(t.list, s)
	}
	return number
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
