package shared

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// Reference holds poses of a model that another program computed. The schema is
// in shared/reference/README.md.
type Reference struct {
	Model     string // its file name
	Triangles int
	Joints    int
	Clips     []Clip
}

// Clip is one of a model's clips. Only some have samples.
type Clip struct {
	Name     string // as in the file, so it may be empty or repeated
	Duration float64
	Samples  []Sample
}

// Sample is a pose, in world space.
type Sample struct {
	Time     float64
	Min, Max mgl64.Vec3
	Points   []mgl64.Vec3
	Nodes    map[string]mgl64.Mat4
}

// Models returns the paths of the models that have references: those of one
// kind, "gltf" or "fbx", or of both for "*".
func Models(tb testing.TB, kind string) []string {
	tb.Helper()
	if kind == "*" {
		return append(Models(tb, "fbx"), Models(tb, "gltf")...)
	}
	var models []string
	for _, pattern := range []string{"*.glb", "*.gltf", "*.fbx"} {
		found, err := filepath.Glob(Path(tb, path.Join("models", kind, pattern)))
		if err != nil {
			tb.Fatal(err)
		}
		models = append(models, found...)
	}
	if len(models) == 0 {
		tb.Fatalf("no models of kind %q", kind)
	}
	return models
}

// LoadReference returns the reference of the model with the given path or file name.
func LoadReference(tb testing.TB, model string) *Reference {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, "reference/"+filepath.Base(model)+".json"))
	if err != nil {
		tb.Fatal(err)
	}
	r := new(Reference)
	if err := json.Unmarshal(data, r); err != nil {
		tb.Fatalf("reference of %s: %v", model, err)
	}
	return r
}

// NodeNames returns the nodes that the samples hold, sorted.
func (r *Reference) NodeNames() []string {
	all := map[string]mgl64.Mat4{}
	for _, c := range r.Clips {
		for _, s := range c.Samples {
			maps.Copy(all, s.Nodes)
		}
	}
	return slices.Sorted(maps.Keys(all))
}
