package ebitenvat_test

import (
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// must ends the test on an error: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func bakeAsset(t testing.TB, source *bake.Model, options *bake.Options) *asset.Asset {
	t.Helper()
	a, _, err := source.Bake(t.Context(), options)
	return must(a, err)(t)
}

func bakeModel(t testing.TB, source *bake.Model, options *bake.Options) *ebitenvat.Model {
	t.Helper()
	return must(ebitenvat.NewModel(bakeAsset(t, source, options)))(t)
}

func dataOf(m *ebitenvat.Model) *baked.Data { return baked.Of(m.Asset()) }

func clips(names ...string) (list []bake.Clip) {
	for _, name := range names {
		list = append(list, bake.Clip{Source: name})
	}
	return list
}

func ownSource(t testing.TB, name string) *bake.Model {
	t.Helper()
	return must(bake.Open(filepath.Join("..", "testdata", name+".glb"), nil))(t)
}

func sharedSource(t testing.TB, name string) *bake.Model {
	t.Helper()
	return must(bake.Open(shared.Path(t, "models/"+name), nil))(t)
}

func figureSource(t testing.TB, parts ...figure.Part) *bake.Model {
	t.Helper()
	file := must(figure.GLB(parts...))(t)
	return must(bake.OpenFS(fstest.MapFS{"figure.glb": {Data: file}}, "figure.glb", nil))(t)
}

func figureModel(t testing.TB, parts ...figure.Part) *ebitenvat.Model {
	t.Helper()
	return bakeModel(t, figureSource(t, parts...), &bake.Options{NoLODs: true, Rate: 4})
}

// once bakes a model for the first test that asks. Tests leave its materials alone.
func once(build func(testing.TB) *ebitenvat.Model) func(testing.TB) *ebitenvat.Model {
	var model *ebitenvat.Model
	return func(t testing.TB) *ebitenvat.Model {
		t.Helper()
		if model == nil {
			model = build(t)
		}
		return model
	}
}

// squireGraph blends three clips by speed, and fades to an attack.
var squireGraph = &graph.Definition{
	Default:    "Move",
	Parameters: []graph.Parameter{{Name: "speed", Type: graph.Float}, {Name: "attack", Type: graph.Trigger}},
	States: []graph.StateDefinition{
		{Name: "Move", Blend: []string{"speed"}, Motions: []graph.Motion{
			{Clip: "idle", At: []float64{0}}, {Clip: "walk", At: []float64{1}}, {Clip: "run", At: []float64{3}},
		}},
		{Name: "Attack", Clip: "attack"},
	},
	Transitions: []graph.Transition{
		{From: "Move", To: "Attack", When: []string{"attack"}, Duration: 0.2},
		{From: "Attack", To: "Move", ExitTime: 0.8, Duration: 0.15},
	},
}

var (
	squireModel = once(func(t testing.TB) *ebitenvat.Model {
		return bakeModel(t, ownSource(t, "squire"), &bake.Options{
			Clips: clips("idle", "walk", "run", "attack"), Graph: squireGraph, LODs: []bake.LOD{{Ratio: 0.5}, {Ratio: 0.2}},
			Sockets: []bake.Socket{{Node: "hand.r"}, {Node: "head"}}, Materials: bake.MaterialOptions{Team: []string{"Team"}},
		})
	})
	axeModel = once(func(t testing.TB) *ebitenvat.Model {
		return bakeModel(t, ownSource(t, "axe"), &bake.Options{NoLODs: true})
	})
	foxModel = once(func(t testing.TB) *ebitenvat.Model {
		return bakeModel(t, sharedSource(t, "gltf/Fox.glb"), &bake.Options{Clips: clips("Walk", "Run"), Height: 1})
	})
	knightModel = once(func(t testing.TB) *ebitenvat.Model {
		return bakeModel(t, sharedSource(t, "gltf/KayKit_Knight.glb"), &bake.Options{Clips: clips("Walking_A", "Cheer")})
	})
)
