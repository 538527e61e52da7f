package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

var shadowColor = color.RGBA{A: 89}

// sun returns the way to it. With shadows, the lights are fixed in the world.
func (s stage) sun() mgl64.Vec3 { return oracle.Widen(s.lighting.Lights[0].Direction).Normalize() }

// shadowsOf returns what the first light casts of characters, each on its own ground.
func (s stage) shadowsOf(actors ...*actor) *image.RGBA {
	shadows, sun := image.NewRGBA(s.Bounds), s.sun()
	for _, a := range actors {
		flatten, flat, c := mgl64.Ident4(), s.View, a.character()
		flatten.SetCol(1, mgl64.Vec4{-sun[0] / sun[1], 0, -sun[2] / sun[1], 0})
		flatten.SetCol(3, sun.Mul(a.GroundHeight/sun[1]).Vec4(1))
		flat.Matrix, flat.Eye = s.Matrix.Mul4(flatten), sun.Vec4(0)
		if !c.Clip {
			c.Clip, c.ClipHeight = true, a.GroundHeight+0.01
		}
		scene := oracle.NewScene(flat, c)
		for p := range oracle.Pixels(s.Bounds) {
			if c, _ := scene.At(p.X, p.Y); c != nil {
				shadows.SetRGBA(p.X, p.Y, shadowColor)
			}
		}
	}
	return shadows
}

// shades returns a test of whether some actors lie between a point and the sun.
func (s stage) shades(actors ...*actor) func(mgl64.Vec3) bool {
	sun := s.sun()
	fromSun := spaceStage(image.Rect(0, 0, 640, 640), sun.Mul(10), mgl64.Vec3{}, mgl64.Ortho(-4, 4, -4, 4, 1, 20))
	scene := fromSun.scene(actors...)
	return func(p mgl64.Vec3) bool {
		x, y := fromSun.pixel(p)
		if !image.Pt(int(x), int(y)).In(fromSun.Bounds) {
			return false
		}
		_, first := scene.At(int(x), int(y))
		return first != nil && first.Position.Sub(p).Dot(sun) > 0.06
	}
}

// inShadows returns the picture of a scene in which scenery takes all shadows, and characters those of scenery.
func (s stage) inShadows(scenery []*actor, characters ...*actor) *image.RGBA {
	all := slices.Concat(scenery, characters)
	scene, byAll, byScenery := s.scene(all...), s.shades(all...), s.shades(scenery...)
	shadows := s.shadowsOf(all...)
	for p := range oracle.Pixels(s.Bounds) {
		if c, at := scene.At(p.X, p.Y); c != nil {
			shade := byScenery(at.Position)
			if slices.ContainsFunc(scenery, func(a *actor) bool { return dataOf(a.Model()) == c.Data }) {
				shade = byAll(at.Position) && at.Normal.Dot(s.sun()) > 0
			}
			shadows.SetRGBA(p.X, p.Y, map[bool]color.RGBA{true: shadowColor}[shade])
		}
	}
	return layered(scene.Picture(s.lights()), shadows)
}

// inShadowedShots is inEveryShot with cast shadows.
func inShadowedShots(t *testing.T, depthTest bool, test func(t *testing.T, s shot)) {
	inEveryShot(t, ebitenvat.RendererOptions{CastShadows: true, DepthTest: depthTest}, func(t *testing.T, s shot) {
		s.lighting.FixedInWorld = true // for the oracle
		test(t, s)
	})
}

// wantShadows allows shadows their soft edges, but no more or less shade in all.
func wantShadows(t *testing.T, got, want, without *image.RGBA) {
	t.Helper()
	wantNearly(t, got, want)
	shade := func(p *image.RGBA) (sum int) {
		for at := range oracle.Pixels(p.Rect) {
			sum += oracle.Distance(p.RGBAAt(at.X, at.Y), without.RGBAAt(at.X, at.Y))
		}
		return sum
	}
	if got, want := shade(got), shade(want); 10*got < 9*want {
		t.Errorf("the shadows add up to %d, want %d", got, want)
	}
}

func TestShadowsAreTrueSilhouettesAndOverlapsAreNoDarker(t *testing.T) {
	a, b, flying := standing(squireModel(t), "attack", 1, -1, 0, 1), standing(squireModel(t), "run", 2, -0.75, 0, 0.75), standing(squireModel(t), "idle", 0, 0.5, 0.5, 1)
	axe, none := skewered(t, a), standing(squireModel(t), "idle", 0, -2, 0, 0)
	none.NoCastShadow = true
	inShadowedShots(t, false, func(t *testing.T, s shot) {
		bodies := s.stage.draw(crisp(t, ebitenvat.QualityExact), a, b, flying, none)
		wantShadows(t, s.draw(a, b, flying, none), layered(s.shadowsOf(a, axe, b, flying), bodies), bodies)
	})
}

var pale = figure.Material{Color: mgl64.Vec4{0.8, 0.8, 0.7, 1}}

func TestShadowsFallOnSceneryOfAnyHeightAndSlope(t *testing.T) {
	sheet := func(corner, right, up mgl64.Vec3) *actor {
		return standing(sheetOf(t, pale, corner, right, up), "", 0, 0, 0, 0)
	}
	scenery := []*actor{
		sheet(mgl64.Vec3{-2.5, 0, -1}, mgl64.Vec3{2.5, 0, 0}, mgl64.Vec3{0, 2, 0}),         // a wall
		sheet(mgl64.Vec3{0, 0, 0.5}, mgl64.Vec3{1.25, 0, 0}, mgl64.Vec3{0, 1, -1.5}),       // a ramp
		sheet(mgl64.Vec3{1.25, 0.75, 1.5}, mgl64.Vec3{1.25, 0, 0}, mgl64.Vec3{0, 0, -2.5}), // a bridge
	}
	m := squireModel(t)
	characters := []*actor{standing(m, "attack", 1, -2, 0, 0), standing(m, "idle", 0, -0.25, 0, 1.25), standing(m, "run", 2, 1.5, 0.75, 0.5)}
	for _, depthTest := range []bool{false, true} {
		inShadowedShots(t, depthTest, func(t *testing.T, s shot) {
			s.lighting.Lights[0].Direction = mgl32.Vec3{-0.6, 0.7, 1}
			all := slices.Concat(scenery, characters)
			wantShadows(t, s.draw(all...), s.inShadows(scenery, characters...), s.zBuffer(all...))
		})
	}
}

func TestACharacterInAWallsShadowIsDarker(t *testing.T) {
	wall, a := standing(sheetOf(t, pale, mgl64.Vec3{-1, 0, 1.5}, mgl64.Vec3{0, 0, -3}, mgl64.Vec3{0, 2, 0}), "", 0, 0, 0, 0), standing(squireModel(t), "idle", 0, 0, 0, 0)
	inShadowedShots(t, false, func(t *testing.T, s shot) {
		s.lighting.Lights[0].Direction = mgl32.Vec3{-1, 0.8, 0}
		x, y := s.pixel(mgl64.Vec3{0, 0.7, 0})
		body := image.Rect(-5, -6, 5, 6).Add(image.Pt(int(x), int(y)))
		open, got := meanOf(s.draw(a), body), s.draw(wall, a)
		if shaded := meanOf(got, body); shaded[0] > 0.7*open[0] || shaded[0] < 0.6*open[0] {
			t.Errorf("his red goes from %v to %v", open[0], shaded[0])
		}
		wantNearly(t, got, s.inShadows([]*actor{wall}, a))
	})
}

func TestABumpyFloorDoesNotShadeItself(t *testing.T) {
	bumps := figure.Sheet(mgl64.Vec3{-2.5, 0, 2}, mgl64.Vec3{5, 0, 0}, mgl64.Vec3{0, 0, -4}).With(func(p *figure.Vertex, _, _ float64) {
		x, z := p.Position[0], p.Position[2]
		p.Position[1] = 0.15 + 0.15*math.Sin(3*x)*math.Sin(2*z)
		p.Normal = mgl64.Vec3{-0.45 * math.Cos(3*x) * math.Sin(2*z), 1, -0.3 * math.Sin(3*x) * math.Cos(2*z)}.Normalize()
	})
	source := figureSource(t, figure.Part{Name: "floor", Surface: bumps, Columns: 30, Rows: 20, Material: pale})
	floor := standing(bakeModel(t, source, &bake.Options{NoLODs: true, Rate: 1, Clips: []bake.Clip{{Source: "bend", Frames: &bake.Range{}}}}), "", 0, 0, 0, 0)
	inShadowedShots(t, false, func(t *testing.T, s shot) {
		got := s.draw(floor)
		floor.NoCastShadow = true
		defer func() { floor.NoCastShadow = false }()
		bare, dark := s.draw(floor), 0
		for p := range oracle.Pixels(s.Bounds) {
			if c := bare.RGBAAt(p.X, p.Y); c.A == 255 && oracle.Distance(c, got.RGBAAt(p.X, p.Y)) > 8 {
				dark++
			}
		}
		if dark > 10 {
			t.Errorf("%d pixels are shaded", dark)
			savePictures(t, got, bare)
		}
	})
}

func TestShadowsLieAtEachCharactersGroundHeight(t *testing.T) {
	m := squireModel(t)
	low, high, flying := standing(m, "idle", 0, -1.75, -0.5, 0.5), standing(m, "run", 1, 0.75, 0.75, 1.25), standing(m, "run", 2, -1, 1.5, -0.25)
	low.GroundHeight, high.GroundHeight, flying.GroundHeight = -0.5, 0.75, 0.25
	inShadowedShots(t, false, func(t *testing.T, s shot) {
		s.lighting.Lights[0].Direction = mgl32.Vec3{-1, 1, 0}
		bodies := s.zBuffer(low, high, flying)
		wantShadows(t, s.draw(low, high, flying), layered(s.shadowsOf(low, high, flying), bodies), bodies)
	})
}

func TestABlobFallsOnWhatIsUnderItsCaster(t *testing.T) {
	a, platform := standing(squireModel(t), "idle", 0, 1.5, 1.75, 0), standing(floorModel(t), "", 0, 1.5, 0.75, 0)
	a.Shadow, a.Scale, a.GroundHeight, platform.Scale = 0.4, 0.25, -0.5, 0.25
	inEveryShot(t, ebitenvat.RendererOptions{}, func(t *testing.T, s shot) {
		if s.side {
			return // which sees no ground
		}
		dark := func(height float64, scenery ...*actor) bool {
			x, y := s.pixel(mgl64.Vec3{1.5, height, 0.15})
			return oracle.Distance(s.draw(append(scenery, a)...).RGBAAt(int(x), int(y)), s.draw(scenery...).RGBAAt(int(x), int(y))) > 40
		}
		a.Position[1] = 1.75
		if !dark(-0.5) || dark(1.7) || !dark(0.75, platform) {
			t.Errorf("a flyer's blob is on the ground %t, under its feet %t, on a platform %t", dark(-0.5), dark(1.7), dark(0.75, platform))
		}
		if a.Position[1] = 0.75; !dark(0.75, platform) || dark(-0.5, platform) {
			t.Errorf("a blob is on the platform %t, and under it %t", dark(0.75, platform), dark(-0.5, platform))
		}
	})
}

func TestShadowsStayPutWhileTheCameraCircles(t *testing.T) {
	a := standing(squireModel(t), "idle", 0, 0, 0, 0)
	for _, quality := range []ebitenvat.Quality{ebitenvat.QualityExact, ebitenvat.QualityShared} {
		r := renderer(t, ebitenvat.RendererOptions{CastShadows: true, Quality: quality, Directions: 128, DisableAntialiasing: true, Budget: 100})
		for angle := 0.0; angle < 6; angle += 1.3 {
			eye := mgl64.Vec3{4 * math.Sin(angle), 3, 4 * math.Cos(angle)}
			for _, projection := range []mgl64.Mat4{mgl64.Perspective(0.9, 1, 0.1, 50), mgl64.Ortho(-2, 2, -2, 2, 1, 20)} {
				s := spaceStage(image.Rect(0, 0, 140, 140), eye, mgl64.Vec3{}, projection)
				got := s.draw(r, a)
				s.lighting.FixedInWorld = true
				wantShadows(t, got, layered(s.shadowsOf(a), s.zBuffer(a)), s.zBuffer(a))
			}
		}
	}
}

func TestShadowsFallOnFlatSprites(t *testing.T) {
	a, rug := standing(squireModel(t), "attack", 1, -1, 0, 1), filled(4, 4, tileColor)
	for _, scenery := range [][]*actor{nil, {standing(floorModel(t), "", 0, 0, 0, 0)}} {
		inShadowedShots(t, false, func(t *testing.T, s shot) {
			add := func() { s.AddSprite(rug, &ebitenvat.SpriteOptions{Flat: true, PixelsPerMeter: 1}) }
			add()
			ground := s.draw(scenery...)
			add()
			wantShadows(t, s.draw(append(scenery, a)...), layered(ground, s.shadowsOf(a), s.zBuffer(a)), layered(ground, s.zBuffer(a)))
		})
	}
}

func TestAShadowShowsWhileItsCasterIsOutOfView(t *testing.T) {
	s, a := isometricStage(), standing(squireModel(t), "run", 0, -5, 0, 0)
	s.lighting.Lights[0].Direction = mgl32.Vec3{-3, 1, 0}
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, CastShadows: true, DisableAntialiasing: true})
	wantShadows(t, s.draw(r, a), s.shadowsOf(a), image.NewRGBA(s.Bounds))
}

func TestWhatIsUnderTheGroundCastsNoShadow(t *testing.T) {
	a := standing(squireModel(t), "attack", 1, 0, -0.75, 0)
	axe := skewered(t, a)
	a.Clip, axe.Clip = true, true
	inShadowedShots(t, false, func(t *testing.T, s shot) {
		s.lighting.Lights[0].Direction = mgl32.Vec3{-2, 1, 0}
		wantNearly(t, s.draw(a), layered(s.shadowsOf(a, axe), s.zBuffer(a, axe)))
	})
}

func TestAnEffectCutsTheShadowToo(t *testing.T) {
	a, legless := standing(squireModel(t), "idle", 0, -1.5, 0, 1), standing(squireModel(t), "idle", 0, -1.5, 0, 1)
	a.Effect = must(ebitenvat.NewEffect([]byte(effectHeader + "func Effect(pixel mat4) vec4 { return vec4(LitColor(pixel), step(0.7, ModelPosition(pixel).y)) }")))(t)
	legless.Clip, legless.ClipHeight = true, 0.7
	inShadowedShots(t, false, func(t *testing.T, s shot) {
		s.lighting.Lights[0].Direction = mgl32.Vec3{-4, 1.5, 0}
		wantNearly(t, s.draw(a), layered(s.shadowsOf(legless), s.zBuffer(legless)))
	})
}

func TestNoShadowFallsOnWaterAboveTheGround(t *testing.T) {
	a, floor, water := standing(squireModel(t), "idle", 0, 0, 0, 1), standing(floorModel(t), "", 0, 0, 0, 0), filled(4, 4, color.RGBA{0, 0, 200, 200})
	s, r := isometricStage(), renderer(t, ebitenvat.RendererOptions{CastShadows: true, DepthTest: true, DisableAntialiasing: true})
	want := layered(s.draw(r, floor, a), painted(s.Bounds, func(int, int) color.RGBA { return color.RGBA{0, 0, 200, 200} }))
	r.AddSprite(water, &ebitenvat.SpriteOptions{Flat: true, Position: mgl32.Vec3{0, 2.5, 0}, PixelsPerMeter: 0.1})
	wantRedrawn(t, s.draw(r, floor, a), want)
}

func TestADenseCrowdsShadowsAreInTheSamePlace(t *testing.T) {
	a, s := standing(squireModel(t), "attack", 1, -1, 0, 1), isometricStage()
	s.Bounds = image.Rect(11, 7, 200, 160)
	for _, depthTest := range []bool{false, true} {
		r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Budget: 100, CastShadows: true, DepthTest: depthTest, DisableAntialiasing: true})
		wantShadows(t, s.draw(r, slices.Repeat([]*actor{a}, 200)...), layered(s.shadowsOf(a), s.zBuffer(a)), s.zBuffer(a))
	}
}

func TestShadowsLieEvenlyOnAMagnifiedFloor(t *testing.T) {
	floor, a := standing(floorModel(t), "", 0, 0, 0.05, 0), standing(squireModel(t), "idle", 0, -1, 0, 1)
	r := renderer(t, ebitenvat.RendererOptions{CastShadows: true, DepthTest: true, Budget: 1e-6})
	floor.Scale, a.Scale = 3, 1.5
	s := isometricStage()
	// After a zoom, the floor's small picture stands in until the budget allows a new one.
	for range 4 {
		flatStage(200, 160, isometric, 16, 100, 110).draw(r, floor, a)
	}
	got := s.draw(r, floor, a)
	if stats := r.Stats(); stats.Limit != ebitenvat.LimitBudget || stats.Still == 0 {
		t.Fatalf("the floor was not magnified: %+v", stats)
	}
	shadows, bodies, lit := s.shadowsOf(a), s.zBuffer(a), s.zBuffer(floor)
	dark, missed := 0, 0
	for p := range oracle.Pixels(s.Bounds.Inset(5)) {
		around := image.Rectangle{p, p}.Inset(-4)
		if meanOf(shadows, around)[3] >= meanOf(painted(around, func(int, int) color.RGBA { return shadowColor }), around)[3] && meanOf(bodies, around)[3] == 0 {
			if dark++; oracle.Distance(got.RGBAAt(p.X, p.Y), lit.RGBAAt(p.X, p.Y)) < 50 {
				missed++
			}
		}
	}
	if dark < 50 || missed > 0 {
		t.Errorf("%d of %d pixels deep in a shadow are not dark", missed, dark)
	}
}

func TestASmallWorldHasShadowsToo(t *testing.T) {
	s, a := flatStage(200, 160, isometric, 800, 100, 110), standing(squireModel(t), "run", 0, 0, 0, 0)
	a.Scale = 0.05
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, CastShadows: true, DisableAntialiasing: true})
	wantShadows(t, s.draw(r, a), layered(s.shadowsOf(a), s.zBuffer(a)), s.zBuffer(a))
}
