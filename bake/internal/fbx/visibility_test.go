package fbx

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

func TestAHiddenMeshIsAHiddenPart(t *testing.T) {
	s := mustImport(t, meshFile(twoQuads,
		model(3, "Invisible", "Visibility=0")+model(4, "Child")+model(5, "Free", "Visibility Inheritance=0")+
			model(6, "Unshown", "Show=0")+model(7, "Layered")+`CollectionExclusive: 8, "DisplayLayer::Rig", "DisplayLayer" { `+props("Show=0")+` }`,
		`C: "OO",4,3 C: "OO",5,3 C: "OO",7,8 C: "OO",2,3 C: "OO",2,4 C: "OO",2,5 C: "OO",2,6 C: "OO",2,7`))
	hidden := map[string]bool{}
	for _, p := range s.Parts {
		hidden[p.Name] = p.Hidden
	}
	if want := map[string]bool{"Thing": false, "Invisible": true, "Child": true, "Free": false, "Unshown": true, "Layered": true}; !reflect.DeepEqual(hidden, want) {
		t.Errorf("got %v", hidden)
	}
}

func TestWhatHangsFromAHiddenBoneIsShown(t *testing.T) {
	bone := func(property string) string { return `Model: 3, "Model::Hand", "LimbNode" { ` + props(property) + ` }` }
	for _, parent := range []string{bone("Show=0"), bone("Visibility=0"), model(3, "Group", "Show=0")} {
		if s := mustImport(t, meshFile(twoQuads, parent+model(4, "Sword"), `C: "OO",4,3 C: "OO",2,4`)); s.Parts[1].Hidden {
			t.Errorf("under %s, %s is hidden", parent, s.Parts[1].Name)
		}
	}
}

func TestAGroupsLevelsGoByTheirConnections(t *testing.T) {
	s := mustImport(t, meshFile(twoQuads, `Model: 3, "Model::Group", "LodGroup" { } `+model(4, "Near", "Visibility=0"),
		`C: "OO",4,3 C: "OO",1,3 C: "OO",2,4`))
	s.SeparateLODs()
	if len(s.Parts) != 1 || s.Parts[0].Name != "Near" || s.Parts[0].Hidden || len(s.LODParts) != 1 || s.LODParts[0].Name != "Thing" {
		t.Errorf("got the parts %+v and the LODs %+v", s.Parts, s.LODParts)
	}
}

func TestAnyRecordMayLackItsEnd(t *testing.T) {
	ascii := readFile(t, "testdata/features_7500.fbx")
	for version, width := range map[int]int{7400: 4, 7500: 8} {
		whole := encoder{version: version, order: binary.LittleEndian}.encode(t, ascii)
		want := mustImport(t, whole)
		leaves := bytes.Clone(whole)
		check := func(data []byte, what string) {
			got, err := Import(sourceOf(data))
			if err != nil || !reflect.DeepEqual(poseAt(got, 0, 0.4), poseAt(want, 0, 0.4)) ||
				!slices.EqualFunc(got.Parts, want.Parts, func(a, b scene.Part) bool { return reflect.DeepEqual(a, b) }) {
				t.Fatalf("version %d, without the end of %s: the scene differs, or %v", version, what, err)
			}
		}
		for records := parse(whole, scene.DefaultLimits()).root.children; len(records) > 0; records = records[1:] {
			r, data := records[0], bytes.Clone(whole)
			clear(data[r.offset:][:width])
			check(data, string(r.name))
			if records = append(records, r.children...); len(r.children) == 0 {
				clear(leaves[r.offset:][:width])
			}
		}
		check(leaves, "any record that has no children")
	}
}
