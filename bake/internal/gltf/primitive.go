package gltf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/names"
)

// mesh is the plan of a scene.Mesh: accessors that are open but not yet read.
type mesh struct {
	label      label
	out        *scene.Mesh
	primitives []primitive
	materials  []int // of each slot
	skinned    bool
	triangles  int64
	vertices   int // at most
}

// primitive has nil for each accessor that it lacks.
type primitive struct {
	mode      gltf.PrimitiveMode
	slot      uint32
	triangles int
	indices   *accessor
	unpacked  map[string]*accessor // the attributes that Draco holds

	position, normal, tangent, color *accessor
	uvs                              [2]*accessor
	joints, weights                  []*accessor
	targets                          []target
}

// target holds the offsets of positions, normals and tangents.
type target [3]*accessor

// What the parts of a mesh take once read, in round figures.
const vertexBytes, influenceSetBytes, triangleBytes, targetBytes = 76, 32, 16, 128

func (r *partReader) planMesh(key meshKey) *mesh {
	source := element("mesh", r.doc.Meshes, key.index)
	m := &mesh{label: label{"mesh", key.index, source.Name}, out: new(scene.Mesh)}
	slots, targets := map[int]uint32{}, 0
	for _, sp := range source.Primitives {
		p, material := r.planPrimitive(m, sp, key.skinned)
		targets = max(targets, len(sp.Targets))
		if p.triangles == 0 {
			continue
		}
		if _, ok := slots[material]; !ok {
			slots[material], m.materials = uint32(len(m.materials)), append(m.materials, material)
		}
		p.slot, m.skinned = slots[material], m.skinned || len(p.joints) > 0
		m.primitives = append(m.primitives, p)
	}
	if key.skinned && !m.skinned && m.triangles > 0 {
		r.warn("%s has a skin but no weights, and follows its node", m.label)
	}
	r.spend(targets, targetBytes)
	for _, name := range targetNames(source, targets) {
		m.out.Targets = append(m.out.Targets, scene.Target{Name: name})
	}
	return m
}

// targetNames follows the convention that the specification suggests.
func targetNames(source *gltf.Mesh, count int) []string {
	extras, _ := source.Extras.(map[string]any)
	list, _ := extras["targetNames"].([]any)
	given := make([]string, count)
	for i := range min(count, len(list)) {
		given[i], _ = list[i].(string)
	}
	return names.Unique("target", given)
}

// planPrimitive returns a primitive of no triangles for one that is left out.
func (r *partReader) planPrimitive(m *mesh, source *gltf.Primitive, skinned bool) (p primitive, material int) {
	defer abort.Wrap("%s", m.label)
	_, ok := source.Attributes[gltf.POSITION]
	p.mode = source.Mode
	if !ok || p.mode != gltf.PrimitiveTriangles && p.mode != gltf.PrimitiveTriangleStrip && p.mode != gltf.PrimitiveTriangleFan {
		r.warn("%s: points, lines and primitives without positions are left out", m.label)
		return p, 0
	}
	r.unpack(&p, source)
	p.position = attributeReader{importer: r.importer, list: source.Attributes, unpacked: p.unpacked}.open(gltf.POSITION, gltf.AccessorVec3)
	corners := r.planTriangles(m, &p, source)
	if p.triangles == 0 {
		return p, 0
	}
	use := r.materials.use(source.Material)
	r.planAttributes(&p, source, use.uvSets, skinned)
	for slot, needed := range use.needsUVs {
		if needed && p.uvs[slot] == nil {
			r.warn("%s has no TEXCOORD_%d for the textures of its material", m.label, use.uvSets[slot])
		}
	}
	vertices := min(corners, p.position.count)
	r.spend(vertices, vertexBytes+influenceSetBytes*len(p.joints))
	m.vertices += vertices
	r.planTargets(m, &p, source, vertices)
	return p, use.index
}

func (r *partReader) planTriangles(m *mesh, p *primitive, source *gltf.Primitive) (corners int) {
	corners = p.position.count
	if source.Indices != nil && p.indices == nil {
		p.indices = r.accessor(*source.Indices, gltf.AccessorScalar)
		if !p.indices.unsigned() {
			damaged("accessor %d holds indices that are not unsigned integers", p.indices.index)
		}
	}
	if p.indices != nil {
		corners = p.indices.count
	}
	p.triangles = max(corners-2, 0)
	if p.mode == gltf.PrimitiveTriangles {
		p.triangles = corners / 3
	}
	if p.triangles == 0 || p.mode == gltf.PrimitiveTriangles && corners%3 != 0 {
		r.warn("%s: an incomplete triangle is left out", m.label)
	}
	m.triangles += int64(p.triangles)
	abort.If(r.src.Limits.CheckTriangles(m.triangles))
	r.spend(p.triangles, triangleBytes)
	return corners
}

// attributeReader opens the attributes of one primitive, or of one of its morph targets.
type attributeReader struct {
	*importer
	list     gltf.PrimitiveAttributes
	unpacked map[string]*accessor // in place of the file's accessors
	vertices int
}

// open returns nil for an attribute that is not in the list.
func (r attributeReader) open(name string, kinds ...gltf.AccessorType) *accessor {
	index, ok := r.list[name]
	if !ok {
		return nil
	}
	defer abort.Wrap("%s", name)
	a := r.unpacked[name]
	if a == nil {
		a = r.accessor(index, kinds...)
	} else if !slices.ContainsFunc(kinds, func(kind gltf.AccessorType) bool { return typeWidths[kind] == a.width }) {
		damaged("its Draco data has %d components, where %v is needed", a.width, kinds[0])
	}
	if a.count < r.vertices {
		damaged("accessor %d has %d values for %d vertices", index, a.count, r.vertices)
	}
	return a
}

func (r *partReader) planAttributes(p *primitive, source *gltf.Primitive, uvSets [2]int, skinned bool) {
	a := attributeReader{importer: r.importer, list: source.Attributes, unpacked: p.unpacked, vertices: p.position.count}
	if p.normal = a.open(gltf.NORMAL, gltf.AccessorVec3); p.normal != nil {
		p.tangent = a.open(gltf.TANGENT, gltf.AccessorVec4) // glTF ignores tangents alone
	}
	p.color = a.open(gltf.COLOR_0, gltf.AccessorVec4, gltf.AccessorVec3)
	for slot, set := range uvSets {
		p.uvs[slot] = a.open(fmt.Sprint("TEXCOORD_", set), gltf.AccessorVec2)
	}
	for set := 0; skinned; set++ {
		joints := a.open(fmt.Sprint("JOINTS_", set), gltf.AccessorVec4)
		weights := a.open(fmt.Sprint("WEIGHTS_", set), gltf.AccessorVec4)
		if joints == nil && weights == nil {
			break
		}
		if joints == nil || weights == nil {
			damaged("it has only one of JOINTS_%d and WEIGHTS_%[1]d", set)
		}
		p.joints, p.weights = append(p.joints, joints), append(p.weights, weights)
	}
}

func (r *partReader) planTargets(m *mesh, p *primitive, source *gltf.Primitive, vertices int) {
	for _, list := range source.Targets {
		a := attributeReader{importer: r.importer, list: list, vertices: p.position.count}
		t := target{a.open(gltf.POSITION, gltf.AccessorVec3)}
		if p.normal != nil {
			t[1] = a.open(gltf.NORMAL, gltf.AccessorVec3)
		}
		if p.tangent != nil {
			t[2] = a.open(gltf.TANGENT, gltf.AccessorVec3, gltf.AccessorVec4)
		}
		for name := range list {
			if strings.HasPrefix(name, "TEXCOORD_") || strings.HasPrefix(name, "COLOR_") {
				r.warn("%s: morphing of UVs and colors is left out", m.label)
			}
		}
		moved := vertices
		if !t.dense() {
			moved = t.sparseCount()
		}
		r.spend(moved, 40)
		p.targets = append(p.targets, t)
	}
}
