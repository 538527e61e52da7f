package asset_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/dev/shared"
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

// checkPacks bakes one clip of each model, and checks that it looks the same combined.
func checkPacks(t *testing.T, options bake.Options, models ...*bake.Model) {
	var packs []*asset.Asset
	for i, m := range models {
		clips := m.Info().Clips
		options.Clips = []bake.Clip{{Source: clips[i*(len(clips)-1)].Name, Name: fmt.Sprint(i)}}
		packs = append(packs, mustBake(t, m, options))
	}
	both, err := asset.Combine(packs...)
	if err != nil {
		t.Fatal(err)
	}
	for i, pack := range packs {
		if !maps.Equal(edges(meshAt(t, both, i, 0.21)), edges(meshAt(t, pack, 0, 0.21))) {
			t.Errorf("clip %d changed", i)
		}
	}
}

// edges counts a mesh's edges with their normals, which do not depend on its order.
func edges(m *asset.Mesh) map[[3]mgl32.Vec3]int {
	counts := make(map[[3]mgl32.Vec3]int)
	for _, t := range slices.Concat(m.Parts...) {
		for k, v := range t {
			counts[[3]mgl32.Vec3{m.Positions[v], m.Normals[v], m.Positions[t[(k+1)%3]]}]++
		}
	}
	return counts
}

// export returns a model as a file with only one of its clips.
func export(t *testing.T, path string, clip int) *bake.Model {
	doc, err := gltf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	doc.Animations, path = doc.Animations[clip:][:1], filepath.Join(t.TempDir(), "x.glb")
	if err := gltf.SaveBinary(doc, path); err != nil {
		t.Fatal(err)
	}
	return open(t, path)
}

func TestPacksFromOneFileOrFromSeparateExportsCombine(t *testing.T) {
	check := func(path string) {
		whole, first, second := open(t, path), export(t, path, 0), export(t, path, 2)
		for _, mode := range []bake.Mode{bake.ModeBone, bake.ModeVertex} {
			options := bake.Options{Mode: mode, Rate: 5, LODs: []bake.LOD{{Ratio: 0.4}}, Materials: bake.MaterialOptions{MaxTextureSize: 8}}
			checkPacks(t, options, whole, whole)
			checkPacks(t, options, first, second)
		}
	}
	check("../testdata/squire.glb")
	check(shared.Path(t, "models/gltf/Fox.glb"))
}

func TestPacksOfAnotherSizeOrFacingAreRefused(t *testing.T) {
	m := open(t, "../testdata/squire.glb")
	for _, mode := range []bake.Mode{bake.ModeBone, bake.ModeVertex} {
		pack := func(clip string, o bake.Options) *asset.Asset {
			o.Mode, o.Clips, o.Rate, o.NoLODs, o.Materials.Off = mode, []bake.Clip{{Source: clip}}, 5, true, true
			return mustBake(t, m, o)
		}
		first := pack("walk", bake.Options{})
		for want, options := range map[string]bake.Options{
			"size (the second is 1.02 times": {Scale: 1.02},
			"--height":                       {Height: 5},
			"facing (by 180 degrees)":        {Yaw: math.Pi},
			"facing (by 0.573 degrees)":      {Yaw: 0.01},
		} {
			if _, err := asset.Combine(first, pack("run", options)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s mode: got %v, want an error with %q", mode, err, want)
			}
		}
		if _, err := asset.Combine(pack("walk", bake.Options{Height: 2, Yaw: math.Pi}), pack("run", bake.Options{Height: 2, Yaw: -math.Pi})); err != nil {
			t.Errorf("%s mode: %v", mode, err)
		}
	}
}

func TestLayersBlendAcrossPacksAsInOneBake(t *testing.T) {
	m := open(t, "../testdata/squire.glb")
	pack := func(clips ...bake.Clip) *asset.Asset {
		return mustBake(t, m, bake.Options{Clips: clips, Rate: 10, NoLODs: true, Materials: bake.MaterialOptions{Off: true}, Sockets: []bake.Socket{{Node: "hand.r"}}})
	}
	idle, attack := bake.Clip{Source: "idle"}, bake.Clip{Source: "attack"}
	combined, err := asset.Combine(pack(idle), pack(attack))
	if err != nil {
		t.Fatal(err)
	}
	var hands []mgl32.Mat4
	for _, a := range []*asset.Asset{combined, pack(idle, attack)} {
		if a, err = a.WithGraph(&graph.Definition{Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{"chest"}}}}); err != nil {
			t.Fatal(err)
		}
		var pose graph.Pose
		player := graph.NewPlayer(a.Graph())
		player.Layer("Upper").Play("attack", &graph.PlayOptions{Fade: 0.5})
		player.Advance(0.33)
		player.Pose(&pose)
		hand, err := a.Sockets().Model("hand.r", &pose)
		if hands = append(hands, hand); err != nil {
			t.Fatal(err)
		}
	}
	if hands[0].Sub(hands[1]).Mul4x1(mgl32.Vec4{1, 1, 1, 1}).Len() > 1e-3 {
		t.Errorf("the hand is at\n%v, want\n%v", hands[0], hands[1])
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
