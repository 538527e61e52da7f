package asset_test

import (
	"bytes"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/shared"
)

func open(tb testing.TB, path string) *bake.Model {
	tb.Helper()
	m, err := bake.Open(path, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func mustBake(tb testing.TB, m *bake.Model, options bake.Options) *asset.Asset {
	tb.Helper()
	a, _, err := m.Bake(tb.Context(), &options)
	if err != nil {
		tb.Fatal(err)
	}
	return a
}

func meshAt(t *testing.T, a *asset.Asset, clip int, seconds float64) *asset.Mesh {
	t.Helper()
	mesh, err := a.NewMesh(0)
	if pose := graph.ClipPose(clip, seconds); err == nil {
		err = mesh.Deform(&pose)
	}
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

// checkPacks bakes a model's first and last clips apart.
func checkPacks(t *testing.T, path string, options bake.Options) {
	m := open(t, path)
	clips := m.Info().Clips
	options.Clips = []bake.Clip{{Source: clips[0].Name}}
	first := mustBake(t, m, options)
	options.Clips = []bake.Clip{{Source: clips[len(clips)-1].Name, Name: "other"}}
	second := mustBake(t, m, options)
	both, err := asset.Combine(first, second)
	if err != nil {
		t.Fatal(err)
	}
	for i, pack := range []*asset.Asset{first, second} {
		if !reflect.DeepEqual(meshAt(t, both, i, 0.21).Positions, meshAt(t, pack, 0, 0.21).Positions) {
			t.Errorf("clip %d moved", i)
		}
	}
}

func TestRealPacksCombine(t *testing.T) {
	for _, mode := range []bake.Mode{bake.ModeAuto, bake.ModeVertex} {
		checkPacks(t, "../testdata/squire.glb", bake.Options{Mode: mode, LODs: []bake.LOD{{Ratio: 0.4}}})
	}
	for _, path := range shared.Models(t, "*") {
		t.Run(filepath.Base(path), func(t *testing.T) { checkPacks(t, path, bake.Options{Rate: 5}) })
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, c := range []struct {
		name, file string
		options    bake.Options
	}{
		{"Fox", "Fox.glb", bake.Options{}},
		{"FoxVertex", "Fox.glb", bake.Options{Mode: bake.ModeVertex}},
		{"Knight", "KayKit_Knight.glb", bake.Options{}},
		{"KnightVertex", "KayKit_Knight.glb", bake.Options{Mode: bake.ModeVertex, Rate: 10}},
		{"KnightOneFrame", "KayKit_Knight.glb", bake.Options{Clips: []bake.Clip{{Source: "T-Pose"}}, Materials: bake.MaterialOptions{Off: true}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var file bytes.Buffer
			if _, err := mustBake(b, open(b, shared.Path(b, "models/gltf/"+c.file)), c.options).WriteTo(&file); err != nil {
				b.Fatal(err)
			}
			asset.MeasureLoad(b, file.Bytes())
		})
	}
}
