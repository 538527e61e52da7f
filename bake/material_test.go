package bake

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

func grayPNG(t *testing.T, name string, width, height int) scene.Image {
	var b bytes.Buffer
	if err := png.Encode(&b, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return scene.Image{Name: name, Data: b.Bytes()}
}

// painted is a tube of "cloth" with a sword of "steel", each with an image as its base color.
func painted(cloth, steel scene.Image) tube {
	t := smallTube().withSword()
	t.Images = []scene.Image{cloth, steel}
	for i, name := range []string{"cloth", "steel"} {
		m := baked.DefaultMaterial()
		m.Name, m.Maps[baked.BaseColorMap].Texture = name, i
		t.Materials, t.Parts[i].Materials = append(t.Materials, scene.Material{Material: m}), []int{i}
		t.Parts[i].Mesh.UVs[0] = make([]mgl32.Vec2, len(t.Parts[i].Mesh.Positions))
	}
	return t
}

func textureSizes(d *baked.Data) []image.Point {
	return lists.Map(d.Textures, func(t baked.Texture) image.Point { return image.Pt(t.Width, t.Height) })
}

func TestMaterialOptions(t *testing.T) {
	m := painted(grayPNG(t, "cloth.png", 256, 64), grayPNG(t, "steel.png", 8, 8)).model()
	d, r := mustBake(t, m, &Options{Materials: MaterialOptions{MaxTextureSize: 100, Shading: asset.ShadingUnlit, Team: []string{"cloth"}}})
	if got := textureSizes(d); !slices.Equal(got, []image.Point{{64, 16}, {8, 8}}) || len(r.Warnings) > 0 {
		t.Errorf("got textures %v and warnings %q", got, r.Warnings)
	}
	if cloth, steel := d.Materials[0], d.Materials[1]; !cloth.Team || steel.Team || steel.Shading != baked.Unlit {
		t.Errorf("got %+v", d.Materials)
	}
	if d, _ = mustBake(t, m, &Options{DropParts: []string{"body"}}); len(d.Materials) != 1 || !slices.Equal(textureSizes(d), []image.Point{{8, 8}}) {
		t.Errorf("without the body, got %+v and textures %v", d.Materials, textureSizes(d))
	}
	if d, _ = mustBake(t, m, &Options{Materials: MaterialOptions{Off: true}}); len(d.Textures) > 0 || !slices.Equal(d.Materials, []baked.Material{baked.DefaultMaterial()}) {
		t.Errorf("switched off, got %+v and textures %v", d.Materials, textureSizes(d))
	}
}

func TestAnUnusableTextureLeavesThePlainColor(t *testing.T) {
	cutOff := grayPNG(t, "cloth.png", 16, 16)
	cutOff.Data = cutOff.Data[:len(cutOff.Data)-20]
	for _, bad := range []scene.Image{{Name: "cloth.png", Err: fs.ErrNotExist}, {Name: "cloth.png", Data: []byte("DDS ")}, cutOff} {
		d, r := mustBake(t, painted(bad, grayPNG(t, "steel.png", 8, 8)).model(), nil)
		wantWarning(t, r, `"cloth.png"`, "plain color")
		if cloth, steel := d.Materials[0].Maps[0], d.Materials[1].Maps[0]; cloth.Texture != -1 || d.Textures[steel.Texture].Width != 8 {
			t.Errorf("got maps %+v and %+v", cloth, steel)
		}
	}
}

func TestTexturesHaveAsMuchRoomAsThePages(t *testing.T) {
	m := painted(grayPNG(t, "cloth.png", 2048, 2048), grayPNG(t, "steel.png", 8, 8)).model()
	d, r := mustBake(t, m, &Options{MaxPages: 1})
	if wantWarning(t, r, `"cloth.png"`, "to 1024x1024", "16 MiB"); !slices.Equal(textureSizes(d), []image.Point{{1024, 1024}, {8, 8}}) {
		t.Errorf("got %v", textureSizes(d))
	}
	// Five maps of 2048 take 107 MiB with their levels, and eight pages are 128.
	large := func() *Image { return &Image{Data: m.scene.Images[0].Data} }
	options := &Options{Materials: MaterialOptions{Textures: []Textures{{Material: "cloth", Normal: large(), Occlusion: large(), Emission: large(), Roughness: large()}}}}
	if r, err := m.Estimate(t.Context(), options); err != nil || len(r.Warnings) > 0 || r.GPUBytes < 107<<20 {
		t.Errorf("under the default profile, got %+v, %v", r, err)
	}
}

func TestBlendedAlphaStaysBlended(t *testing.T) {
	model := painted(grayPNG(t, "", 2, 2), grayPNG(t, "", 2, 2))
	model.Materials[1].Blended = true
	d, r := mustBake(t, model.model(), nil)
	if d.Materials[0].Blended || !d.Materials[1].Blended || d.Materials[1].AlphaCutoff != 0 || len(r.Warnings) > 0 {
		t.Errorf("got %+v and warnings %q", d.Materials, r.Warnings)
	}
}

func TestVertexColorsAndTheSecondUVSetAreCarriedOver(t *testing.T) {
	model := painted(grayPNG(t, "", 2, 2), grayPNG(t, "", 2, 2))
	model.Materials[1].Maps[baked.BaseColorMap].UVSet = 1
	blade := model.Parts[1].Mesh
	blade.Colors, blade.UVs[1] = slices.Repeat([]mgl32.Vec4{{0.5, 0, 1, 0.5}}, 3), slices.Repeat([]mgl32.Vec2{{0.25, 3}}, 3)
	d, _ := mustBake(t, model.model(), &Options{DropParts: []string{"body"}})
	if v := d.Vertices[0]; v.Color != [4]uint8{188, 0, 255, 128} || v.UV[1] != (mgl32.Vec2{0.25, 3}) {
		t.Errorf("got %+v", v)
	}
}
