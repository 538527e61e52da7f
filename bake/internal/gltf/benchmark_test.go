package gltf_test

import (
	"fmt"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// sheet returns a skinned, morphed and textured grid.
func sheet(triangles int) *file {
	const columns = 250
	rows := triangles / (2 * columns)
	var positions, uvs, weights []float32
	var joints []uint8
	var indices []uint32
	for y := range rows + 1 {
		for x := range columns + 1 {
			u, v := float32(x)/columns, float32(y)/float32(rows)
			positions, uvs = append(positions, u, v, 1), append(uvs, u, v)
			joints, weights = append(joints, 0, 1, 0, 0), append(weights, v, 1-v, 0, 0)
			if i := uint32(y*(columns+1) + x); x < columns && y < rows {
				indices = append(indices, i, i+1, i+columns+1, i+1, i+columns+2, i+columns+1)
			}
		}
	}
	f := triangle()
	f.skin(joints, weights...)
	a := f.attributes()
	f.at("accessors", a["JOINTS_0"].(int))["count"] = len(joints) / 4
	a["POSITION"], a["NORMAL"], a["TEXCOORD_0"] = f.floats("VEC3", positions...), f.floats("VEC3", positions...), f.floats("VEC2", uvs...)
	f.primitive()["indices"] = f.accessor("SCALAR", unsignedInt, len(indices), indices)
	f.primitive()["targets"] = list{object{"POSITION": f.floats("VEC3", positions...)}}
	f.animate("weights", "LINEAR", []float32{0, 1}, f.floats("SCALAR", 0, 1))
	return f
}

// BenchmarkImport includes validation. Growth is linear if the two sizes agree in ns/triangle.
func BenchmarkImport(b *testing.B) {
	for _, triangles := range []int{50_000, 500_000} {
		b.Run(fmt.Sprint(triangles), func(b *testing.B) {
			data := sheet(triangles).glb()
			b.ReportAllocs()
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if _, err := open(data, nil, scene.DefaultLimits()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(triangles), "ns/triangle")
		})
	}
}
