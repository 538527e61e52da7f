package main

import (
	_ "embed"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

//go:embed floor.kage
var floorSource []byte

// lightTexel is how many pixels of the screen make one of the floor's light.
const lightTexel = 4

// doubleMultiply lets mid-gray leave a color as it is, and white double it.
var doubleMultiply = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorSourceColor,
	BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
}

// floor is ordinary 2D drawing, under all that the renderer draws.
type floor struct {
	shader *ebiten.Shader
	light  *ebiten.Image
	far    mgl32.Vec3 // the corner across from the origin
}

func newFloor(l *level) (*floor, error) {
	shader, err := ebiten.NewShader(floorSource)
	return &floor{shader, ebiten.NewImage(width/lightTexel, height/lightTexel), middleOf(l.size.Sub(image.Pt(1, 1)))}, err
}

// draw paints flagstones, and lights them with a disc under each light.
func (f *floor) draw(screen *ebiten.Image, camera ebitenvat.Camera, disc *ebiten.Image, lights []ebitenvat.PointLight) {
	var corners [4]ebiten.Vertex
	for i := range corners {
		p := mgl32.Vec3{f.far[0] * float32(i%2), 0, f.far[2] * float32(i/2)}
		x, y, _ := camera.Project(p, screenBounds)
		corners[i] = ebiten.Vertex{DstX: float32(x), DstY: float32(y), Custom0: p[0], Custom1: p[2]}
	}
	screen.Fill(color.RGBA{0x0c, 0x0a, 0x14, 0xff})
	screen.DrawTrianglesShader(corners[:], []uint16{0, 1, 2, 1, 2, 3}, f.shader, nil)

	f.light.Fill(color.RGBA{0x30, 0x37, 0x50, 0xff})
	for _, light := range lights {
		x, y, _ := camera.Project(raised(light.Position, -light.Position[1]), screenBounds)
		radius := light.Range * pixelsPerMeter / lightTexel
		drawGlow(f.light, disc, x/lightTexel, y/lightTexel, radius, radius*math.Sin(cameraPitch), light.Color.Mul(0.22))
	}
	op := &ebiten.DrawImageOptions{Blend: doubleMultiply, Filter: ebiten.FilterLinear}
	op.GeoM.Scale(lightTexel, lightTexel)
	screen.DrawImage(f.light, op)
}
