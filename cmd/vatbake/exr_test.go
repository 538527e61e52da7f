package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// readEXR reads an image with the OpenEXR library.
func readEXR(t *testing.T, path string) (width, height int, values []float64) {
	flags, err := exec.Command("pkg-config", "--cflags", "--libs", "OpenEXR").Output()
	if _, missing := exec.LookPath("c++"); err != nil || missing != nil {
		const need = "needs Debian's libopenexr-dev, g++ and pkg-config"
		if os.Getenv("EBITENVAT_REQUIRE_SHARED") != "" {
			t.Fatal(need)
		}
		t.Skip(need)
	}
	reader := filepath.Join(t.TempDir(), "readexr.exe")
	args := append([]string{filepath.Join("testdata", "readexr.cpp"), "-o", reader}, strings.Fields(string(flags))...)
	if out, err := exec.Command("c++", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	text := bytes.NewReader(must(exec.Command(reader, path).Output()))
	must(fmt.Fscan(text, &width, &height))
	values = make([]float64, 4*width*height)
	for i := range values {
		must(fmt.Fscan(text, &values[i]))
	}
	return width, height, values
}

func TestFoxSkinnedFromTheEXRMatchesItsReference(t *testing.T) {
	model, dir := shared.Path(t, "models/gltf/Fox.glb"), t.TempDir()
	succeed(t, "bake", model, "--as-is", "--rate", "30", "-o", filepath.Join(dir, "my.fox.vat"), "--exr", filepath.Join(dir, "new"))
	layout := decode[struct {
		BoneCount, TextureWidth, TextureHeight int
		Bones                                  []string
		Actions                                []struct {
			Name                 string
			StartRow, FrameCount int
			Duration             float64
		}
	}](t, read(t, filepath.Join(dir, "new", "my.fox.json")))
	width, height, values := readEXR(t, filepath.Join(dir, "new", "my.fox.exr"))
	if last := layout.Actions[2]; layout.BoneCount != 24 || width != 96 || layout.TextureWidth != width ||
		layout.TextureHeight != height || last.StartRow+last.FrameCount != height {
		t.Fatalf("the image is %dx%d, and described as %+v", width, height, layout)
	}

	doc := must(gltf.Open(model))
	for i, node := range doc.Skins[0].Joints {
		if layout.Bones[i] != doc.Nodes[node].Name {
			t.Errorf("bone %d is %q, want %q", i, layout.Bones[i], doc.Nodes[node].Name)
		}
	}
	attribute := func(name string) *gltf.Accessor { return doc.Accessors[doc.Meshes[0].Primitives[0].Attributes[name]] }
	positions := must(modeler.ReadPosition(doc, attribute(gltf.POSITION), nil))
	joints := must(modeler.ReadJoints(doc, attribute(gltf.JOINTS_0), nil))
	weights := must(modeler.ReadWeights(doc, attribute(gltf.WEIGHTS_0), nil))

	subject := shared.Subject{Triangles: len(positions) / 3}
	for _, a := range layout.Actions {
		subject.Clips = append(subject.Clips, shared.Clip{Name: a.Name, Duration: a.Duration})
	}
	subject.Pose = func(clip int, seconds float64) (pose shared.Pose) {
		row := values[4*width*(layout.Actions[clip].StartRow+int(math.Round(30*seconds))):]
		for i, p := range positions {
			var sum mgl64.Vec4
			for k, joint := range joints[i] {
				moved := mgl64.Mat4(row[16*joint:]).Mul4x1(mgl64.Vec4{float64(p[0]), float64(p[1]), float64(p[2]), 1})
				sum = sum.Add(moved.Mul(float64(weights[i][k])))
			}
			pose.Positions = append(pose.Positions, sum.Vec3().Mul(1/sum[3]))
		}
		return pose
	}
	shared.LoadReference(t, model).Check(t, subject, 1e-5)
}
