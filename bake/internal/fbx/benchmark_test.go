package fbx

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

// sheetFile has a rippled sheet of quads, with normals and UVs for each corner, skinned to two joints.
func sheetFile(triangles int) []byte {
	const columns = 250
	rows := triangles / 2 / columns
	var points, uvs, normals, weights []float32
	var polygons, uvIndices, all []int
	for i := range (rows + 1) * (columns + 1) {
		u, v := float64(i%(columns+1))/columns, float64(i/(columns+1))/float64(rows)
		points, uvs = append(points, float32(u), float32(v), float32(math.Sin(40*u*v)/50)), append(uvs, float32(u), float32(v))
		all, weights = append(all, i), append(weights, float32(v))
	}
	for i := range rows * columns {
		a := i + i/columns
		quad := []int{a, a + 1, a + columns + 2, a + columns + 1}
		polygons, uvIndices = append(polygons, quad[0], quad[1], quad[2], ^quad[3]), append(uvIndices, quad...)
		for _, point := range quad {
			normals = append(normals, points[3*point+2], 0, 1)
		}
	}
	cluster := array("Indexes", all) + array("Weights", weights)
	return meshFile(array("Vertices", points)+array("PolygonVertexIndex", polygons)+
		element("Normal", "ByPolygonVertex", array("Normals", normals))+
		element("UV", "ByPolygonVertex", array("UV", uvs)+array("UVIndex", uvIndices)),
		model(3, "A")+model(4, "B")+`Deformer: 5, "", "Skin" { }
		Deformer: 6, "", "Cluster" { `+cluster+` } Deformer: 7, "", "Cluster" { `+cluster+" }",
		`C: "OO",5,2 C: "OO",6,5 C: "OO",7,5 C: "OO",3,6 C: "OO",4,7`)
}

// BenchmarkImport shows that time and memory are linear: ns/triangle stays level, and B/op grows tenfold.
func BenchmarkImport(b *testing.B) {
	for _, triangles := range []int{50_000, 500_000} {
		ascii := sheetFile(triangles)
		files := [][]byte{encoder{version: 7500, order: binary.LittleEndian, compress: true}.encode(b, ascii), ascii}
		for i, encoding := range []string{"binary", "ascii"} {
			b.Run(fmt.Sprintf("%s/%d", encoding, triangles), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if s, err := Import(sourceOf(files[i])); err != nil || len(s.Parts[0].Mesh.Triangles) != triangles {
						b.Fatal("the sheet was not imported whole: ", err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(triangles), "ns/triangle")
			})
		}
	}
}

func BenchmarkRefuse(b *testing.B) {
	files := badFiles(b)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Import(sourceOf(files[name].data)); err == nil {
					b.Skip("within the default limits")
				}
			}
		})
	}
}

func BenchmarkSample(b *testing.B) {
	s := mustImport(b, readFile(b, shared.Path(b, "models/fbx/Quaternius_Robot.fbx")))
	clip, pose := s.Clips[0], s.NewPose()
	b.ReportAllocs()
	for frame := 0; b.Loop(); frame++ {
		clip.Motion.Sample(math.Mod(float64(frame)/30, clip.Duration), pose)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(len(s.Nodes)), "ns/node")
}
