package battle

import (
	_ "embed"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/horde/internal/field"
)

//go:embed ground.kage
var groundSource []byte

// scenery is the ground, and trees that are ordinary sprites.
type scenery struct {
	ground  *ebiten.Shader
	trees   []mgl32.Vec2
	sprites []*ebiten.Image
	tree    ebitenvat.SpriteOptions // of the one in hand
	height  float64                 // of a tree's sprite, in meters
}

func newScenery(stature float64) (*scenery, error) {
	ground, err := ebiten.NewShader(groundSource)
	if err != nil {
		return nil, err
	}
	s := &scenery{ground: ground, height: 2.3 * stature}
	for i, leaf := range []mgl64.Vec3{{70, 150, 62}, {52, 128, 70}, {112, 164, 52}, {60, 140, 56}, {206, 156, 48}} {
		s.sprites = append(s.sprites, ebiten.NewImageFromImage(paintTree(leaf, uint64(i))))
	}
	return s, nil
}

func (s *scenery) drawGround(screen *ebiten.Image, camera ebitenvat.Camera) {
	b := screen.Bounds()
	var corners [4]ebiten.Vertex
	for i := range corners {
		x, y := float64(i%2*b.Dx()), float64(i/2*b.Dy())
		p, _ := camera.GroundAt(x, y, b)
		next, _ := camera.GroundAt(x+1, y, b)
		corners[i] = ebiten.Vertex{
			DstX: float32(x), DstY: float32(y), Custom0: p[0], Custom1: p[2], Custom2: next[0] - p[0],
			ColorR: field.Sway, ColorG: field.Wave, ColorB: field.Reach,
		}
	}
	screen.DrawTrianglesShader(corners[:], []uint16{0, 1, 2, 1, 2, 3}, s.ground, &ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy})
}

func (s *scenery) eachTree(visit func(*ebiten.Image, *ebitenvat.SpriteOptions)) {
	for i, at := range s.trees {
		height := s.height * (0.85 + 0.06*float64(i%7))
		s.tree = ebitenvat.SpriteOptions{
			Position: mgl32.Vec3{at[0], 0, at[1]}, PixelsPerMeter: treeHeight / height,
			Filter: ebiten.FilterLinear, Shadow: 0.3 * height,
		}
		visit(s.sprites[i%len(s.sprites)], &s.tree)
	}
}

const treeWidth, treeHeight = 180, 240

// paintTree piles up balls, lit from the upper left as the soldiers are.
func paintTree(leaf mgl64.Vec3, seed uint64) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, treeWidth, treeHeight))
	for y := 229.0; y > 140; y -= 2 {
		paintBall(img, treeWidth/2, y, 8+(y-140)/40, mgl64.Vec3{132, 92, 58}.Mul(0.5+(y-140)/120))
	}
	r := rand.New(rand.NewPCG(seed, 0))
	for i := 15.0; i >= 0; i-- {
		// A sunflower's spiral, from the outside in.
		sin, cos := math.Sincos(2.4*i + float64(seed))
		out := math.Sqrt(i / 15)
		paintBall(img, treeWidth/2+54*out*cos, 96+58*out*sin, 27+8*r.Float64(), leaf.Mul(1-0.22*out*(sin+0.5*cos)))
	}
	return img
}

func paintBall(img *image.RGBA, cx, cy, radius float64, base mgl64.Vec3) {
	for y := int(cy - radius); y <= int(cy+radius); y++ {
		for x := int(cx - radius); x <= int(cx+radius); x++ {
			dx, dy := (float64(x)-cx)/radius, (float64(y)-cy)/radius
			cover := mgl64.Clamp((1-math.Hypot(dx, dy))*radius/1.5, 0, 1)
			light := 0.72 - 0.12*dx - 0.2*dy + 0.2*math.Sqrt(max(0, 1-dx*dx-dy*dy))
			over := func(top float64, under uint8) uint8 { return uint8(min(top, 255)*cover + float64(under)*(1-cover)) }
			c, under := base.Mul(light), img.RGBAAt(x, y)
			img.SetRGBA(x, y, color.RGBA{over(c[0], under.R), over(c[1], under.G), over(c[2], under.B), over(255, under.A)})
		}
	}
}
