package gpu

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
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
	tinted     = color.RGBA{200, 80, 40, 255}
	opaqueRed  = color.RGBA{255, 0, 0, 255}
	opaqueBlue = color.RGBA{0, 0, 255, 255}
)

func TestDrawAttributesReachTheirShader(t *testing.T) {
	p := newPixelPass(t, rowOf(t, teamTexel, opaqueRed, opaqueBlue))
	for _, shader := range []string{"cell-tinted", "cell-smooth"} {
		drawAttributes{style{team: teamColor, flash: 0.2, masked: true}, nil}.encode(p.quad())
		p.want(shader, color.RGBA{211, 115, 83, 255})
	}
	// The far side is three times as deep, so the middle pixel is a quarter of the way there.
	v, facet := p.quad(), crowd.Facet{}
	for i := range facet {
		corner := mgl32.Vec2{float32(i & 1), float32(i >> 1)}
		facet[i] = crowd.FacetCorner{At: corner, Texel: mgl32.Vec2{0.25 + corner[0]/2, 0.5}, Depth: 1 + 2*corner[0]}
	}
	w := placeFacet(v, crowd.Source{X: 1, Width: 2, Height: 1}, &facet, image.Point{})
	drawAttributes{style{filter: crowd.Linear}, &w}.encode(v)
	p.want("cell-smooth", color.RGBA{191, 0, 64, 255})
}

func TestSolidAttributesReachTheirShaders(t *testing.T) {
	shapes := make([]color.RGBA, 2*shiftGrain)
	shapes[0], shapes[shiftGrain] = shapeAt(crowd.MiddleLevel+100), shapeAt(crowd.MiddleLevel-100)
	colors := rowOf(t, teamTexel)
	p := newPixelPass(t, colors, rowOf(t, shapes...), rowOf(t, color.RGBA{255, 45, 0, 0}))
	at := func(level float32) [4]float32 { return [4]float32{level, level, level, level} }
	a := solidAttributes{levels: at(310.5), step: -0.1, style: style{team: teamColor, masked: true}}
	for _, shader := range []string{"depth-tinted", "depth-smooth"} {
		a.encode(p.quad())
		p.want(shader, color.RGBA{255, 45, 0, 0})
	}
	a.encode(p.quad())
	p.want("depth-fine-tinted", color.RGBA{255, 255, 0, 0})

	// The buffer has level 300.
	for _, c := range []struct {
		level  float32
		texels texels
		want   color.RGBA
	}{{310.5, allTexels, tinted}, {310.5, insideTexels, tinted}, {310.5, edgeTexels, color.RGBA{}}, {309.5, allTexels, color.RGBA{}}, {309.5, hiddenTexels, tinted}} {
		a.levels, a.texels = at(c.level), c.texels
		a.encode(p.quad())
		p.want("test-tinted", c.want)
	}

	p.options.Images[0] = rowOf(t, opaqueRed)
	a = solidAttributes{levels: at(310.5), step: -0.1, shift: [2]int16{shiftGrain, 0}}
	a.encode(p.quad())
	p.want("depth-tinted", color.RGBA{255, 65, 0, 0})
	a = solidAttributes{levels: [4]float32{100.5, 500.5, 100.5, 500.5}, weights: &weights{1, 1.0 / 3, 1, 1.0 / 3}}
	a.encode(p.quad())
	p.want("depth-smooth", color.RGBA{200, 0, 0, 0})

	for level, want := range map[float32]color.RGBA{310.5: opaqueRed, 309.5: {}} {
		a = solidAttributes{levels: at(level), step: -0.1}
		a.encodePlain(p.quad(), image.Point{})
		p.want("test", want)
	}
	for level, want := range map[int]color.RGBA{crowd.MiddleLevel: {255, 55, 0, 0}, crowd.MiddleLevel + 1: {}} {
		p.options.Images[0], a.levels = rowOf(t, shapeAt(level)), at(310.5)
		a.encodePlain(p.quad(), image.Point{})
		p.want("depth", want)
	}
}

func TestLinearReachesImportAndExport(t *testing.T) {
	quarter, level := rowOf(t, color.RGBA{64, 0, 0, 255}), color.RGBA{255, 255, 90, 0}
	toLevels := linear{-800, 800.5}
	p := newPixelPass(t, quarter, nil, rowOf(t, level), rowOf(t, color.RGBA{255, 255, 0, 0}))
	p.add(firstPixel, image.Point{}, toLevels.encode())
	p.want("depth-import", level)
	p.options.Uniforms = map[string]any{"Fine": float32(1)}
	p.add(firstPixel, image.Point{}, linear{-512, 600.5 + 129}.inverse().encode())
	dst := rowOf(t, color.RGBA{})
	p.fill(dst, "depth-export")
	if c := texelsOf(dst).RGBAAt(0, 0); math.Abs(float64(int(c.R)<<16|int(c.G)<<8|int(c.B))-129<<15) > 16 || c.A != 255 {
		t.Errorf("level 600.5 is exported as %v, want 129/512", c)
	}
}

func TestLayAttributesReachTheirShader(t *testing.T) {
	p := newPixelPass(t, rowOf(t, opaqueRed), nil, rowOf(t, color.RGBA{R: 100}))
	shadow := color.RGBA{A: uint8(math.Round(255 * crowd.ShadowOpacity))}
	for a, want := range map[layAttributes]color.RGBA{{3.9, false, 9, 20}: shadow, {4.1, false, 9, 20}: {}, {1 / 3.9, true, 9, 20}: shadow, {1 / 4.1, true, 9, 20}: {}} {
		p.add(firstPixel, image.Point{}, new(a.encode()))
		p.want("test-shadows", want)
	}
}

func TestJoinAttributesReachTheirShader(t *testing.T) {
	// The prop covers half of the pixel, and is nearer than its bearer, which is one texel to the right.
	halfRed, prop, bearer := color.RGBA{128, 0, 0, 128}, rowOf(t, shapeAt(0x1081)), rowOf(t, color.RGBA{}, shapeAt(0x2000))
	p := newPixelPass(t, rowOf(t, halfRed), prop, rowOf(t, color.RGBA{}, opaqueBlue), bearer)
	for side, want := range map[crowd.Side]color.RGBA{crowd.ByDepth: {128, 0, 127, 255}, crowd.Behind: opaqueBlue} {
		p.add(firstPixel, image.Point{}, joinAttributes{toCell: image.Pt(1, 0), side: side, method: joinColors}.encode())
		p.want("join", want)
	}
	p.options.Images[0], p.options.Images[2] = prop, bearer
	p.add(firstPixel, image.Point{}, joinAttributes{toCell: image.Pt(1, 0), method: joinShapes}.encode())
	dst := rowOf(t, color.RGBA{})
	if p.fill(dst, "join"); texelsOf(dst).RGBAAt(0, 0) != shapeAt(0x1080) {
		t.Errorf("the joined shape is %v, want the prop's level, made even", texelsOf(dst).RGBAAt(0, 0))
	}
}

// slabAt has its middle at a point, and runs away along -Z.
func slabAt(middle mgl32.Vec3) *crowd.Slab {
	return &crowd.Slab{At: middle.Sub(mgl32.Vec3{0.1, -0.1, 0}), X: mgl32.Vec3{0.2, 0, 0}, Y: mgl32.Vec3{0, -0.2, 0}, Z: mgl32.Vec3{0, 0, -0.001}}
}

func TestStageAttributesReachTheirShader(t *testing.T) {
	// The surface is at (1, 2, 2), a meter from lights that reach two.
	black := color.RGBA{A: teamTexel.A}
	p := newPixelPass(t, rowOf(t, black), rowOf(t, shapeAt(crowd.MiddleLevel+1000)), rowOf(t, teamTexel), rowOf(t, color.RGBA{}))
	list := crowd.DrawList{Lights: make([]crowd.PointLight, crowd.MaxPointLights), Eye: mgl32.Vec4{0, 0, 1, 0}}
	for i := range list.Lights {
		list.Lights[i] = crowd.PointLight{Position: mgl32.Vec3{1, 2, 3}, Range: 2}
	}
	lights := [...]uint8{1, 33, 70, crowd.MaxPointLights}
	for _, n := range lights {
		list.Lights[n-1].Color = mgl32.Vec3{1, 1, 1}.Mul(1 / (0.75 * 0.75 * 4))
	}
	p.options.Uniforms = new(stager).bind(&list, newShading())
	a := stageAttributes{slab: slabAt(mgl32.Vec3{1, 2, 3}), lights: lights, team: teamColor, masked: true, floor: 1.9}
	for _, shader := range []string{"stage-lit", "stage"} {
		a.encode(p.quad())
		p.want(shader, tinted)
	}
	a.floor = 2.1
	for _, shader := range []string{"stage-clipped", "stage"} {
		a.encode(p.quad())
		p.want(shader, color.RGBA{})
	}
}

func TestEffectAttributesReachTheirShader(t *testing.T) {
	e, err := NewEffect([]byte("//kage:unit pixels\npackage main\nfunc Effect(p mat4) vec4 { return vec4(ModelPosition(p)*Values(p), 1) }"))
	if err != nil {
		t.Fatal(err)
	}
	p := newPixelPass(t, rowOf(t, opaqueRed), rowOf(t, shapeAt(crowd.MiddleLevel+1000)), rowOf(t, opaqueRed))
	slab := slabAt(mgl32.Vec3{1, 2, 3})
	slab.Z = mgl32.Vec3{0.0005, -0.001, -0.001}
	effectAttributes{slab, mgl32.Vec3{0.4, 0.2, 0.4}}.encode(p.quad())
	p.wantOf(e.fill, "the effect", color.RGBA{153, 51, 204, 255})
}
