package ebitenvat_test

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

func Example() {
	model, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		log.Fatal(err)
	}
	renderer := ebitenvat.NewRenderer(nil)
	camera := ebitenvat.Camera2D(0.6, 32)
	hero := ebitenvat.NewAnimator(model, nil)

	// In the game's Update:
	hero.SetFloat("speed", 2.5)
	hero.Update()

	// In its Draw:
	screen := ebiten.NewImage(320, 240)
	renderer.Add(&hero, &ebitenvat.DrawOptions{Position: camera.Ground(160, 120), Yaw: 1.2})
	renderer.Draw(screen, camera)

	fmt.Println(hero.Current(), renderer.Stats().Exact)
	// Output: Move 1
}

func ExampleAnimator_Err() {
	model, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		log.Fatal(err)
	}
	hero := ebitenvat.NewAnimator(model, nil)
	hero.SetPartVisible("helmet", false)
	fmt.Println(hero.Err())
	// Output: squire.vat: no part "helmet" (did you mean "Helmet"?)
}

func ExampleAnimator_Anchor() {
	model, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		log.Fatal(err)
	}
	hero, camera := ebitenvat.NewAnimator(model, nil), ebitenvat.Camera2D(0.6, 32)
	screen, torch := ebiten.NewImage(320, 240), ebiten.NewImage(4, 16)

	options := &ebitenvat.DrawOptions{Position: camera.Ground(160, 120)}
	if hand, ok := hero.Anchor("hand.r", camera, screen.Bounds(), options); ok {
		// The torch is held near its foot, and has 32 pixels to the meter.
		screen.DrawImage(torch, &ebiten.DrawImageOptions{GeoM: hand.GeoM(2, 14, 32)})
		fmt.Println("left of the feet:", hand.X < 160)
	}
	// Output: left of the feet: true
}

func ExampleAttachment() {
	squire, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		log.Fatal(err)
	}
	axe, err := ebitenvat.Load(assets.FS, "axe.vat")
	if err != nil {
		log.Fatal(err)
	}
	hero, weapon := ebitenvat.NewAnimator(squire, nil), ebitenvat.NewAnimator(axe, nil)
	hero.SetPartVisible("Sword", false)

	renderer, camera := ebitenvat.NewRenderer(nil), ebitenvat.Camera2D(0.6, 32)
	renderer.Add(&hero, &ebitenvat.DrawOptions{
		Position:    camera.Ground(160, 120),
		Attachments: []ebitenvat.Attachment{{Socket: "hand.r", Animator: &weapon}},
	})
	renderer.Draw(ebiten.NewImage(320, 240), camera)
	fmt.Println(renderer.Err())
	// Output: <nil>
}

func ExampleRenderer_Pick() {
	model, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		log.Fatal(err)
	}
	renderer, camera := ebitenvat.NewRenderer(nil), ebitenvat.Camera2D(0.6, 32)
	soldier := ebitenvat.NewAnimator(model, nil)
	for i := range 5 {
		renderer.Add(&soldier, &ebitenvat.DrawOptions{Position: camera.Ground(float64(40+60*i), 120), ID: i})
	}
	renderer.Draw(ebiten.NewImage(320, 240), camera)

	fmt.Println(renderer.Pick(220, 100))
	// Output: 3 true
}

func ExampleCamera_GroundAt() {
	camera := ebitenvat.Camera2D(0.6, 32)
	camera.GeoM.Translate(-100, 0) // scroll
	camera.GeoM.Scale(2, 2)        // and zoom

	screen := ebiten.NewImage(320, 240)
	position, _ := camera.GroundAt(120, 0, screen.Bounds())
	fmt.Printf("%.1f m to the right\n", position.X())
	// Output: 5.0 m to the right
}
