package asset_test

import (
	"fmt"
	"log"
	"os"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
)

// A server follows a character's hand without loading any pages.
func ExampleLoad() {
	a, err := asset.Load(os.DirFS("testdata"), "v1-bone.vat", &asset.LoadOptions{SkipPages: true})
	if err != nil {
		log.Fatal(err)
	}
	hand, err := a.Sockets().Socket("hand")
	if err != nil {
		log.Fatal(err)
	}

	player := graph.NewPlayer(a.Graph())
	player.Advance(0.25)
	var pose graph.Pose
	player.Pose(&pose)
	if m, ok := hand.Model(&pose); ok {
		fmt.Printf("%s: x = %.1f\n", player.Current(), m.At(0, 3))
	}
	// Output: Slide: x = 2.0
}

func ExampleAsset_NewMesh() {
	a, err := asset.Load(os.DirFS("testdata"), "v1-vertex.vat", nil)
	if err != nil {
		log.Fatal(err)
	}
	mesh, err := a.NewMesh(0)
	if err != nil {
		log.Fatal(err)
	}
	pose := graph.ClipPose(0, 0.5)
	if err := mesh.Deform(&pose); err != nil {
		log.Fatal(err)
	}
	for i, part := range a.Info().Parts {
		fmt.Printf("%s starts at %.1f\n", part.Name, mesh.Positions[mesh.Parts[i][0][0]])
	}
	// Output:
	// body starts at [-1.0 -1.0 -1.0]
	// sword starts at [5.0 1.0 1.0]
}

func ExampleCombine() {
	var packs []*asset.Asset
	for _, name := range []string{"v1-vertex.vat", "v1-bone.vat"} {
		pack, err := asset.Load(os.DirFS("testdata"), name, nil)
		if err != nil {
			log.Fatal(err)
		}
		packs = append(packs, pack)
	}
	_, err := asset.Combine(packs...)
	fmt.Println(err)
	// Output: cannot combine packs 1 and 2: they differ in normals (packed and separate); bake both with the same --normals
}
