package ebitenvat_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat"
)

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("the error is %v; want one with %s", err, word)
		}
	}
}

func TestLoadDrawsWhatWasSaved(t *testing.T) {
	var file bytes.Buffer
	must(squireModel(t).Asset().WriteTo(&file))(t)
	files := fstest.MapFS{"a.vat": {Data: file.Bytes()}, "cut.vat": {Data: file.Bytes()[:file.Len()/2]}, "empty.vat": {}}
	s := flatStage(80, 80, 0.3, 40, 40, 74)
	wantRedrawn(t, s.check(t, posed(must(ebitenvat.Load(files, "a.vat"))(t), "run", 0.2, 1)), s.check(t, posed(squireModel(t), "run", 0.2, 1)))

	for _, name := range []string{"cut.vat", "empty.vat", "missing.vat"} {
		_, err := ebitenvat.Load(files, name)
		wantError(t, err, name)
	}
	_, err := ebitenvat.NewModel(must(asset.Load(files, "a.vat", &asset.LoadOptions{SkipPages: true}))(t))
	wantError(t, err, "SkipPages")
	for _, a := range []*asset.Asset{nil, {}} {
		_, err := ebitenvat.NewModel(a)
		wantError(t, err, "empty")
	}
}

func TestUnknownNamesGetTheNearest(t *testing.T) {
	for nearest, call := range map[string]func(a *actor){
		`"hand.r"`: func(a *actor) { a.Socket("hand_r") },
		`"Helmet"`: func(a *actor) { a.SetPartVisible("helmet", false) },
		`"Shield"`: func(a *actor) { a.PartVisible("Shiel") },
		`"speed"`:  func(a *actor) { a.SetFloat("sped", 1) },
		`"walk"`:   func(a *actor) { a.Play("wallk", nil) },
	} {
		a := still(squireModel(t))
		call(a)
		wantError(t, a.Err(), nearest)
		if n := testing.AllocsPerRun(10, func() { call(a) }); n != 0 {
			t.Errorf("repeating the mistake for %s allocates %v objects", nearest, n)
		}
		if a.ClearErr(); a.Err() != nil {
			t.Errorf("after ClearErr: %v", a.Err())
		}
	}
	a := still(axeModel(t))
	a.Socket("grip")
	wantError(t, a.Err(), "--socket")
}

func TestBadAttachmentsSpareTheirBearer(t *testing.T) {
	a, s := posed(squireModel(t), "run", 0.2, 1), flatStage(80, 80, 0.3, 40, 40, 74)
	r := ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DisableAntialiasing: true})
	defer r.Deallocate()
	a.Attachments = []ebitenvat.Attachment{{Socket: "head"}, {Socket: "head", Animator: &ebitenvat.Animator{}}, {Socket: "hand", Image: filled(9, 9, red)}}
	wantAlike(t, s.draw(r, a), s.expect(a))
	wantError(t, r.Err(), `"hand"`, `"hand.r"`)

	a.Attachments = slices.Repeat([]ebitenvat.Attachment{{Socket: "head", Image: ebiten.NewImage(1, 1)}}, 300)
	wantAlike(t, s.draw(r, a), s.expect(a))
	wantError(t, r.Err(), "255")
}

func TestZeroValuesAndNilOptionsAreHarmless(t *testing.T) {
	var zero ebitenvat.Animator
	zero.Update()
	zero.Play("walk", nil)
	zero.SetFloat("speed", 1)
	zero.SetPartVisible("Cape", false)
	_, socket := zero.WorldSocket("head", nil)
	s := flatStage(80, 80, 0.3, 40, 40, 74)
	_, anchor := zero.Anchor("head", s.camera, s.Bounds, nil)
	if socket || anchor || zero.InState("walk") || zero.Model() != nil || zero.Err() != nil || !zero.Bounds(s.camera, s.Bounds, nil).Empty() {
		t.Errorf("the zero Animator did something; error %v", zero.Err())
	}
	orphan := ebitenvat.NewAnimator(nil, nil)
	wantError(t, orphan.Err(), "Load")

	r, a := ebitenvat.NewRenderer(nil), still(squireModel(t))
	defer r.Deallocate()
	r.Add(nil, nil)
	r.Add(&zero, nil)
	r.Add(&orphan, nil)
	r.AddSprite(nil, nil)
	r.AddFunc(nil, nil)
	if slices.Max(s.draw(r).Pix) != 0 || r.Err() != nil {
		t.Errorf("nothing was drawn as something; error %v", r.Err())
	}
	r.Add(&a.Animator, nil)
	wantRedrawn(t, s.draw(r), s.draw(r, a))

	s.camera = ebitenvat.Camera{}
	if slices.Max(s.draw(r, a).Pix) != 0 || r.Stats().Culled != 1 {
		t.Errorf("the zero Camera sees something: %+v", r.Stats())
	}
	r.Add(&a.Animator, nil)
	r.Draw(ebiten.NewImage(4, 4).SubImage(image.Rectangle{}).(*ebiten.Image), ebitenvat.Camera2D(0, 1))
}

var wildNumbers = []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e30, -1e30, 1e-40}

func TestWildNumbersSpareTheOtherCharacters(t *testing.T) {
	small := filled(4, 4, red)
	fields := map[string]func(o *ebitenvat.DrawOptions, x float64){
		"X":         func(o *ebitenvat.DrawOptions, x float64) { o.Position[0] = float32(x) },
		"Z":         func(o *ebitenvat.DrawOptions, x float64) { o.Position[2] = float32(x) },
		"Yaw":       func(o *ebitenvat.DrawOptions, x float64) { o.Yaw = x },
		"Scale":     func(o *ebitenvat.DrawOptions, x float64) { o.Scale = x },
		"Transform": func(o *ebitenvat.DrawOptions, x float64) { o.Transform = new(mgl32.Scale3D(float32(x), 1, 1)) },
		"Offset": func(o *ebitenvat.DrawOptions, x float64) {
			o.Attachments[0].Offset = new(mgl32.Scale3D(float32(x), float32(x), float32(x)))
		},
		"others": func(o *ebitenvat.DrawOptions, x float64) {
			o.DepthBias, o.Flash, o.Shadow, o.Attachments[1].PixelsPerMeter = x, x, x, x
		},
	}
	for view, s := range map[string]stage{"2D": flatStage(32, 32, 0.3, 8, 16, 16), "3D": perspectiveStage(32, 32, mgl64.Vec3{0, 1, 6}, mgl64.Vec3{}, 0.1)} {
		for _, quality := range []ebitenvat.Quality{ebitenvat.QualityAuto, ebitenvat.QualityShared} {
			r, sane := crisp(t, quality), still(whiteSquareModel(t))
			sane.Layer = 1
			for name, set := range fields {
				for _, x := range wildNumbers {
					a := still(dialModel(t))
					a.Attachments = []ebitenvat.Attachment{{Socket: "hinge", Animator: &still(beadModel(t)).Animator}, {Socket: "hinge", Image: small}}
					set(&a.DrawOptions, x)
					a.Advance(x)
					a.Bounds(s.camera, s.Bounds, &a.DrawOptions)
					r.AddSprite(small, &ebitenvat.SpriteOptions{Position: a.Position, PixelsPerMeter: x})
					if got := s.draw(r, a, sane).RGBAAt(16, 16); got != white {
						t.Errorf("%s, quality %d: beside a %s of %v, another character is %v", view, quality, name, x, got)
					}
					r.Pick(16, 16)
				}
			}
		}
	}
}

func TestWildCamerasAndOptionsAreSurvived(t *testing.T) {
	a, s := still(whiteSquareModel(t)), posterStage(16)
	for _, x := range wildNumbers {
		t.Run(fmt.Sprint(x), func(t *testing.T) {
			r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, FrameRate: x, Budget: x, OutlineWidth: x, Directions: -1, CellMemory: math.MinInt64})
			wild := s
			wild.lighting.Lights[0].Direction[0], wild.lighting.Sky[1] = float32(x), float32(x)
			for _, wild.camera = range []ebitenvat.Camera{
				ebitenvat.Camera2D(x, 8), ebitenvat.Camera2D(0, x), ebitenvat.Camera3D(mgl32.Translate3D(0, 0, -3), mgl32.Perspective(1, 1, float32(x), 9)),
			} {
				wild.draw(r, a)
			}
			wantPixel(t, s.settle(t, r, a), 8, 8, white)
		})
	}
}
