package ebitenvat_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// court is a yard in which no two characters touch, so that it needs no depth test.
func court(t *testing.T) []*actor {
	m := squireModel(t)
	return []*actor{
		standing(floorModel(t), "", 0, 0, 0, 0.25), standing(wallModel(t), "", 0, 0, 0, 0), standing(wallModel(t), "", 2, 0.5, 0, 0),
		standing(m, "run", 1, -1.5, 0, -0.25), standing(m, "attack", 7, 1.5, 0, 0.25), standing(m, "run", 2, 0, 0, 0),
	}
}

func TestSceneryHidesAndIsHiddenWithNoOptions(t *testing.T) {
	actors := court(t)
	inEveryShot(t, ebitenvat.RendererOptions{}, func(t *testing.T, s shot) {
		want := s.zBuffer(actors...)
		s.want(s.draw(actors...), want)
		wantUnlike(t, s.expect(actors...), want)
		s.lighting, s.torches = dusk, twoTorches
		s.want(s.draw(actors...), s.zBuffer(actors...))
	})
}

func TestSceneryHidesWhateverElseItHas(t *testing.T) {
	actors := court(t)
	actors[1].Clip, actors[1].ClipHeight, actors[2].Silhouette = true, 0.3, color.RGBA{A: 1}
	inEveryShot(t, ebitenvat.RendererOptions{}, func(_ *testing.T, s shot) { s.want(s.draw(actors...), s.zBuffer(actors...)) })
}

func TestEachLayerKeepsItsOwnScenery(t *testing.T) {
	s, r := isometricStage(), crisp(t, ebitenvat.QualityExact)
	var actors []*actor
	var pictures []*image.RGBA
	for layer := range 4 {
		wall, a := standing(wallModel(t), "", layer, 0, 0, 0), standing(squireModel(t), "run", 0, float32(layer)-1.5, 0, 0)
		wall.Layer, a.Layer = layer, layer
		actors, pictures = append(actors, wall, a), append(pictures, s.zBuffer(wall, a))
	}
	for range 3 {
		wantAlike(t, s.draw(r, actors...), layered(pictures...))
	}
}

func TestKeptSceneryFollowsEveryChange(t *testing.T) {
	for _, depthTest := range []bool{false, true} {
		random, actors := rand.New(rand.NewPCG(7, 8)), court(t)
		r := renderer(t, ebitenvat.RendererOptions{DisableAntialiasing: true, DepthTest: depthTest, Budget: 100})
		x, y, first := 100, 110, 0
		for frame := range 40 {
			x, y = x+random.IntN(31)-15, y+random.IntN(21)-10
			s := flatStage(200, 160, isometric, 40, float64(x), float64(y))
			switch frame % 8 {
			case 2:
				actors[2].Position[0] += 0.25
			case 4:
				first = 1 - first // the floor comes and goes
			case 6:
				s.torches = twoTorches
			case 7:
				s.Bounds = image.Rect(13, 9, 170, 150)
			}
			actors[5].Position[0] = float32(frame%3-1) / 4
			if wantWithin(t, s.draw(r, actors[first:]...), s.zBuffer(actors[first:]...), oracle.Visible, 0.01); t.Failed() {
				t.Fatalf("in frame %d, with the depth test %t", frame, depthTest)
			}
		}
	}
}

func TestSpritesStandAmongSceneryWithNoOptions(t *testing.T) {
	wall, img := standing(wallModel(t), "", 0, 0, 0, 0), filled(120, 30, green)
	inEveryShot(t, ebitenvat.RendererOptions{}, func(_ *testing.T, s shot) {
		s.AddSprite(img, &ebitenvat.SpriteOptions{Position: mgl32.Vec3{0, 0, 0.25}})
		s.want(s.draw(wall), withSprite(s.stage, mgl64.Vec3{0, 0, 0.25}, wall))
	})
}

func TestHeightDoesNotUpsetTheOrder(t *testing.T) {
	jumper, front := standing(squireModel(t), "run", 0, 0, 1.25, -0.75), standing(squireModel(t), "idle", 0, 0, 0, -0.25)
	jumper.Position[1], front.Scale = 0.75, 1.25
	inEveryShot(t, ebitenvat.RendererOptions{}, func(t *testing.T, s shot) {
		want := s.expect(jumper, front)
		s.want(s.draw(front, jumper), want)
		wantUnlike(t, want, s.expect(front, jumper))
	})
	// From straight above, the higher is the nearer.
	s := flatStage(80, 80, mgl64.DegToRad(90), 40, 40, 60)
	jumper.Position = mgl32.Vec3{0, 3, -0.5}
	wantAlike(t, s.draw(crisp(t, ebitenvat.QualityExact), jumper, front), s.expect(front, jumper))
}

func TestAHalfTransparentOutlineIsEven(t *testing.T) {
	a, wall := standing(squireModel(t), "attack", 1, 0, 0, 1), standing(wallModel(t), "", 0, 0, 2.25, -2)
	armed(t, a)
	inEveryShot(t, ebitenvat.RendererOptions{OutlineWidth: 3}, func(t *testing.T, s shot) {
		for _, others := range [][]*actor{nil, {wall}} {
			a.Outline = empty
			body := s.draw(append(others, a)...)
			a.Outline = color.RGBA{0, 128, 0, 128}
			got, even := s.draw(append(others, a)...), 0
			for p := range oracle.Pixels(s.Bounds) {
				if c := got.RGBAAt(p.X, p.Y); body.RGBAAt(p.X, p.Y) == empty && c.A > 129 || body.RGBAAt(p.X, p.Y).A == 255 && c.A != 255 {
					t.Fatalf("the outline is %v at %v", c, p)
				} else if c == a.Outline {
					even++
				}
			}
			if even < 200 {
				t.Errorf("only %d pixels have the outline's color", even)
			}
		}
	})
}

func TestTwoCharactersNeedFewWorkImagesAt4K(t *testing.T) {
	if ebiten.MaxImageSize() < 4096 {
		t.Skip("the device has no image that large")
	}
	s, dst := flatStage(3840, 2160, isometric, 100, 1920, 1100), ebiten.NewImage(3840, 2160)
	defer dst.Deallocate()
	r := renderer(t, ebitenvat.RendererOptions{DepthTest: true, CastShadows: true, DisableAntialiasing: true, Quality: ebitenvat.QualityExact})
	// They stand where the depth buffer's first band ends.
	a, b := standing(squireModel(t), "run", 1, 0, 0, 0), standing(squireModel(t), "attack", 5, 0.25, 0, 0)
	s.drawOn(dst, r, []*actor{a, b})
	if bytes := r.Stats().WorkBytes; bytes > 96<<20 {
		t.Errorf("the work images take %d MiB", bytes>>20)
	}
	s.Bounds = image.Rect(1800, 900, 2200, 1150)
	wantNearly(t, pixelsOf(dst.SubImage(s.Bounds).(*ebiten.Image)), layered(s.shadowsOf(a, b), s.zBuffer(a, b)))
	t.Logf("%d MiB", r.Stats().WorkBytes>>20)
}

func TestSceneryCoversAFunctionThatIsBehindIt(t *testing.T) {
	actors := court(t)[1:]
	inEveryShot(t, ebitenvat.RendererOptions{}, func(_ *testing.T, s shot) {
		s.AddFunc(func(dst *ebiten.Image) { dst.Fill(green) }, &ebitenvat.FuncOptions{Position: mgl32.Vec3{0, 0, -5}})
		s.want(s.draw(actors...), layered(painted(s.Bounds, func(int, int) color.RGBA { return green }), s.zBuffer(actors...)))
	})
}
