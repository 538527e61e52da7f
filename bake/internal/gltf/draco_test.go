package gltf_test

import (
	"os"
	"testing"
)

// dracoData has the triangle's positions as attribute 7, joints as 1 and weights as 2, and the indices 2, 0, 1.
func dracoData() []byte {
	data, err := os.ReadFile("../draco/testdata/triangle.drc")
	if err != nil {
		panic(err)
	}
	return data
}

// useDraco takes the triangle's positions from data, and returns the extension's attributes.
func (f *file) useDraco(data []byte) object {
	attributes := object{"POSITION": 7}
	delete(f.at("accessors", 0), "bufferView")
	f.primitive()["extensions"] = object{"KHR_draco_mesh_compression": object{"bufferView": f.view(data), "attributes": attributes}}
	f.doc["extensionsRequired"] = list{"KHR_draco_mesh_compression"}
	return attributes
}

// dracoTriangle has its skin in the Draco data, and a morph target beside it.
func dracoTriangle() *file {
	f := triangle()
	f.skin(make([]uint8, 12), make([]float32, 12)...)
	attributes := f.useDraco(dracoData())
	attributes["JOINTS_0"], attributes["WEIGHTS_0"] = 1, 2
	f.attributes()["WEIGHTS_0"] = f.add("accessors", object{"type": "VEC4", "componentType": unsignedByte, "normalized": true, "count": 3})
	f.primitive()["targets"] = list{object{"POSITION": f.floats("VEC3", 0, 0, 0, 4, 0, 0, 0, 0, 0)}}
	f.at("nodes", 0)["weights"] = list{0.5}
	return f
}

func TestDracoDataIsSkinnedAndMorphed(t *testing.T) {
	f := dracoTriangle()
	f.at("accessors", 0)["count"] = 17 // as exporters may leave it
	wantCorners(t, f.load(t), -1, 0, 0, 1, 0.8*8, 0, 0, 0, 3, 0, 8)
}

func TestAPlainCopyIsPreferredToDracoData(t *testing.T) {
	f := triangle()
	f.useDraco([]byte("not read"))
	f.at("accessors", 0)["bufferView"] = 0
	wantCorners(t, f.load(t), -1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0)
}
