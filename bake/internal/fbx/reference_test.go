package fbx

import (
	"bytes"
	"encoding/json"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

func TestRealModelsMatchTheirReferences(t *testing.T) {
	for _, path := range shared.Models(t, "fbx") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s := mustImport(t, readFile(t, path))
			t.Logf("off by %.1e of the diagonal", shared.LoadReference(t, path).Check(t, scenetest.Subject(s), 1e-4))
			if len(s.Warnings) > 0 {
				t.Errorf("warnings: %q", s.Warnings)
			}
		})
	}
}

func TestBlenderExportsMatchBlendersPosesInAnyAxesAndUnit(t *testing.T) {
	var want shared.Reference
	if err := json.Unmarshal(readFile(t, "testdata/blender/poses.json"), &want); err != nil {
		t.Fatal(err)
	}
	for name, unit := range map[string]float64{"y_up_cm": 1, "z_up_m": 1, "x_down_inch": 0.0254, "y_down_mm": 0.001} {
		t.Run(name, func(t *testing.T) {
			s := mustImport(t, readFile(t, "testdata/blender/"+name+".fbx"))
			if got := scenetest.Subject(s).Triangles; got != want.Triangles || len(s.Clips) != 1 {
				t.Fatalf("%d triangles and %d clips, want %d and 1", got, len(s.Clips), want.Triangles)
			}
			for _, sample := range want.Clips[0].Samples {
				pose := scenetest.Pose(s, 0, sample.Time)
				for i, p := range pose.Positions {
					pose.Positions[i] = p.Mul(1 / unit)
				}
				if what, off := sample.Compare(pose, false); off > 1e-5 {
					t.Errorf("at %.3f s, %s is off by %.1e of the diagonal", sample.Time, what, off)
				}
			}
		})
	}
}

func TestBlenderExportKeepsItsMaterialsAndInstances(t *testing.T) {
	s := mustImport(t, readFile(t, "testdata/blender/y_up_cm.fbx"))
	part := func(name string) scene.Part {
		return s.Parts[slices.IndexFunc(s.Parts, func(p scene.Part) bool { return p.Name == name })]
	}
	if part("Held").Mesh != part("Loose").Mesh {
		t.Error("the two props do not share their mesh")
	}
	body := part("Body")
	trim := s.Materials[body.Materials[body.Mesh.Triangles[0].Slot]]
	if trim.Name != "Trim" || trim.Blended || !near(trim.BaseColor[:], []float32{0.6, 0.3, 0.1, 1}, 1e-6) {
		t.Errorf("the first polygon has material %+v", trim)
	}
	cloth := s.Materials[body.Materials[body.Mesh.Triangles[4].Slot]]
	img, err := png.Decode(bytes.NewReader(s.Images[cloth.Maps[baked.BaseColorMap].Texture].Data))
	if err != nil {
		t.Fatal(err)
	}
	// The script paints the foot of the body red, and its top blue.
	for i, uv := range body.Mesh.UVs[0] {
		red, _, _, _ := img.At(0, min(int(uv[1]*2), 1)).RGBA()
		if height := body.Mesh.Positions[i][2]; (red > 0) != (height < 1) {
			t.Errorf("at height %v, UV %v finds red %d", height, uv, red)
		}
	}
}

func TestAnimationOnlyFileMovesItsJointsAsTheModelDoes(t *testing.T) {
	full, bare := mustImport(t, readFile(t, "testdata/blender/z_up_m.fbx")), mustImport(t, readFile(t, "testdata/blender/animation_only.fbx"))
	if len(bare.Parts) != 0 || len(bare.Warnings) != 0 {
		t.Errorf("%d parts and warnings %q, want none", len(bare.Parts), bare.Warnings)
	}
	const joint = "mixamorig:Arm"
	got, want := scenetest.Pose(bare, 0, 0.125).Nodes[joint].Col(3), scenetest.Pose(full, 0, 0.125).Nodes[joint].Col(3)
	if !near(got[:], want[:], 1e-5) || want == (mgl64.Vec4{}) {
		t.Errorf("%s is at %v, want %v", joint, got, want)
	}
}

func TestSamplingDoesNotAllocate(t *testing.T) {
	s := mustImport(t, readFile(t, "testdata/features_7500.fbx"))
	pose := s.NewPose()
	if n := testing.AllocsPerRun(1000, func() { s.Clips[1].Motion.Sample(0.3, pose) }); n > 0 {
		t.Errorf("%v allocations for each sample", n)
	}
}

func TestIsGoesByContent(t *testing.T) {
	for text, want := range map[string]bool{
		"Kaydara FBX Binary  \x00\x1a\x00":      true,
		"; FBX 7.5.0 project file":              true,
		"; a note\r\n\r\nFBXHeaderExtension: {": true,
		"":                                      false,
		"glTF\x02":                              false,
		"<!DOCTYPE html>":                       false,
		"version https://git-lfs.github.com/spec/v1": false,
		strings.Repeat(";\n", 1<<20):                 false,
	} {
		if Is([]byte(text)) != want {
			t.Errorf("Is(%.40q) is not %v", text, want)
		}
	}
}
