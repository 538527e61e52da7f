package surface

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// soup returns triangles that share no vertices.
func soup(positions ...mgl32.Vec3) *scene.Mesh {
	m := &scene.Mesh{Positions: positions}
	for v := uint32(0); int(v)+3 <= len(positions); v += 3 {
		m.Triangles = append(m.Triangles, scene.Triangle{Vertices: [3]uint32{v, v + 1, v + 2}})
	}
	return m
}

// kite is two triangles that meet along the Y axis. The second's tip is at z.
func kite(z float32) *scene.Mesh {
	return soup(mgl32.Vec3{0, 0, 0}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{-1, 0, z})
}

func weld(m *scene.Mesh, normals, normalMap bool) *Piece {
	material := baked.DefaultMaterial()
	if normalMap {
		material.Maps[baked.NormalMap].Texture = 0
	}
	part := scene.Part{Mesh: m, Skin: -1, Materials: []int{0}}
	if m.Influences != nil {
		part.Skin = 0
	}
	return Weld(part, Needs{Normals: normals, Colors: true, Materials: []baked.Material{material}})
}

func TestOnlyWhatStaysTogetherIsWelded(t *testing.T) {
	skinned, morphed, unused, seam := kite(0), kite(0), kite(0), kite(0)
	for v := range uint32(6) {
		skinned.AppendInfluences([]scene.Influence{{Joint: v / 3, Weight: 1}}, 0)
	}
	morphed.Targets = []scene.Target{{Vertices: []uint32{3}, Positions: []mgl32.Vec3{{0, 0, 1}}}}
	unused.Positions = append(unused.Positions, mgl32.Vec3{9, 9, 9})
	seam.UVs[0] = []mgl32.Vec2{{}, {}, {}, {1, 1}, {}, {}}
	for _, c := range []struct {
		name             string
		piece            *Piece
		points, vertices int
	}{
		{"flat", weld(kite(0), true, false), 4, 4},
		{"hard edge", weld(kite(1), true, false), 4, 6},
		{"hard edge without normals", weld(kite(1), false, false), 4, 4},
		{"other joints", weld(skinned, false, false), 6, 6},
		{"other morph", weld(morphed, false, false), 5, 5},
		{"unused vertex", weld(unused, true, false), 4, 4},
		{"UV seam", weld(seam, true, false), 4, 5},
	} {
		if len(c.piece.Points) != c.points || len(c.piece.Point) != c.vertices {
			t.Errorf("%s: %d points and %d vertices, want %d and %d", c.name, len(c.piece.Points), len(c.piece.Point), c.points, c.vertices)
		}
	}
}

func TestMirroredUVsGetOppositeTangents(t *testing.T) {
	m := kite(0)
	for _, p := range m.Positions {
		m.UVs[0] = append(m.UVs[0], mgl32.Vec2{mgl32.Abs(p[0]), 1 - p[1]})
	}
	welded := weld(m, true, true).Mesh
	// Up the image is +Y on both sides, and u grows away from the middle.
	for i, want := range []mgl32.Vec4{{1, 0, 0, 1}, {-1, 0, 0, -1}} {
		for _, v := range welded.Triangles[i].Vertices {
			if got := welded.Tangents[v]; got.Sub(want).Len() > 1e-6 {
				t.Errorf("triangle %d: got %v, want %v", i, got, want)
			}
		}
	}
}

func TestFlatNormalsFollowMorphTargets(t *testing.T) {
	m := kite(0)
	m.Targets = []scene.Target{{Vertices: []uint32{5}, Positions: []mgl32.Vec3{{0, 0, 1}}}}
	welded := weld(m, true, false).Mesh
	target, want := welded.Targets[0], mgl32.Vec3{math.Sqrt2 / 2, 0, math.Sqrt2 / 2}
	if len(target.Vertices) != 3 {
		t.Fatalf("the target tilts %d vertices, want 3", len(target.Vertices))
	}
	for i, v := range target.Vertices {
		if got := welded.Normals[v].Add(target.Normals[i]); got.Sub(want).Len() > 1e-6 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestDegenerateTrianglesGetABasis(t *testing.T) {
	m := soup(mgl32.Vec3{}, mgl32.Vec3{}, mgl32.Vec3{})
	m.UVs[0] = make([]mgl32.Vec2, 3)
	welded := weld(m, true, true).Mesh
	normal, tangent := welded.Normals[0], welded.Tangents[0].Vec3()
	if len(welded.Triangles) != 1 || mgl32.Abs(normal.Cross(tangent).Len()-1) > 1e-6 {
		t.Errorf("%d triangles, normal %v, tangent %v", len(welded.Triangles), normal, tangent)
	}
}
