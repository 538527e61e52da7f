package assets_test

import (
	"io/fs"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/examples/assets"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Bytes are not compared, since their last bits differ between architectures.
func TestTheFilesMatchTheirRecipe(t *testing.T) {
	var models []recipe.Model
	for _, path := range must(filepath.Glob("*.toml")) {
		models = append(models, must(recipe.Load(path)).Models...)
	}
	if files := must(fs.Glob(assets.FS, "*")); len(files) != len(models) {
		t.Errorf("the recipes bake %d models, but the files are %v", len(models), files)
	}
	for _, m := range models {
		name := filepath.Base(m.OutputPath())
		fresh, _, err := must(m.Open(nil)).Bake(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		stored := must(asset.Load(assets.FS, name, nil))
		want := content(fresh)
		for what, got := range content(stored) {
			if !reflect.DeepEqual(got, want[what]) {
				t.Errorf("%s has %s %v, want %v; run go generate ./examples/assets", name, what, got, want[what])
			}
		}
		if !t.Failed() && !posesAgree(stored, fresh) {
			t.Errorf("%s moves otherwise than its model; run go generate ./examples/assets", name)
		}
	}
}

func content(a *asset.Asset) map[string]any {
	info, g := a.Info(), a.Graph()
	return map[string]any{
		"storage": []string{info.Mode, info.Precision, info.Normals},
		"clips":   info.Clips, "sockets": info.Sockets, "parts": info.Parts, "materials": info.Materials,
		"LODs": len(info.LODs), "triangles": info.LODs[0].Triangles,
		"graph": g.Mermaid(), "parameters": g.Parameters(),
	}
}

// posesAgree compares the middle of every clip, by a measure that ignores the order of triangles.
func posesAgree(a, b *asset.Asset) bool {
	for i, clip := range a.Info().Clips {
		pose := graph.ClipPose(i, clip.Duration/2)
		if centroid(a, &pose).Sub(centroid(b, &pose)).Len() > 1e-3 {
			return false
		}
	}
	return true
}

func centroid(a *asset.Asset, pose *graph.Pose) (sum mgl32.Vec3) {
	mesh := must(a.NewMesh(0))
	if err := mesh.Deform(pose); err != nil {
		panic(err)
	}
	var corners float32
	for _, part := range mesh.Parts {
		for _, t := range part {
			sum, corners = sum.Add(mesh.Positions[t[0]]).Add(mesh.Positions[t[1]]).Add(mesh.Positions[t[2]]), corners+3
		}
	}
	return sum.Mul(1 / corners)
}
