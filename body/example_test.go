package body_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/examples/assets"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
)

func ExampleShape_Raycast() {
	model, err := asset.Load(assets.FS, "duelist.vat", &asset.LoadOptions{SkipPages: true})
	if err != nil {
		log.Fatal(err)
	}
	shape, err := body.NewShape(model)
	if err != nil {
		log.Fatal(err)
	}
	pose, world := graph.ClipPose(0, 0), sockets.Placement(mgl32.Vec3{0, 0, 10}, 0, 1)
	hit, ok := shape.Raycast(&pose, world, mgl32.Vec3{0, 0.4, 0}, mgl32.Vec3{0, 0, 1})
	fmt.Printf("%v: %s at %.0f m\n", ok, hit.Joint, hit.Distance)
	// Output: true: hips at 10 m
}

func ExampleBody() {
	model, err := asset.Load(assets.FS, "duelist.vat", &asset.LoadOptions{SkipPages: true})
	if err != nil {
		log.Fatal(err)
	}
	b, err := body.New(model)
	if err != nil {
		log.Fatal(err)
	}
	tip, err := b.Find("cape.tip")
	if err != nil {
		log.Fatal(err)
	}
	hanging := b.Model(tip).Col(3).Y()

	// He rushes along at 6 m/s.
	player := graph.NewPlayer(model.Graph())
	var pose graph.Pose
	for tick := range 60 {
		player.Advance(1.0 / 60)
		player.Pose(&pose)
		b.SetPose(&pose)
		b.Advance(1.0/60, sockets.Placement(mgl32.Vec3{0, 0, float32(tick) / 10}, 0, 1))
	}
	fmt.Println("the cape flies:", b.Model(tip).Col(3).Y() > hanging+0.1)
	// Output: the cape flies: true
}
