package gltf

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

// instances returns where a node's mesh stands within it: in one place, unless
// EXT_mesh_gpu_instancing gives several. It counts them against the limits.
func (r *partReader) instances(n *gltf.Node, m *mesh) []mgl64.Mat4 {
	attributes, count := r.instanceAttributes(n)
	if m.skinned && count > 1 {
		r.warn("%s has a skin, so its instances are left out", m.label)
		attributes, count = [3]*accessor{}, 1
	}
	if limit := r.src.Limits.Nodes; count > limit-len(r.out.Parts) {
		abort.Errorf("there are more instances than the limit of %d; export fewer, or raise Limits.Nodes", limit)
	}
	r.triangles += int64(count) * m.triangles
	abort.If(r.src.Limits.CheckTriangles(r.triangles))
	offsets := make([]mgl64.Mat4, count)
	for i := range offsets {
		t := identity
		for k, dst := range [][]float64{t.translation[:], t.rotation[:], t.scale[:]} {
			if attributes[k] != nil {
				attributes[k].readWide(i, dst)
			}
		}
		offsets[i] = t.matrix()
	}
	return offsets
}

// instanceAttributes returns the translations, rotations and scales, or nil for each.
func (r *partReader) instanceAttributes(n *gltf.Node) (attributes [3]*accessor, count int) {
	var ext struct{ Attributes map[string]int }
	extension(n.Extensions, extInstancing, &ext)
	count, known := 1, false
	for k, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		if index, ok := ext.Attributes[name]; ok {
			a := r.accessor(index, []gltf.AccessorType{gltf.AccessorVec3, gltf.AccessorVec4}[k%2])
			if known && a.count != count {
				damaged("the attributes of its instances differ in count")
			}
			attributes[k], count, known = a, a.count, true
		}
	}
	return attributes, count
}
