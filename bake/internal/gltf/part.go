package gltf

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// partReader turns mesh nodes into parts.
type partReader struct {
	*importer
	materials *materialReader
	meshes    map[meshKey]*mesh
	queue     []*mesh // those still to be filled
	skins     map[int]int
	triangles int64
}

// meshKey tells apart a mesh's use with a skin from its use without.
type meshKey struct {
	index   int
	skinned bool
}

// readParts plans every part before it reads a vertex, so that a file beyond the
// limits is refused at no cost.
func (im *importer) readParts() {
	r := partReader{importer: im, materials: newMaterialReader(im), meshes: map[meshKey]*mesh{}, skins: map[int]int{}}
	for i, n := range im.doc.Nodes {
		if n.Mesh != nil && im.tree.shown[i] {
			r.planNode(i, n)
		}
	}
	var builder meshBuilder
	for _, m := range r.queue {
		builder.build(m, im)
	}
	scene.Rename("part", im.out.Parts, func(p *scene.Part) *string { return &p.Name })
}

func (r *partReader) planNode(index int, n *gltf.Node) {
	defer abort.Wrap("%s", r.nodeLabel(index))
	key := meshKey{*n.Mesh, n.Skin != nil}
	m := r.meshes[key]
	if m == nil {
		m = r.planMesh(key)
		r.meshes[key], r.queue = m, append(r.queue, m)
	}
	if m.triangles == 0 {
		return
	}
	part := scene.Part{
		Name: r.partName(index), Node: r.tree.place[index], Mesh: m.out, Skin: -1,
		FirstWeight: len(r.out.Rest.Weights), Materials: m.materials,
	}
	if m.skinned {
		part.Skin = r.skin(*n.Skin)
	}
	r.addWeights(index, m)
	for _, part.Offset = range r.instances(n, m) {
		r.out.Parts = append(r.out.Parts, part)
	}
}

// partName is the node's own name. Optimizers move a mesh to a nameless child of
// the node that had it, so the mesh's name and the parent's come next.
func (r *partReader) partName(index int) string {
	n, parent := r.doc.Nodes[index], ""
	if p := r.tree.parents[index]; p >= 0 && r.doc.Nodes[p].Mesh == nil {
		parent = r.doc.Nodes[p].Name
	}
	return cmp.Or(n.Name, r.doc.Meshes[*n.Mesh].Name, parent, r.out.Nodes[r.tree.place[index]].Name)
}

func (r *partReader) addWeights(index int, m *mesh) {
	count, n := len(m.out.Targets), r.doc.Nodes[index]
	expressions := len(r.expressions[*n.Mesh]) // whose weights follow the file's own
	r.spend(count+expressions, 64)             // the baker holds several poses
	weights := make([]float64, count)
	copy(weights, r.doc.Meshes[*n.Mesh].Weights)
	copy(weights, n.Weights)
	r.tree.weights[index] = span{len(r.out.Rest.Weights), count}
	r.out.Rest.Weights = append(append(r.out.Rest.Weights, weights...), make([]float64, expressions)...)
}

// skin returns the scene's index of one of the file's skins.
func (r *partReader) skin(index int) int {
	if at, ok := r.skins[index]; ok {
		return at
	}
	source := element("skin", r.doc.Skins, index)
	defer abort.Wrap("%s", label{"skin", index, source.Name})
	r.spend(len(source.Joints), 136)
	var matrices *accessor
	if source.InverseBindMatrices != nil {
		if matrices = r.accessor(*source.InverseBindMatrices, gltf.AccessorMat4); matrices.count < len(source.Joints) {
			damaged("%d inverse bind matrices for %d joints", matrices.count, len(source.Joints))
		}
	}
	var skin scene.Skin
	for i, joint := range source.Joints {
		element("joint node", r.doc.Nodes, joint)
		bind := mgl64.Ident4()
		if matrices != nil {
			matrices.readWide(i, bind[:])
			bind.SetRow(3, mgl64.Vec4{3: 1})
		}
		skin.Joints, skin.InverseBind = append(skin.Joints, r.tree.place[joint]), append(skin.InverseBind, bind)
	}
	r.skins[index], r.out.Skins = len(r.out.Skins), append(r.out.Skins, skin)
	return r.skins[index]
}

// widen fills dst from the start of src.
func widen(dst []float64, src []float32) {
	for i := range dst {
		dst[i] = float64(src[i])
	}
}
