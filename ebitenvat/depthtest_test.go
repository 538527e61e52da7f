package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

var tested = ebitenvat.RendererOptions{DepthTest: true}

// crispTested is crisp with the depth test, and with room for every cell in the first frame.
func crispTested(t *testing.T, quality ebitenvat.Quality) *ebitenvat.Renderer {
	return renderer(t, ebitenvat.RendererOptions{Quality: quality, DepthTest: true, DisableAntialiasing: true, Budget: 100})
}

func TestDepthTestMatchesAZBuffer(t *testing.T) {
	actors, truth := yard(t)
	inEveryShot(t, tested, func(t *testing.T, s shot) {
		want := s.zBuffer(truth...)
		s.want(s.draw(actors...), want)
		wantUnlike(t, s.expect(truth...), want)
	})
}

func TestARoomOfRealArtMatchesAZBuffer(t *testing.T) {
	mage := standing(gameModel(t, "Mage.glb", bake.Options{Clips: clips("Cheer"), Sockets: []bake.Socket{{Node: "handslot.r"}}}), "", 1, 0.5, 1, -0.25)
	sword := held(t, mage, "handslot.r", gameModel(t, "sword_1handed.gltf", bake.Options{}), mgl32.Ident4())
	mage.Attachments = []ebitenvat.Attachment{{Socket: "handslot.r", Animator: &sword.Animator}}
	actors := []*actor{
		mage, standing(mage.Model(), "", 0, -1.5, 0, -1.25), standing(gameModel(t, "table_long.glb", bake.Options{}), "", 2, 1, 0, 0),
		standing(gameModel(t, "floor_tile_large.glb", bake.Options{}), "", 0, 0, 0, 0), standing(gameModel(t, "wall.glb", bake.Options{}), "", 2, -2, 0, 0),
	}
	inEveryShot(t, tested, func(_ *testing.T, s shot) { s.want(s.draw(actors...), s.zBuffer(append(actors, sword)...)) })
}

// throng is a dense crowd on whole pixels of a stage of 20 to the meter.
func throng(t *testing.T, count int) (actors []*actor) {
	random := rand.New(rand.NewPCG(5, 6))
	for range count {
		a := standing(squireModel(t), "run", random.IntN(8), float32(random.IntN(100)-50)/20, 0, float32(random.IntN(48)-24)/12)
		a.LOD = 2
		actors = append(actors, a)
	}
	return actors
}

func TestADenseCrowdMatchesAZBuffer(t *testing.T) {
	actors := throng(t, 60)
	for name, s := range map[string]stage{"side": flatStage(110, 44, 0, 20, 55, 40), "isometric": flatStage(110, 80, isometric, 20, 55, 55)} {
		t.Run(name, func(t *testing.T) {
			wantAlike(t, s.draw(crispTested(t, ebitenvat.QualityShared), actors...), s.zBuffer(actors...))
		})
	}
}

func TestDepthHoldsAcrossAWideWorld(t *testing.T) {
	actors, truth := yard(t)
	far := standing(wallModel(t), "", 0, 0, 0, -150)
	far.Scale = 3
	s := flatStage(200, 160, 0, 40, 100, 130)
	wantAlike(t, s.draw(crispTested(t, ebitenvat.QualityExact), append(actors, far)...), s.zBuffer(append(truth, far)...))
}

func TestDepthTestWorksOnASubImage(t *testing.T) {
	actors, truth := yard(t)
	s, whole := isometricStage(), ebiten.NewImage(200, 160)
	defer whole.Deallocate()
	s.Bounds = image.Rect(37, 21, 170, 140)
	part := whole.SubImage(s.Bounds).(*ebiten.Image)
	s.drawOn(part, crispTested(t, ebitenvat.QualityExact), actors)
	wantAlike(t, pixelsOf(part), s.zBuffer(truth...))
}

func TestLayersAreTestedApart(t *testing.T) {
	actors, _ := yard(t)
	wall, behind, s := actors[1], standing(squireModel(t), "run", 0, 1, 0, -0.5), isometricStage()
	behind.Layer = 1
	wantAlike(t, s.draw(crispTested(t, ebitenvat.QualityExact), wall, behind), s.expect(wall, behind))
	behind.Layer, behind.DepthBias = 0, 5
	wantAlike(t, s.draw(crispTested(t, ebitenvat.QualityExact), wall, behind), s.expect(wall, behind))
}

func TestEdgesKeepTheirAntialiasingInAnyOrder(t *testing.T) {
	// The floor and the wall are both sorted nearer than the character that stands before them.
	floor, wall, a := standing(floorModel(t), "", 0, 0, 0, 0), standing(wallModel(t), "", 0, 0, 0, 0), standing(squireModel(t), "run", 1, -1.5, 0.25, -0.25)
	wall.Scale, floor.Scale = 2, 2
	s, sorted := isometricStage(), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
	want := layered(s.draw(sorted, floor), s.draw(sorted, wall), s.draw(sorted, a))
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DepthTest: true})
	around := a.Bounds(s.camera, s.Bounds, &a.DrawOptions)
	wantWithin(t, s.draw(r, floor, wall, a).SubImage(around).(*image.RGBA), want.SubImage(around).(*image.RGBA), 4, 0.005)
}

func TestSurfacesThatCoincideDoNotFlicker(t *testing.T) {
	floor, rug := standing(floorModel(t), "", 0, 0, 0, 0), filled(4, 4, green)
	for _, scrolled := range []func(k float64) stage{
		func(k float64) stage { return flatStage(40, 40, 0.5, 30, 20+k, 20+k) },
		func(k float64) stage { return perspectiveStage(40, 40, mgl64.Vec3{k / 4, 2, 2}, mgl64.Vec3{}, 0.1) },
	} {
		r, middle := renderer(t, tested), image.Rect(10, 14, 30, 26)
		for frame := range 6 {
			r.AddSprite(rug, &ebitenvat.SpriteOptions{Flat: true, PixelsPerMeter: 1})
			got := scrolled(0.37*float64(frame)).draw(r, floor)
			wantSame(t, got.SubImage(middle).(*image.RGBA), painted(middle, func(int, int) color.RGBA { return green }))
		}
	}
}

func TestFloorsMeetWithoutASeam(t *testing.T) {
	left, right := standing(floorModel(t), "", 0, -2, 0, 0), standing(floorModel(t), "", 0, 2, 0, 0)
	s := perspectiveStage(40, 40, mgl64.Vec3{0.4, 1, 0.5}, mgl64.Vec3{}, 0.1)
	wantWithin(t, s.draw(renderer(t, tested), left, right), s.zBuffer(left, right), 8, 0)
}

// withSprite returns the picture of a scene in which a green sprite of 120 by 30 pixels stands.
func withSprite(s stage, at mgl64.Vec3, actors ...*actor) *image.RGBA {
	x, y := s.pixel(at)
	scene, facing := s.scene(actors...), mgl64.Vec3{math.Sin(s.azimuth), 0, math.Cos(s.azimuth)}
	picture := scene.Picture(s.lights())
	for p := range oracle.Pixels(image.Rect(-60, -30, 60, 0).Add(image.Pt(int(math.Round(x)), int(math.Round(y))))) {
		if _, surface := scene.At(p.X, p.Y); surface == nil || surface.Position.Sub(at).Dot(facing) < 0 {
			picture.SetRGBA(p.X, p.Y, green)
		}
	}
	return picture
}

func TestUprightSpritesStandInTheWorld(t *testing.T) {
	actors, truth := yard(t)
	img := filled(120, 30, green)
	inEveryShot(t, tested, func(_ *testing.T, s shot) {
		s.AddSprite(img, &ebitenvat.SpriteOptions{Position: mgl32.Vec3{0, 0, 0.25}})
		s.want(s.draw(actors...), withSprite(s.stage, mgl64.Vec3{0, 0, 0.25}, truth...))
	})
}

func TestFlatSpritesLieInTheWorld(t *testing.T) {
	// The larger one reaches behind a perspective camera.
	for _, side := range []float64{3, 24} {
		picture := checkers(4)
		img := ebiten.NewImageFromImage(picture)
		material := figure.Material{Unlit: true, ColorMap: &figure.Map{Image: picture, Nearest: true}}
		rug := standing(sheetOf(t, material, mgl64.Vec3{-side / 2, 0, side / 2}, mgl64.Vec3{side, 0, 0}, mgl64.Vec3{0, 0, -side}), "", 0, 0.25, 0.5, 0)
		a := standing(squireModel(t), "run", 1, 0, 0, -0.5)
		options := &ebitenvat.SpriteOptions{Position: rug.Position, Flat: true, PixelsPerMeter: 4 / side}
		inEveryShot(t, tested, func(t *testing.T, s shot) {
			s.AddSprite(img, options)
			s.want(s.draw(a), s.zBuffer(rug, a))

			// On the ground it is under a character even without the test.
			sorted, low := crisp(t, ebitenvat.QualityExact), *rug
			low.Position[1] = 0
			sorted.AddSprite(img, &ebitenvat.SpriteOptions{Position: low.Position, Flat: true, PixelsPerMeter: options.PixelsPerMeter})
			wantAlike(t, s.stage.draw(sorted, a), s.expect(&low, a))
		})
	}
}

// depthPicture encodes what a scene shows as DepthOptions say.
func depthPicture(s stage, scene *oracle.Scene, o *ebitenvat.DepthOptions) *image.RGBA {
	return painted(s.Bounds, func(x, y int) color.RGBA {
		_, surface := scene.At(x, y)
		if surface == nil {
			return empty
		}
		p := surface.Position
		v := int((s.camera.Depth(mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}) - o.Near) / (o.Far - o.Near) * (1<<24 - 1))
		return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255}
	})
}

func TestCameraDepthIsAlongItsAxis(t *testing.T) {
	p := mgl32.Vec3{1, 2, 3}
	for want, s := range map[float64]stage{-3.6: isometricStage(), 7: perspectiveStage(9, 9, mgl64.Vec3{0, 0, 10}, mgl64.Vec3{}, 0.1)} {
		if got := s.camera.Depth(p); math.Abs(got-want) > 1e-4 {
			t.Errorf("the depth is %g, want %g", got, want)
		}
	}
}

func TestAGamesOwnSceneryHidesCharacters(t *testing.T) {
	actors, truth := yard(t)
	inEveryShot(t, tested, func(_ *testing.T, s shot) {
		o, scenery := &ebitenvat.DepthOptions{Near: -20, Far: 30}, s.scene(actors[:2]...)
		s.AddDepth(ebiten.NewImageFromImage(depthPicture(s.stage, scenery, o)), o)
		s.want(layered(scenery.Picture(s.lights()), s.draw(actors[2:]...)), s.zBuffer(truth...))
	})
}

func TestCapturedDepthIsThatOfAZBuffer(t *testing.T) {
	actors, truth := yard(t)
	inEveryShot(t, tested, func(t *testing.T, s shot) {
		// One step of red is 5 cm.
		o, img := &ebitenvat.DepthOptions{Near: -4, Far: 8.8}, filled(200, 160, white)
		reds := func(p *image.RGBA) *image.RGBA {
			return painted(p.Rect, func(x, y int) color.RGBA { return color.RGBA{R: p.RGBAAt(x, y).R, A: p.RGBAAt(x, y).A} })
		}
		var seen *image.RGBA
		s.CaptureDepth(img, o)
		s.AddFunc(func(*ebiten.Image) { seen = pixelsOf(img) }, nil)
		s.draw(actors...)
		if want := reds(depthPicture(s.stage, s.scene(truth...), o)); s.rounded {
			wantNearly(t, reds(seen), want)
		} else {
			wantWithin(t, reds(seen), want, 1, 0.005)
		}

		s.CaptureDepth(img, o)
		if s.draw(); !oracle.Extent(pixelsOf(img)).Empty() {
			t.Error("with nothing in view, the image keeps an earlier frame's depths")
		}
	})
}

func TestDepthImagesSayWhatTheyNeed(t *testing.T) {
	img, r := filled(1, 1, white), ebitenvat.NewRenderer(nil)
	r.CaptureDepth(img, &ebitenvat.DepthOptions{Far: math.NaN()})
	wantError(t, r.Err(), "Near", "Far")
}

func TestAFunctionKeepsItsTurnUnderTheDepthTest(t *testing.T) {
	floor, far, near := standing(floorModel(t), "", 0, 0, 0, 0.5), standing(squireModel(t), "run", 0, -1, 0, -1), standing(squireModel(t), "run", 0, 1, 0, 1)
	s, r, band := isometricStage(), crispTested(t, ebitenvat.QualityExact), image.Rect(0, 70, 200, 110)
	r.AddFunc(func(dst *ebiten.Image) { dst.SubImage(band).(*ebiten.Image).Fill(green) }, nil)
	wantAlike(t, s.draw(r, floor, far, near), layered(s.zBuffer(floor, far), painted(s.Bounds, func(x, y int) color.RGBA {
		if image.Pt(x, y).In(band) {
			return green
		}
		return empty
	}), s.zBuffer(near)))
}

func TestClipHidesWhatIsBelowAHeight(t *testing.T) {
	a := standing(squireModel(t), "attack", 1, 0.25, -0.25, 0)
	axe := armed(t, a)
	a.Clip, a.ClipHeight, axe.Clip, axe.ClipHeight = true, 0.6, true, 0.6
	for _, options := range []ebitenvat.RendererOptions{{}, tested} {
		inEveryShot(t, options, func(_ *testing.T, s shot) { s.want(s.draw(a), s.zBuffer(a, axe)) })
	}
}

func TestClipHoldsFromItsFirstFrame(t *testing.T) {
	s, actors := flatStage(110, 80, isometric, 20, 55, 55), throng(t, 30)
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 8, Budget: 0.001})
	s.settle(t, r, actors...)
	for _, a := range actors {
		a.Clip, a.ClipHeight = true, 5
	}
	if drawn := oracle.Extent(s.draw(r, actors...)); !drawn.Empty() {
		t.Errorf("characters under water cover %v", drawn)
	}
}

// showingThrough returns the picture of a scene in which the first character has a green silhouette.
func showingThrough(s stage, hero *actor, others ...*actor) *image.RGBA {
	alone, all := s.scene(hero), s.scene(append(others, hero)...)
	want := all.Picture(s.lights())
	for p := range oracle.Pixels(s.Bounds) {
		_, own := alone.At(p.X, p.Y)
		if _, nearest := all.At(p.X, p.Y); own != nil && own.Position.Sub(nearest.Position).Len() > 0.1 {
			want.SetRGBA(p.X, p.Y, green)
		}
	}
	return want
}

func TestHiddenPixelsShowAsASilhouette(t *testing.T) {
	hero, floor, wall := standing(squireModel(t), "run", 1, 1, 0, -0.25), standing(floorModel(t), "", 0, 0, 0.03125, 0), standing(wallModel(t), "", 0, 0, 0, 0)
	hero.Silhouette = green
	inEveryShot(t, tested, func(t *testing.T, s shot) {
		want := showingThrough(s.stage, hero, floor, wall)
		s.want(s.draw(hero, floor, wall), want)
		wantUnlike(t, want, s.zBuffer(hero, floor, wall))
	})
}

func TestASceneThatOverflowsTheAtlasLooksTheSame(t *testing.T) {
	actors, _ := yard(t)
	hero, ghost := standing(squireModel(t), "run", 1, 1, 0, -1), standing(squireModel(t), "run", 0, -1, 0, 1)
	hero.Silhouette, hero.Shadow, ghost.Outline = green, 0.5, red
	ghost.ColorScale.ScaleAlpha(0.5)
	s, actors := isometricStage(), append(actors, hero, ghost)
	s.torches = []ebitenvat.PointLight{{Position: mgl32.Vec3{0, 2, 1}, Color: mgl32.Vec3{1, 0.5, 0}, Range: 4}}
	options := ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DepthTest: true, CastShadows: true, DisableAntialiasing: true}
	roomy := renderer(t, options)
	options.CellMemory = 128 << 10
	tight := renderer(t, options)
	wantAlike(t, s.draw(tight, actors...), s.draw(roomy, actors...))
	if few, many := roomy.Stats().DrawCalls, tight.Stats().DrawCalls; many < 3*few {
		t.Errorf("%d draws beside %d: it did not overflow", many, few)
	}
}

func TestPickAgreesWithTheDepthTest(t *testing.T) {
	actors, _ := yard(t)
	for i, a := range actors {
		a.ID, a.Attachments = i, nil
	}
	actors[3].Clip, actors[3].ClipHeight = true, 0.8
	inEveryShot(t, tested, func(t *testing.T, s shot) {
		var all []*oracle.Character
		for _, a := range actors {
			all = append(all, a.character())
		}
		s.draw(actors...)
		scene, wrong, tried := oracle.NewScene(s.View, all...), 0, 0
		for p := range oracle.Pixels(image.Rect(0, 0, 40, 32)) {
			if want, _ := scene.At(5*p.X, 5*p.Y); want != nil {
				if id, ok := s.Pick(5*p.X, 5*p.Y); !ok || id != slices.Index(all, want) {
					wrong++
				}
				tried++
			}
		}
		if allowed := map[bool]int{false: 2, true: 6}[s.rounded]; 100*wrong > allowed*tried {
			t.Errorf("%d of %d clicks pick another than is seen", wrong, tried)
		}
	})
}

func TestAnyCameraHasTheWholeScene(t *testing.T) {
	actors, truth := yard(t)
	var turn ebiten.GeoM
	turn.Translate(-100, -80)
	turn.Rotate(0.5)
	turn.Scale(0.9, 1.1)
	turn.Translate(100, 80)
	bounds := image.Rect(0, 0, 200, 160)
	for name, s := range map[string]stage{
		"turned":       isometricStage().then(turn),
		"above":        flatStage(200, 160, math.Pi/2, 40, 100, 80),
		"orthographic": spaceStage(bounds, mgl64.Vec3{-5, 4, 3}, mgl64.Vec3{0, 0.5, 0}, mgl64.Ortho(-2.5, 2.5, -2, 2, 1, 20)),
		"within":       perspectiveStage(200, 160, mgl64.Vec3{-0.5, 1.2, 1.4}, mgl64.Vec3{0, 0.6, -1}, 0.1),
	} {
		t.Run(name, func(t *testing.T) {
			s.lighting, s.torches = dusk, twoTorches
			s.lighting.FixedInWorld = name == "orthographic"
			wantAlike(t, s.draw(crispTested(t, ebitenvat.QualityExact), actors...), s.zBuffer(truth...))
		})
	}
}
