// Sockets keeps things on a moving character: two baked props, a 2D sprite in
// the hand, and a health bar over the head.
package main

import (
	"image/color"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

const width, height = 800, 480

type game struct {
	renderer *ebitenvat.Renderer
	camera   ebitenvat.Camera
	squires  [2]ebitenvat.Animator
	carried  [2][]ebitenvat.Attachment
	yaw      float64
	health   float32
}

func newGame() *game {
	squire, axe, hat := load("squire.vat"), load("axe.vat"), load("hat.vat")
	g := &game{renderer: ebitenvat.NewRenderer(nil), camera: ebitenvat.Camera2D(0.3, 130), health: 1}
	g.camera.GeoM.Translate(width/2, 400)
	squire.SetFloat("speed", 0.9)
	squire.SetPartVisible("Sword", false)
	g.squires = [2]ebitenvat.Animator{squire, squire}

	// A prop is a model like any other.
	g.squires[0].SetPartVisible("Helmet", false)
	g.carried[0] = []ebitenvat.Attachment{{Socket: "hand.r", Animator: &axe}, {Socket: "head", Animator: &hat}}

	// A sprite turns with the hand, and passes behind the body when the hand does.
	g.carried[1] = []ebitenvat.Attachment{{Socket: "hand.r", Image: newFlag(), PixelsPerMeter: 130, Filter: ebiten.FilterLinear}}
	g.carried[1][0].GeoM.Translate(0, 20) // to hold it above its end
	return g
}

func load(name string) ebitenvat.Animator {
	model, err := ebitenvat.Load(assets.FS, name)
	if err != nil {
		log.Fatal(err)
	}
	return ebitenvat.NewAnimator(model, nil)
}

func newFlag() *ebiten.Image {
	img := ebiten.NewImage(112, 150)
	vector.FillRect(img, 53, 2, 6, 146, color.RGBA{0x8a, 0x5c, 0x30, 0xff}, false)
	vector.FillRect(img, 2, 6, 51, 40, color.RGBA{0xff, 0xd0, 0x40, 0xff}, false)
	vector.FillCircle(img, 28, 26, 11, color.RGBA{0xf0, 0x28, 0x20, 0xff}, true)
	return img
}

func (g *game) Update() error {
	g.yaw += 0.008
	if inpututil.IsKeyJustPressed(ebiten.KeyH) {
		if g.health -= 0.25; g.health < 0 {
			g.health = 1
		}
	}
	for i := range g.squires {
		a := &g.squires[i]
		a.SetBool("dead", g.health == 0)
		a.SetBool("cheer", ebiten.IsKeyPressed(ebiten.KeyC))
		if inpututil.IsKeyJustPressed(ebiten.KeySpace) && g.health > 0 {
			a.SetTrigger("attack")
		}
		a.Update()
	}
	return g.renderer.Err()
}

func (g *game) place(i int) *ebitenvat.DrawOptions {
	return &ebitenvat.DrawOptions{
		Position: mgl32.Vec3{2.8*float32(i) - 1.4, 0, 0}, Yaw: g.yaw, Attachments: g.carried[i],
		TeamColor: color.RGBA{0x2a, 0x6c, 0xff, 0xff}, Shadow: 0.5,
	}
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x3c, 0x4c, 0x5c, 0xff})
	for i := range g.squires {
		g.renderer.Add(&g.squires[i], g.place(i))
	}
	g.renderer.Draw(screen, g.camera)

	// An anchor is a socket in the screen's pixels, for whatever the game draws itself.
	for i := range g.squires {
		if head, ok := g.squires[i].Anchor("head", g.camera, screen.Bounds(), g.place(i)); ok {
			x, y := float32(head.X)-40, float32(head.Y)-150
			vector.FillRect(screen, x-2, y-2, 84, 12, color.Black, false)
			vector.FillRect(screen, x, y, 80*g.health, 8, color.RGBA{0x58, 0xd8, 0x50, 0xff}, false)
		}
	}
	ebitenutil.DebugPrintAt(screen, "Space: attack   C: cheer   H: hurt", 20, height-30)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	ebiten.SetWindowTitle("ebitenvat: sockets")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
