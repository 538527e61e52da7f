package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

// instances returns where a node's mesh stands within it: in one place, unless
// EXT_mesh_gpu_instancing gives several. It counts them against the limits.
func (r *partReader) instances(n *gltf.Node, m *mesh) ([]mgl64.Mat4, error) {
	attributes, count, err := r.instanceAttributes(n)
	if err != nil {
		return nil, err
	}
	if m.skinned && count > 1 {
		r.warn("%s has a skin, so its instances are left out", m.label)
		attributes, count = [3]*accessor{}, 1
	}
	if limit := r.src.Limits.Nodes; count > limit-len(r.out.Parts) {
		return nil, fmt.Errorf("there are more instances than the limit of %d; export fewer, or raise Limits.Nodes", limit)
	}
	r.triangles += int64(count) * m.triangles
	if err := r.src.Limits.CheckTriangles(r.triangles); err != nil {
		return nil, err
	}
	offsets := make([]mgl64.Mat4, count)
	for i := range offsets {
		t := identity
		for k, dst := range [][]float64{t.translation[:], t.rotation[:], t.scale[:]} {
			if attributes[k] == nil {
				continue
			}
			var v [4]float32
			if err := attributes[k].read(uint32(i), v[:]); err != nil {
				return nil, err
			}
			widen(dst, v[:])
		}
		offsets[i] = t.matrix()
	}
	return offsets, nil
}

// instanceAttributes returns the translations, rotations and scales, or nil for each.
func (r *partReader) instanceAttributes(n *gltf.Node) (attributes [3]*accessor, count int, err error) {
	var ext struct{ Attributes map[string]int }
	if _, err := extension(n.Extensions, extInstancing, &ext); err != nil {
		return attributes, 0, err
	}
	count, known := 1, false
	for k, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		index, ok := ext.Attributes[name]
		if !ok {
			continue
		}
		a, err := r.accessor(index, []gltf.AccessorType{gltf.AccessorVec3, gltf.AccessorVec4}[k%2])
		if err != nil {
			return attributes, 0, err
		}
		if known && a.count != count {
			return attributes, 0, damaged("the attributes of its instances differ in count")
		}
		attributes[k], count, known = a, a.count, true
	}
	return attributes, count, nil
}
