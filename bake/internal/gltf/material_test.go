package gltf_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// painted returns a triangle with a material, and one texture whose image is "png".
func painted(material object) *file {
	f := triangle()
	f.attributes()["TEXCOORD_0"] = f.floats("VEC2", 0, 0, 1, 0, 0, 1)
	f.add("textures", object{"source": f.add("images", object{"bufferView": f.view([]byte("png"))})})
	f.primitive()["material"] = f.add("materials", material)
	return f
}

func TestCarriesOverEveryValueOfAMaterial(t *testing.T) {
	f := painted(object{
		"name": "Steel", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": list{1, 0.5, 0},
		"pbrMetallicRoughness": object{
			"baseColorFactor": list{0.1, 0.2, 0.3, 0.4}, "metallicFactor": 0, "roughnessFactor": 0.5,
			"baseColorTexture": object{"index": 1}, "metallicRoughnessTexture": object{"index": 0},
		},
		"normalTexture": object{"index": 0, "scale": 2}, "occlusionTexture": object{"index": 0, "strength": 0.5, "texCoord": 1},
		"emissiveTexture": object{"index": 0}, "extensions": object{
			"KHR_materials_emissive_strength": object{"emissiveStrength": 4},
			"KHR_materials_ior":               object{"ior": 3}, "KHR_materials_specular": object{
				"specularFactor": 0.5, "specularColorFactor": list{0, 2, 8}, "specularTexture": object{"index": 0}, "specularColorTexture": object{"index": 0},
			},
		},
	})
	f.add("textures", object{
		"sampler":    f.add("samplers", object{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}),
		"extensions": object{"EXT_texture_webp": object{"source": f.add("images", object{"uri": "data:image/webp,web%70"})}},
	})
	want := scene.Material{Material: baked.DefaultMaterial(), Tinted: true}
	want.Reflectance, want.Specular, want.SpecularStrength = mgl32.Vec3{0, 0.5, 1}, mgl32.Vec3{0, 0.5, 1}, 0.5
	want.Name, want.AlphaCutoff, want.DoubleSided, want.Emission = "Steel", 0.25, true, mgl32.Vec3{4, 2, 0}
	want.BaseColor, want.Roughness, want.NormalScale, want.OcclusionStrength = mgl32.Vec4{0.1, 0.2, 0.3, 0.4}, 0.5, 2, 0.5
	for i := range want.Maps {
		want.Maps[i].Texture = 1
	}
	want.Maps[baked.TeamMap].Texture = -1
	base := &want.Maps[baked.BaseColorMap]
	base.Texture, base.WrapU, base.WrapV, base.Nearest = 0, baked.Clamp, baked.Mirror, true
	want.Maps[baked.OcclusionMap].UVSet = 1

	s := f.load(t)
	if s.Materials[0] != want {
		t.Errorf("got  %+v\nwant %+v", s.Materials[0], want)
	}
	if len(s.Images) != 2 || string(s.Images[0].Data) != "webp" || string(s.Images[1].Data) != "png" {
		t.Errorf("images %v", s.Images)
	}
	wantWarning(t, s, "no TEXCOORD_1")
}

func TestTextureTransformScalesThenTurnsThenMoves(t *testing.T) {
	f := painted(object{"emissiveTexture": object{"index": 0, "extensions": object{"KHR_texture_transform": object{
		"offset": list{0, 1}, "rotation": math.Pi / 2, "scale": list{0.5, 0.25}, "texCoord": 3,
	}}}})
	f.attributes()["TEXCOORD_3"] = f.floats("VEC2", 1, 1, 1, 1, 1, 1)
	s := f.load(t)
	use := s.Materials[0].Maps[baked.EmissionMap]
	m, uv := use.Transform, s.Parts[0].Mesh.UVs[use.UVSet][0].Vec3(1)
	if got := (mgl32.Vec2{mgl32.Vec3(m[:3]).Dot(uv), mgl32.Vec3(m[3:]).Dot(uv)}); !got.ApproxEqual(mgl32.Vec2{0.25, 0.5}) {
		t.Errorf("(1, 1) goes to %v, want (0.25, 0.5)", got)
	}
}

func TestMaterialsChooseTheirShading(t *testing.T) {
	if m := painted(object{"alphaMode": "BLEND"}).load(t).Materials[0]; m.Shading != baked.PBR || m.Metallic != 1 || !m.Blended || m.Name != "material0" {
		t.Errorf("default: %+v", m)
	}
	unlit := object{"emissiveFactor": list{1, 1, 1}, "extensions": object{"KHR_materials_unlit": object{}}}
	if m := painted(unlit).load(t).Materials[0]; m.Shading != baked.Unlit || m.Emission != (mgl32.Vec3{}) {
		t.Errorf("unlit: %+v", m)
	}
	ext := object{"diffuseFactor": list{1, 0, 0, 1}, "diffuseTexture": object{"index": 0}, "specularFactor": list{0, 1, 0}, "glossinessFactor": 0.5}
	glossy := painted(object{"extensions": object{"KHR_materials_pbrSpecularGlossiness": ext}})
	if m := glossy.load(t).Materials[0]; m.Shading != baked.Phong || m.BaseColor != (mgl32.Vec4{1, 0, 0, 1}) || m.Specular != (mgl32.Vec3{0, 1, 0}) || m.Maps[baked.BaseColorMap].Texture != 0 {
		t.Errorf("specular-glossiness: %+v", m)
	}
	ext["specularGlossinessTexture"] = object{"index": 0}
	wantWarning(t, glossy.load(t), "specular-glossiness map")
}

func TestAMissingImageIsNoError(t *testing.T) {
	f := painted(object{"emissiveTexture": object{"index": 0}})
	f.doc["images"] = list{object{"uri": "red%20skin.png"}}
	if image := f.load(t).Images[0]; image.Name != "red skin.png" || image.Err == nil || image.Data != nil {
		t.Errorf("got %+v", image)
	}
}

func TestAKTX2ImageIsTakenWhereThereIsNoOther(t *testing.T) {
	f := painted(object{"emissiveTexture": object{"index": 0}})
	f.doc["extensionsRequired"] = list{"KHR_texture_basisu"}
	f.at("textures", 0)["extensions"] = object{"KHR_texture_basisu": object{"source": f.add("images", object{"uri": "data:image/ktx2,ktx2"})}}
	for _, want := range []string{"png", "ktx2"} {
		if s := f.load(t); len(s.Images) != 1 || string(s.Images[0].Data) != want || len(s.Warnings) > 0 {
			t.Errorf("got %q with %q, want %s", s.Images, s.Warnings, want)
		}
		delete(f.at("textures", 0), "source")
	}
}
