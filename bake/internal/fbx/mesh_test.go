package fbx

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
)

func element(name, mapping, arrays string) string {
	return fmt.Sprintf("LayerElement%s: 0 { MappingInformationType: %q %s }\n", name, mapping, arrays)
}

func TestEveryMappingReachesItsCorners(t *testing.T) {
	// The corners of twoQuads, in the order of their triangles.
	corners := []int{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}
	for mapping, entries := range map[string][]int{
		"ByPolygonVertex": {0, 1, 2, 3, 4, 5, 6, 7},
		"ByVertice":       {0, 1, 4, 3, 1, 2, 5, 4},
		"ByPolygon":       {0, 0, 0, 0, 1, 1, 1, 1},
		"ByEdge":          {0, 1, 2, 3, 4, 5, 6, 1},
		"AllSame":         {0, 0, 0, 0, 0, 0, 0, 0},
	} {
		for _, reference := range []string{"Direct", "IndexToDirect"} {
			n := slices.Max(entries) + 1
			var uvs, normals, colors []float64
			var backward []int
			for i := range n {
				x := float64(i) / 8
				uvs, normals, colors = append(uvs, x, 0.25), append(normals, 2*math.Sin(x), 0, 2*math.Cos(x)), append(colors, 0.5, 0, 1, x)
				backward = append(backward, n-1-i)
			}
			kind := fmt.Sprintf("ReferenceInformationType: %q ", reference)
			m := mustImport(t, meshFile(twoQuads+array("Edges", 0, 1, 2, 3, 4, 5, 6)+
				element("UV", mapping, kind+array("UV", uvs)+array("UVIndex", backward))+
				element("Normal", mapping, kind+array("Normals", normals)+array("NormalsIndex", backward))+
				element("Color", mapping, kind+array("Colors", colors)+array("ColorIndex", backward)), "", "")).Parts[0].Mesh
			for i, corner := range corners {
				entry := entries[corner]
				if reference != "Direct" {
					entry = backward[entry]
				}
				v, x := m.Triangles[i/3].Vertices[i%3], float32(entry)/8
				got := slices.Concat(m.UVs[0][v][:], m.Normals[v][:1], m.Colors[v][:])
				if want := []float32{x, 0.75, float32(math.Sin(float64(x))), 0.21404, 0, 1, x}; !near(got, want, 1e-5) {
					t.Errorf("%s %s: corner %d has %v, want %v", mapping, reference, corner, got, want)
				}
			}
			want := map[string]int{"ByVertice": 6, "AllSame": 6}[mapping]
			if want == 0 {
				want = 8
			}
			if len(m.Positions) != want {
				t.Errorf("%s %s: %d vertices, want %d", mapping, reference, len(m.Positions), want)
			}
		}
	}
}

func TestEqualCornersShareAVertexAtTheTipOfACone(t *testing.T) {
	const sides = 40
	var polygons, uvs []int
	for i := range 2 * sides {
		polygons, uvs = append(polygons, 0, 1, -3), append(uvs, i%sides, 0, 0, 0, 0, 0)
	}
	s := mustImport(t, meshFile(array("Vertices", "0,0,0, 1,0,0, 0,1,0")+array("PolygonVertexIndex", polygons)+
		element("UV", "ByPolygonVertex", array("UV", uvs)), "", ""))
	if got := len(s.Parts[0].Mesh.Positions); got != sides+2 {
		t.Errorf("%d vertices, want %d", got, sides+2)
	}
}

func TestTangentsTakeTheirSideFromTheBinormals(t *testing.T) {
	m := mustImport(t, meshFile(twoQuads+element("Normal", "AllSame", array("Normals", 0, 0, 1))+
		element("Tangent", "AllSame", array("Tangents", 1, 0, 0))+
		element("Binormal", "ByPolygon", array("Binormals", 0, 1, 0, 0, -1, 0)), "", "")).Parts[0].Mesh
	if a, b := m.Tangents[0], m.Tangents[len(m.Tangents)-1]; a != (mgl32.Vec4{1, 0, 0, 1}) || b != (mgl32.Vec4{1, 0, 0, -1}) {
		t.Errorf("tangents are %v and %v", a, b)
	}
}

func TestFlawsThatExportersLeaveAreMendedWithAWarning(t *testing.T) {
	s := mustImport(t, meshFile(array("Vertices", "0,0,0, 1,0,0, 0,1,0")+array("PolygonVertexIndex", "0,-2, -1, 0,1,2")+
		element("Normal", "AllSame", array("Normals", "-1.#IND,-nan(ind),0"))+
		element("UV", "ByPolygonVertex", array("UV", 1, 1)), "", ""))
	if m := s.Parts[0].Mesh; len(m.Triangles) != 1 || m.Normals[0] != (mgl32.Vec3{}) {
		t.Errorf("the mesh is %+v", m)
	}
	wantWarning(t, s, "lines and points", "Thing")
	wantWarning(t, s, "Normals", "generated")
	wantWarning(t, s, "LayerElementUV", "too few")
}

// polygonFile has one polygon with the given outline, placed by a matrix.
func polygonFile(outline []mgl64.Vec2, place mgl64.Mat4) []byte {
	var points []float64
	var indices []int
	for i, p := range outline {
		v := place.Mul4x1(p.Vec4(0, 1))
		points, indices = append(points, v[:3]...), append(indices, i)
	}
	indices[len(indices)-1] = -len(indices)
	return meshFile(array("Vertices", points)+array("PolygonVertexIndex", indices), "", "")
}

func star(corners int, radius func(int) float64) (outline []mgl64.Vec2) {
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		outline = append(outline, mgl64.Vec2{cos, sin}.Mul(radius(i)))
	}
	return outline
}

func TestPolygonsAreCoveredExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	outlines := [][]mgl64.Vec2{
		{{0, 0}, {2, 1}, {4, 0}, {2, 3}}, // a dart
		{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {3, 2}, {3, 3}, {0, 3}, {0, 2}, {0, 1}}, // corners in line
		{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},                 // bridged to a hole
		{{0, 0}, {2, 0}, {2, 0}, {2, 2}, {1, 1}, {1, 1}, {0, 2}},                                         // repeated corners
	}
	for _, outline := range slices.Clone(outlines) {
		for i := 1; i < len(outline); i++ {
			outlines = append(outlines, slices.Concat(outline[i:], outline[:i]))
		}
	}
	outlines = append(outlines, star(20_000, func(int) float64 { return 1 }), star(10_000, func(i int) float64 { return float64(1 + i%2) }))
	for range 100 {
		outlines = append(outlines, star(4+random.IntN(40), func(int) float64 { return 0.1 + random.Float64() }))
	}
	for _, outline := range outlines {
		want := 0.0
		for i, p := range outline {
			q := outline[(i+1)%len(outline)]
			want += p[0]*q[1] - p[1]*q[0]
		}
		for _, place := range []mgl64.Mat4{mgl64.Ident4(), turn("XYZ", 360*random.Float64(), 360*random.Float64(), 50)} {
			corners := scenetest.Pose(mustImport(t, polygonFile(outline, place)), -1, 0).Positions
			// Any triangle that is flipped, or strays outside, adds to the unsigned area.
			got := 0.0
			for c := range slices.Chunk(corners, 3) {
				got += c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Len()
			}
			if len(corners) != 3*(len(outline)-2) || math.Abs(got-want) > 1e-4*want {
				t.Errorf("%d triangles cover %v, want %v, of %.3v", len(corners)/3, got, want, outline[:min(len(outline), 50)])
			}
		}
	}
}

func TestTangledPolygonsKeepTheirTriangleCount(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, spread := range []int{1, 2, 100} {
		outline := make([]mgl64.Vec2, 200)
		for i := range outline {
			outline[i] = mgl64.Vec2{float64(random.IntN(spread)), float64(random.IntN(100))}
		}
		if got := len(mustImport(t, polygonFile(outline, mgl64.Ident4())).Parts[0].Mesh.Triangles); got != 198 {
			t.Errorf("%d triangles, want 198", got)
		}
	}
}

func TestWeightsAreNormalizedAndLooseVerticesFollowTheMesh(t *testing.T) {
	s := mustImport(t, readFile(t, "testdata/features_7500.fbx"))
	part := s.Parts[0]
	if got, want := part.Mesh.InfluencesOf(2), []scene.Influence{{Joint: 1, Weight: 2.0 / 3}, {Joint: 0, Weight: 1.0 / 3}}; !reflect.DeepEqual(got, want) {
		t.Errorf("vertex 2 has %v, want %v", got, want)
	}
	skin, loose := s.Skins[part.Skin], part.Mesh.InfluencesOf(5)[0].Joint
	if skin.Joints[loose] != part.Node {
		t.Errorf("the vertex without weights follows node %d, want %d", skin.Joints[loose], part.Node)
	}
	// The file stores the bind pose, and one of its clusters has no matrix.
	for joint, node := range skin.Joints {
		wantMatrix(t, s.Nodes[node].Name, s.Rest.World[node].Mul4(skin.InverseBind[joint]), shift(0, 0, 1))
	}
	if got := part.Mesh.DualQuaternion[:2]; got[0] != 0.5 || got[1] != 0 {
		t.Errorf("the blend toward dual quaternions is %v", got)
	}
}

func TestChannelPassesThroughItsInBetweens(t *testing.T) {
	for percent, want := range map[float64][]float64{
		0: {0, 0, 0}, 10: {0, 0.25, 0}, 40: {0, 1, 0}, 55: {0, 0.75, 0.25}, 160: {0, -1, 2}, -25: {0.5, 0, 0}, -100: {2, 0, 0},
	} {
		objects := fmt.Sprintf(`Deformer: 3, "", "BlendShape" { } Deformer: 4, "", "BlendShapeChannel" { DeformPercent: %v %s }`,
			percent, array("FullWeights", -50, 40, 100))
		connections := `C: "OO",3,2 C: "OO",4,3 C: "OO",2,8 `
		for id := 5; id < 8; id++ {
			objects += fmt.Sprintf(`Geometry: %d, "", "Shape" { %s }`, id, array("Indexes", 4, 0)+array("Vertices", 1, 2, 3, 4, 5, 6))
			connections += fmt.Sprintf(`C: "OO",%d,4 `, id)
		}
		s := mustImport(t, meshFile(twoQuads, objects+model(8, "Twin"), connections))
		if !near(s.Rest.Weights, slices.Concat(want, want), 1e-12) || s.Parts[1].FirstWeight != 3 {
			t.Errorf("at %v%% the weights are %v, want %v for each instance", percent, s.Rest.Weights, want)
		}
	}
}
