package fbx

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// These functions write small ASCII files, in meters, and import them.

const second int64 = 46186158000

func fileOf(objects, connections string) []byte {
	return []byte(`; FBX 7.5.0 project file
FBXHeaderExtension: { FBXVersion: 7500 }
GlobalSettings: { ` + props("UnitScaleFactor=100") + ` }
Objects: {
` + objects + `
}
Connections: {
` + connections + `
}
`)
}

// props writes properties given as name=values.
func props(list ...string) string {
	text := "Properties70: {"
	for _, p := range list {
		name, values, _ := strings.Cut(p, "=")
		text += fmt.Sprintf(` P: "%s","","","",%s`, name, values)
	}
	return text + " }"
}

func model(id int, name string, list ...string) string {
	return fmt.Sprintf("Model: %d, \"Model::%s\", \"Null\" { %s }\n", id, name, props(list...))
}

func array(name string, values ...any) string {
	text := strings.Trim(fmt.Sprintln(values...), "\n")
	fields := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,[]", r) })
	return fmt.Sprintf("%s: *%d { a: %s }\n", name, len(fields), strings.Join(fields, ","))
}

// meshFile has model 1 with geometry 2, which holds the given records.
func meshFile(geometry, objects, connections string) []byte {
	return fileOf(model(1, "Thing")+`Geometry: 2, "Geometry::", "Mesh" { `+geometry+" }\n"+objects, `C: "OO",2,1 `+connections)
}

// twoQuads share the edge from control point 1 to 4.
var twoQuads = array("Vertices", "0,0,0, 1,0,0, 2,0,0, 0,1,0, 1,1,0, 2,1,0") + array("PolygonVertexIndex", "0,1,4,-4, 1,2,5,-5")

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

func importSource(tb testing.TB, source scene.Source) *scene.Scene {
	tb.Helper()
	s, err := Import(source)
	if err == nil {
		err = s.Validate()
	}
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func mustImport(tb testing.TB, data []byte) *scene.Scene {
	tb.Helper()
	return importSource(tb, sourceOf(data))
}

func poseAt(s *scene.Scene, clip int, seconds float64) *scene.Pose {
	p := s.NewPose()
	s.Clips[clip].Motion.Sample(seconds, p)
	return p
}

func near[T float32 | float64](got, want []T, tolerance float64) bool {
	return slices.EqualFunc(got, want, func(a, b T) bool { return math.Abs(float64(a-b)) <= tolerance })
}

func wantMatrix(t *testing.T, what string, got, want mgl64.Mat4) {
	t.Helper()
	if !near(got[:], want[:], 1e-6) {
		t.Errorf("%s is\n%vwant\n%v", what, got, want)
	}
}

func wantWarning(t *testing.T, s *scene.Scene, parts ...string) {
	t.Helper()
	if !slices.ContainsFunc(s.Warnings, func(w string) bool { return containsAll(w, parts...) }) {
		t.Errorf("warnings %q do not mention %q", s.Warnings, parts)
	}
}

func containsAll(text string, parts ...string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
}
