package gltf

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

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
func (im *importer) readParts() error {
	r := partReader{importer: im, materials: newMaterialReader(im), meshes: map[meshKey]*mesh{}, skins: map[int]int{}}
	for i, n := range im.doc.Nodes {
		if n.Mesh == nil || !im.tree.shown[i] {
			continue
		}
		if err := r.planNode(i, n); err != nil {
			return fmt.Errorf("%s: %w", label("node", i, n.Name), err)
		}
	}
	var builder meshBuilder
	for _, m := range r.queue {
		if err := builder.build(m, im); err != nil {
			return fmt.Errorf("%s: %w", m.label, err)
		}
	}
	scene.Rename("part", im.out.Parts, func(p *scene.Part) *string { return &p.Name })
	return nil
}

func (r *partReader) planNode(index int, n *gltf.Node) (err error) {
	key := meshKey{*n.Mesh, n.Skin != nil}
	m := r.meshes[key]
	if m == nil {
		if m, err = r.planMesh(key); err != nil {
			return err
		}
		r.meshes[key], r.queue = m, append(r.queue, m)
	}
	if m.triangles == 0 {
		return nil
	}
	part := scene.Part{
		Name: r.partName(index), Node: r.tree.place[index], Mesh: m.out, Skin: -1,
		FirstWeight: len(r.out.Rest.Weights), Materials: m.materials,
	}
	if m.skinned {
		if part.Skin, err = r.skin(*n.Skin); err != nil {
			return err
		}
	}
	if err := r.addWeights(index, m); err != nil {
		return err
	}
	offsets, err := r.instances(n, m)
	for _, part.Offset = range offsets {
		r.out.Parts = append(r.out.Parts, part)
	}
	return err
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

func (r *partReader) addWeights(index int, m *mesh) error {
	count, n := len(m.out.Targets), r.doc.Nodes[index]
	expressions := len(r.byMesh[*n.Mesh])                  // whose weights follow the file's own
	if err := r.spend(count+expressions, 64); err != nil { // the baker holds several poses
		return err
	}
	weights := make([]float64, count)
	copy(weights, r.doc.Meshes[*n.Mesh].Weights)
	copy(weights, n.Weights)
	r.tree.weights[index] = span{len(r.out.Rest.Weights), count}
	r.out.Rest.Weights = append(append(r.out.Rest.Weights, weights...), make([]float64, expressions)...)
	return nil
}

func (r *partReader) skin(index int) (int, error) {
	if at, ok := r.skins[index]; ok {
		return at, nil
	}
	source, err := element("skin", r.doc.Skins, index)
	if err != nil {
		return 0, err
	}
	skin, err := r.readSkin(source)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", label("skin", index, source.Name), err)
	}
	r.skins[index], r.out.Skins = len(r.out.Skins), append(r.out.Skins, skin)
	return r.skins[index], nil
}

func (r *partReader) readSkin(source *gltf.Skin) (skin scene.Skin, err error) {
	if err := r.spend(len(source.Joints), 136); err != nil {
		return skin, err
	}
	var matrices *accessor
	if source.InverseBindMatrices != nil {
		if matrices, err = r.accessor(*source.InverseBindMatrices, gltf.AccessorMat4); err != nil {
			return skin, err
		}
		if matrices.count < len(source.Joints) {
			return skin, damaged("%d inverse bind matrices for %d joints", matrices.count, len(source.Joints))
		}
	}
	for i, joint := range source.Joints {
		if _, err := element("joint node", r.doc.Nodes, joint); err != nil {
			return skin, err
		}
		bind := mgl64.Ident4()
		if matrices != nil {
			var m [16]float32
			if err := matrices.read(uint32(i), m[:]); err != nil {
				return skin, err
			}
			widen(bind[:], m[:])
			bind.SetRow(3, mgl64.Vec4{3: 1})
		}
		skin.Joints, skin.InverseBind = append(skin.Joints, r.tree.place[joint]), append(skin.InverseBind, bind)
	}
	return skin, nil
}

// widen fills dst from the start of src.
func widen(dst []float64, src []float32) {
	for i := range dst {
		dst[i] = float64(src[i])
	}
}
