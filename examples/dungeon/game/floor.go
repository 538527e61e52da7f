package game

import (
	_ "embed"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

//go:embed floor.kage
var floorSource []byte

// lightTexel is how many pixels of the screen make one of the floor's light.
const lightTexel = 2

// floor is ordinary 2D drawing, under all that the renderer draws.
type floor struct {
	shader *ebiten.Shader
	light  *ebiten.Image // which the renderer fills
	far    mgl32.Vec3    // the corner across from the origin
}

func newFloor(l *level) (*floor, error) {
	shader, err := ebiten.NewShader(floorSource)
	// An unmanaged image begins at its texture's corner, so the shader need not ask where it does.
	light := ebiten.NewImageWithOptions(image.Rect(0, 0, Width/lightTexel, Height/lightTexel), &ebiten.NewImageOptions{Unmanaged: true})
	return &floor{shader, light, middleOf(l.size.Sub(image.Pt(1, 1)))}, err
}

// draw paints flagstones, in the light that the renderer has found.
func (f *floor) draw(screen *ebiten.Image, camera ebitenvat.Camera) {
	var corners [4]ebiten.Vertex
	for i := range corners {
		p := mgl32.Vec3{f.far[0] * float32(i%2), 0, f.far[2] * float32(i/2)}
		x, y, _ := camera.Project(p, screenBounds)
		corners[i] = ebiten.Vertex{
			DstX: float32(x), DstY: float32(y), SrcX: float32(x) / lightTexel, SrcY: float32(y) / lightTexel,
			Custom0: p[0], Custom1: p[2], Custom2: Width/lightTexel - 0.5, Custom3: Height/lightTexel - 0.5,
		}
	}
	if !f.fills(camera) {
		screen.Fill(color.RGBA{0x0c, 0x0a, 0x14, 0xff})
	}
	op := &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{f.light}, Blend: ebiten.BlendCopy}
	screen.DrawTrianglesShader(corners[:], []uint16{0, 1, 2, 1, 2, 3}, f.shader, op)
}

// fills reports whether the floor covers the screen.
func (f *floor) fills(camera ebitenvat.Camera) bool {
	for i := range 4 {
		p, _ := camera.GroundAt(float64(i%2*Width), float64(i/2*Height), screenBounds)
		if min(p[0], p[2]) < 0 || p[0] > f.far[0] || p[2] > f.far[2] {
			return false
		}
	}
	return true
}
