package fbx

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
	"github.com/ebitenvat/vat/internal/shared"
)

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func sourceOf(data []byte) scene.Source {
	return scene.Source{Data: data, Dir: ".", Limits: scene.DefaultLimits()}
}

func mustImport(tb testing.TB, source scene.Source) *scene.Scene {
	tb.Helper()
	s, err := Import(source)
	if err == nil {
		err = s.Validate(source.Limits)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestRealModelsMatchTheirReferences(t *testing.T) {
	for _, path := range shared.Models(t, "fbx") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s := mustImport(t, sourceOf(readFile(t, path)))
			reference := shared.LoadReference(t, path)
			t.Logf("off by %.1e of the diagonal; warnings %q", reference.Check(t, scenetest.Subject(s), 1e-4), s.Warnings)
			for i, clip := range reference.Clips {
				if s.Clips[i].Name != clip.Name {
					t.Errorf("clip %d is named %q, want %q", i, s.Clips[i].Name, clip.Name)
				}
			}
		})
	}
}
