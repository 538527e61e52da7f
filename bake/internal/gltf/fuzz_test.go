package gltf_test

import (
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
)

// seeds returns small files that between them use every feature.
func seeds() []*file {
	skinned, morphed, painted, packed := triangle(), triangle(), triangle(), triangle()

	skinned.skin([]uint8{0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, 0.5, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
	skinned.at("skins", 0)["inverseBindMatrices"] = skinned.floats("MAT4", make([]float32, 32)...)
	skinned.at("nodes", 0)["children"] = list{1, 2}
	skinned.doc["scene"] = skinned.add("scenes", object{"nodes": list{0}})
	skinned.primitive()["indices"] = skinned.accessor("SCALAR", unsignedByte, 4, []uint8{0, 1, 2, 1})
	skinned.primitive()["mode"] = 5
	skinned.animate("rotation", "LINEAR", []float32{0, 1}, skinned.floats("VEC4", 0, 0, 0, 1, 0, 1, 0, 0))

	offsets := morphed.add("accessors", object{"type": "VEC3", "componentType": float, "count": 3, "sparse": morphed.sparse([]uint16{1}, []float32{1, 2, 3})})
	morphed.attributes()["NORMAL"], morphed.attributes()["TANGENT"] = 0, morphed.floats("VEC4", make([]float32, 12)...)
	morphed.primitive()["targets"] = list{object{"POSITION": offsets, "NORMAL": 0, "TANGENT": offsets}}
	morphed.at("nodes", 0)["weights"] = list{0.5}
	morphed.animate("weights", "CUBICSPLINE", []float32{0, 1}, morphed.floats("SCALAR", 0, 0, 0, 0, 1, 0))

	painted.attributes()["COLOR_0"], painted.attributes()["TEXCOORD_2"] = 0, painted.floats("VEC2", 0, 0, 1, 0, 0, 1)
	painted.add("images", object{"uri": "data:image/png;base64,AAAA"})
	painted.add("images", object{"bufferView": 0})
	painted.add("samplers", object{"wrapS": 33071})
	painted.add("textures", object{"source": 0, "sampler": 0, "extensions": object{"EXT_texture_webp": object{"source": 1}}})
	painted.primitive()["material"] = painted.add("materials", object{
		"normalTexture": object{"index": 0, "extensions": object{"KHR_texture_transform": object{"texCoord": 2}}},
		"extensions":    object{"KHR_materials_pbrSpecularGlossiness": object{"diffuseTexture": object{"index": 0}}},
	})

	packed.compressIndices()
	packed.at("nodes", 0)["extensions"] = object{"EXT_mesh_gpu_instancing": object{"attributes": object{"TRANSLATION": 0}}}
	packed.at("nodes", 0)["matrix"] = list{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 1, 1, 1}
	packed.animate("scale", "STEP", []float32{0, 1, 2}, 0)
	return []*file{skinned, morphed, painted, packed, dracoTriangle(), lodsAndVisibility()}
}

// compressIndices gives the triangle the indices 2, 1, 0 in meshopt's index mode.
func (f *file) compressIndices() object {
	index := f.accessor("SCALAR", unsignedShort, 3, []byte{0xd1, 2 << 2, 1 << 1, 1 << 1, 0, 0, 0, 0})
	view := f.at("bufferViews", f.at("accessors", index)["bufferView"].(int))
	ext := object{"buffer": 0, "byteOffset": view["byteOffset"], "byteLength": 8, "byteStride": 2, "count": 3, "mode": "INDICES"}
	view["buffer"], view["extensions"] = 1, object{"KHR_meshopt_compression": ext}
	f.primitive()["indices"] = index
	return ext
}

var fuzzLimits = scene.Limits{Bytes: 1 << 22, Nodes: 1000, Triangles: 10_000, Depth: 32, Seconds: 100}

// play fails by panicking: whatever is accepted must be safe to pose.
func play(data []byte) {
	if s, err := open(data, nil, fuzzLimits); err == nil {
		scenetest.Pose(s, -1, 0)
		for i, clip := range s.Clips {
			scenetest.Pose(s, i, clip.Duration/3)
		}
	}
}

func TestSeedsAreValid(t *testing.T) {
	for i, f := range seeds() {
		if s := f.load(t); len(s.Parts) == 0 {
			t.Errorf("seed %d has no parts", i)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, seed := range seeds() {
		f.Add(seed.glb(), []byte{})
		f.Add(seed.embedded(), []byte{})
		f.Add(seed.text(""), seed.bin)
	}
	// The JSON and the buffer also come apart, since few edits leave a GLB's lengths right.
	f.Fuzz(func(_ *testing.T, text, bin []byte) {
		if len(bin) > 0 {
			text = glb(text, bin)
		}
		play(text)
	})
}

// TestAnyValueMayBeWrong does what a fuzzer of bytes seldom does: it keeps the
// JSON well formed, and replaces each value in turn.
func TestAnyValueMayBeWrong(t *testing.T) {
	wrong := list{nil, -1, 0, 1, 2, 3, 1 << 20, int64(1) << 32, int64(1<<63 - 1), 1e300, "", list{}, list{nil}, object{}}
	for _, f := range seeds() {
		try := func(set func(any), old any) {
			for _, v := range wrong {
				set(v)
				func() {
					defer func() {
						if r := recover(); r != nil {
							t.Fatalf("%v in %s", r, f.text(""))
						}
					}()
					play(f.glb())
				}()
			}
			set(old)
		}
		var walk func(v any)
		walk = func(v any) {
			switch v := v.(type) {
			case object:
				for key, child := range v {
					try(func(x any) { v[key] = x }, child)
					walk(child)
				}
			case list:
				for i, child := range v {
					try(func(x any) { v[i] = x }, child)
					walk(child)
				}
			}
		}
		walk(f.doc)
	}
}
