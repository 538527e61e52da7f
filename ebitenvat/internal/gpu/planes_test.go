package gpu

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/baked"
)

func levelIn(shape color.RGBA) float64 { return 256*float64(shape.B) + float64(shape.A) }

func normalIn(shape color.RGBA) mgl64.Vec3 {
	x, y := float64(shape.R)/127-1, float64(shape.G)/127-1
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
	}
	return mgl64.Vec3{x, y, z}.Normalize()
}

// ballCell shows a unit ball with a radius of 32 pixels, when it reaches ballReach.
var ballCell = image.Rect(8, 4, 88, 84)

const ballReach = 1.25

// onBall returns the point that a pixel of ballCell sees, and its distance from the axis.
func onBall(p image.Point) (mgl64.Vec3, float64) {
	x, y := (float64(p.X)+0.5-48)/32, (44-float64(p.Y)-0.5)/32
	return mgl64.Vec3{x, y, math.Sqrt(max(1-x*x-y*y, 0))}, math.Hypot(x, y)
}

func TestPlanesHoldABallsSurface(t *testing.T) {
	m, r := ballOf(t, figure.Material{Color: mgl64.Vec4{0.8, 0.4, 0.1, 1}}), newRig(t, 96, Settings{Shading: -1})
	job, turn := frontJob(m, ballCell, mgl32.Vec3{}, ballReach), mgl64.Rotate3DY(2)
	job.DepthScale, job.DepthOffset, job.Orient = 20000, 30000, mgl32.Rotate3DY(2)
	r.render(4, m, job)
	lit, shape, base, finish := r.plane(colorPlane), r.plane(shapePlane), r.plane(basePlane), r.plane(finishPlane)
	for p := range oracle.Pixels(shape.Rect) {
		got := [...]color.RGBA{lit.RGBAAt(p.X, p.Y), shape.RGBAAt(p.X, p.Y), base.RGBAAt(p.X, p.Y), finish.RGBAAt(p.X, p.Y)}
		for plane, texel := range got {
			if (texel != stale) != p.In(ballCell) {
				t.Fatalf("plane %d is %v at %v, and the cell is %v", plane, texel, p, ballCell)
			}
		}
		switch point, out := onBall(p); {
		case out < 0.9:
			if want := 30000 - 20000*point[2]/ballReach; math.Abs(levelIn(got[1])-want) > 100 {
				t.Fatalf("the level at %v is %v, want %.0f", p, levelIn(got[1]), want)
			}
			if want := turn.Mul3x1(point); normalIn(got[1]).Sub(want).Len() > 0.025 {
				t.Fatalf("the normal at %v is %.3f, want %.3f", p, normalIn(got[1]), want)
			}
			if want := oracle.Encode(mgl64.Vec3{0.8, 0.4, 0.1}, 1); oracle.Distance(got[2], want) > 1 {
				t.Fatalf("the base color at %v is %v, want %v", p, got[2], want)
			}
		case out > 1 && p.In(ballCell):
			if got[0] != (color.RGBA{}) || levelIn(got[1]) != 65535 || got[2].A != 0 {
				t.Fatalf("the planes beside the ball, at %v, are %v", p, got)
			}
		}
	}
}

func TestLevelsAreExactAndStayInRange(t *testing.T) {
	m, r := figureOf(t, figure.Part{Name: "sheet", Surface: figure.Square}), newRig(t, 16, Settings{Antialias: true, Shading: -1})
	job := frontJob(m, image.Rect(0, 0, 16, 16), mgl32.Vec3{0, 0, 1}, 2) // at a depth of a half
	for _, c := range [][3]float32{{1000, 12000.2, 12500}, {1000, -3000, 2}, {1000, 70000, 65532}, {0, 255.7, 256}} {
		job.DepthScale, job.DepthOffset = c[0], c[1]
		for _, job.Silhouette = range []bool{false, true} {
			r.render(2, m, job)
			if got := levelIn(r.plane(shapePlane).RGBAAt(8, 8)); got != float64(c[2]) {
				t.Errorf("scale %v and offset %v give level %v, want %v", c[0], c[1], got, c[2])
			}
		}
	}
}

func TestSilhouetteIsTheCoverageTimesTheLevel(t *testing.T) {
	holes := figure.Paint(8, 8, func(x, y int) color.NRGBA { return color.NRGBA{200, 0, 0, uint8(255 * ((x/2 + y/2) % 2))} })
	for _, material := range []figure.Material{{}, {Cutoff: 0.5, ColorMap: &figure.Map{Image: holes}}} {
		m, r := ballOf(t, material), newRig(t, 96, Settings{Antialias: true, Shading: -1})
		job := frontJob(m, ballCell, mgl32.Vec3{}, ballReach)
		job.DepthScale, job.DepthOffset = 20000, 30000
		r.render(1, m, job)
		full := r.plane(colorPlane)
		job.Silhouette = true
		r.render(1, m, job)
		silhouette := r.plane(colorPlane)
		for p := range oracle.Pixels(ballCell) {
			got, alpha := silhouette.RGBAAt(p.X, p.Y), full.RGBAAt(p.X, p.Y).A
			if got.A != alpha || max(got.R, got.G) > alpha || got.B != 0 {
				t.Fatalf("the silhouette is %v at %v, where the alpha is %d", got, p, alpha)
			}
			// The nearest sample is up to half a pixel from the center.
			point, out := onBall(p)
			if want := 30000 - 20000*point[2]/ballReach; out < 0.7 && alpha == 255 && math.Abs(256*float64(got.R)+float64(got.G)-want) > 250 {
				t.Fatalf("the silhouette is %v at %v, want the level %.0f", got, p, want)
			}
		}
	}
}

func TestMorePlanesLeaveTheColorAsItIs(t *testing.T) {
	source, err := bake.Open("../../../testdata/squire.glb", nil)
	m, r := modelOf(t, source, err), newRig(t, 256, Settings{Antialias: true, Shading: -1})
	searches := 0
	Observe = func(_ *ebiten.Image, shader string, _ ebiten.Blend) {
		if strings.HasPrefix(shader, "trace") || strings.HasPrefix(shader, "resolve") {
			searches++
		}
	}
	defer func() { Observe = nil }()
	// In the large cell, which is traced once, a few pixels show more triangles than a hit holds.
	for side, want := range map[int]struct {
		searches int
		share    float64
	}{64: {2, 0}, 255: {1, 0.01}} {
		job := frontJob(m, image.Rect(0, 0, side, side), m.Data.Frames[0].Center, 1)
		r.render(1, m, job)
		alone := r.plane(colorPlane).SubImage(job.Cell).(*image.RGBA)
		searches = 0
		r.render(3, m, job)
		got := r.plane(colorPlane)
		if d := oracle.Compare(got, alone, oracle.Visible); d.Share() > want.share || d.Covered < 500 || searches != want.searches {
			t.Errorf("at %d px, after %d searches: %v", side, searches, d)
		}
		for p := range oracle.Pixels(job.Cell) {
			if a, b := got.RGBAAt(p.X, p.Y).A, alone.RGBAAt(p.X, p.Y).A; a != b {
				t.Fatalf("at %d px, the alpha at %v is %d, want %d", side, p, a, b)
			}
		}
	}
}

func TestAMeshBeyondWhatHitsCanNumberHasItsPlanes(t *testing.T) {
	for _, columns := range []int{126, 132} { // on either side of maxHitTriangles
		m := figureOf(t, figure.Part{Name: "ball", Surface: figure.Sphere, Columns: columns, Rows: 128})
		if beyond := m.lods[0].Triangles > maxHitTriangles; beyond != (columns > 128) {
			t.Fatalf("%d columns make %d triangles", columns, m.lods[0].Triangles)
		}
		r := newRig(t, 96, Settings{Antialias: true, Shading: -1})
		r.render(2, m, frontJob(m, ballCell, mgl32.Vec3{}, ballReach))
		shape := r.plane(shapePlane)
		for p := range oracle.Pixels(ballCell) {
			if want, out := onBall(p); out < 0.9 && normalIn(shape.RGBAAt(p.X, p.Y)).Sub(want).Len() > 0.03 {
				t.Fatalf("with %d columns, the normal at %v is %.3f, want %.3f", columns, p, normalIn(shape.RGBAAt(p.X, p.Y)), want)
			}
		}
	}
}

func TestTheBasePlaneSaysHowItIsLit(t *testing.T) {
	m, r := ballOf(t, figure.Material{Color: mgl64.Vec4{1, 0.4, 0, 1}}), newRig(t, 96, Settings{Antialias: true, Shading: -1})
	for shading, want := range map[baked.Shading][2]uint8{baked.PBR: {254, 0}, baked.Phong: {254, 0}, baked.Unlit: {255, 0}, baked.Toon: {254, 1}} {
		material := m.Materials[0]
		material.Shading = shading
		m.SetMaterial(0, material)
		r.render(3, m, frontJob(m, ballCell, mgl32.Vec3{}, ballReach))
		if got := r.plane(basePlane).RGBAAt(48, 44); [2]uint8{got.R, got.B} != want {
			t.Errorf("shading %v gives %v, want the red and blue %v", shading, got, want)
		}
	}
}

// wantRelitLikeFresh renders a job, moves the sun, and compares the two ways to follow it.
func wantRelitLikeFresh(t *testing.T, m *Model, middle mgl32.Vec3, reach float32, tolerance int, share float64) {
	t.Helper()
	r := newRig(t, 96, Settings{Antialias: true, Shading: -1})
	job := frontJob(m, ballCell, middle, reach)
	job.Eye = mgl32.Mat3{-0.01, 0, 0, 0, 0.01, 0, 0.4, -0.4, 1}
	r.render(4, m, job)
	r.shading.light(sunFrom(mgl32.Vec3{0.8, 0.2, 0.5}))
	r.relight(&r.atlas, []frame.Relight{{Cell: job.Cell, Eye: job.Eye, Masked: m.Masked}})
	got := r.plane(colorPlane)
	r.render(1, m, job)
	want := r.plane(colorPlane)
	if d := oracle.Compare(got.SubImage(ballCell).(*image.RGBA), want.SubImage(ballCell).(*image.RGBA), tolerance); d.Share() > share || d.Covered < 1000 {
		t.Error(d)
	}
	for p := range oracle.Pixels(got.Rect) {
		if a, b := got.RGBAAt(p.X, p.Y).A, want.RGBAAt(p.X, p.Y).A; a != b {
			t.Fatalf("the alpha at %v is %d, want %d", p, a, b)
		}
	}
}

func TestRelightLooksLikeAFreshRender(t *testing.T) {
	ball := ballOf(t, figure.Material{Color: mgl64.Vec4{0.8, 0.4, 0.15, 1}})
	plain := ball.Materials[0]
	for name, change := range map[string]func(m *baked.Material){
		"matte":   func(*baked.Material) {},
		"plastic": func(m *baked.Material) { m.Roughness = 0.4 },
		"metal":   func(m *baked.Material) { m.Roughness, m.Metallic = 0.6, 1 },
		"glowing": func(m *baked.Material) { m.Emission = mgl32.Vec3{0.05, 0.2, 0.3} },
		"phong":   func(m *baked.Material) { m.Shading, m.Specular = baked.Phong, mgl32.Vec3{0.3, 0.5, 0.9} },
		"unlit":   func(m *baked.Material) { m.Shading = baked.Unlit },
		"team":    func(m *baked.Material) { m.Team = true },
	} {
		t.Run(name, func(t *testing.T) {
			material := plain
			change(&material)
			ball.SetMaterial(0, material)
			ball.Upload()
			wantRelitLikeFresh(t, ball, mgl32.Vec3{}, ballReach, 4, 0.01)
		})
	}
	t.Run("squire", func(t *testing.T) {
		source, err := bake.Open("../../../testdata/squire.glb", nil)
		m := modelOf(t, source, err)
		// At 64 px, most of its pixels show several surfaces, and many of those are shiny.
		wantRelitLikeFresh(t, m, m.Data.Frames[0].Center, 1, 24, 0.05)
	})
}

func TestToonShadingHasFlatBands(t *testing.T) {
	m, sun := ballOf(t, figure.Material{Color: mgl64.Vec4{0.8, 0.4, 0.1, 1}}), sunFrom(mgl32.Vec3{1, 1, 0.5})
	for asked, bands := range map[int]int{0: 3, 2: 2, 5: 5} {
		r := newRig(t, 96, Settings{Shading: baked.Toon.Code(), ToonBands: asked})
		r.shading.light(sun)
		r.render(4, m, frontJob(m, ballCell, mgl32.Vec3{}, ballReach))
		got, seen := r.plane(colorPlane), map[color.RGBA]bool{}
		lights := oracle.Lighting{
			Sky: oracle.Widen(sun.Sky), Ground: oracle.Widen(sun.Ground), ToonBands: asked,
			Lights: []oracle.Light{{Direction: oracle.Widen(sun.Directions[0]), Color: oracle.Widen(sun.Colors[0])}},
		}
		var inside, wrong int
		for p := range oracle.Pixels(ballCell) {
			if point, out := onBall(p); out < 0.95 {
				want := lights.Shade(&oracle.Surface{Shading: baked.Toon, Base: mgl64.Vec3{0.8, 0.4, 0.1}, Normal: point, Eye: mgl64.Vec3{0, 0, 1}})
				if inside++; oracle.Distance(got.RGBAAt(p.X, p.Y), oracle.Encode(want, 1)) > 1 {
					wrong++
				}
				seen[got.RGBAAt(p.X, p.Y)] = true
			}
		}
		if len(seen) != bands || 100*wrong > inside {
			t.Errorf("%d bands show %d colors, and %d of %d pixels are wrong", bands, len(seen), wrong, inside)
		}
	}
}
