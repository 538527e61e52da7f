// Layers has a squire attack with either arm while he runs, look at the cursor, and reach for it.
package main

import (
	"image/color"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
	"github.com/ebitenvat/vat/graph"
)

const (
	width, height  = 800, 480
	feetX, feetY   = 400, 400
	pixelsPerMeter = 180
)

type game struct {
	renderer *ebitenvat.Renderer
	camera   ebitenvat.Camera
	squire   ebitenvat.Animator
	options  ebitenvat.DrawOptions
	reach    float64 // how far the hand has gone to the cursor
}

func (g *game) Update() error {
	a := &g.squire
	upper := a.Layer("Upper")
	if bash := inpututil.IsKeyJustPressed(ebiten.KeyB); bash || inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		// Mirrored, the swing of the sword is a blow with the shield.
		upper.Play("attack", &ebitenvat.PlayOptions{Fade: 0.1, Restart: true, Mirror: bash})
	} else if upper.Finished() {
		upper.Stop(0.2)
	}

	// The head looks at a point well in front of him, and the hand goes to a near one.
	a.Aim("head", g.cursor(1.5), 1, &graph.AimOptions{From: "chest", MaxYaw: 1.2, MaxPitch: 0.6})
	change := -0.1
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		change = 0.1
	}
	g.reach = mgl64.Clamp(g.reach+change, 0, 1)
	a.Reach("hand.l", g.cursor(0.2), g.reach, nil)

	a.Update()
	return a.Err()
}

// cursor returns the point under the cursor at a depth, in the squire's model space.
func (g *game) cursor(z float32) mgl32.Vec3 {
	x, y := ebiten.CursorPosition()
	return g.options.ToModel(mgl32.Vec3{float32(x-feetX) / pixelsPerMeter, float32(feetY-y) / pixelsPerMeter, z})
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x3c, 0x4c, 0x5c, 0xff})
	g.renderer.Add(&g.squire, &g.options)
	g.renderer.Draw(screen, g.camera)
	ebitenutil.DebugPrintAt(screen, "Cursor: look   Left button: reach   Space: attack   B: shield bash", 20, height-30)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	model, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		log.Fatal(err)
	}
	layered, err := model.NewGraph(&graph.Definition{
		// In model space, the blow goes forward however the run leans the hips.
		Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{"chest"}, ModelSpace: true}},
	})
	if err != nil {
		log.Fatal(err)
	}
	g := &game{
		renderer: ebitenvat.NewRenderer(nil),
		camera:   ebitenvat.Camera2D(0, pixelsPerMeter),
		squire:   ebitenvat.NewAnimator(model, &ebitenvat.AnimatorOptions{Graph: layered}),
		options:  ebitenvat.DrawOptions{Yaw: 0.3, TeamColor: color.RGBA{0x2a, 0x6c, 0xff, 0xff}},
	}
	g.squire.Play("run", nil)
	g.camera.GeoM.Translate(feetX, feetY)
	ebiten.SetWindowTitle("ebitenvat: layers")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
