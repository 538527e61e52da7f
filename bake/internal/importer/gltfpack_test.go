package importer_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/importer"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

func pack(t *testing.T, model string, flags ...string) *scene.Scene {
	t.Helper()
	out := filepath.Join(t.TempDir(), "packed.glb")
	if log, err := exec.CommandContext(t.Context(), "gltfpack", append(flags, "-i", model, "-o", out)...).CombinedOutput(); err != nil {
		t.Fatalf("gltfpack: %v\n%s", err, log)
	}
	s, err := importer.Read(out, importer.Options{Limits: scene.DefaultLimits()})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// TestAgreesWithGltfpack checks the meshopt decoder against the usual encoder.
func TestAgreesWithGltfpack(t *testing.T) {
	if _, err := exec.LookPath("gltfpack"); err != nil {
		t.Skip("gltfpack is not installed")
	}
	for _, name := range []string{"CesiumMan.glb", "MorphStressTest.glb"} {
		model := shared.Path(t, "models/gltf/"+name)
		plain, packed := pack(t, model), pack(t, model, "-cc")
		for i, clip := range shared.LoadReference(t, model).Clips {
			for _, sample := range clip.Samples {
				if what, off := sample.Compare(shared.Pose{Positions: scenetest.Pose(packed, i, sample.Time).Positions}, true); off > 1e-2 {
					t.Errorf("%s at %g s: %s off by %g", name, sample.Time, what, off)
				}
			}
		}
		a, b := plain.Parts[0].Mesh, pack(t, model, "-c").Parts[0].Mesh
		if !slices.Equal(a.Positions, b.Positions) || !slices.EqualFunc(a.Triangles, b.Triangles, sameTriangle) {
			t.Errorf("%s: lossless compression changed the positions or the triangles", name)
		}
		// -cc also reorders the vertices.
		normals := map[mgl32.Vec3][]mgl32.Vec3{}
		for i, p := range a.Positions {
			normals[p] = append(normals[p], a.Normals[i])
		}
		filtered := packed.Parts[0].Mesh
		for i, p := range filtered.Positions {
			if !slices.ContainsFunc(normals[p], func(n mgl32.Vec3) bool { return n.Sub(filtered.Normals[i]).Len() < 0.03 }) {
				t.Fatalf("%s: the normal at %v is %v, want one of %v", name, p, filtered.Normals[i], normals[p])
			}
		}
	}
}

// sameTriangle allows for the encoder's rotating the corners.
func sameTriangle(a, b scene.Triangle) bool {
	v := b.Vertices
	return slices.Contains([][3]uint32{v, {v[1], v[2], v[0]}, {v[2], v[0], v[1]}}, a.Vertices)
}
