package gltf_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

func TestReadsEveryAccessorLayout(t *testing.T) {
	strided := func(f *file, accessor, stride, offset int) int {
		a := f.at("accessors", accessor)
		a["byteOffset"], f.at("bufferViews", a["bufferView"].(int))["byteStride"] = offset, stride
		return accessor
	}
	for name, position := range map[string]func(*file) int{
		"interleaved, with a short last element": func(f *file) int {
			return strided(f, f.accessor("VEC3", float, 3, []float32{9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0}), 16, 4)
		},
		"padded bytes": func(f *file) int {
			return strided(f, f.accessor("VEC3", signedByte, 3, []int8{0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9}), 4, 0)
		},
		"packed shorts": func(f *file) int { return f.accessor("VEC3", unsignedShort, 3, []uint16{0, 0, 0, 1, 0, 0, 0, 1, 0}) },
		"normalized bytes": func(f *file) int {
			return f.normalized(f.accessor("VEC3", unsignedByte, 3, []uint8{0, 0, 0, 255, 0, 0, 0, 255, 0}))
		},
		"normalized shorts, clamped at -1": func(f *file) int {
			f.at("nodes", 0)["scale"] = list{-1, 1, 1}
			return f.normalized(f.accessor("VEC3", signedShort, 3, []int16{0, 0, 0, -32768, 0, 0, 0, 32767, 0}))
		},
		"sparse over data": func(f *file) int {
			a := f.floats("VEC3", 0, 0, 0, 7, 7, 7, 0, 1, 0)
			f.at("accessors", a)["sparse"] = f.sparse([]uint16{1}, []float32{1, 0, 0})
			return a
		},
		"sparse over zeros": func(f *file) int {
			return f.add("accessors", object{"type": "VEC3", "componentType": float, "count": 3, "sparse": f.sparse([]uint16{1, 2}, []float32{1, 0, 0, 0, 1, 0})})
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := triangle()
			f.attributes()["POSITION"] = position(f)
			wantCorners(t, f.load(t), -1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0)
		})
	}
}

func TestStripsAndFansKeepTheirWinding(t *testing.T) {
	for mode, want := range map[int][]scene.Triangle{
		5: {{Vertices: [3]uint32{0, 1, 2}}, {Vertices: [3]uint32{1, 3, 2}}, {Vertices: [3]uint32{2, 3, 4}}},
		6: {{Vertices: [3]uint32{1, 2, 0}}, {Vertices: [3]uint32{2, 3, 0}}, {Vertices: [3]uint32{3, 4, 0}}},
	} {
		f := triangle()
		f.attributes()["POSITION"], f.primitive()["mode"] = f.floats("VEC3", make([]float32, 15)...), mode
		if got := f.load(t).Parts[0].Mesh.Triangles; !slices.Equal(got, want) {
			t.Errorf("mode %d: got %v, want %v", mode, got, want)
		}
	}
}

func TestLinesAreLeftOutWithAWarning(t *testing.T) {
	f := triangle()
	f.addPrimitive(object{"attributes": f.attributes(), "mode": 1})
	s := f.load(t)
	wantWarning(t, s, "points, lines")
	wantCorners(t, s, -1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0)
}

func TestReadsCompressedViews(t *testing.T) {
	f := triangle()
	f.compressIndices()
	wantCorners(t, f.load(t), -1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0)
}

func TestPrimitivesTakeOnlyTheVerticesTheyUse(t *testing.T) {
	f := triangle()
	shared := f.floats("VEC3", 9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1)
	f.attributes()["POSITION"], f.primitive()["indices"] = shared, f.accessor("SCALAR", unsignedInt, 3, []uint32{3, 1, 2})
	f.addPrimitive(object{
		"attributes": object{"POSITION": shared, "COLOR_0": shared}, "material": f.add("materials", object{}),
		"indices": f.accessor("SCALAR", unsignedByte, 3, []uint8{4, 2, 3}),
	})
	s := f.load(t)
	wantCorners(t, s, -1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0)
	p, white := s.Parts[0], mgl32.Vec4{1, 1, 1, 1}
	if want := []mgl32.Vec4{white, white, white, {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}; !slices.Equal(p.Mesh.Colors, want) {
		t.Errorf("colors %v, want %v", p.Mesh.Colors, want)
	}
	if !slices.Equal(p.Materials, []int{-1, 0}) || p.Mesh.Triangles[1].Slot != 1 {
		t.Errorf("materials %v for triangles %v", p.Materials, p.Mesh.Triangles)
	}
}

func TestSkinUsesEverySetOfWeightsAndNotItsNode(t *testing.T) {
	f := triangle()
	f.at("nodes", 0)["scale"] = list{100, 100, 100}
	f.skin([]uint8{0, 200, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0}, 3, 0, 0, 0, 0.1, 0.1, 0, 0, 0, 0, 0, 0)
	f.attributes()["JOINTS_1"] = f.accessor("VEC4", unsignedShort, 3, []uint16{0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0})
	f.attributes()["WEIGHTS_1"] = f.normalized(f.accessor("VEC4", unsignedByte, 3, []uint8{0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0}))
	s := f.load(t)
	wantCorners(t, s, -1, 0, 0, 0, 2, 1, 0, 8, 0, 1, 8)
	wantWarning(t, s, "without weights")
}

func TestAMeshWithWeightsIsRigidWithoutASkin(t *testing.T) {
	f := triangle()
	f.skin([]uint8{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
	f.add("nodes", object{"mesh": 0, "translation": list{5, 0, 0}})
	wantCorners(t, f.load(t), -1, 0, 0, 0, 8, 1, 0, 8, 0, 1, 8, 5, 0, 0, 6, 0, 0, 5, 1, 0)
}

func TestNodeWeightsOverrideThoseOfTheMesh(t *testing.T) {
	f := triangle()
	lift := f.add("accessors", object{"type": "VEC3", "componentType": float, "count": 3, "sparse": f.sparse([]uint16{2}, []float32{0, 0, 4})})
	f.primitive()["targets"] = list{object{"POSITION": lift}, object{}}
	f.at("meshes", 0)["weights"], f.at("meshes", 0)["extras"] = list{0.5, 0}, object{"targetNames": list{"Smile"}}
	f.add("nodes", object{"mesh": 0, "weights": list{-1, 0}})
	s := f.load(t)
	wantCorners(t, s, -1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, 0, 0, 1, 0, 0, 0, 1, -4)
	want := []scene.Target{{Name: "Smile", Vertices: []uint32{2}, Positions: []mgl32.Vec3{{0, 0, 4}}}, {Name: "target1"}}
	if got := s.Parts[1].Mesh.Targets; !reflect.DeepEqual(got, want) {
		t.Errorf("targets %v, want %v", got, want)
	}
}

func TestInstancesBecomeParts(t *testing.T) {
	f := triangle()
	f.at("nodes", 0)["translation"] = list{0, 0, 1}
	f.at("nodes", 0)["extensions"] = object{"EXT_mesh_gpu_instancing": object{"attributes": object{
		"TRANSLATION": f.floats("VEC3", 0, 0, 0, 5, 0, 0), "SCALE": f.floats("VEC3", 1, 1, 1, 2, 2, 2),
	}}}
	wantCorners(t, f.load(t), -1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 5, 0, 1, 7, 0, 1, 5, 2, 1)
}
