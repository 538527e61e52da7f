// Graph drives a character from the keys. The game only sets parameters; the
// graph in examples/assets/assets.toml chooses the states and blends the clips.
package main

import (
	"fmt"
	"image/color"
	"log"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
	"github.com/ebitenvat/vat/graph"
)

const (
	width, height = 800, 480
	help          = "Up: walk   Shift+Up: run   Left, Right: turn   Space: attack   C: cheer   K: die or rise"
)

type game struct {
	renderer   *ebitenvat.Renderer
	camera     ebitenvat.Camera
	squire     ebitenvat.Animator
	speed, yaw float64
	events     []graph.FiredEvent
	changes    []graph.StateChange
	news       []string // the latest events and changes of state
}

func (g *game) Update() error {
	goal := 0.9 * held(ebiten.KeyArrowUp) * (1 + 1.8*held(ebiten.KeyShift))
	g.speed = mgl64.Clamp(goal, g.speed-0.04, g.speed+0.04)
	g.yaw += 0.05 * (held(ebiten.KeyArrowRight) - held(ebiten.KeyArrowLeft))

	a := &g.squire
	a.SetFloat("speed", g.speed)
	a.SetBool("cheer", ebiten.IsKeyPressed(ebiten.KeyC))
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) && !a.InState("Death") {
		a.SetTrigger("attack")
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyK) {
		a.SetBool("dead", !a.Bool("dead"))
	}
	a.Update()

	g.changes, g.events = a.AppendStateChanges(g.changes[:0]), a.AppendEvents(g.events[:0])
	for _, change := range g.changes {
		g.news = append(g.news, change.From+" -> "+change.To)
	}
	for _, event := range g.events {
		g.news = append(g.news, event.Name+" in "+event.State)
	}
	g.news = g.news[max(0, len(g.news)-5):]
	return a.Err()
}

func held(key ebiten.Key) float64 {
	if ebiten.IsKeyPressed(key) {
		return 1
	}
	return 0
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x3c, 0x4c, 0x5c, 0xff})
	g.renderer.Add(&g.squire, &ebitenvat.DrawOptions{Yaw: g.yaw, TeamColor: color.RGBA{0x2a, 0x6c, 0xff, 0xff}, Shadow: 0.5})
	g.renderer.Draw(screen, g.camera)

	ebitenutil.DebugPrintAt(screen, help, 20, height-30)
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("speed %.2f m/s", g.speed), 20, 16)
	g.drawStates(screen, 50)
	g.drawClips(screen, 170)
	ebitenutil.DebugPrintAt(screen, "EVENTS AND CHANGES", 20, 330)
	for i, line := range g.news {
		ebitenutil.DebugPrintAt(screen, line, 20, 350+i*16)
	}
}

// drawStates shows the current state and those that are fading out.
func (g *game) drawStates(screen *ebiten.Image, y int) {
	weights := map[string]float32{}
	for _, state := range g.squire.AppendLiveStates(nil) {
		weights[state.Name] += state.Weight
	}
	ebitenutil.DebugPrintAt(screen, "STATES", 20, y)
	for i, name := range g.squire.Graph().States() {
		drawBar(screen, y+20*(i+1), name, weights[name])
	}
}

// drawClips shows the pose that those states come to.
func (g *game) drawClips(screen *ebiten.Image, y int) {
	var pose graph.Pose
	g.squire.Pose(&pose)
	weights := map[int]float32{}
	for i := range pose.Len() {
		clip, _, weight := pose.At(i)
		weights[clip] += weight
	}
	ebitenutil.DebugPrintAt(screen, "CLIPS", 20, y)
	for i, clip := range g.squire.Graph().Clips() {
		drawBar(screen, y+20*(i+1), clip.Name, weights[i])
	}
}

func drawBar(screen *ebiten.Image, y int, name string, weight float32) {
	vector.FillRect(screen, 70, float32(y+2), 140, 12, color.RGBA{0x24, 0x2e, 0x38, 0xff}, false)
	vector.FillRect(screen, 70, float32(y+2), 140*weight, 12, color.RGBA{0xff, 0xc8, 0x40, 0xff}, false)
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%-32s %.2f", name, weight), 20, y)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	model, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		log.Fatal(err)
	}
	g := &game{
		renderer: ebitenvat.NewRenderer(nil),
		camera:   ebitenvat.Camera2D(0.3, 150),
		squire:   ebitenvat.NewAnimator(model, nil),
		yaw:      0.6,
	}
	g.camera.GeoM.Translate(520, 370)
	ebiten.SetWindowTitle("ebitenvat: graph")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
