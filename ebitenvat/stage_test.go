package ebitenvat_test

import (
	"cmp"
	"image"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/baked"
)

// actor is a character as both the renderer and the oracle take it.
type actor struct {
	ebitenvat.Animator
	ebitenvat.DrawOptions

	// What the oracle is told, where a test has changed it.
	hidden    []string
	materials []baked.Material
}

// posed returns a character some way through a clip or a state.
func posed(m *ebitenvat.Model, clip string, seconds, yaw float64) *actor {
	a := &actor{Animator: ebitenvat.NewAnimator(m, nil), DrawOptions: ebitenvat.DrawOptions{Yaw: yaw}}
	if clip != "" {
		a.Play(clip, nil)
	}
	a.Advance(seconds)
	a.materials = slices.Clone(dataOf(m).Materials)
	return a
}

func still(m *ebitenvat.Model) *actor { return posed(m, "", 0, 0) }

func (a *actor) world() mgl64.Mat4 {
	scale := a.Scale
	if scale == 0 {
		scale = 1
	}
	m := mgl64.Translate3D(oracle.Widen(a.Position).Elem()).Mul4(mgl64.HomogRotate3DY(a.Yaw)).Mul4(mgl64.Scale3D(scale, scale, scale))
	if a.Transform != nil {
		m = m.Mul4(widened(*a.Transform))
	}
	return m
}

func (a *actor) character() *oracle.Character {
	c := &oracle.Character{Data: dataOf(a.Model()), World: a.world(), LOD: a.LOD, Materials: a.materials, Clip: a.Clip, ClipHeight: a.ClipHeight}
	a.Pose(&c.Pose)
	for _, part := range c.Data.Parts {
		c.Hidden = append(c.Hidden, slices.Contains(a.hidden, part.Name))
	}
	return c
}

func widened(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i, x := range m {
		wide[i] = float64(x)
	}
	return wide
}

func narrowed(m mgl64.Mat4) (narrow mgl32.Mat4) {
	for i, x := range m {
		narrow[i] = float32(x)
	}
	return narrow
}

// stage is a camera and its light, with the oracle's own account of that camera.
type stage struct {
	oracle.View
	camera   ebitenvat.Camera
	azimuth  float64
	lighting ebitenvat.Lighting
	torches  []ebitenvat.PointLight
}

// flatStage is a 2D camera with the world's origin at pixel (x, y).
func flatStage(width, height int, pitch, pixelsPerMeter, x, y float64) stage {
	sin, cos := math.Sincos(pitch)
	s := stage{camera: ebitenvat.Camera2D(pitch, pixelsPerMeter), lighting: ebitenvat.DefaultLighting()}
	s.Eye, s.Bounds = mgl64.Vec4{0, sin, cos, 0}, image.Rect(0, 0, width, height)
	s.Matrix = mgl64.Mat4FromRows(
		mgl64.Vec4{pixelsPerMeter, 0, 0, 0}, mgl64.Vec4{0, -cos, sin, 0}.Mul(pixelsPerMeter), s.Eye.Mul(-1e-6), mgl64.Vec4{0, 0, 0, 1})
	var g ebiten.GeoM
	g.Translate(x, y)
	return s.then(g)
}

// then returns s with its picture transformed.
func (s stage) then(g ebiten.GeoM) stage {
	s.camera.GeoM.Concat(g)
	row := func(i int) mgl64.Vec4 { return mgl64.Vec4{g.Element(i, 0), g.Element(i, 1), 0, g.Element(i, 2)} }
	s.Matrix = mgl64.Mat4FromRows(row(0), row(1), mgl64.Vec4{0, 0, 1, 0}, mgl64.Vec4{0, 0, 0, 1}).Mul4(s.Matrix)
	return s
}

// spaceStage is a 3D camera.
func spaceStage(bounds image.Rectangle, eye, target mgl64.Vec3, projection mgl64.Mat4) stage {
	view, back := mgl64.LookAtV(eye, target, mgl64.Vec3{0, 1, 0}), eye.Sub(target)
	s := stage{
		camera:  ebitenvat.Camera3D(narrowed(view), narrowed(projection)),
		azimuth: math.Atan2(back[0], back[2]), lighting: ebitenvat.DefaultLighting(),
	}
	w, h := float64(bounds.Dx())/2, float64(bounds.Dy())/2
	toPixels := mgl64.Translate3D(float64(bounds.Min.X)+w, float64(bounds.Min.Y)+h, 0).Mul4(mgl64.Scale3D(w, -h, 1))
	s.Matrix, s.Eye, s.Bounds = toPixels.Mul4(projection).Mul4(view), eye.Vec4(1), bounds
	if projection.At(3, 3) == 1 {
		s.Eye = back.Vec4(0)
	}
	return s
}

func perspectiveStage(width, height int, eye, target mgl64.Vec3, near float64) stage {
	return spaceStage(image.Rect(0, 0, width, height), eye, target, mgl64.Perspective(0.9, float64(width)/float64(height), near, 200))
}

// framing is a square stage that a character fills.
func framing(a *actor, size int) stage {
	const pitch = 0.4
	c, view := a.character(), flatStage(1, 1, pitch, 1, 0, 0)
	var xs, ys []float64
	for _, p := range baked.NewDecoder(c.Data).AppendPositions(nil, &c.Pose) {
		x, y := view.pixel(mgl64.TransformCoordinate(oracle.Widen(p), c.World))
		xs, ys = append(xs, x), append(ys, y)
	}
	left, right, top, bottom := slices.Min(xs), slices.Max(xs), slices.Min(ys), slices.Max(ys)
	scale, middle := 0.93*float64(size)/max(right-left, bottom-top), float64(size)/2+0.13
	return flatStage(size, size, pitch, scale, middle-scale*(left+right)/2, middle-scale*(top+bottom)/2)
}

// pixel returns where the oracle sees a point.
func (s stage) pixel(p mgl64.Vec3) (x, y float64) {
	p = mgl64.TransformCoordinate(p, s.Matrix)
	return p[0], p[1]
}

func (s stage) lights() *oracle.Lighting {
	l := &oracle.Lighting{Sky: oracle.Widen(s.lighting.Sky), Ground: oracle.Widen(s.lighting.Ground)}
	turn := mgl64.Rotate3DY(s.azimuth)
	if s.lighting.FixedInWorld {
		turn = mgl64.Ident3()
	}
	for _, light := range s.lighting.Lights {
		if light != (ebitenvat.Light{}) {
			l.Lights = append(l.Lights, oracle.Light{Direction: turn.Mul3x1(oracle.Widen(light.Direction)), Color: oracle.Widen(light.Color)})
		}
	}
	for _, torch := range s.torches {
		l.Points = append(l.Points, oracle.PointLight{Position: oracle.Widen(torch.Position), Color: oracle.Widen(torch.Color), Range: torch.Range})
	}
	return l
}

// expect returns the oracle's picture of characters, each over the one before.
func (s stage) expect(actors ...*actor) *image.RGBA {
	picture := image.NewRGBA(s.Bounds)
	for _, a := range actors {
		draw.Draw(picture, s.Bounds, oracle.Render(a.character(), s.View, s.lights()), s.Bounds.Min, draw.Over)
	}
	return picture
}

// draw returns the renderer's picture of characters, and of whatever else it has queued.
func (s stage) draw(r *ebitenvat.Renderer, actors ...*actor) *image.RGBA {
	dst := ebiten.NewImageWithOptions(s.Bounds, &ebiten.NewImageOptions{Unmanaged: true})
	defer dst.Deallocate()
	s.drawOn(dst, r, actors)
	return pixelsOf(dst)
}

func (s stage) drawOn(dst *ebiten.Image, r *ebitenvat.Renderer, actors []*actor) {
	r.SetLighting(s.lighting)
	for _, torch := range s.torches {
		r.AddLight(torch)
	}
	for _, a := range actors {
		r.Add(&a.Animator, &a.DrawOptions)
	}
	r.Draw(dst, s.camera)
}

// settle draws until no character waits for its cell, or for one of just its size.
func (s stage) settle(t *testing.T, r *ebitenvat.Renderer, actors ...*actor) *image.RGBA {
	t.Helper()
	dst := ebiten.NewImageWithOptions(s.Bounds, nil)
	defer dst.Deallocate()
	for calm, frame := 0, 0; frame < 70; frame++ {
		s.drawOn(dst, r, actors)
		if calm++; r.Stats().Substituted+r.Stats().CellsRendered > 0 {
			calm = 0
		}
		if calm == 7 {
			return s.draw(r, actors...)
		}
	}
	t.Fatalf("the cells did not settle in 60 frames: %+v", r.Stats())
	return nil
}

// check compares characters, in their own poses and given from back to front, with the oracle.
func (s stage) check(t *testing.T, actors ...*actor) *image.RGBA {
	t.Helper()
	got := s.draw(crisp(t, ebitenvat.QualityExact), actors...)
	wantAlike(t, got, s.expect(actors...))
	return got
}

// renderer returns a renderer that must have had no error when the test ends.
func renderer(t testing.TB, options ebitenvat.RendererOptions) *ebitenvat.Renderer {
	options.Budget = cmp.Or(options.Budget, 1) // the same on every device
	r := ebitenvat.NewRenderer(&options)
	t.Cleanup(func() {
		if err := r.Err(); err != nil {
			t.Error(err)
		}
		r.Deallocate()
		nextFrame()
	})
	return r
}

// crisp returns a renderer that samples each pixel at its center, as the oracle does.
func crisp(t testing.TB, quality ebitenvat.Quality) *ebitenvat.Renderer {
	return renderer(t, ebitenvat.RendererOptions{Quality: quality, DisableAntialiasing: true})
}

// inBothQualities runs a test on exact poses and on shared cells.
func inBothQualities(t *testing.T, test func(t *testing.T, r *ebitenvat.Renderer)) {
	t.Run("exact", func(t *testing.T) { test(t, crisp(t, ebitenvat.QualityExact)) })
	t.Run("shared", func(t *testing.T) { test(t, crisp(t, ebitenvat.QualityShared)) })
}
