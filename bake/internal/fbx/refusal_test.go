package fbx

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// withVertices returns a binary file whose Vertices are an array of the given length, encoding and bytes.
func withVertices(tb testing.TB, length, encoding uint32, stored []byte) []byte {
	tb.Helper()
	// A text of the same size holds the array's place.
	filler := strings.Repeat("x", len(stored)+8)
	data := encoder{version: 7400, order: binary.LittleEndian}.encode(tb,
		meshFile(`Vertices: "`+filler+`" `+array("PolygonVertexIndex", 0, 1, -3), "", ""))
	array := []byte{'d'}
	for _, n := range []uint32{length, encoding, uint32(len(stored))} {
		array = binary.LittleEndian.AppendUint32(array, n)
	}
	copy(data[bytes.Index(data, []byte("Vertices"))+len("Vertices"):], append(array, stored...))
	return data
}

func repeatf(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, 100+i)
	}
	return b.String()
}

type refusal struct {
	data []byte
	want []string
}

func badFiles(tb testing.TB) map[string]refusal {
	tb.Helper()
	edit := func(version, old, text string) []byte {
		data := readFile(tb, "testdata/features_"+version+".fbx")
		if !bytes.Contains(data, []byte(old)) {
			tb.Fatalf("the file has no %q", old)
		}
		return bytes.Replace(data, []byte(old), []byte(text), 1)
	}
	says := func(data []byte, want ...string) refusal { return refusal{data, want} }
	const again = "export it again"
	zeros := deflate(make([]byte, 9<<20))
	random := rand.New(rand.NewPCG(7, 8))
	tangle := make([]mgl64.Vec2, 30_000)
	for i := range tangle {
		tangle[i] = mgl64.Vec2{random.Float64(), random.Float64()}
	}
	deep := []byte("; FBX\n" + strings.Repeat("b: {", 200) + strings.Repeat("}", 200))
	instances := func(n int) (string, string) {
		return repeatf(n, `Model: %d, "", "" { } `), repeatf(n, `C: "OO",2,%d `)
	}
	models, uses := instances(5000)
	many := array("Vertices", 0, 0, 0) + array("PolygonVertexIndex", strings.Repeat("0,0,-1,", 5000))
	return map[string]refusal{
		"empty":            says(nil, "not an FBX"),
		"old version":      says(edit("6100", "FBXVersion: 6100", "FBXVersion: 5800"), "5800", "export it as"),
		"stray brace":      says(edit("7500", "Objects: {", "} Objects: {"), "line 6", again),
		"ASCII nesting":    says([]byte("; FBX\n"+strings.Repeat("a: {", 1<<18)), "nested", "Limits.Depth"),
		"binary nesting":   says(encoder{version: 7500, order: binary.LittleEndian}.encode(tb, deep), "nested", "Limits.Depth"),
		"endless records":  says([]byte("; FBX\n"+strings.Repeat("a:", 1<<18)), "Limits.Bytes"),
		"ASCII count":      says(edit("7500", "Vertices: *18", "Vertices: *4000000000"), "line 13", "4000000000", again),
		"binary count":     says(withVertices(tb, 1<<31, plainArray, make([]byte, 72)), "Vertices", "cannot hold", again),
		"compressed count": says(withVertices(tb, 1<<31, zlibArray, zeros), "Vertices", "cannot hold", again),
		"declared bomb":    says(withVertices(tb, 9<<17, zlibArray, zeros), "unpacks", "Limits.Bytes"),
		"hidden bomb":      says(withVertices(tb, 9, zlibArray, zeros), "inflates to more", again),
		"short stream":     says(withVertices(tb, 9, zlibArray, deflate(make([]byte, 8))), "compressed array", again),
		"empty but not":    says(withVertices(tb, 0, zlibArray, deflate(make([]byte, 8))), "inflates to more", again),
		"unused array":     says(bytes.Replace(withVertices(tb, 9, zlibArray, deflate(make([]byte, 8))), []byte("Mesh"), []byte("Line"), 1), "inflates to less", again),
		"not zlib":         says(withVertices(tb, 9, zlibArray, []byte("junk")), "compressed array", again),
		"NaN position":     says(edit("7500", "a: 0,0,0, 2", "a: 0,NaN,0, 2"), "Vertices", "NaN", again),
		"NaN property":     says(edit("7500", `"",0,0,90`, `"",0,0,1.#QNAN`), "line 8", "NaN"),
		"NaN key":          says(edit("7500", "a: 0,40,", "a: 0,nan,"), "KeyValueFloat", "NaN"),
		"NaN tangent":      says(edit("7500", "1106247680", "2143289344"), "tangent", again),
		"NaN old key":      says(edit("6100", "0,0,U,s,30", "0,0,U,s,inf"), "Key", again),
		"overflow":         says(fileOf(model(1, "A", "Lcl Scaling=1e30,1,1")+model(2, "B", "Lcl Scaling=1e30,1,1"), `C: "OO",2,1`), `"B"`, "overflows"),
		"polygon index":    says(edit("7500", "2,4,-4", "2,6,-4"), "index 6 is out of range", "Body", again),
		"UV index":         says(edit("7500", "0,1,-1 }", "0,2,-1 }"), "UVIndex", "out of range"),
		"weight index":     says(edit("7500", "a: 2,3,4 }", "a: 2,3,-4 }"), "Indexes", "out of range"),
		"shape index":      says(edit("7500", "{ a: 2 }", "{ a: 99 }"), "Indexes", "out of range"),
		"missing weight":   says(edit("6100", "Weights: 1,1,0.25", "Weights: 1,1"), "3 indices but 2 weights"),
		"key order":        says(edit("7500", "a: 0,23093079000", "a: 0,-5"), "out of order"),
		"key count":        says(edit("6100", "KeyCount: 4", "KeyCount: 4000000000"), "claims 4000000000 keys"),
		"cycle":            says(edit("7500", `C: "OO",2,0`, `C: "OO",2,3`), "cycle", again),
		"own parent":       says(edit("7500", `C: "OO",1,0`, `C: "OO",1,1`), "cycle", "Body"),
		"year-long take":   says(edit("7500", "92372316000", fmt.Sprint(365*86400*second)), "Walk", "Limits.Seconds"),
		"year-long keys":   says(curveFile(keys([]int64{0, 365 * 86400}, []float64{0, 1}, linearKey)), "Limits.Seconds"),
		"huge polygon":     says(polygonFile(tangle, mgl64.Ident4()), "30000 corners", "triangulate"),
		"many instances":   says(meshFile(many, models, uses), "Limits.Triangles"),
		"many joints each": says(meshFile(twoQuads, models+`Deformer: 3, "", "Skin" { } Deformer: 4, "", "Cluster" { }`,
			uses+`C: "OO",3,2 C: "OO",1,4 `+strings.Repeat(`C: "OO",4,3 `, 5000)), "Limits.Bytes"),
		"many maps each": says(meshFile(twoQuads, models+`Material: 3, "", "" { } Texture: 4, "", "" { }`,
			uses+repeatf(5000, `C: "OO",3,%d `)+strings.Repeat(`C: "OP",4,3,"Bump" `, 5000)), "Limits.Bytes"),
		"many layers each": says(fileOf(model(1, "A")+`AnimationLayer: 2, "", "" { } AnimationCurveNode: 3, "", "" { } `+
			repeatf(5000, `AnimationStack: %d, "", "" { } `),
			uses+`C: "OP",3,1,"Lcl Rotation" `+strings.Repeat(`C: "OO",3,2 `, 5000)), "Limits.Bytes"),
	}
}

func TestBadFilesAreRefusedWithCauseAndRemedyInLittleMemory(t *testing.T) {
	for name, c := range badFiles(t) {
		source := sourceOf(c.data)
		source.Limits.Bytes, source.Limits.Depth = 1<<25, 100
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Import(source)
		runtime.ReadMemStats(&after)
		if err == nil || !containsAll(err.Error(), c.want...) {
			t.Errorf("%s: error %v does not say %q", name, err, c.want)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 2*uint64(source.Limits.Bytes) {
			t.Errorf("%s: allocated %d MB", name, spent>>20)
		}
	}
}

func TestEveryCutOffFileIsRefused(t *testing.T) {
	ascii := bytes.TrimSpace(readFile(t, "testdata/features_7500.fbx"))
	for _, data := range [][]byte{
		ascii,
		encoder{version: 7400, order: binary.LittleEndian, compress: true}.encode(t, ascii),
		encoder{version: 7500, order: binary.LittleEndian}.encode(t, ascii),
	} {
		for n := len(data) - 1; n > 12; n -= 7 {
			if _, err := Import(sourceOf(data[:n:n])); err == nil || !containsAll(err.Error(), "cut off", "again") {
				t.Fatalf("%.12q cut to %d of %d bytes gives error %v", data, n, len(data), err)
			}
		}
	}
}

func TestOldFileCutBeforeItsTakesIsWarnedOf(t *testing.T) {
	data, _, _ := bytes.Cut(readFile(t, "testdata/features_6100.fbx"), []byte("Takes:"))
	wantWarning(t, mustImport(t, data), "cut off")
}

func TestLimitsCanBeRaised(t *testing.T) {
	data := readFile(t, "testdata/features_7500.fbx")
	for name, lower := range map[string]func(*scene.Limits){
		"Bytes":     func(l *scene.Limits) { l.Bytes = 1000 },
		"Nodes":     func(l *scene.Limits) { l.Nodes-- },
		"Triangles": func(l *scene.Limits) { l.Triangles-- },
		"Depth":     func(l *scene.Limits) { l.Depth-- },
		"Seconds":   func(l *scene.Limits) { l.Seconds-- },
	} {
		source := scene.Source{Data: data, Limits: scene.Limits{Bytes: 1 << 20, Nodes: 3, Triangles: 5, Depth: 5, Seconds: 2}}
		importSource(t, source)
		lower(&source.Limits)
		if _, err := Import(source); err == nil || !containsAll(err.Error(), "raise Limits."+name) {
			t.Errorf("under a lower %s the error is %v", name, err)
		}
	}
}
