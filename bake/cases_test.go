package bake_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// reloaded bakes one of the shared cases, and reads it back from a .vat.
func reloaded(t *testing.T, name string, options *bake.Options) (*asset.Asset, *baked.Data) {
	t.Helper()
	m, err := bake.Open(shared.Path(t, "cases/"+name), nil)
	if err != nil {
		t.Fatal(err)
	}
	a, _, err := m.Bake(t.Context(), options)
	var file bytes.Buffer
	if err == nil {
		_, err = a.WriteTo(&file)
	}
	if err == nil {
		a, err = asset.Decode(&file, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return a, baked.Of(a)
}

func TestSteppedKeysHoldInASavedFile(t *testing.T) {
	for _, mode := range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
		_, d := reloaded(t, "step.gltf", &bake.Options{Mode: mode})
		x := func(seconds float64) float64 {
			pose := graph.ClipPose(0, seconds)
			return float64(baked.NewDecoder(d).AppendPositions(nil, &pose)[0][0])
		}
		for seconds, want := range map[float64]float64{0.47: 0, 0.483: 0, 0.4999: 0, 0.5: 10, 0.51: 10} {
			if moved := x(seconds) - x(0); moved < want-0.01 || moved > want+0.01 {
				t.Errorf("%v mode: at %g s it has moved %g, want %g", mode, seconds, moved, want)
			}
		}
	}
}

func TestAnEmptyTakeIsKeptButDoesNotPlay(t *testing.T) {
	a, d := reloaded(t, "empty_take.fbx", nil)
	if player := graph.NewPlayer(a.Graph()); player.Current() != "mixamo.com" || d.Clips[0].Name != "Take 001" {
		t.Errorf("it plays %q, and its first clip is %q", player.Current(), d.Clips[0].Name)
	}
}

func TestFaultyDownloadsHaveTheRightTriangles(t *testing.T) {
	for name, want := range map[string][]int{
		"lod_group.fbx": {2, 2, 2}, "maya_zero_end_7400_binary.fbx": {12}, "hidden_mesh.fbx": {4}, "nan_normal.gltf": {2}, "Fox_draco.glb": {576},
	} {
		_, d := reloaded(t, name, nil)
		var got []int
		for _, lod := range d.LODs {
			got = append(got, len(lod.Triangles))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got LODs of %v triangles, want %v", name, got, want)
		}
	}
}
