package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

var tileColor = color.RGBA{200, 190, 170, 255}

// tilesAt returns scenery that reaches beyond any stage, in the tiles' color, for the oracle to light.
func tilesAt(t *testing.T, height float32) *actor {
	c := mgl64.Vec4{oracle.Linear(tileColor.R), oracle.Linear(tileColor.G), oracle.Linear(tileColor.B), 1}
	return standing(sheetOf(t, figure.Material{Color: c}, mgl64.Vec3{-90, 0, 90}, mgl64.Vec3{180, 0, 0}, mgl64.Vec3{0, 0, -180}), "", 0, 0, height, 0)
}

func TestTheGamesGroundIsLitAsBakedGroundIs(t *testing.T) {
	tiles, a := tilesAt(t, -0.5), standing(squireModel(t), "idle", 0, -0.5, -0.5, 0)
	a.GroundHeight = -0.5
	for name, s := range map[string]stage{"2D": isometricStage(), "3D": perspectiveStage(200, 160, mgl64.Vec3{1.5, 5, 3.5}, mgl64.Vec3{}, 0.1)} {
		t.Run(name, func(t *testing.T) {
			s.lighting, s.torches = dusk, twoTorches
			s.lighting.FixedInWorld, s.lighting.Lights[0] = true, ebitenvat.Light{Direction: mgl32.Vec3{-1, 1, 0}, Color: mgl32.Vec3{0.2, 0.2, 0.3}}
			r := renderer(t, ebitenvat.RendererOptions{CastShadows: true, DisableAntialiasing: true, Quality: ebitenvat.QualityExact})
			want, light := layered(s.zBuffer(tiles), s.shadowsOf(a), s.zBuffer(a)), ebiten.NewImage(100, 80)
			draw := func(options *ebitenvat.GroundOptions) *image.RGBA {
				r.AddFunc(func(dst *ebiten.Image) { dst.Fill(tileColor) }, &ebitenvat.FuncOptions{Layer: -1})
				r.LightGround(light, options)
				return s.draw(r, a)
			}
			got := draw(&ebitenvat.GroundOptions{Height: -0.5})
			wantWithin(t, got, want, 14, 0.02)

			own := draw(&ebitenvat.GroundOptions{Height: -0.5, Draw: func(dst *ebiten.Image) {
				op := &ebiten.DrawImageOptions{Blend: ebitenvat.BlendLight, Filter: ebiten.FilterLinear}
				op.GeoM.Scale(2, 2)
				dst.DrawImage(light, op)
			}})
			inside := s.Bounds.Inset(1)
			wantWithin(t, own.SubImage(inside).(*image.RGBA), got.SubImage(inside).(*image.RGBA), 3, 0)
		})
	}
}

func TestGroundLightNeedsNoCharacters(t *testing.T) {
	r, light := renderer(t, ebitenvat.RendererOptions{}), ebiten.NewImage(50, 40)
	for _, s := range []stage{isometricStage(), flatStage(200, 160, 0, 40, 100, 110)} {
		r.LightGround(light, nil)
		s.draw(r)
		wantPixel(t, pixelsOf(light), 25, 20, color.RGBA{128, 128, 128, 255}) // the default lighting changes nothing

		s.lighting, s.torches = ebitenvat.Lighting{}, []ebitenvat.PointLight{{Position: mgl32.Vec3{0, 0.5, 0}, Color: mgl32.Vec3{1, 0, 0}, Range: 2}}
		r.LightGround(light, nil)
		s.draw(r)
		if near, far := pixelsOf(light).RGBAAt(25, 26), pixelsOf(light).RGBAAt(2, 2); near.R < 90 || near.G > 0 || far.R > 0 {
			t.Errorf("the light is %v by the torch, and %v far from it", near, far)
		}
	}
	wrong := ebitenvat.NewRenderer(nil)
	wrong.LightGround(light, &ebitenvat.GroundOptions{Height: math.NaN()})
	wantError(t, wrong.Err(), "LightGround", "Height")
}

func TestALitSpriteTakesTheScenesLight(t *testing.T) {
	small, large := filled(40, 40, tileColor), filled(300, 40, tileColor)
	night := ebitenvat.Lighting{Sky: mgl32.Vec3{0.04, 0.04, 0.16}}
	inEveryShot(t, ebitenvat.RendererOptions{}, func(t *testing.T, s shot) {
		x, y := s.pixel(mgl64.Vec3{0, 0.25, 0})
		for _, img := range []*ebiten.Image{small, large} {
			at := func(lit bool) color.RGBA {
				s.AddSprite(img, &ebitenvat.SpriteOptions{Lit: lit})
				return s.draw().RGBAAt(int(x), int(y))
			}
			s.lighting, s.torches = night, nil
			dark := at(true)
			// From behind, 1 m away with a range of 2, 9/16 of the light arrives, and a sprite takes 0.7 of that.
			s.torches = []ebitenvat.PointLight{{Position: mgl32.Vec3{0, 0.25, -1}, Color: mgl32.Vec3{0.21 / 0.7 * 16 / 9, 0, 0}, Range: 2}}
			for got, want := range map[color.RGBA]color.RGBA{dark: {40, 38, 68, 255}, at(true): {100, 38, 68, 255}, at(false): tileColor} {
				if oracle.Distance(got, want) > 4 {
					t.Errorf("a sprite %d wide is %v, want %v", img.Bounds().Dx(), got, want)
				}
			}
		}
	})
}
