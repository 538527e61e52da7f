package bake_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/bake"
)

func TestAWatcherHearsOfFilesThatAreMissing(t *testing.T) {
	dir := t.TempDir()
	model := filepath.Join(dir, "a.gltf")
	const text = `{"asset": {"version": "2.0"}, "buffers": [{"uri": "data/a.bin", "byteLength": 36}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]}`
	if err := os.WriteFile(model, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	var paths []string
	_, err := bake.Open(model, &bake.OpenOptions{Watch: func(path string) { paths = append(paths, path) }})
	if err == nil || !slices.Contains(paths, model) || !slices.Contains(paths, filepath.Join(dir, "data", "a.bin")) || slices.Contains(paths, dir) {
		t.Errorf("heard of %q, and the error is %v", paths, err)
	}
}
