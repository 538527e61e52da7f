// Portrait draws the README's strip of squires:
//
//	go run ./examples/internal/portrait docs/squire.png
package main

import (
	"image/color"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
	"github.com/ebitenvat/vat/examples/internal/screenshot"
)

const width, height = 1280, 320

var poses = []struct {
	clip             string
	progress, yaw, x float64
	team             color.RGBA
}{
	{"idle", 0, 0.35, 110, color.RGBA{0x2a, 0x6c, 0xff, 0xff}},
	{"walk", 0.05, 0.7, 300, color.RGBA{0x30, 0xb0, 0x48, 0xff}},
	{"run", 0.75, 0.8, 500, color.RGBA{0xff, 0xb0, 0x20, 0xff}},
	{"attack", 0.48, 0.9, 700, color.RGBA{0xf0, 0x28, 0x20, 0xff}},
	{"death", 0.22, -0.6, 950, color.RGBA{0x98, 0x50, 0xe0, 0xff}},
	{"cheer", 0.3, -0.3, 1160, color.RGBA{0x20, 0xb8, 0xc8, 0xff}},
}

func draw(canvas *ebiten.Image) error {
	model, err := ebitenvat.Load(assets.FS, "squire.vat")
	if err != nil {
		return err
	}
	r := ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
	camera := ebitenvat.Camera2D(0.2, 146)
	for _, pose := range poses {
		a := ebitenvat.NewAnimator(model, nil)
		a.Play(pose.clip, &ebitenvat.PlayOptions{Offset: pose.progress})
		if err := a.Err(); err != nil {
			return err
		}
		r.Add(&a, &ebitenvat.DrawOptions{Position: camera.Ground(pose.x, 290), Yaw: pose.yaw, TeamColor: pose.team, Shadow: 0.5})
	}
	canvas.Fill(color.RGBA{0xd4, 0xe2, 0xc4, 0xff})
	r.Draw(canvas, camera)
	return r.Err()
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: portrait FILE.png")
	}
	if err := screenshot.Take(os.Args[1], width, height, 1, draw); err != nil {
		log.Fatal(err)
	}
}
