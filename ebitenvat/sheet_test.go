package ebitenvat_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/sheet"
)

// spriteSheet is a page and its JSON, as a game would read them.
type spriteSheet struct {
	page   image.Image
	Frames []struct {
		Frame struct{ X, Y, W, H int }
		Pivot image.Point
	}
	Meta struct {
		PixelsPerMeter, PitchDegrees float64
		FrameTags                    []struct {
			Clip       string
			From, To   int
			YawDegrees float64
		}
	}
}

func newSpriteSheet(t testing.TB, m *ebitenvat.Model, o sheet.Options) *spriteSheet {
	t.Helper()
	o.MaxPages = 1
	planned, s := must(sheet.Plan(m.Asset(), o))(t), new(spriteSheet)
	must(0, planned.Render(t.Context(), func(float64) {}))(t)
	files := planned.Files("sheet.png")
	s.page = must(png.Decode(bytes.NewReader(must(files[0].Encode())(t))))(t)
	must(0, json.Unmarshal(must(files[1].Encode())(t), s))(t)
	return s
}

// both returns a frame of a sheet, and what a renderer draws of a character in its place.
func (s *spriteSheet) both(r *ebitenvat.Renderer, frame int, a *ebitenvat.Animator, o *ebitenvat.DrawOptions) (got, want *image.RGBA) {
	const margin = 4
	f := s.Frames[frame]
	got = image.NewRGBA(image.Rect(0, 0, f.Frame.W+2*margin, f.Frame.H+2*margin))
	draw.Draw(got, got.Rect.Inset(margin), s.page, image.Pt(f.Frame.X, f.Frame.Y), draw.Src)

	camera, dst := ebitenvat.Camera2D(mgl64.DegToRad(s.Meta.PitchDegrees), s.Meta.PixelsPerMeter), ebiten.NewImage(got.Rect.Dx(), got.Rect.Dy())
	defer dst.Deallocate()
	camera.GeoM.Translate(float64(margin+f.Pivot.X), float64(margin+f.Pivot.Y))
	r.Add(a, o)
	r.Draw(dst, camera)
	return got, pixelsOf(dst)
}

func TestASheetLooksAsTheRendererDrawsIt(t *testing.T) {
	samples := bakeModel(t, ownSource(t, "samples"), &bake.Options{NoLODs: true})
	for name, c := range map[string]struct {
		model    *ebitenvat.Model
		options  sheet.Options
		armed    bool
		tolerate float64
	}{
		"antialiased": {squireModel(t), sheet.Options{Clips: []int{1}, Pitch: 30, Pixels: 64}, false, 0.005},
		"pixel art":   {squireModel(t), sheet.Options{Clips: []int{2}, Facing: 90, Pixels: 48, PixelArt: true}, false, 0.005},
		"prop":        {squireModel(t), sheet.Options{Clips: []int{1}, Pitch: 50, Pixels: 80}, true, 0.02},
		"knight":      {knightModel(t), sheet.Options{Clips: []int{0}, Pitch: 30, Pixels: 64}, false, 0.005},
		"materials":   {samples, sheet.Options{Clips: []int{0}, Pitch: 20, Pixels: 100}, false, 0.005},
	} {
		t.Run(name, func(t *testing.T) {
			var o ebitenvat.DrawOptions
			if c.options.Directions, c.options.Rate = 3, 2; c.armed {
				axe := ebitenvat.NewAnimator(axeModel(t), nil)
				c.options.Props, o.Attachments = []sheet.Prop{{Asset: axeModel(t).Asset(), Socket: "hand.r"}}, []ebitenvat.Attachment{{Socket: "hand.r", Animator: &axe}}
			}
			s, r := newSpriteSheet(t, c.model, c.options), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, PixelArt: c.options.PixelArt})
			for _, tag := range s.Meta.FrameTags {
				a, frames := ebitenvat.NewAnimator(c.model, nil), float64(tag.To-tag.From+1)
				a.Play(tag.Clip, nil)
				a.Advance(dataOf(c.model).Clips[c.options.Clips[0]].Duration * (frames - 1) / frames)
				o.Yaw = mgl64.DegToRad(tag.YawDegrees)
				got, want := s.both(r, tag.To, &a, &o)
				wantWithin(t, got, want, oracle.Visible, c.tolerate)
			}
		})
	}
}

func TestASheetIsAsSeeThroughAsTheRenderer(t *testing.T) {
	glass := figure.Material{Blended: true, ColorMap: &figure.Map{Image: figure.Paint(1, 1, func(_, _ int) color.NRGBA { return color.NRGBA{250, 90, 30, 115} })}}
	behind := figure.Sheet(mgl64.Vec3{0, -1, -1}, mgl64.Vec3{2, 0, 0}, mgl64.Vec3{0, 2, 0})
	m := figureModel(t, figure.Part{Name: "near", Surface: figure.Square, Material: glass}, figure.Part{Name: "far", Surface: behind, Material: glass})
	a := ebitenvat.NewAnimator(m, nil)
	got, want := newSpriteSheet(t, m, sheet.Options{Directions: 1, Rate: 1, Pixels: 64}).both(renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact}), 0, &a, nil)
	for layers, area := range map[int]image.Rectangle{1: image.Rect(8, 8, 32, 64), 2: image.Rect(40, 8, 64, 64)} {
		var apart float64
		for p := range oracle.Pixels(area) {
			apart += float64(got.RGBAAt(p.X, p.Y).A) - float64(want.RGBAAt(p.X, p.Y).A)
		}
		if apart /= float64(area.Dx() * area.Dy()); math.Abs(apart) > 8 {
			t.Errorf("through %d layers, the mean alpha differs by %.1f", layers, apart)
		}
	}
}

// BenchmarkSheet makes the Knight's 600 cells of 64 px on the CPU, and draws the same with a renderer.
func BenchmarkSheet(b *testing.B) {
	names := []string{"Idle", "Walking_A", "Running_A", "1H_Melee_Attack_Chop", "Death_A", "Death_B"}
	m := bakeModel(b, sharedSource(b, "gltf/KayKit_Knight.glb"), &bake.Options{Clips: clips(names...), NoLODs: true})
	o := sheet.Options{Directions: 8, Rate: 10, Pitch: 30, Pixels: 64, MaxPages: 1}
	s := newSpriteSheet(b, m, o)
	b.Run("cpu", func(b *testing.B) {
		for b.Loop() {
			must(0, must(sheet.Plan(m.Asset(), o))(b).Render(b.Context(), func(float64) {}))(b)
		}
	})
	b.Run("renderer", func(b *testing.B) {
		r, page := renderer(b, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact}), ebiten.NewImage(s.page.Bounds().Dx(), s.page.Bounds().Dy())
		camera, animators := ebitenvat.Camera2D(mgl64.DegToRad(o.Pitch), s.Meta.PixelsPerMeter), make([]ebitenvat.Animator, len(s.Frames))
		paint := func() {
			for _, tag := range s.Meta.FrameTags {
				for i := tag.From; i <= tag.To; i++ {
					a, f := &animators[i], s.Frames[i]
					*a = ebitenvat.NewAnimator(m, nil)
					a.Play(tag.Clip, nil)
					a.Advance(float64(i-tag.From) / o.Rate)
					r.Add(a, &ebitenvat.DrawOptions{Position: camera.Ground(float64(f.Frame.X+f.Pivot.X), float64(f.Frame.Y+f.Pivot.Y)), Yaw: mgl64.DegToRad(tag.YawDegrees)})
				}
			}
			r.Draw(page, camera)
			pixelsOf(page)
			nextFrame()
		}
		paint() // which compiles the shaders
		for b.Loop() {
			paint()
		}
	})
}
