package main

import (
	"math"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// writeMesh writes one primitive for each material of a part.
func (w *writer) writeMesh(p part, skinned bool) int {
	var order []*material
	shapes := map[*material]shape{}
	for _, piece := range p.pieces {
		if shapes[piece.material] == nil {
			order = append(order, piece.material)
		}
		shapes[piece.material] = append(shapes[piece.material], piece.shape...)
	}
	mesh := &gltf.Mesh{Name: p.name}
	for _, m := range order {
		mesh.Primitives = append(mesh.Primitives, w.writePrimitive(shapes[m], m, skinned))
	}
	w.doc.Meshes = append(w.doc.Meshes, mesh)
	return len(w.doc.Meshes) - 1
}

// storedVertex is a vertex as the file holds it.
type storedVertex struct {
	position, normal, color [3]float32
	tangent, weights        [4]float32
	uv                      [2]float32
	joints                  [4]uint8
}

func (w *writer) writePrimitive(s shape, m *material, skinned bool) *gltf.Primitive {
	textured := m.colorMap != nil || m.normalMap != nil || m.occlusionMap != nil || m.emissiveMap != nil
	var vertices []storedVertex
	var indices []uint16
	seen := map[storedVertex]uint16{}
	for triangle := range slices.Chunk(s, 3) {
		for _, v := range triangle {
			stored := storedVertex{position: snap3(v.position), normal: snap3(v.normal), color: snap3(v.color)}
			stored.joints, stored.weights = v.weights.stored()
			if textured {
				stored.uv = [2]float32{snap(v.uv[0]), snap(v.uv[1])}
			}
			if m.normalMap != nil {
				t := snap3(reject(tangent(triangle), v.normal))
				stored.tangent = [4]float32{t[0], t[1], t[2], 1}
			}
			if _, ok := seen[stored]; !ok {
				seen[stored] = uint16(len(vertices))
				vertices = append(vertices, stored)
			}
			indices = append(indices, seen[stored])
		}
	}

	a := gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(w.doc, column(vertices, func(v storedVertex) [3]float32 { return v.position })),
		gltf.NORMAL:   modeler.WriteNormal(w.doc, column(vertices, func(v storedVertex) [3]float32 { return v.normal })),
	}
	if textured {
		a[gltf.TEXCOORD_0] = modeler.WriteTextureCoord(w.doc, column(vertices, func(v storedVertex) [2]float32 { return v.uv }))
	}
	if m.normalMap != nil {
		a[gltf.TANGENT] = modeler.WriteTangent(w.doc, column(vertices, func(v storedVertex) [4]float32 { return v.tangent }))
	}
	if m.vertexColors {
		a[gltf.COLOR_0] = modeler.WriteColor(w.doc, column(vertices, func(v storedVertex) [3]float32 { return v.color }))
	}
	if skinned {
		a[gltf.JOINTS_0] = modeler.WriteJoints(w.doc, column(vertices, func(v storedVertex) [4]uint8 { return v.joints }))
		a[gltf.WEIGHTS_0] = modeler.WriteWeights(w.doc, column(vertices, func(v storedVertex) [4]float32 { return v.weights }))
	}
	return &gltf.Primitive{Attributes: a, Indices: new(modeler.WriteIndices(w.doc, indices)), Material: new(w.writeMaterial(m))}
}

func column[T any](vertices []storedVertex, field func(storedVertex) T) []T {
	values := make([]T, len(vertices))
	for i, v := range vertices {
		values[i] = field(v)
	}
	return values
}

// tangent returns the direction in which u grows across a triangle.
func tangent(t shape) vec {
	a, b := t[1].uv.Sub(t[0].uv), t[2].uv.Sub(t[0].uv)
	along := t[1].position.Sub(t[0].position).Mul(b[1]).Sub(t[2].position.Sub(t[0].position).Mul(a[1]))
	return along.Mul(1 / (a[0]*b[1] - b[0]*a[1]))
}

// stored rounds the weights to 256ths that add up to exactly one.
func (w weights) stored() (joints [4]uint8, shares [4]float32) {
	n, sum, given := 0, 0.0, 0.0
	for j, weight := range w {
		sum += weight
		if share := math.Round(sum*256)/256 - given; share > 0 {
			joints[n], shares[n] = uint8(j), float32(share)
			given += share
			n++
		}
	}
	return joints, shares
}
