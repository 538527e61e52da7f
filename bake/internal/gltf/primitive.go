package gltf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/names"
)

// mesh is the plan of a scene.Mesh: accessors that are open but not yet read.
type mesh struct {
	label      string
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

func (r *partReader) planMesh(key meshKey) (*mesh, error) {
	source, err := element("mesh", r.doc.Meshes, key.index)
	if err != nil {
		return nil, err
	}
	m := &mesh{label: label("mesh", key.index, source.Name), out: new(scene.Mesh)}
	slots, targets := map[int]uint32{}, 0
	for _, sp := range source.Primitives {
		p, material, err := r.planPrimitive(m, sp, key.skinned)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.label, err)
		}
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
	for _, name := range targetNames(source, targets) {
		m.out.Targets = append(m.out.Targets, scene.Target{Name: name})
	}
	return m, r.spend(targets, targetBytes)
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
func (r *partReader) planPrimitive(m *mesh, source *gltf.Primitive, skinned bool) (p primitive, material int, err error) {
	_, ok := source.Attributes[gltf.POSITION]
	p.mode = source.Mode
	if !ok || p.mode != gltf.PrimitiveTriangles && p.mode != gltf.PrimitiveTriangleStrip && p.mode != gltf.PrimitiveTriangleFan {
		r.warn("%s: points, lines and primitives without positions are left out", m.label)
		return p, 0, nil
	}
	if err := r.unpack(&p, source); err != nil {
		return p, 0, err
	}
	a := attributeReader{importer: r.importer, unpacked: p.unpacked}
	if p.position = a.open(source.Attributes, gltf.POSITION, gltf.AccessorVec3); a.err != nil {
		return p, 0, a.err
	}
	corners, err := r.planTriangles(m, &p, source)
	if err != nil || p.triangles == 0 {
		return p, 0, err
	}
	use, err := r.materials.use(source.Material)
	if err != nil {
		return p, 0, err
	}
	if err := r.planAttributes(&p, source, use.uvSets, skinned); err != nil {
		return p, 0, err
	}
	for slot, needed := range use.needsUVs {
		if needed && p.uvs[slot] == nil {
			r.warn("%s has no TEXCOORD_%d for the textures of its material", m.label, use.uvSets[slot])
		}
	}
	vertices := min(corners, p.position.count)
	if err := r.spend(vertices, vertexBytes+influenceSetBytes*len(p.joints)); err != nil {
		return p, 0, err
	}
	m.vertices += vertices
	return p, use.index, r.planTargets(m, &p, source, vertices)
}

func (r *partReader) planTriangles(m *mesh, p *primitive, source *gltf.Primitive) (corners int, err error) {
	corners = p.position.count
	if source.Indices != nil && p.indices == nil {
		if p.indices, err = r.accessor(*source.Indices, gltf.AccessorScalar); err != nil {
			return 0, err
		}
		if !p.indices.unsigned() {
			return 0, damaged("accessor %d holds indices that are not unsigned integers", p.indices.index)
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
	if err := r.src.Limits.CheckTriangles(m.triangles); err != nil {
		return 0, err
	}
	return corners, r.spend(p.triangles, triangleBytes)
}

// attributeReader opens the attributes of one primitive, and keeps the first error.
type attributeReader struct {
	*importer
	unpacked map[string]*accessor // in place of the file's accessors
	vertices int
	err      error
}

func (r *attributeReader) open(list gltf.PrimitiveAttributes, name string, kinds ...gltf.AccessorType) *accessor {
	index, ok := list[name]
	if !ok || r.err != nil {
		return nil
	}
	a, err := r.unpacked[name], error(nil)
	if a == nil {
		a, err = r.accessor(index, kinds...)
	} else if !slices.ContainsFunc(kinds, func(kind gltf.AccessorType) bool { return typeWidths[kind] == a.width }) {
		err = damaged("its Draco data has %d components, where %v is needed", a.width, kinds[0])
	}
	if err == nil && a.count < r.vertices {
		err = damaged("accessor %d has %d values for %d vertices", index, a.count, r.vertices)
	}
	if err != nil {
		r.err = fmt.Errorf("%s: %w", name, err)
		return nil
	}
	return a
}

func (r *partReader) planAttributes(p *primitive, source *gltf.Primitive, uvSets [2]int, skinned bool) error {
	a, list := attributeReader{importer: r.importer, unpacked: p.unpacked, vertices: p.position.count}, source.Attributes
	if p.normal = a.open(list, gltf.NORMAL, gltf.AccessorVec3); p.normal != nil {
		p.tangent = a.open(list, gltf.TANGENT, gltf.AccessorVec4) // glTF ignores tangents alone
	}
	p.color = a.open(list, gltf.COLOR_0, gltf.AccessorVec4, gltf.AccessorVec3)
	for slot, set := range uvSets {
		p.uvs[slot] = a.open(list, fmt.Sprint("TEXCOORD_", set), gltf.AccessorVec2)
	}
	for set := 0; skinned; set++ {
		joints := a.open(list, fmt.Sprint("JOINTS_", set), gltf.AccessorVec4)
		weights := a.open(list, fmt.Sprint("WEIGHTS_", set), gltf.AccessorVec4)
		if a.err != nil || joints == nil && weights == nil {
			break
		}
		if joints == nil || weights == nil {
			return damaged("it has only one of JOINTS_%d and WEIGHTS_%[1]d", set)
		}
		p.joints, p.weights = append(p.joints, joints), append(p.weights, weights)
	}
	return a.err
}

func (r *partReader) planTargets(m *mesh, p *primitive, source *gltf.Primitive, vertices int) error {
	a := attributeReader{importer: r.importer, vertices: p.position.count}
	for _, list := range source.Targets {
		t := target{a.open(list, gltf.POSITION, gltf.AccessorVec3)}
		if p.normal != nil {
			t[1] = a.open(list, gltf.NORMAL, gltf.AccessorVec3)
		}
		if p.tangent != nil {
			t[2] = a.open(list, gltf.TANGENT, gltf.AccessorVec3, gltf.AccessorVec4)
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
		if err := r.spend(moved, 40); err != nil {
			return err
		}
		p.targets = append(p.targets, t)
	}
	return a.err
}
