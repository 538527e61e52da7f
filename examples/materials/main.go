// Materials shows each kind of material under each shading model and several
// lights, and changes a material while the game runs.
package main

import (
	"fmt"
	"image/color"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

const width, height, pixelsPerMeter = 800, 480, 108

var (
	// In the order of ebitenvat's Shading constants.
	shadings = []string{"as baked", "unlit", "Phong", "PBR", "toon"}
	labels   = []string{"metal", "rough", "normal map", "emissive", "cut-out", "unlit", "vertex colors"}
	teams    = []color.RGBA{{0x2a, 0x6c, 0xff, 0xff}, {0xf0, 0x28, 0x20, 0xff}, {0x30, 0xb0, 0x48, 0xff}}

	lightings = []struct {
		name string
		ebitenvat.Lighting
	}{
		{"default", ebitenvat.DefaultLighting()},
		{"sunset", ebitenvat.Lighting{
			Sky: mgl32.Vec3{0.2, 0.16, 0.32}, Ground: mgl32.Vec3{0.14, 0.07, 0.04},
			Lights: [ebitenvat.MaxLights]ebitenvat.Light{{Direction: mgl32.Vec3{3, 1, 2}, Color: mgl32.Vec3{1.4, 0.7, 0.3}}},
		}},
		{"night", ebitenvat.Lighting{
			Sky: mgl32.Vec3{0.03, 0.05, 0.12},
			Lights: [ebitenvat.MaxLights]ebitenvat.Light{
				{Direction: mgl32.Vec3{-2, 3, 1}, Color: mgl32.Vec3{0.2, 0.3, 0.6}},
				{Direction: mgl32.Vec3{2, -1, 2}, Color: mgl32.Vec3{0.5, 0.2, 0.04}},
			},
		}},
	}
)

type game struct {
	samples, squire ebitenvat.Animator
	renderer        *ebitenvat.Renderer
	options         ebitenvat.RendererOptions
	lighting        int
	canvas          *ebiten.Image
	yaw             float64
}

// restart makes a renderer, since its options are fixed for its life. Pixel art
// is drawn small and then enlarged.
func (g *game) restart() {
	g.renderer = ebitenvat.NewRenderer(&g.options)
	if g.options.PixelArt {
		g.canvas = ebiten.NewImage(width/4, height/4)
	} else {
		g.canvas = ebiten.NewImage(width, height)
	}
}

func (g *game) Update() error {
	g.samples.Update()
	g.squire.Update()
	g.yaw += 0.01
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyS):
		g.options.Shading = (g.options.Shading + 1) % ebitenvat.Shading(len(shadings))
		g.restart()
	case inpututil.IsKeyJustPressed(ebiten.KeyP):
		g.options.PixelArt = !g.options.PixelArt
		g.restart()
	case inpututil.IsKeyJustPressed(ebiten.KeyL):
		g.lighting = (g.lighting + 1) % len(lightings)
	case inpututil.IsKeyJustPressed(ebiten.KeyM):
		return polish(g.squire.Model(), "Team")
	}
	return nil
}

// polish turns a material to shiny metal or back, for every character of the model.
func polish(model *ebitenvat.Model, name string) error {
	m, err := model.Material(name)
	if err != nil {
		return err
	}
	if m.Metallic < 1 {
		m.Metallic, m.Roughness = 1, 0.3
	} else {
		m.Metallic, m.Roughness = 0, 0.8
	}
	return model.SetMaterial(name, m)
}

func (g *game) Draw(screen *ebiten.Image) {
	scale := float64(width / g.canvas.Bounds().Dx())
	camera := ebitenvat.Camera2D(0.25, pixelsPerMeter)
	camera.GeoM.Translate(width/2, 0)
	camera.GeoM.Scale(1/scale, 1/scale)

	g.renderer.Add(&g.samples, &ebitenvat.DrawOptions{Position: camera.Ground(0, 400)})
	for i, team := range teams {
		g.renderer.Add(&g.squire, &ebitenvat.DrawOptions{
			Position: camera.Ground(float64(i-1)*220, 250), Yaw: g.yaw + 0.7*float64(i-1), TeamColor: team, Shadow: 0.5,
		})
	}
	g.canvas.Fill(color.RGBA{0x3c, 0x4c, 0x5c, 0xff})
	g.renderer.SetLighting(lightings[g.lighting].Lighting)
	g.renderer.Draw(g.canvas, camera)

	op := &ebiten.DrawImageOptions{}
	op.GeoM.Scale(scale, scale)
	screen.DrawImage(g.canvas, op)
	for i, label := range labels {
		ebitenutil.DebugPrintAt(screen, label, width/2+(i-3)*pixelsPerMeter-3*len(label), 408)
	}
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("S: shading (%s)   L: lights (%s)   M: metal or cloth   P: pixel art",
		shadings[g.options.Shading], lightings[g.lighting].name), 20, height-30)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func load(name string) ebitenvat.Animator {
	model, err := ebitenvat.Load(assets.FS, name)
	if err != nil {
		log.Fatal(err)
	}
	return ebitenvat.NewAnimator(model, nil)
}

func main() {
	g := &game{samples: load("samples.vat"), squire: load("squire.vat")}
	g.restart()
	ebiten.SetWindowTitle("ebitenvat: materials")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
