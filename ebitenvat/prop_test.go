package ebitenvat_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// skewered gives a character an axe that goes through its head, and returns that for the oracle.
func skewered(t *testing.T, a *actor) *actor {
	offset := mgl32.HomogRotate3DX(1).Mul4(mgl32.Scale3D(2, 2, 2)).Mul4(mgl32.Translate3D(0, -0.4, 0))
	axe := held(t, a, "head", axeModel(t), offset)
	a.Attachments = append(a.Attachments, ebitenvat.Attachment{Socket: "head", Animator: &axe.Animator, Offset: &offset})
	return axe
}

func TestAPropInterlocksWithItsBearer(t *testing.T) {
	a := standing(squireModel(t), "attack", 1, 0, 0, 0)
	axe := skewered(t, a)
	inEveryShot(t, ebitenvat.RendererOptions{}, func(t *testing.T, s shot) {
		want := s.zBuffer(a, axe)
		s.want(s.draw(a), want)
		wantUnlike(t, want, s.expect(a, axe))
	})
}

func TestASideCanBeForcedUnderTheDepthTest(t *testing.T) {
	inEveryShot(t, tested, func(t *testing.T, s shot) {
		a := standing(squireModel(t), "attack", 1, 0, 0, 0)
		axe := skewered(t, a)
		for side, order := range map[ebitenvat.Side][]*actor{ebitenvat.SideFront: {a, axe}, ebitenvat.SideBehind: {axe, a}} {
			a.Attachments[0].Side = side
			s.want(s.draw(a), s.expect(order...))
		}
	})
	s, img := isometricStage(), filled(30, 30, green)
	for _, side := range []ebitenvat.Side{ebitenvat.SideFront, ebitenvat.SideBehind} {
		a := standing(squireModel(t), "attack", 1, 0, 0, 0)
		a.Attachments = []ebitenvat.Attachment{{Socket: "head", Image: img, Side: side, Upright: true}}
		wantRedrawn(t, s.draw(crispTested(t, ebitenvat.QualityExact), a), s.draw(crisp(t, ebitenvat.QualityExact), a))
	}
}

func TestAttachmentsNest(t *testing.T) {
	mount, seat := standing(squireModel(t), "run", 1, 0, 0, 0), mgl32.Scale3D(0.6, 0.6, 0.6)
	rider := held(t, mount, "head", squireModel(t), seat)
	rider.Play("attack", nil)
	axe := held(t, rider, "hand.r", axeModel(t), mgl32.Ident4())
	mount.Attachments = []ebitenvat.Attachment{
		{Socket: "head", Animator: &rider.Animator, Offset: &seat},
		{Socket: "hand.r", On: &rider.Animator, Animator: &axe.Animator},
	}
	inEveryShot(t, ebitenvat.RendererOptions{}, func(_ *testing.T, s shot) { s.want(s.draw(mount), s.zBuffer(mount, rider, axe)) })

	r := ebitenvat.NewRenderer(nil)
	r.Add(&mount.Animator, &ebitenvat.DrawOptions{Attachments: mount.Attachments[1:]})
	wantError(t, r.Err(), "On", "before")
}

func TestACharacterFadesAsOneWithAllThatItCarries(t *testing.T) {
	for _, options := range []ebitenvat.RendererOptions{{}, tested} {
		inEveryShot(t, options, func(t *testing.T, s shot) {
			a := standing(squireModel(t), "attack", 1, 0, 0, 0)
			skewered(t, a)
			for _, outline := range []color.RGBA{empty, red} {
				a.Outline, a.ColorScale = outline, ebiten.ColorScale{}
				want := scaled(s.draw(a), 0.5)
				a.ColorScale.ScaleAlpha(0.5)
				wantWithin(t, s.draw(a), want, 3, 0.005)
				a.Attachments = append(a.Attachments, ebitenvat.Attachment{Socket: "hand.r", Image: filled(20, 20, green), Side: ebitenvat.SideFront})
			}
		})
	}
}

func TestAFadedCharacterShowsWhatIsBehindIt(t *testing.T) {
	actors, _ := yard(t)
	floor, wall, ghost := actors[0], actors[1], standing(squireModel(t), "run", 1, -1.5, 0.25, -0.25)
	ghost.ColorScale.ScaleAlpha(0.5)
	inEveryShot(t, tested, func(_ *testing.T, s shot) {
		s.want(s.draw(floor, wall, ghost), layered(s.zBuffer(floor, wall), scaled(s.zBuffer(ghost), 0.5)))
	})
}

func TestAnOutlineGoesAroundTheFeetOnAFloor(t *testing.T) {
	floor, a, s := standing(floorModel(t), "", 0, 0, 0, 0), standing(squireModel(t), "idle", 0, 0, 0, 0), isometricStage()
	a.Outline = red
	around, sorted := a.Bounds(s.camera, s.Bounds, &a.DrawOptions).Inset(-2), crisp(t, ebitenvat.QualityExact)
	want := layered(s.draw(sorted, floor), s.draw(sorted, a))
	wantWithin(t, s.draw(crispTested(t, ebitenvat.QualityExact), floor, a).SubImage(around).(*image.RGBA), want.SubImage(around).(*image.RGBA), 2, 0.001)
}

func TestOffsetScalesAnAttachedSprite(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		a := standing(squireModel(t), "idle", 0, 0, 0, 0)
		for _, part := range dataOf(a.Model()).Parts {
			a.SetPartVisible(part.Name, false)
		}
		a.Attachments = []ebitenvat.Attachment{{Socket: "head", Image: filled(10, 6, green), Upright: true, Offset: new(mgl32.Scale3D(3, 3, 3))}}
		if got := oracle.Extent(isometricStage().draw(r, a)).Size(); got != image.Pt(30, 18) {
			t.Errorf("a sprite of 10x6, scaled by 3, covers %v", got)
		}
	})
}

func TestPrewarmRendersWhatCharactersCarry(t *testing.T) {
	s, a := flatStage(40, 40, 0.3, 12, 20, 35), standing(squireModel(t), "attack", 0, 0, 0, 0)
	armed(t, a)
	r, dst := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 4, FrameRate: 2}), ebiten.NewImage(40, 40)
	r.Add(&a.Animator, &a.DrawOptions)
	r.Prewarm(dst, s.camera, nil)
	for range 12 {
		a.Yaw += 0.7
		a.Advance(0.13)
		if s.drawOn(dst, r, []*actor{a}); r.Stats().CellsRendered > 0 || r.Stats().Shared != 1 {
			t.Fatalf("after Prewarm: %+v", r.Stats())
		}
	}
}

func TestSpritesOfOddWidthKeepEveryColumn(t *testing.T) {
	for _, width := range []int{25, 99, 301} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			stripes := painted(image.Rect(0, 0, width, 3), func(x, y int) color.RGBA { return color.RGBA{uint8(50 * x), uint8(x), uint8(100 * y), 255} })
			img := ebiten.NewImageFromImage(stripes)
			for _, options := range []ebitenvat.RendererOptions{{}, tested} {
				r := renderer(t, options)
				for _, flat := range []bool{false, true} {
					r.AddSprite(img, &ebitenvat.SpriteOptions{Flat: flat})
					got := flatStage(400, 20, 1.5707, 10, 200, 10).draw(r)
					at := oracle.Extent(got)
					if at.Size() != stripes.Rect.Size() {
						t.Fatalf("it covers %v", at)
					}
					wantSame(t, painted(stripes.Rect, func(x, y int) color.RGBA { return got.RGBAAt(at.Min.X+x, at.Min.Y+y) }), stripes)
				}
			}
		})
	}
}
