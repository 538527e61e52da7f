package importer_test

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/ebitenvat/vat/bake/internal/importer"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// model keeps its one triangle in a file outside its own folder.
const model = `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "../data.bin", "byteLength": 36}]}`

func TestExplainsWhatIsNoModel(t *testing.T) {
	for content, want := range map[string]string{
		"":         "empty",
		"\ufeff\n": "empty",
		"gl":       "cut off",
		"version https://git-lfs.github.com/spec/v1\n": "git lfs pull",
		"\n\n<!DOCTYPE html>":                          "web page",
		"404: Not Found":                               "web page",
		"PK\x03\x04":                                   "zip",
		"BLENDER-v304":                                 "Blender",
		"\x89VAT\r\n\x1a\n":                            "already baked",
		"# cube\nv 1 0 0\n":                            "OBJ",
		"\x00\x00\x00\x00":                             "zeros",
		"hello":                                        "neither glTF nor FBX",
	} {
		_, err := importer.Read("hero.glb", importer.Options{FS: fstest.MapFS{"hero.glb": {Data: []byte(content)}}, Limits: scene.DefaultLimits()})
		if err == nil || !strings.HasPrefix(err.Error(), "hero.glb: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v lacks the file's name or %q", content, err, want)
		}
	}
}

func TestExplainsWhatCannotBeOpened(t *testing.T) {
	fsys, limits := fstest.MapFS{"models/hero.gltf": {Data: []byte(model)}}, scene.DefaultLimits()
	limits.Bytes = 100
	for name, want := range map[string]string{"models": "directory", "../hero.gltf": "not a path within", "models/hero.gltf": "raise Limits.Bytes"} {
		if _, err := importer.Read(name, importer.Options{FS: fsys, Limits: limits}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v lacks %q", name, err, want)
		}
	}
	if _, err := importer.Read(filepath.Join(t.TempDir(), "gone.glb"), importer.Options{Limits: limits}); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "gone.glb") != 1 {
		t.Errorf("a missing file: %v", err)
	}
}

func TestTextMayBeSavedAsWindowsDoes(t *testing.T) {
	for kind, linker := range linkers {
		text := strings.ReplaceAll("\ufeff"+strings.Replace(linker("skin.png"), "Skin", "Peau dorée 皮", 1), "\n", "\r\n")
		little, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(text)))
		big, _ := binary.Append(nil, binary.BigEndian, utf16.Encode([]rune(text)))
		for i, data := range [][]byte{[]byte(text), little, big} {
			s, err := importer.Read("hero", importer.Options{FS: fstest.MapFS{"hero": {Data: data}}, Limits: scene.DefaultLimits()})
			if err != nil || s.Materials[0].Name != "Peau dorée 皮" {
				t.Errorf("%s in encoding %d: %v", kind, i, err)
			}
		}
	}
}
