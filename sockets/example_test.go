package sockets_test

import (
	"fmt"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
)

func Example() {
	// A baked model has its own set. In this one, a hand reaches forward.
	clips := []graph.Clip{{Name: "Punch", Duration: 1, Rate: 1}}
	set, err := sockets.NewSet(clips, []sockets.Track{{
		Name:  "hand",
		Clips: [][]mgl32.Mat4{{mgl32.Translate3D(0, 1.5, 0), mgl32.Translate3D(0, 1.5, 1)}},
	}})
	if err != nil {
		log.Fatal(err)
	}

	pose := graph.ClipPose(0, 0.5)
	facingRight := sockets.Placement(mgl32.Vec3{10, 0, 2}, math.Pi/2, 1)
	hand, err := set.World("hand", &pose, facingRight)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", hand.Col(3).Vec3())

	_, err = set.Socket("Hand")
	fmt.Println(err)
	// Output:
	// [10.5 1.5 2.0]
	// sockets: no socket "Hand" (did you mean "hand"?)
}

func ExampleView_Anchor() {
	side := sockets.View2D(0, 32)
	character := sockets.Placement(mgl32.Vec3{10, 0, 0}, 0, 1)
	head := mgl32.Translate3D(0, 2, 0) // from Socket.Model

	a := side.Anchor(character, head)
	fmt.Println(a.X, a.Y, a.Scale)
	// Output: 320 -64 32
}
