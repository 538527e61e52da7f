package bake

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

func solid(t *testing.T, side int, c color.NRGBA) *Image {
	var b bytes.Buffer
	if err := png.Encode(&b, image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{c})); err != nil {
		t.Fatal(err)
	}
	return &Image{Name: "solid.png", Data: b.Bytes()}
}

// unpainted is painted without its images, and gray.
func unpainted() tube {
	t := painted(scene.Image{}, scene.Image{})
	for i := range t.Materials {
		m := &t.Materials[i]
		m.Shading, m.BaseColor, m.Roughness, m.Maps[baked.BaseColorMap].Texture = baked.Phong, mgl32.Vec4{0.216, 0.216, 0.216, 1}, 0.5, -1
	}
	return t
}

func firstTexel(d *baked.Data, texture int) [4]byte { return [4]byte(d.Textures[texture].Pix) }

func TestGivenMapsReachTheirChannels(t *testing.T) {
	gray := func(v uint8) *Image { return solid(t, 2, color.NRGBA{v, v, v, 255}) }
	d, r := mustBake(t, unpainted().model(), &Options{Materials: MaterialOptions{Textures: []Textures{{
		Material: "cloth", BaseColor: solid(t, 1, color.NRGBA{1, 2, 3, 255}), Opacity: gray(4), Roughness: gray(5), Metallic: gray(6),
		Normal: gray(7), Occlusion: gray(8), Emission: gray(9), TeamMask: solid(t, 2, color.NRGBA{255, 255, 255, 10}), Specular: gray(11), SpecularColor: gray(12),
	}}}})
	m := d.Materials[0]
	for kind, want := range [baked.MapCount][4]byte{
		baked.BaseColorMap: {1, 2, 3, 4}, baked.MetallicRoughnessMap: {255, 5, 6, 255}, baked.NormalMap: {7, 7, 7, 255},
		baked.OcclusionMap: {8, 8, 8, 255}, baked.EmissionMap: {9, 9, 9, 255}, baked.TeamMap: {10, 255, 255, 255},
		baked.SpecularMap: {255, 255, 255, 11}, baked.SpecularColorMap: {12, 12, 12, 255},
	} {
		if got := firstTexel(d, m.Maps[kind].Texture); got != want {
			t.Errorf("map %d is %v, want %v", kind, got, want)
		}
	}
	if m.BaseColor != (mgl32.Vec4{1, 1, 1, 1}) || m.Emission != (mgl32.Vec3{1, 1, 1}) || m.Metallic != 1 || m.Roughness != 1 ||
		m.Shading != baked.PBR || !m.Blended || !m.Team || len(r.Warnings) > 0 {
		t.Errorf("got %+v and warnings %q", m, r.Warnings)
	}
	if other := d.Materials[1]; other.BaseColor[0] != 0.216 || other.Maps[baked.BaseColorMap].Texture >= 0 {
		t.Errorf("the other material became %+v", other)
	}
}

func TestAGivenMapKeepsTheTintAndPlacementOfTheOneItReplaces(t *testing.T) {
	model := painted(scene.Image{Name: "lost.png"}, grayPNG(t, "", 2, 2))
	m := &model.Materials[0]
	m.Tinted, m.BaseColor, m.Maps[baked.BaseColorMap].WrapU = true, mgl32.Vec4{1, 0, 0, 1}, baked.Mirror
	image := solid(t, 2, color.NRGBA{9, 9, 9, 255})
	d, r := mustBake(t, model.model(), &Options{Materials: MaterialOptions{Textures: []Textures{
		{Material: "cloth", BaseColor: image, Occlusion: image}, {Material: "steel", BaseColor: image},
	}}})
	if got := d.Materials[0]; got.BaseColor != m.BaseColor || got.Maps[baked.OcclusionMap].WrapU != baked.Mirror || len(d.Textures) != 2 || len(r.Warnings) > 0 {
		t.Errorf("got %+v, %d textures and warnings %q", got, len(d.Textures), r.Warnings)
	}
}

func TestSkinsAreGroupedByNameAndLeaveThePlainColor(t *testing.T) {
	red, blue := solid(t, 2, color.NRGBA{255, 0, 0, 255}), solid(t, 4, color.NRGBA{0, 0, 255, 255})
	d, _ := mustBake(t, unpainted().model(), &Options{Materials: MaterialOptions{Skins: []SkinTexture{
		{"fire", red, "steel"}, {"ice", blue, "cloth"}, {"fire", red, "cloth"},
	}}})
	plain := [4]byte{128, 128, 128, 255}
	for i, want := range [][2][4]byte{{plain, plain}, {{255, 0, 0, 255}, {255, 0, 0, 255}}, {{0, 0, 255, 255}, plain}} {
		for k, m := range append([]baked.Skin{{}}, d.Skins...)[i].Dress(d.Materials) {
			if got := firstTexel(d, m.Maps[baked.BaseColorMap].Texture); got != want[k] || m.BaseColor != (mgl32.Vec4{1, 1, 1, 1}) {
				t.Errorf("in skin %d, %s is %v times %v, want %v", i, m.Name, got, m.BaseColor, want[k])
			}
		}
	}
}

func TestASkinOutlivesTheDamagedMapThatItReplaces(t *testing.T) {
	cutOff := grayPNG(t, "cloth.png", 16, 16)
	cutOff.Data = cutOff.Data[:len(cutOff.Data)-20]
	skins := []SkinTexture{{"ice", solid(t, 2, color.NRGBA{0, 0, 255, 255}), "steel"}, {"ice", solid(t, 2, color.NRGBA{0, 0, 9, 255}), "cloth"}}
	d, r := mustBake(t, painted(cutOff, grayPNG(t, "", 2, 2)).model(), &Options{Materials: MaterialOptions{Skins: skins}})
	if wantWarning(t, r, `"cloth.png"`); firstTexel(d, d.Skins[0].Maps[0].Texture)[2] != 9 {
		t.Errorf("got %+v", d.Skins)
	}
}

func TestBadTexturesAndSkinsAreRefused(t *testing.T) {
	good := solid(t, 8, color.NRGBA{A: 255})
	cutOff := &Image{Name: "cut.png", Data: good.Data[:len(good.Data)-20]}
	for want, options := range map[string]MaterialOptions{
		`did you mean "cloth"`:        {Textures: []Textures{{Material: "Cloth", BaseColor: good}}},
		`it is for: "cloth", "steel"`: {Textures: []Textures{{BaseColor: good}}},
		"a.psd: it is not a PNG":      {Textures: []Textures{{Material: "cloth", Normal: &Image{Name: "a.psd", Data: []byte("8BPS")}}}},
		`"cut.png": it is damaged`:    {Skins: []SkinTexture{{"a", cutOff, "cloth"}}},
		"needs a name":                {Skins: []SkinTexture{{"", good, "cloth"}}},
		"given two maps":              {Skins: []SkinTexture{{"a", good, "cloth"}, {"a", good, "cloth"}}},
	} {
		if _, _, err := unpainted().model().Bake(t.Context(), &Options{Materials: options}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnUnlinkedTextureIsTakenUnlessOneIsGiven(t *testing.T) {
	yeti, idle := openShared(t, "game/Yeti.fbx"), []Clip{{Source: "Idle", Rate: 1, KeepStart: true}}
	d, r := mustBake(t, yeti, &Options{NoLODs: true, Clips: idle})
	if wantCorrections(t, r, "textures Texture"); len(d.Textures) != 1 || len(r.Warnings) > 0 || !strings.HasSuffix(r.Files[1], "Yeti_Texture.png") {
		t.Errorf("it has %d textures and the warnings %q, and read %q", len(d.Textures), r.Warnings, r.Files)
	}
	given := MaterialOptions{Textures: []Textures{{BaseColor: solid(t, 1, color.NRGBA{1, 2, 3, 255})}}}
	d, r = mustBake(t, yeti, &Options{NoLODs: true, Clips: idle, Materials: given})
	if wantCorrections(t, r); firstTexel(d, 0) != [4]byte{1, 2, 3, 255} {
		t.Error("the given texture is not used")
	}
	// The frog has colors of its own, and the same images beside it.
	for m, o := range map[*Model]Options{yeti: {AsIs: true}, openShared(t, "game/Frog.fbx"): {Rate: 1}} {
		o.NoLODs = true
		if d, r := mustBake(t, m, &o); len(d.Textures)+len(r.Warnings) > 0 {
			t.Errorf("%s has %d textures, and the warnings %q", m.name, len(d.Textures), r.Warnings)
		}
	}
}

func TestImagesThatMayBeTexturesAreNamed(t *testing.T) {
	gray := unpainted()
	gray.Nearby = []string{"red.png", "blue.png"}
	_, r := mustBake(t, gray.model(), nil)
	wantWarning(t, r, `"red.png", "blue.png"`, `--texture "cloth=FILE"`)
}

func TestAnAddedPartsTextureIsNotTakenForTheModels(t *testing.T) {
	open := func(name string) *Model { return must(t)(Open(shared.Path(t, "models/game/"+name), nil)) }
	m := must(t)(open("Yeti.fbx").WithParts(Part{Model: open("axe_1handed.gltf"), Joint: "Head"}))
	options := &Options{NoLODs: true, Clips: []Clip{{Source: "0"}}}
	_, r := mustBake(t, m, options)
	if !slices.ContainsFunc(r.Corrections, func(c Correction) bool { return strings.Contains(c.Message, "Yeti_Texture.png") }) {
		t.Errorf("got %q", r.Corrections)
	}
	options.Materials.Textures = []Textures{{BaseColor: solid(t, 1, color.NRGBA{1, 2, 3, 255})}}
	d, _ := mustBake(t, m, options)
	if texture := d.Materials[0].Maps[baked.BaseColorMap].Texture; texture < 0 || firstTexel(d, texture) != [4]byte{1, 2, 3, 255} {
		t.Errorf("got %+v", d.Materials)
	}
}
