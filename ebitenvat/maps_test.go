package ebitenvat_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/baked"
)

func swatch(side int, c color.RGBA) *image.NRGBA {
	return figure.Paint(side, side, func(_, _ int) color.NRGBA { return color.NRGBA(c) })
}

func pngOf(t *testing.T, img image.Image) *bake.Image {
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	return &bake.Image{Data: b.Bytes()}
}

func sheetModel(t *testing.T, material figure.Material, options bake.MaterialOptions) *ebitenvat.Model {
	return bakeModel(t, figureSource(t, figure.Part{Name: "sheet", Surface: figure.Square, Material: material}), &bake.Options{Rate: 1, Materials: options})
}

func TestSpecularSaysWhatABlackSurfaceMirrors(t *testing.T) {
	s := flatStage(16, 16, 0, 8, 8, 8)
	s.lighting = ebitenvat.Lighting{Sky: mgl32.Vec3{1, 1, 1}, Ground: mgl32.Vec3{1, 1, 1}}
	for _, c := range []struct {
		extension map[string]any
		maps      bake.Textures
		want      mgl64.Vec3
	}{
		{want: mgl64.Vec3{0.04, 0.04, 0.04}},
		{extension: map[string]any{"specularFactor": 0}},
		{extension: map[string]any{"specularFactor": 0.5, "specularColorFactor": []float64{4, 1, 0}}, want: mgl64.Vec3{0.08, 0.02, 0}},
		{maps: bake.Textures{Specular: pngOf(t, swatch(2, color.RGBA{51, 51, 51, 255})), SpecularColor: pngOf(t, swatch(2, green))}, want: mgl64.Vec3{0, 0.008, 0}},
	} {
		m := sheetModel(t, figure.Material{Color: mgl64.Vec4{3: 1}, Specular: c.extension}, bake.MaterialOptions{Textures: []bake.Textures{c.maps}})
		wantPixel(t, s.draw(crisp(t, ebitenvat.QualityExact), still(m)), 8, 8, oracle.Encode(c.want, 1))
	}
}

func TestWithoutSpecularABallIsMatteToItsRim(t *testing.T) {
	m := ballModel(t, figure.Material{Color: mgl64.Vec4{0.02, 0.05, 0.1, 1}, Smoothness: 0.6, Specular: map[string]any{"specularFactor": 0}})
	s := flatStage(64, 64, 0, 30, 32, 32)
	wantBall(t, s.draw(crisp(t, ebitenvat.QualityExact), still(m)), s, oracle.Surface{Shading: baked.Phong, Base: mgl64.Vec3{0.02, 0.05, 0.1}, Shininess: 1})
}

func TestAMaskSaysWhereTheTeamColorGoes(t *testing.T) {
	mask := figure.Paint(64, 1, func(x, _ int) color.NRGBA {
		v := [...]uint8{0, 132, 255, 0}[x/16] // 132 is 16/31
		return color.NRGBA{v, v, v, 255}
	})
	a := still(sheetModel(t, figure.Material{Unlit: true}, bake.MaterialOptions{Textures: []bake.Textures{{TeamMask: pngOf(t, mask)}}}))
	a.TeamColor = red
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		got := flatStage(64, 64, 0, 32, 32, 32).settle(t, r, a)
		wantPixel(t, got, 8, 32, color.RGBA{255, 255, 255, 255})
		wantPixel(t, got, 24, 32, color.RGBA{255, 123, 123, 255})
		wantPixel(t, got, 40, 32, red)
	})
}

func TestModelsHoldACommonTextureOnce(t *testing.T) {
	const textureBytes = 4 * 512 * 256 // 256x256 with its levels, as the engine allocates it
	model := func(c color.RGBA, tint mgl64.Vec4) *actor {
		return still(sheetModel(t, figure.Material{Unlit: true, Color: tint, ColorMap: &figure.Map{Image: swatch(256, c)}}, bake.MaterialOptions{}))
	}
	yellow := color.RGBA{255, 255, 0, 255}
	a, b, other := model(yellow, mgl64.Vec4{1, 0, 0, 1}), model(yellow, mgl64.Vec4{0, 1, 0, 1}), model(blue, mgl64.Vec4{1, 1, 1, 1})
	b.Position[0], other.Position[0] = 2, 4
	s := flatStage(48, 16, 0, 8, 8, 8)
	check := func(textures int64, actors ...*actor) {
		t.Helper()
		r := crisp(t, ebitenvat.QualityExact)
		got := s.draw(r, actors...)
		for _, one := range actors {
			wantPixel(t, got, 8+8*int(one.Position[0]), 8, map[*actor]color.RGBA{a: red, b: green, other: blue}[one])
		}
		if n := r.Stats().ModelBytes; n/textureBytes != textures {
			t.Errorf("%d models take %d bytes, want %d textures", len(actors), n, textures)
		}
	}
	check(1, a)
	check(1, a, b)
	check(2, a, b, other)
	a.Model().Deallocate()
	check(1, b)
	check(2, other, b, a)
}
