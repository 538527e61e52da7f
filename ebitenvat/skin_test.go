package ebitenvat_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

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
