package figure

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/texturetransform"
	"github.com/qmuntal/gltf/ext/unlit"
	"github.com/qmuntal/gltf/modeler"
)

// Material is glTF's, except that the zero value is white and matte.
type Material struct {
	Color                       mgl64.Vec4
	Emission                    mgl64.Vec3
	EmissionStrength            float64
	Metallic, Smoothness        float64
	Cutoff                      float64
	Blended, Unlit, DoubleSided bool
	// Specular, if not nil, is the object of KHR_materials_specular.
	Specular map[string]any

	ColorMap, RoughnessMap, NormalMap, OcclusionMap, EmissionMap *Map
}

// Map is an image and how it is sampled.
type Map struct {
	Image        *image.NRGBA
	WrapU, WrapV gltf.WrappingMode
	Nearest      bool
	UVSet        int
	Transform    *texturetransform.TextureTranform
}

// Paint returns an image of a function.
func Paint(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return img
}

func (m *Material) add(doc *gltf.Document, name string) error {
	var infos [5]*gltf.TextureInfo
	for i, use := range [...]*Map{m.ColorMap, m.RoughnessMap, m.EmissionMap, m.NormalMap, m.OcclusionMap} {
		if use != nil {
			var err error
			if infos[i], err = use.add(doc); err != nil {
				return err
			}
		}
	}
	out := &gltf.Material{
		Name: name, DoubleSided: m.DoubleSided, EmissiveFactor: m.Emission, EmissiveTexture: infos[2], Extensions: gltf.Extensions{},
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
			MetallicFactor: new(m.Metallic), RoughnessFactor: new(1 - m.Smoothness),
			BaseColorTexture: infos[0], MetallicRoughnessTexture: infos[1],
		},
	}
	if info := infos[3]; info != nil {
		out.NormalTexture = &gltf.NormalTexture{Index: &info.Index, TexCoord: info.TexCoord, Extensions: info.Extensions}
	}
	if info := infos[4]; info != nil {
		out.OcclusionTexture = &gltf.OcclusionTexture{Index: &info.Index, TexCoord: info.TexCoord, Extensions: info.Extensions}
	}
	if m.Color != (mgl64.Vec4{}) {
		out.PBRMetallicRoughness.BaseColorFactor = new([4]float64(m.Color))
	}
	if m.Cutoff > 0 {
		out.AlphaMode, out.AlphaCutoff = gltf.AlphaMask, new(m.Cutoff)
	}
	if m.Blended {
		out.AlphaMode = gltf.AlphaBlend
	}
	if m.Specular != nil {
		out.Extensions["KHR_materials_specular"] = m.Specular
	}
	if m.Unlit {
		out.Extensions[unlit.ExtensionName] = unlit.Unlit{}
	}
	if m.EmissionStrength > 0 {
		out.Extensions["KHR_materials_emissive_strength"] = map[string]float64{"emissiveStrength": m.EmissionStrength}
	}
	doc.Materials = append(doc.Materials, out)
	return nil
}

func (m *Map) add(doc *gltf.Document) (*gltf.TextureInfo, error) {
	var file bytes.Buffer
	if err := png.Encode(&file, m.Image); err != nil {
		return nil, err
	}
	source, err := modeler.WriteImage(doc, "", "image/png", &file)
	if err != nil {
		return nil, err
	}
	sampler := &gltf.Sampler{WrapS: m.WrapU, WrapT: m.WrapV}
	if m.Nearest {
		sampler.MagFilter = gltf.MagNearest
	}
	info := &gltf.TextureInfo{Index: len(doc.Textures), TexCoord: m.UVSet}
	if m.Transform != nil {
		info.Extensions = gltf.Extensions{texturetransform.ExtensionName: m.Transform}
	}
	doc.Textures = append(doc.Textures, &gltf.Texture{Source: &source, Sampler: new(len(doc.Samplers))})
	doc.Samplers = append(doc.Samplers, sampler)
	return info, nil
}
