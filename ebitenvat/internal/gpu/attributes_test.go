package gpu

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// These tests run each encoder of attributes against its shader, on texels made by hand.

var firstPixel = image.Rect(0, 0, 1, 1)

// rowOf returns an image of one row.
func rowOf(t *testing.T, texels ...color.RGBA) *ebiten.Image {
	img := newImage(image.Pt(len(texels), 1))
	t.Cleanup(img.Deallocate)
	var pix []byte
	for _, c := range texels {
		pix = append(pix, c.R, c.G, c.B, c.A)
	}
	img.WritePixels(pix)
	return img
}

// pixelPass draws one pixel, from the first texel of its images.
type pixelPass struct {
	quads
	t *testing.T
}

func newPixelPass(t *testing.T, images ...*ebiten.Image) *pixelPass {
	p := &pixelPass{t: t}
	copy(p.options.Images[:], images)
	return p
}

func (p *pixelPass) quad() *[4]ebiten.Vertex { return p.add(firstPixel, image.Point{}, &unscaled) }

func (p *pixelPass) want(shader string, want color.RGBA) {
	p.t.Helper()
	p.wantOf(func(dst *ebiten.Image, q *quads) { q.fill(dst, shader) }, shader, want)
}

func (p *pixelPass) wantOf(draw func(*ebiten.Image, *quads), name string, want color.RGBA) {
	p.t.Helper()
	dst := rowOf(p.t, color.RGBA{1, 2, 3, 4})
	draw(dst, &p.quads)
	got := texelsOf(dst).RGBAAt(0, 0)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
		p.t.Errorf("%s gives %v, want %v", name, got, want)
	}
}

// shapeAt is a texel of the shape plane that faces +Z.
func shapeAt(level int) color.RGBA { return color.RGBA{127, 127, uint8(level >> 8), uint8(level)} }

var (
	teamTexel  = color.RGBA{200, 200, 200, 4<<5 | 31} // covered, and all the team's
	teamColor  = color.RGBA{255, 102, 51, 255}
	teamed     = color.RGBA{200, 80, 40, 255}
	opaqueRed  = color.RGBA{255, 0, 0, 255}
	opaqueBlue = color.RGBA{0, 0, 255, 255}
)

func TestStylesReachTheirShader(t *testing.T) {
	p := newPixelPass(t, rowOf(t, teamTexel, opaqueRed, opaqueBlue))
	for _, shader := range []string{"cell-tinted", "cell-smooth-tinted", "sprite"} {
		encodeStyle(p.quad(), &compose.Quad{Style: frame.Style{Team: teamColor, Flash: 0.2}, Masked: true}, nil)
		p.want(shader, color.RGBA{211, 115, 83, 255})
	}
	// The far side is three times as deep, so the middle pixel is a quarter of the way there.
	v, facet := p.quad(), compose.Facet{}
	for i := range facet.At {
		corner := mgl32.Vec2{float32(i & 1), float32(i >> 1)}
		facet.At[i], facet.Texels[i], facet.Depths[i] = corner, mgl32.Vec2{0.25 + corner[0]/2, 0.5}, 1+2*corner[0]
	}
	w := placeFacet(v, frame.Source{X: 1, Width: 2, Height: 1}, &facet, image.Point{})
	encodeStyle(v, &compose.Quad{Filter: frame.Linear}, &w)
	p.want("sprite", color.RGBA{191, 0, 64, 255})
}

// litScreen looks along -Z, so that its first pixel shows (0.5, 0.5, -depth). Four lights of the most that there
// can be lie a meter before the depth 3, and together make a surface there that faces them as bright as its base.
func litScreen() (*screen, [compose.LightsEach]uint8) {
	s, lights := &screen{shading: newShading(), layer: &compose.Layer{}}, [...]uint8{1, 33, 70, compose.MaxPointLights}
	list := &compose.List{Lights: slices.Repeat([]frame.PointLight{{Position: mgl32.Vec3{0.5, 0.5, -2}, Range: 2}}, compose.MaxPointLights)}
	for _, n := range lights {
		list.Lights[n-1].Color = mgl32.Vec3{1, 1, 1}.Mul(1 / (0.75 * 0.75 * 4))
	}
	list.Layout.Ring = image.Pt(1, 1)
	s.begin(&frame.Frame{ToLights: mgl32.Ident3(), Lens: frame.Lens{Scale: 1, FromScreen: mgl32.Diag3(mgl32.Vec3{1, 1, -1})}}, list)
	return s, lights
}

func TestSolidsReachTheirShaders(t *testing.T) {
	s, lights := litScreen()
	// A depth d has the level 900/d, and the buffer has level 300.
	p := newPixelPass(t, rowOf(t, color.RGBA{A: teamTexel.A}), rowOf(t, shapeAt(frame.MiddleLevel+1000)), rowOf(t, teamTexel), rowOf(t, color.RGBA{1, 44, 0, 0}))
	p.options.Uniforms, s.scene.levels = s.uniforms(), mgl32.Vec3{0, 900, 0}
	q := &compose.Quad{Style: frame.Style{Team: teamColor}, Masked: true}
	solid := &compose.Solid{Depths: [4]float32{2, 2, 2, 2}, Step: 0.001, Lights: lights}
	sum := compose.Sum{Toward: mgl32.Vec3{0, 0, 1}, Color: mgl32.Vec3{1, 1, 1}}
	for _, shader := range []string{"actor-lit", "actor-smooth-lit", "crowd"} {
		for bias, want := range map[float32]color.RGBA{0.02: teamed, -0.02: {}} {
			solid.Bias = bias
			if v := p.quad(); shader == "crowd" {
				s.encodeSummed(v, q, &compose.Solid{Depths: [4]float32{2.99, 2.99, 2.99, 2.99}, Step: 1e-5, Bias: bias, Sum: sum})
			} else {
				s.encodeSolid(v, q, solid, shader == "actor-smooth-lit")
			}
			p.want(shader, want)
		}
	}
	solid.Bias = 1.5
	s.encodeSolid(p.quad(), q, solid, false)
	p.want("depth", color.RGBA{2, 0, 0, 0})
	s.scene.mode[0] = secondPass
	s.encodeSolid(p.quad(), q, solid, false)
	p.want("depth", color.RGBA{2, 88, 0, 0})
}

func TestJoinAttributesReachTheirShader(t *testing.T) {
	// The prop covers half of the pixel, and is nearer than its bearer, which is one texel to the right.
	halfRed, prop, bearer := color.RGBA{128, 0, 0, 128}, rowOf(t, shapeAt(0x1081)), rowOf(t, color.RGBA{}, shapeAt(0x2000))
	p := newPixelPass(t, rowOf(t, halfRed), prop, rowOf(t, color.RGBA{}, opaqueBlue), bearer)
	for side, want := range map[frame.Side]color.RGBA{frame.ByDepth: {128, 0, 127, 255}, frame.Behind: opaqueBlue} {
		p.add(firstPixel, image.Point{}, joinAttributes(propCell{Merge: &frame.Merge{Side: side}, aside: image.Pt(-1, 0)}, joinColors))
		p.want("join", want)
	}
	p.options.Images[0], p.options.Images[2] = prop, bearer
	p.add(firstPixel, image.Point{}, joinAttributes(propCell{Merge: &frame.Merge{}, aside: image.Pt(-1, 0)}, joinShapes))
	dst := rowOf(t, color.RGBA{})
	if p.fill(dst, "join"); texelsOf(dst).RGBAAt(0, 0) != shapeAt(0x1080) {
		t.Errorf("the joined shape is %v, want the prop's level, made even", texelsOf(dst).RGBAAt(0, 0))
	}
}

func TestEffectAttributesReachTheirShader(t *testing.T) {
	e, err := NewEffect([]byte("//kage:unit pixels\npackage main\nfunc Effect(p mat4) vec4 { return vec4(ModelPosition(p)*Values(p)*BaseColor(p), 1) }"))
	if err != nil {
		t.Fatal(err)
	}
	bench := make([]color.RGBA, 2*compose.BenchWidth+1)
	bench[0], bench[compose.BenchWidth], bench[2*compose.BenchWidth] = opaqueRed, shapeAt(frame.MiddleLevel+1000), color.RGBA{255, 255, 128, 255}
	p := newPixelPass(t, rowOf(t, bench...))
	slab := frame.Slab{At: mgl32.Vec3{0.9, 2.1, 3}, X: mgl32.Vec3{0.2, 0, 0}, Y: mgl32.Vec3{0, -0.2, 0}, Z: mgl32.Vec3{0.0005, -0.001, -0.001}}
	encodeEffect(p.quad(), &compose.Stage{Model: slab, Values: mgl32.Vec3{0.4, 0.2, 0.4}})
	p.wantOf(func(dst *ebiten.Image, q *quads) {
		q.options.Blend = ebiten.BlendCopy
		dst.DrawTrianglesShader32(q.vertices, q.indicesFor(4), e.shader, &q.options)
	}, "the effect", color.RGBA{153, 51, 102, 255})
}
