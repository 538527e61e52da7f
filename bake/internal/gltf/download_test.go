package gltf_test

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

func TestAnyWordMayBeEscaped(t *testing.T) {
	f := triangle()
	f.animate("scale", "STEP", []float32{0, 1}, f.floats("VEC3", 2, 2, 2, 4, 4, 4))
	f.at("nodes", 0)["name"] = `Bödy "1"`
	text := regexp.MustCompile(`"[a-zA-Z]|ö`).ReplaceAllFunc(f.text(""), func(match []byte) []byte {
		letters := bytes.Runes(match)
		return fmt.Appendf(nil, `%s\u%04x`, string(letters[:len(letters)-1]), letters[len(letters)-1])
	})
	s, err := open(glb(text, f.bin), nil, scene.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	if wantCorners(t, s, 0, 0.5, 0, 0, 0, 2, 0, 0, 0, 2, 0); s.Parts[0].Name != `Bödy "1"` {
		t.Errorf("the part is %q", s.Parts[0].Name)
	}
}

func TestAChannelOfAnExtensionIsLeftOut(t *testing.T) {
	for _, path := range []string{"ACME_glow", "pointer"} {
		for _, kind := range []string{"VEC3", "MAT4"} {
			f := triangle()
			f.doc["extensionsUsed"] = list{"ACME_effects"}
			clip := f.animate(path, "LINEAR", []float32{0, 1}, f.floats(kind, slices.Repeat([]float32{5}, 48)...))
			clip["channels"] = append(clip["channels"].(list), object{"sampler": 1, "target": object{"node": 0, "path": "scale"}})
			clip["samplers"] = append(clip["samplers"].(list), object{"input": f.floats("SCALAR", 0), "output": f.floats("VEC3", 2, 2, 2)})
			s := f.load(t)
			wantCorners(t, s, 0, 1, 0, 0, 0, 2, 0, 0, 0, 2, 0)
			wantWarning(t, s, "is left out")
		}
	}
}

func TestDirectionsThatAreNotNumbersAreLeftToBeGenerated(t *testing.T) {
	f, infinite := triangle(), float32(math.Inf(1))
	f.attributes()["NORMAL"] = f.floats("VEC3", 0, 0, 1, 1, nan, 0, infinite, 0, 0)
	f.attributes()["TANGENT"] = f.floats("VEC4", nan, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, nan)
	f.primitive()["targets"] = list{object{"POSITION": 0, "NORMAL": f.attributes()["NORMAL"]}}
	s := f.load(t)
	wantWarning(t, s, "not numbers")
	if m := s.Parts[0].Mesh; !slices.Equal(m.Normals, []mgl32.Vec3{{0, 0, 1}, {}, {}}) || m.Tangents[0].Vec3().Len() != 0 || m.Tangents[1][0] != 1 {
		t.Errorf("got normals %v and tangents %v", m.Normals, m.Tangents)
	}
}

// lodsAndVisibility has a body with a coarser level, under a node that moves both, and an invisible collider.
func lodsAndVisibility() *file {
	f := triangle()
	f.at("nodes", 0)["extensions"] = object{"MSFT_lod": object{"ids": list{f.add("nodes", object{"name": "Far", "mesh": 0})}}}
	collider := f.add("nodes", object{"name": "Collider", "mesh": 0})
	physics := f.add("nodes", object{"children": list{collider}, "extensions": object{"KHR_node_visibility": object{"visible": false}}})
	f.add("scenes", object{"nodes": list{f.add("nodes", object{"children": list{0, physics}, "translation": list{0, 3, 0}})}})
	return f
}

func TestReadsLODsAndInvisibleNodes(t *testing.T) {
	s := lodsAndVisibility().load(t)
	s.SeparateLODs()
	if len(s.Parts) != 2 || s.Parts[0].Hidden || !s.Parts[1].Hidden || len(s.LODParts) != 1 || len(s.Warnings) > 0 {
		t.Fatalf("got the parts %+v, the LODs %+v and the warnings %q", s.Parts, s.LODParts, s.Warnings)
	}
	if far := s.LODParts[0]; far.Name != "Far" || far.Replaces != 0 || s.Rest.World[far.Node][13] != 3 {
		t.Errorf("got %+v", far)
	}
}

func TestAVertexWhoseWeightsWereDividedByZeroFollowsItsNeighbor(t *testing.T) {
	f := triangle()
	f.skin([]uint8{1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}, 1, 0, 0, 0, nan, nan, nan, nan, 1, 0, 0, 0)
	s := f.load(t)
	wantCorners(t, s, -1, 0, 0, 0, 8, 1, 0, 8, 0, 1, 8)
	wantWarning(t, s, "neighboring vertex")
}
