package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/effects"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// isometric is a pitch at which, with 40 pixels to the meter, positions in quarters
// of a meter fall on whole pixels. There a shared cell is in its true place.
var isometric = math.Asin(0.6)

func isometricStage() stage { return flatStage(200, 160, isometric, 40, 100, 110) }

// shot is a stage, and a renderer that samples it as the oracle does.
type shot struct {
	stage
	*ebitenvat.Renderer
	t    *testing.T
	side bool
	// rounded says that cells are seen from rounded angles, and scaled.
	rounded bool
}

// inEveryShot runs a test from the side, isometric and in perspective, on exact poses and on shared cells.
func inEveryShot(t *testing.T, options ebitenvat.RendererOptions, test func(t *testing.T, s shot)) {
	options.DisableAntialiasing, options.Budget = true, 100
	for _, view := range []struct {
		name string
		stage
	}{
		{"side", flatStage(200, 160, 0, 40, 100, 130)},
		{"isometric", isometricStage()},
		{"perspective", perspectiveStage(200, 160, mgl64.Vec3{1.5, 3, 4.5}, mgl64.Vec3{0, 0.6, 0}, 0.1)},
	} {
		for _, name := range []string{"exact", "shared"} {
			t.Run(view.name+"-"+name, func(t *testing.T) {
				o := options
				if o.Quality = ebitenvat.QualityExact; name == "shared" {
					o.Quality, o.Directions = ebitenvat.QualityShared, 128
				}
				test(t, shot{view.stage, renderer(t, o), t, view.name == "side", name == "shared" && view.name == "perspective"})
			})
		}
	}
}

func (s shot) draw(actors ...*actor) *image.RGBA { return s.stage.draw(s.Renderer, actors...) }

// want is wantAlike, with room for a rounded view.
func (s shot) want(got, want *image.RGBA) {
	s.t.Helper()
	if s.rounded {
		wantNearly(s.t, got, want)
	} else {
		wantAlike(s.t, got, want)
	}
}

// wantNearly lets each pixel be like any that is within two of it.
func wantNearly(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	const tolerance = 40
	wantWithin(t, got, painted(want.Rect, func(x, y int) color.RGBA {
		c := got.RGBAAt(x, y)
		for p := range oracle.Pixels(image.Rect(x-2, y-2, x+3, y+3)) {
			// A filtered edge is between two colors.
			if near := want.RGBAAt(p.X, p.Y); oracle.Distance(c, near) <= tolerance || oracle.Distance(near, want.RGBAAt(x, y)) > tolerance {
				return c
			}
		}
		return want.RGBAAt(x, y)
	}), tolerance, 0.01)
}

// scene puts characters in the oracle's z-buffer.
func (s stage) scene(actors ...*actor) *oracle.Scene {
	var all []*oracle.Character
	for _, a := range actors {
		all = append(all, a.character())
	}
	return oracle.NewScene(s.View, all...)
}

func (s stage) zBuffer(actors ...*actor) *image.RGBA { return s.scene(actors...).Picture(s.lights()) }

// standing returns a character at a place, in the first frame of a clip and one of eight directions.
func standing(m *ebitenvat.Model, clip string, eighths int, x, y, z float32) *actor {
	a := posed(m, clip, 0, float64(eighths)*math.Pi/4)
	a.Position, a.FixedLOD = mgl32.Vec3{x, y, z}, true
	return a
}

// armed gives a character an axe, and returns that for the oracle.
func armed(t *testing.T, a *actor) *actor {
	axe := held(t, a, "hand.r", axeModel(t), mgl32.Ident4())
	a.Attachments = append(a.Attachments, ebitenvat.Attachment{Socket: "hand.r", Animator: &axe.Animator})
	return axe
}

// sheetOf bakes scenery: a parallelogram that does not move.
func sheetOf(t testing.TB, material figure.Material, bottomLeft, right, up mgl64.Vec3) *ebitenvat.Model {
	material.DoubleSided = true
	source := figureSource(t, figure.Part{Name: "sheet", Surface: figure.Sheet(bottomLeft, right, up), Material: material})
	return bakeModel(t, source, &bake.Options{NoLODs: true, Rate: 1, Clips: []bake.Clip{{Source: "bend", Frames: &bake.Range{}}}, Precision: bake.PrecisionFloat})
}

var (
	floorModel = once(func(t testing.TB) *ebitenvat.Model {
		return sheetOf(t, figure.Material{Color: mgl64.Vec4{0.6, 0.5, 0.3, 1}}, mgl64.Vec3{-2, 0, 1.5}, mgl64.Vec3{4, 0, 0}, mgl64.Vec3{0, 0, -3})
	})
	// wallModel runs at a slant, so that no order is right for all that are near it.
	wallModel = once(func(t testing.TB) *ebitenvat.Model {
		return sheetOf(t, figure.Material{Color: mgl64.Vec4{0.2, 0.3, 0.6, 1}}, mgl64.Vec3{-2, 0, -1}, mgl64.Vec3{4, 0, 2}, mgl64.Vec3{0, 1.1, 0})
	})
)

// yard has a floor, a wall, and characters before it, behind it, and in each other.
// truth has their axes too.
func yard(t *testing.T) (actors, truth []*actor) {
	m := squireModel(t)
	actors = []*actor{
		standing(floorModel(t), "", 0, 0, 0, 0), standing(wallModel(t), "", 0, 0, 0, 0),
		standing(m, "run", 1, -1.5, 0, -0.25), standing(m, "attack", 7, 1.5, 0, 0.25), standing(m, "run", 2, 0, 0, 0), standing(m, "idle", 5, 0.25, 0.25, 0.25),
	}
	return actors, append([]*actor{armed(t, actors[2]), armed(t, actors[3])}, actors...)
}

// gameModel bakes one of the shared folder's game models.
func gameModel(t *testing.T, name string, options bake.Options) *ebitenvat.Model {
	options.NoLODs, options.Rate, options.Materials.MaxTextureSize = true, 5, 128
	m := bakeModel(t, sharedSource(t, "game/"+name), &options)
	t.Cleanup(m.Deallocate)
	return m
}

// scaled returns a picture with all channels multiplied.
func scaled(p *image.RGBA, k float64) *image.RGBA {
	return painted(p.Rect, func(x, y int) color.RGBA {
		c, scale := p.RGBAAt(x, y), func(v uint8) uint8 { return uint8(k*float64(v) + 0.5) }
		return color.RGBA{scale(c.R), scale(c.G), scale(c.B), scale(c.A)}
	})
}

// everything is a frame with every feature of a scene.
func everything(t *testing.T, s stage, r *ebitenvat.Renderer) func() {
	actors, _ := yard(t)
	actors[2].Effect, actors[3].Clip, actors[4].Silhouette, actors[5].Outline, actors[5].Shadow = effects.Dissolve(), true, green, red, 0.5
	actors[5].ColorScale.ScaleAlpha(0.5)
	img, depths, dst, o := filled(4, 4, blue), ebiten.NewImage(9, 9), ebiten.NewImage(s.Bounds.Dx(), s.Bounds.Dy()), &ebitenvat.DepthOptions{Near: -9, Far: 9}
	s.torches = twoTorches
	return func() {
		s.lighting.Lights[0].Direction[0] += 0.001
		r.AddSprite(img, nil)
		r.AddSprite(img, &ebitenvat.SpriteOptions{Flat: true})
		r.AddDepth(img, o)
		r.CaptureDepth(depths, o)
		s.drawOn(dst, r, actors)
	}
}

func TestASceneAllocatesNothing(t *testing.T) {
	for name, s := range map[string]stage{"2D": flatStage(50, 40, 0.6, 10, 25, 28), "3D": perspectiveStage(50, 40, mgl64.Vec3{1.5, 3, 4.5}, mgl64.Vec3{}, 0.1)} {
		r := renderer(t, ebitenvat.RendererOptions{DepthTest: true, CastShadows: true, Quality: ebitenvat.QualityShared, Directions: 8})
		if n := allocations(everything(t, s, r)); n != 0 {
			t.Errorf("in %s a frame allocates %d objects", name, n)
		}
	}
}

func TestWildNumbersSpareTheRestOfAScene(t *testing.T) {
	actors, truth := yard(t)
	img := filled(4, 4, empty)
	for _, s := range []stage{isometricStage(), perspectiveStage(200, 160, mgl64.Vec3{1.5, 3, 4.5}, mgl64.Vec3{}, 0.1)} {
		r, want := crispTested(t, ebitenvat.QualityAuto), s.zBuffer(truth...)
		for _, x := range append(wildNumbers, 5e5) {
			wild := standing(squireModel(t), "run", 0, 0, 0, 0)
			wild.Clip, wild.ClipHeight, wild.DepthBias, wild.Effect, wild.EffectValues = true, x, x, effects.Dissolve(), mgl32.Vec3{1, float32(x)}
			for _, flat := range []bool{false, true} {
				r.AddSprite(img, &ebitenvat.SpriteOptions{Flat: flat, PixelsPerMeter: x})
				r.AddSprite(img, &ebitenvat.SpriteOptions{Flat: flat, Position: mgl32.Vec3{0, 0, float32(-x)}})
			}
			wantWithin(t, s.draw(r, append(actors, wild)...), want, oracle.Visible, 0.02)
		}
	}
}
