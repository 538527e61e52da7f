package gltf

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// materialReader adds materials and images to the scene as they are first used.
type materialReader struct {
	*importer
	uses   map[int]materialUse
	images map[int]int
}

// materialUse is what a primitive needs to know of its material.
type materialUse struct {
	index    int    // in the scene
	uvSets   [2]int // which of the file's sets become the mesh's two
	needsUVs [2]bool
}

// textures holds a material's textures, or nil, in the order of its Maps.
type textures [baked.MapCount]*gltf.TextureInfo

func newMaterialReader(im *importer) *materialReader {
	scene.Rename("material", im.doc.Materials, func(m **gltf.Material) *string { return &(*m).Name })
	return &materialReader{importer: im, uses: map[int]materialUse{}, images: map[int]int{}}
}

func (r *materialReader) use(index *int) materialUse {
	use := materialUse{index: -1, uvSets: [2]int{0, 1}}
	if index == nil {
		return use
	}
	if known, ok := r.uses[*index]; ok {
		return known
	}
	source := element("material", r.doc.Materials, *index)
	defer abort.Wrap("material %q", source.Name)
	m := scene.Material{Material: baked.DefaultMaterial()}
	m.Name = source.Name
	maps := readCore(&m, source)
	r.readExtensions(&m, source, &maps)
	r.readMaps(&m, &maps, &use)
	m.Tinted = maps[baked.BaseColorMap] != nil
	use.index, r.out.Materials = len(r.out.Materials), append(r.out.Materials, m)
	r.uses[*index] = use
	return use
}

func readCore(m *scene.Material, source *gltf.Material) (maps textures) {
	pbr := cmp.Or(source.PBRMetallicRoughness, new(gltf.PBRMetallicRoughness))
	m.BaseColor = color(pbr.BaseColorFactorOrDefault())
	m.Metallic, m.Roughness = fraction(pbr.MetallicFactorOrDefault()), fraction(pbr.RoughnessFactorOrDefault())
	for c, v := range source.EmissiveFactor {
		m.Emission[c] = float32(max(v, 0))
	}
	m.DoubleSided, m.Blended = source.DoubleSided, source.AlphaMode == gltf.AlphaBlend
	if source.AlphaMode == gltf.AlphaMask {
		m.AlphaCutoff = fraction(source.AlphaCutoffOrDefault())
	}
	maps[baked.BaseColorMap], maps[baked.MetallicRoughnessMap] = pbr.BaseColorTexture, pbr.MetallicRoughnessTexture
	maps[baked.EmissionMap] = source.EmissiveTexture
	if t := source.NormalTexture; t != nil && t.Index != nil {
		m.NormalScale = float32(t.ScaleOrDefault())
		maps[baked.NormalMap] = &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
	}
	if t := source.OcclusionTexture; t != nil && t.Index != nil {
		m.OcclusionStrength = fraction(t.StrengthOrDefault())
		maps[baked.OcclusionMap] = &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
	}
	return maps
}

func (r *materialReader) readExtensions(m *scene.Material, source *gltf.Material, maps *textures) {
	emissive := struct{ EmissiveStrength float32 }{1}
	extension(source.Extensions, extEmissiveStrength, &emissive)
	m.Emission = m.Emission.Mul(max(emissive.EmissiveStrength, 0))
	readSpecular(m, source, maps)
	r.readSpecularGlossiness(m, source, maps)
	if _, unlit := source.Extensions[extUnlit]; unlit {
		// The rest is a fallback for programs without the extension.
		m.Shading, m.Emission = baked.Unlit, mgl32.Vec3{}
		*maps = textures{baked.BaseColorMap: maps[baked.BaseColorMap]}
	}
}

// readSpecular finds how much a non-metal mirrors, which the index of refraction also bears on.
func readSpecular(m *scene.Material, source *gltf.Material, maps *textures) {
	refraction := struct{ IOR float64 }{1.5}
	ext := struct {
		SpecularFactor                        float64
		SpecularColorFactor                   [3]float64
		SpecularTexture, SpecularColorTexture *gltf.TextureInfo
	}{SpecularFactor: 1, SpecularColorFactor: [3]float64{1, 1, 1}}
	refracts, mirrors := extension(source.Extensions, extIOR, &refraction), extension(source.Extensions, extSpecular, &ext)
	if !refracts && !mirrors {
		return
	}
	ior := max(refraction.IOR, 0)
	ratio := (ior - 1) / (ior + 1)
	for c, factor := range ext.SpecularColorFactor {
		m.Reflectance[c] = fraction(ratio * ratio * factor)
	}
	m.SpecularStrength, m.Specular = fraction(ext.SpecularFactor), m.Reflectance // the latter for a switch to Phong
	maps[baked.SpecularMap], maps[baked.SpecularColorMap] = ext.SpecularTexture, ext.SpecularColorTexture
}

// readSpecularGlossiness maps that older model to Phong, which has the same colors.
func (r *materialReader) readSpecularGlossiness(m *scene.Material, source *gltf.Material, maps *textures) {
	ext := struct {
		DiffuseFactor, SpecularFactor             [4]float64
		GlossinessFactor                          float64
		DiffuseTexture, SpecularGlossinessTexture *gltf.TextureInfo
	}{DiffuseFactor: [4]float64{1, 1, 1, 1}, SpecularFactor: [4]float64{1, 1, 1}, GlossinessFactor: 1}
	if !extension(source.Extensions, extSpecularGloss, &ext) {
		return
	}
	m.BaseColor, m.Metallic, m.Roughness = color(ext.DiffuseFactor), 0, 1-fraction(ext.GlossinessFactor)
	maps[baked.BaseColorMap], maps[baked.MetallicRoughnessMap] = ext.DiffuseTexture, nil
	if ext.SpecularGlossinessTexture != nil {
		// Without the map, its factors of 1 would make a mirror.
		r.warn("material %q: its specular-glossiness map is left out; `gltf-transform metalrough` converts it", m.Name)
		m.Roughness = max(m.Roughness, 0.6)
		return
	}
	alpha := max(m.Roughness*m.Roughness, 0.05)
	m.Shading, m.Specular, m.Shininess = baked.Phong, color(ext.SpecularFactor).Vec3(), max(2/(alpha*alpha)-2, 1)
}

func fraction(v float64) float32 { return float32(min(max(v, 0), 1)) }

func color(v [4]float64) mgl32.Vec4 {
	return mgl32.Vec4{float32(max(v[0], 0)), float32(max(v[1], 0)), float32(max(v[2], 0)), fraction(v[3])}
}
