package importer_test

import (
	"path/filepath"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/importer"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

func TestRealModelsMatchTheirReferences(t *testing.T) {
	for _, model := range shared.Models(t, "*") {
		t.Run(filepath.Base(model), func(t *testing.T) {
			s, err := importer.Read(model, importer.Options{Limits: scene.DefaultLimits()})
			if err != nil {
				t.Fatal(err)
			}
			scenetest.MustKeepPromises(s)
			t.Logf("off by %.2g, warnings %q", shared.LoadReference(t, model).Check(t, scenetest.Subject(s), 1e-3), s.Warnings)
			for _, image := range s.Images {
				if image.Err != nil {
					t.Errorf("%s: %v", image.Name, image.Err)
				}
			}
		})
	}
}

func TestADracoModelMatchesThePlainOnesReference(t *testing.T) {
	s, err := importer.Read(shared.Path(t, "cases/Fox_draco.glb"), importer.Options{Limits: scene.DefaultLimits()})
	if err != nil {
		t.Fatal(err)
	}
	shared.LoadReference(t, shared.Path(t, "models/gltf/Fox.glb")).Check(t, scenetest.Subject(s), 1e-3)
}
