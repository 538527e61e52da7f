package fbx

import (
	"encoding/binary"
	"testing"
	"testing/fstest"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
)

// The seeds are large, so fuzz with -fuzzminimizetime 20x.
func FuzzASCII(f *testing.F) {
	f.Add(readFile(f, "testdata/features_7500.fbx"))
	f.Add(readFile(f, "testdata/features_6100.fbx"))
	f.Fuzz(importAnything)
}

func FuzzBinary(f *testing.F) {
	modern, legacy := readFile(f, "testdata/features_7500.fbx"), readFile(f, "testdata/features_6100.fbx")
	f.Add(encoder{version: 7400, order: binary.LittleEndian}.encode(f, modern))
	f.Add(encoder{version: 7500, order: binary.BigEndian, compress: true}.encode(f, modern))
	f.Add(encoder{version: 6100, order: binary.LittleEndian}.encode(f, legacy))
	f.Add(readFile(f, "testdata/blender/z_up_m.fbx"))
	f.Fuzz(importAnything)
}

// importAnything checks that a file is refused, or gives a scene that is valid and can be posed.
func importAnything(t *testing.T, data []byte) {
	source := scene.Source{
		Data: data, Dir: "model", FS: fstest.MapFS{"model/Textures/bumps.png": {Data: []byte("pixels")}},
		Limits: scene.Limits{Bytes: 1 << 24, Nodes: 1000, Triangles: 10_000, Depth: 32, Seconds: 3600},
	}
	s, err := Import(source)
	if err != nil {
		return
	}
	// Finite numbers can still multiply to infinity, which is Validate's to refuse.
	if err := s.Validate(); err == nil {
		scenetest.MustKeepPromises(s)
	} else if !containsAll(err.Error(), "NaN or infinite") {
		t.Fatalf("the scene is not valid: %v", err)
	}
	for i, clip := range s.Clips[:min(len(s.Clips), 4)] {
		for _, fraction := range []float64{0.1, 0.4, 0.9} {
			scenetest.Pose(s, i, fraction*clip.Duration)
		}
	}
}
