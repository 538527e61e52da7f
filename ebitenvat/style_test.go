package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

var sand = color.RGBA{200, 160, 80, 255}

// bannerModel is a square of sand, of which the right half is the team's.
var bannerModel = once(func(t testing.TB) *ebitenvat.Model {
	return bakeModel(t, figureSource(t,
		figure.Part{Name: "team", Surface: squareAt(0, 0.1), Material: plain(sand)},
		figure.Part{Name: "rest", Surface: squareAt(0, -0.1), Material: plain(sand)},
	), &bake.Options{Rate: 1, Materials: bake.MaterialOptions{Team: []string{"team"}}})
})

func TestColorsChangeWithoutNewCells(t *testing.T) {
	var half, tinted ebitenvat.DrawOptions
	half.ColorScale.ScaleAlpha(0.5)
	tinted.ColorScale.Scale(0.5, 1, 0.25, 1)
	all := tinted
	all.TeamColor, all.Flash = blue, 0.5
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		a, s := still(bannerModel(t)), posterStage(32)
		s.settle(t, r, a)
		for _, c := range []struct {
			options    ebitenvat.DrawOptions
			rest, team color.RGBA
		}{
			{ebitenvat.DrawOptions{}, sand, sand},
			{ebitenvat.DrawOptions{TeamColor: color.RGBA{51, 255, 0, 255}}, sand, color.RGBA{40, 160, 0, 255}},
			{ebitenvat.DrawOptions{TeamColor: red, Flip: true}, color.RGBA{200, 0, 0, 255}, sand},
			{ebitenvat.DrawOptions{Flash: 0.2}, color.RGBA{211, 179, 115, 255}, color.RGBA{211, 179, 115, 255}},
			{ebitenvat.DrawOptions{Flash: 7, TeamColor: red}, white, white},
			{ebitenvat.DrawOptions{Flash: -1}, sand, sand},
			{half, color.RGBA{100, 80, 40, 128}, color.RGBA{100, 80, 40, 128}},
			{tinted, color.RGBA{100, 160, 20, 255}, color.RGBA{100, 160, 20, 255}},
			{all, color.RGBA{114, 208, 42, 255}, color.RGBA{64, 128, 42, 255}},
		} {
			a.DrawOptions = c.options
			wantSame(t, s.draw(r, a), painted(s.Bounds, func(x, _ int) color.RGBA { return [...]color.RGBA{c.rest, c.team}[x/16] }))
			if r.Stats().CellsRendered != 0 {
				t.Errorf("%+v rendered a cell", c.options)
			}
		}
	})
}

func TestTeamColorTintsOnlyWhatIsMarked(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		// One batch holds a model with a team's material, a sprite on it, and a model without.
		m := bakeModel(t, figureSource(t, figure.Part{Name: "cloth", Surface: figure.Square, Material: plain(sand)}),
			&bake.Options{Rate: 1, Sockets: []bake.Socket{{Node: "hinge"}}})
		a, banner, s := still(m), still(bannerModel(t)), flatStage(64, 32, 0, 16, 16, 16)
		a.TeamColor, banner.TeamColor, banner.Position[0] = red, red, 2
		a.Attachments = []ebitenvat.Attachment{{Socket: "hinge", Image: filled(8, 8, white), Side: ebitenvat.SideFront}}
		tinted := color.RGBA{sand.R, 0, 0, 255}
		for _, team := range []bool{false, true, false} {
			cloth := must(m.Material("cloth"))(t)
			cloth.Team = team
			if err := m.SetMaterial("cloth", cloth); err != nil {
				t.Fatal(err)
			}
			wantSame(t, s.draw(r, a, banner), painted(s.Bounds, func(x, y int) color.RGBA {
				switch {
				case image.Pt(x, y).In(image.Rect(12, 8, 20, 16)):
					return white
				case x >= 48, x < 32 && team:
					return tinted
				}
				return sand
			}))
		}
	})
}

func TestTeamColorLeavesNoRimOnEdges(t *testing.T) {
	a := still(bannerModel(t))
	a.TeamColor, a.Transform = blue, new(mgl32.HomogRotate3DZ(0.4))
	a.SetPartVisible("rest", false)
	for _, quality := range []ebitenvat.Quality{ebitenvat.QualityExact, ebitenvat.QualityShared} {
		r := renderer(t, ebitenvat.RendererOptions{Quality: quality})
		for _, scale := range []float64{16, 17.5} {
			got := flatStage(60, 60, 0, scale, 30, 30).draw(r, a)
			wantSame(t, got, painted(got.Rect, func(x, y int) color.RGBA {
				alpha := got.RGBAAt(x, y).A
				return color.RGBA{B: uint8(int(sand.B) * int(alpha) / 255), A: alpha}
			}))
		}
	}
}

func TestFlipMirrorsThePicture(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		a := posed(squireModel(t), "attack", 0.3, 1)
		a.Attachments = []ebitenvat.Attachment{{Socket: "hand.r", Animator: &still(axeModel(t)).Animator}}
		// One stage is the mirror image of the other, and each cuts the character off.
		for _, x := range []float64{50, 20.3, 88.8} {
			a.Flip = false
			want := mirrored(flatStage(100, 100, 0.3, 48, 100-x, 92).settle(t, r, a))
			a.Flip = true
			wantAlike(t, flatStage(100, 100, 0.3, 48, x, 92).draw(r, a), want)
			if r.Stats().CellsRendered != 0 {
				t.Error("flipping rendered a cell")
			}
		}
	})
}

func TestOutlineSurroundsTheCharacter(t *testing.T) {
	for name, c := range map[string]struct {
		options     ebitenvat.RendererOptions
		size, width int
	}{
		"exact":          {ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact}, 60, 1},
		"shared":         {ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared}, 60, 1},
		"wide":           {ebitenvat.RendererOptions{OutlineWidth: 3}, 60, 3},
		"tiles":          {ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact}, 300, 1},
		"beyondTheAtlas": {ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, CellMemory: 1}, 200, 1},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.DisableAntialiasing = true
			a, r := posed(squireModel(t), "walk", 0.2, 0), renderer(t, c.options)
			s := flatStage(c.size, c.size, 0.3, float64(c.size)/2.2, float64(c.size/2), float64(c.size*9/10))
			body := s.settle(t, r, a)
			a.Outline = green
			got, wrong := s.draw(r, a), 0
			for p := range oracle.Pixels(s.Bounds) {
				near := func(dx, dy int) bool { return body.RGBAAt(p.X+dx, p.Y+dy).A|body.RGBAAt(p.X-dx, p.Y-dy).A != 0 }
				want := body.RGBAAt(p.X, p.Y)
				if want == empty && (near(c.width, 0) || near(0, c.width)) {
					want = green
				} else if want == empty && !oracle.Extent(body.SubImage(image.Rect(p.X, p.Y, p.X+1, p.Y+1).Inset(-c.width)).(*image.RGBA)).Empty() {
					continue // a corner may be round or square
				}
				if oracle.Distance(got.RGBAAt(p.X, p.Y), want) > 2 {
					wrong++
				}
			}
			if float64(wrong) > edgeShare*float64(oracle.Compare(got, body, 0).Covered) || r.Stats().CellsRendered != 0 {
				t.Errorf("%d pixels are wrong: %+v", wrong, r.Stats())
				savePictures(t, got, body)
			}
		})
	}
}

func TestOutlineDoesNotShowThroughAFadedCharacter(t *testing.T) {
	a := still(bannerModel(t))
	a.Outline = green
	a.ColorScale.ScaleAlpha(0)
	if drawn := oracle.Extent(flatStage(40, 40, 0, 16, 20, 20).draw(crisp(t, ebitenvat.QualityAuto), a)); !drawn.Empty() {
		t.Errorf("an invisible character's outline covers %v", drawn)
	}
}

func TestShadowIsAnEllipseOnTheGround(t *testing.T) {
	a := still(axeModel(t))
	a.Shadow, a.Position = 0.8, mgl32.Vec3{0.2, 0, 0.3}
	for _, part := range a.Model().Asset().Info().Parts {
		a.SetPartVisible(part.Name, false)
	}
	for _, s := range []stage{flatStage(100, 80, 0.6, 40, 45, 35), perspectiveStage(200, 120, mgl64.Vec3{3, 4, 5}, mgl64.Vec3{}, 0.1)} {
		picture := s.draw(crisp(t, ebitenvat.QualityAuto), a)
		darkness := func(radius, angle float64) color.RGBA {
			x, y := s.pixel(oracle.Widen(a.Position).Add(mgl64.Vec3{math.Cos(angle), 0, math.Sin(angle)}.Mul(radius)))
			return picture.RGBAAt(int(x), int(y))
		}
		middle := darkness(0, 0)
		if middle.A < 60 || middle.A > 160 || middle != (color.RGBA{A: middle.A}) {
			t.Errorf("the middle is %v, want a translucent black", middle)
		}
		for angle := 0.0; angle < 6; angle += 0.7 {
			if edge, beyond := darkness(0.58, angle).A, darkness(0.95, angle).A; edge == 0 || edge >= middle.A || beyond != 0 {
				t.Errorf("at %.1f radians the alpha falls from %d to %d and then %d", angle, middle.A, edge, beyond)
			}
		}
	}
}

func TestShadowsFallOnNoCharacter(t *testing.T) {
	back, front := still(bannerModel(t)), still(bannerModel(t))
	front.Position, front.Shadow = mgl32.Vec3{2.5, 0, 0.2}, 4
	picture := flatStage(100, 60, 0.8, 12, 30, 30).draw(crisp(t, ebitenvat.QualityAuto), back, front)
	wantPixel(t, picture, 36, 30, sand)
	if picture.RGBAAt(45, 30).A == 0 {
		t.Error("there is no shadow between them")
	}
}
