package ebitenvat_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
)

// skinnedModel is a red square with a green skin, and a socket in its middle.
func skinnedModel(t *testing.T) *ebitenvat.Model {
	source := figureSource(t, figure.Part{Name: "sheet", Surface: figure.Square, Material: figure.Material{Unlit: true, ColorMap: &figure.Map{Image: swatch(4, red)}}})
	return bakeModel(t, source, &bake.Options{
		Rate: 1, Sockets: []bake.Socket{{Node: "root"}},
		Materials: bake.MaterialOptions{Skins: []bake.SkinTexture{{Name: "moss", BaseColor: pngOf(t, swatch(8, green))}}},
	})
}

func TestBadSkinsAreRefused(t *testing.T) {
	m := skinnedModel(t)
	_, err := m.Skin("Moss")
	wantError(t, err, `"Moss"`, `"moss"`)
	for want, images := range map[string]map[string]image.Image{
		`"sheet"`: {"shet": swatch(1, red)}, "nil": {"sheet": nil}, "empty": {"sheet": swatch(0, red)}, "longer": {"sheet": image.White},
	} {
		_, err := m.AddSkin("bad", images)
		wantError(t, err, want)
	}
	_, err = ballModel(t, figure.Material{}).AddSkin("bad", map[string]image.Image{"ball": swatch(1, red)})
	wantError(t, err, "--texture")
	if got := m.Skins(); !slices.Equal(got, []string{"moss"}) {
		t.Errorf("the skins are %q", got)
	}
	for i := range 254 {
		must(m.AddSkin(fmt.Sprint(i), nil))(t)
	}
	_, err = m.AddSkin("one more", nil)
	wantError(t, err, "255")
}

func TestEachCharacterWearsItsOwnSkin(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		m, s := skinnedModel(t), flatStage(64, 16, 0, 8, 8, 8)
		onGPU := ebiten.NewImage(3, 5)
		onGPU.Fill(blue)
		moss, sky := must(m.Skin("moss"))(t), must(m.AddSkin("sky", map[string]image.Image{"sheet": onGPU}))(t)
		var actors []*actor
		for i, skin := range []ebitenvat.Skin{moss, 0, sky, moss} {
			actors = append(actors, still(m))
			actors[i].Position[0], actors[i].Skin = 2*float32(i), skin
		}
		check := func(want ...color.RGBA) {
			t.Helper()
			got := s.settle(t, r, actors...)
			for i, c := range want {
				wantPixel(t, got, 8+16*i, 8, c)
			}
		}
		check(green, red, blue, green)

		white := color.RGBA{255, 255, 255, 255}
		if again := must(m.AddSkin("moss", map[string]image.Image{"sheet": swatch(64, white)}))(t); again != moss {
			t.Errorf("a replaced skin is %d, and was %d", again, moss)
		}
		check(white, red, blue, white)

		actors[1].Skin, actors[2].Attachments = sky, []ebitenvat.Attachment{{Socket: "root", Animator: &still(m).Animator, Skin: moss, Side: ebitenvat.SideFront}}
		material := must(m.Material("sheet"))(t)
		material.BaseColor[0] = 0
		if err := m.SetMaterial("sheet", material); err != nil {
			t.Fatal(err)
		}
		cyan := color.RGBA{0, 255, 255, 255}
		check(cyan, blue, cyan, cyan)
	})
}

func TestAnUnknownSkinIsReportedAndGivesWayToTheModelsOwn(t *testing.T) {
	for _, skin := range []ebitenvat.Skin{-1, 2, 257} {
		a, r := still(skinnedModel(t)), ebitenvat.NewRenderer(nil)
		a.Skin = skin
		wantPixel(t, flatStage(16, 16, 0, 8, 8, 8).draw(r, a), 8, 8, red)
		wantError(t, r.Err(), fmt.Sprint("no skin ", skin))
		r.Deallocate()
	}
}
