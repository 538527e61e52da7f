package game

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

const glowSize = 240 // pixels

// glows are the game's sprites, which are all of light.
type glows struct{ disc, arc, ring *ebiten.Image }

func newGlows() *glows {
	return &glows{
		disc: paintGlow(func(r, _ float64) float64 { return cube(1 - r*r) }),
		ring: paintGlow(func(r, _ float64) float64 { return min(math.Pow(r/0.95, 7), 20*(1-r)) }),
		arc: paintGlow(func(r, yaw float64) float64 {
			along := 0.5 + 0.5*yaw/swordArc // from the trail's thin end to its thick one
			return max(0, min(1-(0.95-r)/(0.05+0.45*max(0, along)), 30*(1-r))) * min(3*along, 1.2, 8*(1-along))
		}),
	}
}

func cube(x float64) float64 { return x * x * x }

// paintGlow makes a white image from its opacity, at a distance from the middle of up to 1 and a yaw.
func paintGlow(opacity func(r, yaw float64) float64) *ebiten.Image {
	img := image.NewAlpha(image.Rect(0, 0, glowSize, glowSize))
	for i := range img.Pix {
		x, y := (float64(i%glowSize)+0.5)*2/glowSize-1, (float64(i/glowSize)+0.5)*2/glowSize-1
		if r := math.Hypot(x, y); r < 1 {
			img.Pix[i] = uint8(255 * mgl64.Clamp(opacity(r, math.Atan2(x, y)), 0, 1))
		}
	}
	return ebiten.NewImageFromImage(img)
}

// addBursts queues the trail of the sword and the wave of frost while they last, with their lights.
func (g *glows) addBursts(r *ebitenvat.Renderer, w *world) {
	add := func(img *ebiten.Image, b burst, radius, left float64, c color.RGBA) {
		op := &ebitenvat.SpriteOptions{Position: raised(b.at, 0.7), Flat: true, PixelsPerMeter: glowSize / 2 / radius, Filter: ebiten.FilterLinear}
		op.GeoM.Rotate(-b.yaw)
		op.ColorScale.ScaleWithColor(c)
		op.ColorScale.ScaleAlpha(float32(min(1, 1.5*left)))
		r.AddSprite(img, op)
		tint := mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)}
		r.AddLight(ebitenvat.PointLight{Position: raised(b.at, 2.4), Color: tint.Mul(float32(left / 255)), Range: radius + 2})
	}
	if t := (w.seconds - w.slash.when) / 0.25; t < 1 {
		add(g.arc, w.slash, swordReach*(0.9+0.2*t), 1-t, color.RGBA{0xff, 0xf4, 0xd0, 0xff})
	}
	if t := (w.seconds - w.frost.when) / 0.6; t < 1 {
		add(g.ring, w.frost, frostReach*(1.1-cube(1-t)), 1-t, color.RGBA{0x80, 0xd0, 0xff, 0xff})
	}
}

func (g *glows) drawHalos(screen *ebiten.Image, camera ebitenvat.Camera, lights []ebitenvat.PointLight) {
	for _, light := range lights {
		x, y, _ := camera.Project(light.Position, screenBounds)
		radius := 0.22 * light.Range * pixelsPerMeter
		c, op := light.Color.Mul(0.12), &ebiten.DrawImageOptions{Blend: ebiten.BlendLighter, Filter: ebiten.FilterLinear}
		op.GeoM.Scale(2*radius/glowSize, 2*radius/glowSize)
		op.GeoM.Translate(x-radius, y-radius)
		op.ColorScale.Scale(c[0], c[1], c[2], 0)
		screen.DrawImage(g.disc, op)
	}
}
