package bake_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ebitenvat/vat/bake"
)

func Example() {
	model, err := bake.Open("../testdata/squire.glb", nil)
	if err != nil {
		log.Fatal(err)
	}
	squire, report, err := model.Bake(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, clip := range report.Clips {
		fmt.Printf("%s is within %.1f mm of its source\n", clip.Name, 1000*clip.Error)
	}
	if err := squire.Save(filepath.Join(os.TempDir(), "squire.vat")); err != nil {
		log.Fatal(err)
	}
}

func ExampleModel_Estimate() {
	model, err := bake.Open("../testdata/squire.glb", nil)
	if err != nil {
		log.Fatal(err)
	}
	report, err := model.Estimate(context.Background(), &bake.Options{
		Clips: []bake.Clip{{Source: model.Info().Clips[0].Name, Name: "Glance", Frames: &bake.Range{First: 10, Last: 24}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Clips[0].Frames, "frames in", report.Mode, "mode on", len(report.Pages), "page")
	// Output: 15 frames in bone mode on 1 page
}
