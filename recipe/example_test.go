package recipe_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ebitenvat/vat/recipe"
)

func Example() {
	r, err := recipe.Parse("squire.toml", []byte(`
model = "../testdata/squire.glb"
clips = ["idle", { clip = "walk", name = "stroll", rate = 10 }]`))
	if err != nil {
		log.Fatal(err)
	}
	job, err := r.Models[0].Open(nil)
	if err != nil {
		log.Fatal(err)
	}
	// job.Save would then write the asset to squire.vat.
	_, report, err := job.Bake(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, clip := range report.Clips {
		fmt.Println(clip.Name, clip.Frames)
	}
	// Output:
	// idle 61
	// stroll 9
}

func ExampleRecipe_Save() {
	dir, err := os.MkdirTemp("", "recipe")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "knight.toml")

	r, err := recipe.Parse(path, []byte("model = 'knight.glb'\nrate = 60 # for close-ups\n"))
	if err != nil {
		panic(err)
	}
	r.Models[0].Rate = 48
	r.Models[0].Sockets = []recipe.Socket{{Node: "hand.r"}}
	if err := r.Save(path); err != nil {
		panic(err)
	}
	text, _ := os.ReadFile(path)
	fmt.Printf("%s", text)
	// Output:
	// model = 'knight.glb'
	// rate = 48 # for close-ups
	// sockets = ["hand.r"]
}
