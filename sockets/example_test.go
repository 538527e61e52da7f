package sockets_test

import (
	"fmt"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/examples/assets"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
)

func Example() {
	squire, err := asset.Load(assets.FS, "squire.vat", &asset.LoadOptions{SkipPages: true})
	if err != nil {
		log.Fatal(err)
	}
	set, pose := squire.Sockets(), graph.ClipPose(0, 0)
	facingRight := sockets.Placement(mgl32.Vec3{10, 0, 2}, math.Pi/2, 1)
	head, err := set.World("head", &pose, facingRight)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f\n", head.Col(3).Vec3())

	_, err = set.Socket("Head")
	fmt.Println(err)
	// Output:
	// [10 1 2]
	// no socket "Head" (did you mean "head"?)
}

func ExampleView_Anchor() {
	side := sockets.View2D(0, 32)
	character := sockets.Placement(mgl32.Vec3{10, 0, 0}, 0, 1)
	head := mgl32.Translate3D(0, 2, 0) // from Socket.Model

	a := side.Anchor(character, head)
	fmt.Println(a.X, a.Y, a.Scale)
	// Output: 320 -64 32
}
