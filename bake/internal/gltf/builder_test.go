package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/gltf"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
)

// The tests write JSON themselves, so that they share nothing with the importer
// and can write what no library would.
type (
	object = map[string]any
	list   = []any
)

const (
	signedByte, unsignedByte   = 5120, 5121
	signedShort, unsignedShort = 5122, 5123
	unsignedInt, float         = 5125, 5126
)

type file struct {
	doc object
	bin []byte
}

// triangle returns a file whose one node, "Body", has one triangle.
func triangle() *file {
	f := &file{doc: object{"asset": object{"version": "2.0"}}}
	position := f.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0)
	f.add("meshes", object{"primitives": list{object{"attributes": object{"POSITION": position}}}})
	f.add("nodes", object{"name": "Body", "mesh": 0})
	return f
}

func (f *file) add(kind string, o any) int {
	items, _ := f.doc[kind].(list)
	f.doc[kind] = append(items, o)
	return len(items)
}

func (f *file) at(kind string, i int) object { return f.doc[kind].(list)[i].(object) }
func (f *file) primitive() object            { return f.at("meshes", 0)["primitives"].(list)[0].(object) }
func (f *file) attributes() object           { return f.primitive()["attributes"].(object) }

func (f *file) addPrimitive(p object) {
	mesh := f.at("meshes", 0)
	mesh["primitives"] = append(mesh["primitives"].(list), p)
}

func (f *file) view(values any) int {
	start := len(f.bin)
	var err error
	if f.bin, err = binary.Append(f.bin, binary.LittleEndian, values); err != nil {
		panic(err)
	}
	length := len(f.bin) - start
	f.bin = append(f.bin, make([]byte, -len(f.bin)&3)...)
	return f.add("bufferViews", object{"buffer": 0, "byteOffset": start, "byteLength": length})
}

func (f *file) accessor(kind string, component, count int, values any) int {
	return f.add("accessors", object{"bufferView": f.view(values), "type": kind, "componentType": component, "count": count})
}

func (f *file) normalized(accessor int) int {
	f.at("accessors", accessor)["normalized"] = true
	return accessor
}

func (f *file) floats(kind string, values ...float32) int {
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	return f.accessor(kind, float, len(values)/width, values)
}

func (f *file) sparse(indices []uint16, values []float32) object {
	return object{
		"count":   len(indices),
		"indices": object{"bufferView": f.view(indices), "componentType": unsignedShort},
		"values":  object{"bufferView": f.view(values)},
	}
}

// animate adds a clip of one channel on node 0.
func (f *file) animate(path, interpolation string, times []float32, output int) object {
	clip := object{
		"samplers": list{object{"input": f.floats("SCALAR", times...), "output": output, "interpolation": interpolation}},
		"channels": list{object{"sampler": 0, "target": object{"node": 0, "path": path}}},
	}
	f.add("animations", clip)
	return clip
}

// skin binds the triangle's vertices to two new joints.
func (f *file) skin(joints []uint8, weights ...float32) {
	f.at("nodes", 0)["skin"] = f.add("skins", object{"joints": list{
		f.add("nodes", object{"name": "Hip"}), f.add("nodes", object{"name": "Knee", "translation": list{0, 0, 8}}),
	}})
	f.attributes()["JOINTS_0"] = f.accessor("VEC4", unsignedByte, 3, joints)
	f.attributes()["WEIGHTS_0"] = f.floats("VEC4", weights...)
}

// text returns the JSON, with the buffer at the given URI or at none.
func (f *file) text(uri string) []byte {
	buffer := object{"byteLength": len(f.bin)}
	if uri != "" {
		buffer["uri"] = uri
	}
	f.doc["buffers"] = list{buffer}
	text, err := json.Marshal(f.doc)
	if err != nil {
		panic(err)
	}
	return text
}

func (f *file) embedded() []byte {
	return f.text("data:application/gltf-buffer;base64," + base64.StdEncoding.EncodeToString(f.bin))
}

func (f *file) glb() []byte { return glb(f.text(""), f.bin) }

func glb(text, bin []byte) []byte {
	size := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), size(2), size(28+len(text)+len(bin)), size(len(text)), []byte("JSON"), text, size(len(bin)), []byte("BIN\x00"), bin)
}

func open(data []byte, fsys fs.FS, limits scene.Limits) (*scene.Scene, error) {
	s, err := gltf.Import(scene.Source{Data: data, FS: fsys, Dir: "models", Limits: limits})
	if err != nil {
		return nil, err
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	scenetest.MustKeepPromises(s)
	return s, nil
}

func (f *file) load(t *testing.T) *scene.Scene {
	t.Helper()
	s, err := open(f.glb(), nil, scene.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// wantCorners compares the corners of all triangles with x, y, z, x...
func wantCorners(t *testing.T, s *scene.Scene, clip int, seconds float64, want ...float64) {
	t.Helper()
	got := scenetest.Pose(s, clip, seconds).Positions
	ok := 3*len(got) == len(want)
	for i := 0; ok && i < len(got); i++ {
		ok = got[i].Sub(mgl64.Vec3(want[3*i:])).Len() < 1e-4
	}
	if !ok {
		t.Errorf("at %g s the corners are %.4f, want %v", seconds, got, want)
	}
}

func wantWarning(t *testing.T, s *scene.Scene, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(s.Warnings, "\n"), want) {
		t.Errorf("warnings %q lack %q", s.Warnings, want)
	}
}

func wantError(t *testing.T, err error, want ...string) {
	t.Helper()
	for _, w := range want {
		if err == nil || !strings.Contains(err.Error(), w) {
			t.Errorf("error %v lacks %q", err, w)
		}
	}
}
