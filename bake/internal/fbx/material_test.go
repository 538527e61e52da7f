package fbx

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// materialFile has a mesh with two UV sets, and a material with a texture on each of the given properties.
func materialFile(material, texture string, properties ...string) []byte {
	connections := `C: "OO",3,1 `
	for _, p := range properties {
		connections += fmt.Sprintf(`C: "OP",4,3,%q `, p)
	}
	uvs := element("UV", "AllSame", `Name: "first" `+array("UV", 0, 0)) + element("UV", "AllSame", `Name: "second" `+array("UV", 1, 1))
	return meshFile(twoQuads+uvs, `Material: 3, "Material::Skin", "" { `+material+` } Texture: 4, "Texture::", "" { `+texture+" }", connections)
}

func TestMaterialColorsTakeTheirFactors(t *testing.T) {
	colors := props("DiffuseColor=1,0.5,0", "DiffuseFactor=0.5", "EmissiveColor=0,1,0", "EmissiveFactor=3",
		"SpecularColor=1,1,0", "SpecularFactor=0.25", "ShininessExponent=40")
	for model, specular := range map[string]float32{"Phong": 0.25, "lambert": 0} {
		m := mustImport(t, materialFile(fmt.Sprintf("ShadingModel: %q %s", model, colors), "")).Materials[0]
		got := slices.Concat(m.BaseColor[:], m.Emission[:], m.Specular[:])
		if want := []float32{0.5, 0.25, 0, 1, 0, 3, 0, specular, specular, 0}; !slices.Equal(got, want) {
			t.Errorf("%s has colors %v, want %v", model, got, want)
		}
		if m.Name != "Skin" || m.Shading != baked.Phong || specular > 0 && m.Shininess != 40 {
			t.Errorf("%s is %+v", model, m)
		}
	}
}

func TestPhysicalMaterialGivesItsBaseColorAndAFaintHighlight(t *testing.T) {
	m := mustImport(t, materialFile(`ShadingModel: "unknown" `+props("Maya|baseColor=1,0.5,0", "SpecularColor=1,1,1"), "")).Materials[0]
	if m.BaseColor != [4]float32{1, 0.5, 0, 1} || m.Specular[0] > 0.1 {
		t.Errorf("the material is %+v", m)
	}
}

func TestOpacityIsReadAsEachExporterMeansIt(t *testing.T) {
	for list, want := range map[string]float32{
		props("TransparencyFactor=1"):                                            1, // Maya's opaque
		props("TransparencyFactor=1", "TransparentColor=0.25,0.25,0.25"):         0.75,
		props("TransparencyFactor=0.5", "TransparentColor=1,0,0", "Opacity=0.5"): 0.5,
		props("TransparencyFactor=1", "TransparentColor=1,1,1"):                  1,
	} {
		if m := mustImport(t, materialFile(list, "")).Materials[0]; m.BaseColor[3] != want || m.Blended != (want < 1) {
			t.Errorf("%s gives alpha %v, blended %v; want %v", list, m.BaseColor[3], m.Blended, want)
		}
	}
}

func TestTexturesReplaceColorsAndKeepTheirPlacement(t *testing.T) {
	source := sourceOf(materialFile(props("DiffuseColor=0,0,0"),
		`FileName: "a.png" `+props("Translation=0.1,0.2,0", "Rotation=0,0,90", "Scaling=2,3,1", "WrapModeV=1", `UVSet="second"`),
		"DiffuseColor", "NormalMap", "EmissiveColor", "TransparentColor", "SpecularColor"))
	source.FS = fstest.MapFS{"a.png": {Data: []byte("pixels")}}
	s := importSource(t, source)
	m := s.Materials[0]
	if m.BaseColor != [4]float32{1, 1, 1, 1} || m.Emission != [3]float32{1, 1, 1} || !m.Blended || len(s.Images) != 1 {
		t.Errorf("the material is %+v, with %d images", m, len(s.Images))
	}
	for _, entry := range []int{baked.BaseColorMap, baked.NormalMap, baked.EmissionMap} {
		// With V up, (u, v) goes to (0.1 - 3v, 0.2 + 2u). Put 1 - v for v on both sides.
		use := m.Maps[entry]
		if !near(use.Transform[:], []float32{0, 3, -2.9, -2, 0, 0.8}, 1e-6) ||
			use.Texture != 0 || use.UVSet != 1 || use.WrapU != baked.Repeat || use.WrapV != baked.Clamp {
			t.Errorf("map %d is %+v", entry, use)
		}
	}
	wantWarning(t, s, "SpecularColor", "Skin")
}

func TestBumpSlotServesAsANormalMapOnlyByName(t *testing.T) {
	for name, want := range map[string]int{"hero_Normal.png": 0, "hero_height.png": -1} {
		if got := mustImport(t, materialFile("", `FileName: "`+name+`"`, "Bump")).Materials[0].Maps[baked.NormalMap].Texture; got != want {
			t.Errorf("with %s the normal map is %d, want %d", name, got, want)
		}
	}
}

func TestLayeredTextureGivesItsFirstLayer(t *testing.T) {
	s := mustImport(t, meshFile(twoQuads, `Material: 3, "", "" { } LayeredTexture: 4, "LayeredTexture::Dirt", "" { }
		Texture: 5, "", "" { FileName: "a.png" } Texture: 6, "", "" { FileName: "b.png" }`,
		`C: "OO",3,1 C: "OP",4,3,"DiffuseColor" C: "OO",5,4 C: "OO",6,4`))
	if got := s.Images[s.Materials[0].Maps[baked.BaseColorMap].Texture].Name; got != "a.png" {
		t.Errorf("the color map is %s", got)
	}
	wantWarning(t, s, "first layer", "Dirt")
}

func TestPolygonsChooseAmongEachInstancesMaterials(t *testing.T) {
	s := mustImport(t, meshFile(twoQuads+element("Material", "ByPolygon", array("Materials", 1, 0)),
		model(3, "Twin")+`Material: 4, "Material::A", "" { } Material: 5, "Material::B", "" { }`,
		`C: "OO",2,3 C: "OO",4,1 C: "OO",5,1 C: "OO",5,3`))
	var got string
	for _, part := range s.Parts {
		for _, triangle := range part.Mesh.Triangles {
			if m := part.Materials[triangle.Slot]; m >= 0 {
				got += s.Materials[m].Name
			} else {
				got += "-"
			}
		}
	}
	if got != "BBAA--BB" {
		t.Errorf("the triangles have materials %s", got)
	}
	wantWarning(t, s, "Twin", "material")
}

func findImage(t *testing.T, stored string, files ...string) (*scene.Scene, scene.Image) {
	t.Helper()
	source, folder := sourceOf(materialFile(props("DiffuseColor=1,0,0"), `FileName: "`+stored+`"`, "DiffuseColor")), fstest.MapFS{}
	for _, name := range files {
		folder[name] = &fstest.MapFile{Data: []byte(name)}
	}
	source.FS, source.Dir = folder, "pack/fbx"
	s := importSource(t, source)
	return s, s.Images[0]
}

func TestTexturesAreFoundWhateverThePathStored(t *testing.T) {
	// The first file is the right one.
	for stored, files := range map[string][]string{
		`C:\Users\Artist\Desktop\skin.png`: {"pack/fbx/skin.png"},
		`\\server\art\SKIN.PNG`:            {"pack/fbx/Skin.png"},
		`/Users/artist/red/skin.png`:       {"pack/fbx/red/skin.png", "pack/fbx/skin.png", "Users/artist/red/skin.png"},
		`..\shared\skin.png`:               {"pack/Shared/skin.png", "pack/fbx/skin.png"},
		`..\..\..\..\skin.png`:             {"pack/fbx/TEXTURES/skin.png"},
		`D:\skin.png`:                      {"pack/Textures/skin.png"},
		`E:\skin.jpg`:                      {"pack/fbx/hero.fbm/skin.jpg"},
		`skin.tga`:                         {"pack/fbx/skin.tga", "pack/fbx/skin.png"},
		`layered/skin.psd`:                 {"pack/textures/skin.tif"},
		`skin.psd`:                         {"pack/fbx/skin.png", "pack/fbx/skin.psd"},
		"C:\\p\u00e9au.png":                {"pack/fbx/textures/pe\u0301au.png"},
	} {
		if _, image := findImage(t, stored, files...); string(image.Data) != files[0] {
			t.Errorf("%s finds %q (%v), want %s", stored, image.Data, image.Err, files[0])
		}
	}
}

func TestMissingTextureLeavesTheColorAndSaysWhy(t *testing.T) {
	s, image := findImage(t, `/elsewhere/skin.png`, "elsewhere/skin.png")
	if image.Name != "skin.png" || image.Err == nil || s.Materials[0].BaseColor != [4]float32{1, 0, 0, 1} {
		t.Errorf("the image is %+v and the color %v", image, s.Materials[0].BaseColor)
	}
}
