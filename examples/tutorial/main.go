// Tutorial is the program of docs/tutorial.md, which says how to make its knight.vat.
package main

import (
	"image/color"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebitenvat/vat/ebitenvat"
)

const width, height = 960, 540

type knight struct {
	animator   ebitenvat.Animator
	options    ebitenvat.DrawOptions
	lane, turn float64 // how far he is from the middle in meters, and how far around it in radians
	speed      float64
}

type game struct {
	knights  []knight
	camera   ebitenvat.Camera
	renderer *ebitenvat.Renderer
}

func newGame(model *ebitenvat.Model) *game {
	g := &game{camera: ebitenvat.Camera2D(0.6, 30), renderer: ebitenvat.NewRenderer(nil)}
	g.camera.GeoM.Translate(width/2, height/2+20)
	for lane := 2; lane < 9; lane++ {
		for i := range 6 * lane {
			k := knight{
				animator: ebitenvat.NewAnimator(model, nil),
				options:  ebitenvat.DrawOptions{ID: len(g.knights), Shadow: 0.5},
				lane:     1.7 * float64(lane), turn: 2 * math.Pi * float64(i) / float64(6*lane),
				speed: []float64{0, 1, 3}[lane%3],
			}
			k.animator.SetFloat("speed", k.speed)
			k.animator.SetProgress(rand.Float64()) // so that they are out of step
			k.animator.SetPartVisible("Knight_Helmet", i%3 > 0)
			g.knights = append(g.knights, k)
		}
	}
	return g
}

func (g *game) Update() error {
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		if id, ok := g.renderer.Pick(ebiten.CursorPosition()); ok {
			g.knights[id].animator.SetBool("dead", true)
		}
	}
	for i := range g.knights {
		k := &g.knights[i]
		if !k.animator.InState("Death") {
			k.turn += k.speed / k.lane / float64(ebiten.TPS())
		}
		k.animator.Update()
		if err := k.animator.Err(); err != nil {
			return err // such as a misspelled name
		}
	}
	return g.renderer.Err()
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x78, 0xa8, 0x58, 0xff})
	for i := range g.knights {
		k := &g.knights[i]
		k.options.Position[0], k.options.Position[2] = float32(k.lane*math.Sin(k.turn)), float32(k.lane*math.Cos(k.turn))
		k.options.Yaw = k.turn + math.Pi/2
		g.renderer.Add(&k.animator, &k.options)
	}
	g.renderer.Draw(screen, g.camera)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	model, err := ebitenvat.Load(os.DirFS("."), "knight.vat")
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(newGame(model)); err != nil {
		log.Fatal(err)
	}
}
