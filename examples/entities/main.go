// Entities is a small 2D game: hold out against waves of raiders. It thinks in
// pixels, and keeps an [ebitenvat.Animator] as one component among others.
package main

import (
	"fmt"
	"image/color"
	"log"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

const width, height, pixelsPerMeter = 800, 480, 40

var (
	camera    = ebitenvat.Camera2D(0.6, pixelsPerMeter)
	blue, red = color.RGBA{0x2a, 0x6c, 0xff, 0xff}, color.RGBA{0xf0, 0x28, 0x20, 0xff}
)

type game struct {
	*world
	renderer *ebitenvat.Renderer
	axe      ebitenvat.Animator
	heart    *ebiten.Image
}

func (g *game) Update() error {
	if !g.alive(hero) && inpututil.IsKeyJustPressed(ebiten.KeyEnter) {
		g.world = newWorld(g.model)
	}
	direction := mgl64.Vec2{
		held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft),
		held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp),
	}
	g.intents[hero] = intent{direction: direction, speed: 3 * min(1, direction.Len()), attack: ebiten.IsKeyPressed(ebiten.KeySpace)}
	g.update()
	return g.animators[hero].Err()
}

func held(keys ...ebiten.Key) float64 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x68, 0x98, 0x48, 0xff})
	for e, b := range g.bodies {
		op := &ebitenvat.DrawOptions{
			Position: camera.Ground(b.at.Elem()), Yaw: b.yaw, TeamColor: red,
			Flash: 1 - 5*g.healths[e].sinceHurt, Shadow: 0.45,
		}
		op.ColorScale.ScaleAlpha(float32(g.opacity(e)))
		if e == hero {
			op.TeamColor, op.Attachments = blue, []ebitenvat.Attachment{{Socket: "hand.r", Animator: &g.axe}}
		}
		g.renderer.Add(&g.animators[e], op)
	}
	for _, at := range g.hearts {
		g.renderer.AddSprite(g.heart, &ebitenvat.SpriteOptions{Position: camera.Ground(at.Elem()), Shadow: 0.25})
	}
	g.renderer.Draw(screen, camera)

	for i := range g.healths[hero].points {
		op := &ebiten.DrawImageOptions{}
		op.GeoM.Translate(float64(20+26*i), 16)
		screen.DrawImage(g.heart, op)
	}
	help := "Arrows or WASD: run   Space: attack"
	if !g.alive(hero) {
		help = "You fell. Enter: try again"
	}
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("Wave %d   Score %d   %s", g.wave, g.score, help), 20, height-30)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func newHeart() *ebiten.Image {
	var path vector.Path
	path.MoveTo(11, 21)
	path.CubicTo(-9, 7, 5, -5, 11, 6)
	path.CubicTo(17, -5, 31, 7, 11, 21)
	op := &vector.DrawPathOptions{AntiAlias: true}
	op.ColorScale.ScaleWithColor(color.RGBA{0xff, 0x60, 0x80, 0xff})
	img := ebiten.NewImage(22, 22)
	vector.FillPath(img, &path, nil, op)
	return img
}

func load(name string) *ebitenvat.Model {
	model, err := ebitenvat.Load(assets.FS, name)
	if err != nil {
		log.Fatal(err)
	}
	return model
}

func main() {
	g := &game{
		world:    newWorld(load("squire.vat")),
		renderer: ebitenvat.NewRenderer(nil),
		axe:      ebitenvat.NewAnimator(load("axe.vat"), nil),
		heart:    newHeart(),
	}
	ebiten.SetWindowTitle("ebitenvat: entities")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
