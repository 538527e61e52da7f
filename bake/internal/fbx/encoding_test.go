package fbx

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
	"github.com/ebitenvat/vat/internal/baked"
)

func wantSameWalk(t *testing.T, got, want *scene.Scene) {
	t.Helper()
	for seconds := 0.0; seconds <= 2; seconds += 0.1 {
		a, b := scenetest.Pose(got, 0, seconds).Positions, scenetest.Pose(want, 0, seconds).Positions
		for i := range b {
			if !near(a[i][:], b[i][:], 1e-5) {
				t.Fatalf("at %.1f s corner %d is at %v, want %v", seconds, i, a[i], b[i])
			}
		}
	}
}

func TestEveryEncodingGivesTheSameScene(t *testing.T) {
	for _, version := range []int{6100, 7100, 7400, 7500, 7700} {
		ascii := readFile(t, "testdata/features_7500.fbx")
		if version < 7000 {
			ascii = readFile(t, "testdata/features_6100.fbx")
		}
		want := mustImport(t, ascii)
		for name, data := range map[string][]byte{
			"plain":      encoder{version: version, order: binary.LittleEndian}.encode(t, ascii),
			"compressed": encoder{version: version, order: binary.LittleEndian, compress: true}.encode(t, ascii),
			"big-endian": encoder{version: version, order: binary.BigEndian, compress: true}.encode(t, ascii),
			"Windows":    bytes.ReplaceAll(ascii, []byte("\n"), []byte("\r\n")),
		} {
			t.Run(fmt.Sprint(version, name), func(t *testing.T) {
				got := mustImport(t, data)
				wantSameWalk(t, got, want)
				if !reflect.DeepEqual(got.Parts, want.Parts) || !reflect.DeepEqual(got.Materials, want.Materials) ||
					string(got.Images[0].Data) != "pixels" {
					t.Errorf("got %+v, want %+v", got, want)
				}
			})
		}
	}
}

func TestOldLayoutMeansTheSameAsTheNew(t *testing.T) {
	old, current := mustImport(t, readFile(t, "testdata/features_6100.fbx")), mustImport(t, readFile(t, "testdata/features_7500.fbx"))
	wantSameWalk(t, old, current)
	part := old.Parts[0]
	textured, plain := old.Materials[part.Materials[0]], old.Materials[part.Materials[1]]
	if got, want := textured.Maps[baked.BaseColorMap], current.Materials[0].Maps[baked.BaseColorMap]; got != want {
		t.Errorf("the first polygon's map is %+v, want %+v", got, want)
	}
	if plain.Maps[baked.BaseColorMap].Texture != -1 || plain.BaseColor != [4]float32{1, 0.5, 0.25, 1} {
		t.Errorf("the second polygon's material is %+v", plain)
	}
}

func TestOldLayoutSharesGeometryByName(t *testing.T) {
	data := bytes.Replace(readFile(t, "testdata/features_6100.fbx"), []byte("Objects: {"),
		[]byte(`Objects: { Model: "Model::Twin", "Mesh" { NodeAttributeName: "Geometry::Body" }`), 1)
	if s := mustImport(t, data); len(s.Parts) != 2 || s.Parts[0].Mesh != s.Parts[1].Mesh {
		t.Errorf("parts are %+v, want two of one mesh", s.Parts)
	}
}

func TestOldLayoutMayHaveAModelNamedAsItsRoot(t *testing.T) {
	s := mustImport(t, bytes.ReplaceAll(readFile(t, "testdata/features_6100.fbx"), []byte("Model::Body"), []byte("Model::Scene")))
	if s.Nodes[0] != (scene.Node{Name: "Scene", Parent: -1}) || s.Parts[0].Skin < 0 {
		t.Errorf("the node is %+v and its skin %d", s.Nodes[0], s.Parts[0].Skin)
	}
}

func TestNamesBecomeUniqueText(t *testing.T) {
	s := mustImport(t, fileOf(
		model(1, "Head")+`Model: 2, "Model::Head", "LimbNode" { }`+model(3, "")+model(4, "&quot;a::b&quot;")+model(5, "Fu\xdf")+
			`AnimationStack: 6, "AnimStack::Run", "" { } AnimationStack: 7, "AnimStack::Run", "" { }`, ""))
	var got []string
	for _, n := range s.Nodes {
		got = append(got, n.Name)
	}
	for _, c := range s.Clips {
		got = append(got, c.Name)
	}
	// The joint keeps the name that it shares.
	if want := []string{"Head_2", "Head", "node2", `"a::b"`, "Fuß", "Run", "Run_2"}; !reflect.DeepEqual(got, want) {
		t.Errorf("names are %q, want %q", got, want)
	}
}
