package ebitenvat_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

func ExampleRenderer_AddLight() {
	model, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		log.Fatal(err)
	}
	hero, camera := ebitenvat.NewAnimator(model, nil), ebitenvat.Camera2D(0.6, 32)
	renderer := ebitenvat.NewRenderer(&ebitenvat.RendererOptions{CastShadows: true})

	// In the game's Draw. A light lasts for one frame, as a character does.
	screen, feet := ebiten.NewImage(320, 240), camera.Ground(160, 120)
	renderer.AddLight(ebitenvat.PointLight{Position: feet.Add(mgl32.Vec3{1, 1.5, 1}), Color: mgl32.Vec3{2, 1, 0.3}, Range: 6})
	renderer.Add(&hero, &ebitenvat.DrawOptions{Position: feet})
	renderer.Draw(screen, camera)

	fmt.Println(renderer.Err())
	// Output: <nil>
}

func ExampleRenderer_LightGround() {
	renderer, camera := ebitenvat.NewRenderer(nil), ebitenvat.Camera2D(0.6, 32)
	renderer.SetLighting(ebitenvat.Lighting{Sky: mgl32.Vec3{0.04, 0.04, 0.16}})
	screen, light := ebiten.NewImage(320, 240), ebiten.NewImage(160, 120)

	// In the game's Draw, after its tiles.
	screen.Fill(color.White)
	renderer.AddLight(ebitenvat.PointLight{Position: camera.Ground(160, 120).Add(mgl32.Vec3{0, 1, 0}), Color: mgl32.Vec3{2, 1, 0.3}, Range: 3})
	renderer.LightGround(light, nil)
	renderer.Draw(screen, camera)

	near, _, _, _ := screen.At(160, 120).RGBA()
	far, _, _, _ := screen.At(10, 10).RGBA()
	fmt.Printf("red is %.1f by the torch, and %.1f in the night\n", float64(near)/0xffff, float64(far)/0xffff)
	// Output: red is 1.0 by the torch, and 0.2 in the night
}

func ExampleRenderer_CaptureDepth() {
	renderer, camera := ebitenvat.NewRenderer(&ebitenvat.RendererOptions{DepthTest: true}), ebitenvat.Camera2D(0, 32)
	screen, depths, crate := ebiten.NewImage(64, 64), ebiten.NewImage(64, 64), ebiten.NewImage(16, 16)
	crate.Fill(color.White)

	renderer.AddSprite(crate, &ebitenvat.SpriteOptions{Position: mgl32.Vec3{1, -1, -3}})
	renderer.CaptureDepth(depths, &ebitenvat.DepthOptions{Near: 0, Far: 10})
	renderer.Draw(screen, camera)

	// A game would read the image in a shader.
	high, _, _, _ := depths.At(32, 24).RGBA()
	fmt.Printf("%.1f m\n", 10*float64(high)/0xffff)
	// Output: 3.0 m
}

func ExampleNewEffect() {
	stone, err := ebitenvat.NewEffect([]byte(`//kage:unit pixels

package main

// Effect turns a character to stone, from the feet up.
func Effect(pixel mat4) vec4 {
	lit := LitColor(pixel)
	stone := vec3(dot(lit, vec3(0.3, 0.6, 0.1)))
	return vec4(mix(stone, lit, step(Values(pixel).x, ModelPosition(pixel).y)), 1)
}`))
	if err != nil {
		log.Fatal(err)
	}
	// This character is stone up to 80 cm.
	options := &ebitenvat.DrawOptions{Effect: stone, EffectValues: mgl32.Vec3{0.8}}
	fmt.Println(options.EffectValues)
	// Output: [0.8 0 0]
}
