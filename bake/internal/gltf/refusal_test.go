package gltf_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

var nan = float32(math.NaN())

// faults maps what an error must say to the fault that it is for.
var faults = map[string]func(f *file){
	`export the model again with PNG`:              func(f *file) { f.doc["extensionsRequired"] = list{"EXT_texture_avif"} },
	`"ACME_cloth", which is not supported; export`: func(f *file) { f.doc["extensionsRequired"] = list{"ACME_cloth"} },

	`version "1.0"`:            func(f *file) { f.doc["asset"], f.doc["nodes"] = object{"version": "1.0"}, object{} },
	"JSON but not glTF":        func(f *file) { f.doc = object{"name": "game"} },
	"count cannot be the":      func(f *file) { f.at("accessors", 0)["count"] = 2.5 },
	"componentType cannot be":  func(f *file) { f.at("accessors", 0)["componentType"] = 5130 },
	"mode cannot be 9":         func(f *file) { f.primitive()["mode"] = 9 },
	`cannot target "color"`:    func(f *file) { f.animate("color", "STEP", []float32{0, 1, 2}, 0) },
	"2 numbers in place of 3":  func(f *file) { f.at("nodes", 0)["scale"] = list{1, 1} },
	`"translation" holds null`: func(f *file) { f.at("nodes", 0)["translation"] = list{nil, 0, 0} },

	"its own ancestor": func(f *file) { f.at("nodes", 0)["children"] = list{f.add("nodes", object{"children": list{0}})} },
	"a child twice":    func(f *file) { f.add("nodes", object{"children": list{0, 0}}) },

	"mesh 7 is out of range":        func(f *file) { f.at("nodes", 0)["mesh"] = 7 },
	"material -1 is out of range":   func(f *file) { f.primitive()["material"] = -1 },
	"index 3 is out of range for 3": func(f *file) { f.primitive()["indices"] = f.accessor("SCALAR", unsignedByte, 3, []uint8{0, 1, 3}) },
	"joint 2 is out of range":       func(f *file) { f.skin(slices.Repeat([]uint8{2}, 12), slices.Repeat([]float32{1}, 12)...) },
	"sparse index 3":                func(f *file) { f.at("accessors", 0)["sparse"] = f.sparse([]uint16{3}, []float32{0, 0, 0}) },
	"1 values for 3 vertices":       func(f *file) { f.attributes()["NORMAL"] = f.floats("VEC3", 0, 0, 1) },
	"where 2 keys need 6":           func(f *file) { f.animate("scale", "LINEAR", []float32{0, 1}, 0) },
	"out of order":                  func(f *file) { f.animate("scale", "LINEAR", []float32{0, 2, 1}, 0) },

	"accessor 1: element 2 is NaN": func(f *file) { f.attributes()["POSITION"] = f.floats("VEC3", 0, 0, 0, 0, 0, 0, 0, nan, 0) },
	"accessor 2: element 0 is NaN": func(f *file) { f.skin(make([]uint8, 12), slices.Repeat([]float32{nan}, 12)...) },
	"accessor 1: element 1 is NaN": func(f *file) { f.animate("scale", "LINEAR", []float32{0, nan, 1}, 0) },
	"transform is NaN or infinite": func(f *file) { f.at("nodes", 0)["scale"] = list{1e300, 1, 1} },

	"more than the 36 bytes": func(f *file) { f.at("accessors", 0)["count"] = 2_000_000_000 },
	"more than the file can hold": func(f *file) {
		f.attributes()["POSITION"] = f.add("accessors", object{"type": "VEC3", "componentType": float, "count": 9_000_000, "sparse": f.sparse([]uint16{0}, []float32{1, 1, 1})})
	},
	"damaged Draco data":                         func(f *file) { f.useDraco([]byte("DRACO\x02\x02\x01\x01\x00\x00")) },
	"version 1.3, where glTF takes 2.2; convert": func(f *file) { f.useDraco([]byte("DRACO\x01\x03\x01\x01\x00\x00")) },
	"at least 268435456 triangles":               func(f *file) { f.useDraco([]byte("DRACO\x02\x02\x01\x00\x00\x00\x80\x80\x80\x80\x01")) },
	"Draco data lacks POSITION":                  func(f *file) { f.useDraco(dracoData())["POSITION"] = 9 },
	"has 4 components":                           func(f *file) { f.useDraco(dracoData())["POSITION"] = 1 },
	"LOD node 5 is out of range":                 func(f *file) { f.at("nodes", 0)["extensions"] = object{"MSFT_lod": object{"ids": list{5}}} },
	"ends too soon":                              func(f *file) { f.compressIndices()["count"] = 400_000_000 },
	"raise Limits.Seconds":                       func(f *file) { f.animate("scale", "LINEAR", []float32{0, 1, 365 * 86400}, 0) },
	"raise Limits.Triangles": func(f *file) {
		f.primitive()["indices"] = f.accessor("SCALAR", unsignedByte, 90_000, make([]uint8, 90_000))
		f.doc["nodes"] = slices.Repeat(list{object{"mesh": 0}}, 1000)
	},
	"raise Limits.Bytes": func(f *file) {
		many := f.floats("VEC3", make([]float32, 90_000)...)
		f.attributes()["POSITION"], f.primitive()["targets"] = many, slices.Repeat(list{object{"POSITION": many}}, 2000)
	},
	"clip 0: the unpacked model": func(f *file) {
		keys := f.floats("SCALAR", make([]float32, 500_000)...)
		var samplers list
		for range 600 {
			samplers = append(samplers, object{"input": keys, "output": f.add("accessors", f.at("accessors", keys))})
		}
		f.add("animations", object{"samplers": samplers})
	},
	"buffer view 2: the unpacked model": func(f *file) {
		f.compressIndices()["count"] = 300_000_000
		f.add("bufferViews", f.at("bufferViews", 1))
	},
	"more nodes than the limit": func(f *file) { f.doc["nodes"] = slices.Repeat(list{object{}}, 200_000) },
}

func refuse(t *testing.T, data []byte, want string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := open(data, nil, scene.DefaultLimits())
	runtime.ReadMemStats(&after)
	wantError(t, err, want, "; ")
	if n := after.TotalAlloc - before.TotalAlloc; n > 8<<20 {
		t.Errorf("%s: the refusal took %d bytes", want, n)
	}
}

func TestRefusesAFaultWithItsCauseAndRemedyInLittleMemory(t *testing.T) {
	for want, fault := range faults {
		f := triangle()
		fault(f)
		refuse(t, f.glb(), want)
	}
	refuse(t, []byte(`{"extras":`+strings.Repeat("[", 1_000_000)), "raise Limits.Depth")
	refuse(t, []byte(`{"scenes":[`+strings.Repeat("{},", 1_000_000)), "too many empty values")
	refuse(t, []byte("{\n\"nodes\":[{\"scale\":[NaN,1,1]}]}"), "line 2: NaN")
	refuse(t, []byte("{\n\n\"asset\":{},}"), "line 3: invalid JSON")
}

func TestACallerMayRaiseALimit(t *testing.T) {
	f, limits := triangle(), scene.DefaultLimits()
	faults["raise Limits.Seconds"](f)
	limits.Seconds = 1e8
	if _, err := open(f.glb(), nil, limits); err != nil {
		t.Error(err)
	}
}

func TestWarnsOfAnExtensionThatItIgnores(t *testing.T) {
	f := triangle()
	f.doc["extensionsUsed"], f.doc["extensionsRequired"] = list{"KHR_materials_sheen"}, list{"KHR_lights_punctual"}
	s := f.load(t)
	wantWarning(t, s, "KHR_materials_sheen")
	wantWarning(t, s, "KHR_lights_punctual")
}
