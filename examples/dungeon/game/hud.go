package game

import (
	"bytes"
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomedium"
)

const help = "WASD: run     Cursor: aim     Left button: swing     Right button: frost"

var panelColor = color.RGBA{0x0c, 0x0a, 0x14, 0xd0}

// hud shows the hero's health and frost, the score and the controls.
type hud struct{ face text.Face }

func newHUD() (*hud, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	return &hud{&text.GoTextFace{Source: font, Size: 14}}, err
}

func (h *hud) draw(screen *ebiten.Image, w *world) {
	vector.FillRect(screen, 12, 12, 240, 70, panelColor, false)
	drawBar(screen, 22, 14, w.hero.health, color.RGBA{0xe0, 0x40, 0x48, 0xff})
	drawBar(screen, 41, 7, 1-w.hero.recharge/frostRecharge, color.RGBA{0x70, 0xc8, 0xff, 0xff})
	h.print(screen, fmt.Sprintf("%d monsters", w.count), 22, 56, text.AlignStart)
	h.print(screen, fmt.Sprintf("%d slain", w.slain), 242, 56, text.AlignEnd)

	vector.FillRect(screen, Width/2-240, Height-40, 480, 28, panelColor, false)
	h.print(screen, help, Width/2, Height-34, text.AlignCenter)
}

func drawBar(screen *ebiten.Image, y, thickness float32, share float64, c color.Color) {
	vector.FillRect(screen, 22, y, 220, thickness, color.RGBA{0x30, 0x2c, 0x40, 0xff}, false)
	vector.FillRect(screen, 22, y, 220*float32(share), thickness, c, false)
}

func (h *hud) print(screen *ebiten.Image, s string, x, y float64, align text.Align) {
	op := &text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: align}}
	op.GeoM.Translate(x, y)
	text.Draw(screen, s, h.face, op)
}
