package fbx

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

// What a texture may be used for.
const (
	diffuseRole = iota
	normalRole
	emissiveRole
	opacityRole
	roleCount
)

// roles lists where a texture is connected: to a property of a standard material,
// or of Maya's and 3ds Max's physical ones, or in version 6 through the mesh.
var roles = [roleCount]struct {
	properties    []string
	legacyElement string
}{
	diffuseRole: {[]string{
		"DiffuseColor", "Maya|baseColor", "Maya|TEX_color_map",
		"3dsMax|Parameters|base_color_map", "3dsMax|main|base_color_map", "3dsMax|main|baseColorMap",
	}, "LayerElementTexture"},
	normalRole: {[]string{
		"NormalMap", "Maya|normalCamera", "Maya|TEX_normal_map", "3dsMax|main|norm_map", "3dsMax|main|normalMap",
	}, "LayerElementNormalMapTextures"},
	emissiveRole: {[]string{
		"EmissiveColor", "EmissiveFactor", "Maya|emissionColor", "Maya|TEX_emissive_map",
		"3dsMax|Parameters|emit_color_map", "3dsMax|main|emit_color_map", "3dsMax|main|emissionMap",
	}, "LayerElementEmissiveTextures"},
	opacityRole: {[]string{
		"TransparentColor", "TransparencyFactor", "Maya|opacity", "3dsMax|Parameters|cutout_map", "3dsMax|main|opacity_map",
	}, "LayerElementTransparentTextures"},
}

var physicalColors = []string{"Maya|baseColor", "Maya|base_color", "3dsMax|Parameters|base_color", "3dsMax|main|basecolor"}

// materialKey is all that a scene's material is made from.
type materialKey struct {
	material *object // may be nil
	textures [roleCount]*object
	uvSets   [roleCount]uint8
}

// partMaterials resolves a mesh's slots for one of its models.
func (im *importer) partMaterials(model *object, m *mesh) []int {
	im.spend(len(m.slots), recordCost)
	materials, textures := model.list("Material", ""), model.list("Texture", "")
	indices := make([]int, len(m.slots))
	for i, s := range m.slots {
		var key materialKey
		if int(s.material) < len(materials) {
			key.material = materials[s.material]
		} else if len(materials) > 0 {
			im.warn("some polygons of %.80q name a material that it lacks, and take the default", model.label)
		}
		key.textures = im.connectedTextures(key.material)
		for role, choice := range s.textures {
			if choice >= 0 && int(choice) < len(textures) {
				key.textures[role] = cmp.Or(key.textures[role], textures[choice])
			}
			if t := key.textures[role]; t != nil && m.UVs[1] != nil && m.uvNames[1] != m.uvNames[0] && t.propertyText("UVSet") == m.uvNames[1] {
				key.uvSets[role] = 1
			}
		}
		indices[i] = im.material(key)
	}
	return indices
}

func (im *importer) connectedTextures(material *object) (textures [roleCount]*object) {
	use := func(texture *object, property string) {
		// The bump slot takes heights or normals, and only the file's name tells which.
		if strings.Contains(fold(property), "bump") && slices.ContainsFunc(storedPaths(texture), namesNormalMap) {
			property = "NormalMap"
		}
		for i, role := range roles {
			if slices.Contains(role.properties, property) {
				textures[i] = cmp.Or(textures[i], texture)
				return
			}
		}
		im.warn("the %.40q map of material %.80q is not used", property, material.label)
	}
	for texture, property := range material.from("Texture", "") {
		use(texture, property)
	}
	for layered, property := range material.from("LayeredTexture", "") {
		if layers := layered.list("Texture", ""); len(layers) > 0 {
			if use(layers[0], property); len(layers) > 1 {
				im.warn("only the first layer of texture %.80q is used", layered.label)
			}
		}
	}
	return textures
}

func namesNormalMap(stored string) bool { return strings.Contains(fold(path.Base(stored)), "normal") }

// material returns an index into the scene's materials, or -1 for the default.
func (im *importer) material(key materialKey) int {
	if key == (materialKey{}) {
		return -1
	}
	index, known := im.materials[key]
	if !known {
		im.spend(4, recordCost)
		m := scene.Material{Material: baked.DefaultMaterial()}
		if key.material != nil {
			readColors(key.material, &m)
		}
		im.readMaps(key, &m)
		index = len(im.scene.Materials)
		im.materials[key], im.scene.Materials = index, append(im.scene.Materials, m)
	}
	return index
}

// readColors takes colors to be linear, which is how Blender and Maya write them.
func readColors(o *object, m *scene.Material) {
	m.Name, m.Shading = cmp.Or(o.label, "material"), baked.Phong
	diffuse := color(o, "Diffuse", 0.8)
	if i := slices.IndexFunc(physicalColors, o.has); i >= 0 {
		diffuse = o.vector(physicalColors[i], 1)
	}
	alpha := opacity(o)
	m.BaseColor, m.Blended = narrow(clampColor(diffuse, 1)).Vec4(float32(alpha)), alpha < 1
	m.Emission = narrow(clampColor(color(o, "Emissive", 0), maxEmission))

	switch fold(cmp.Or(o.child("ShadingModel").text(0), o.propertyText("ShadingModel"))) {
	case "lambert":
		m.Specular = narrow(mgl64.Vec3{})
		return
	case "unknown":
		return // A physical material's stand-in highlight is pure white.
	}
	exponent := o.scalar("ShininessExponent", 20)
	if !o.has("ShininessExponent") && o.has("Shininess") {
		exponent = o.scalar("Shininess", exponent)
	}
	exponent = mgl64.Clamp(exponent, 1, 1024)
	m.Specular, m.Shininess = narrow(clampColor(color(o, "Specular", 0), 1)), float32(exponent)
	m.Roughness = float32(math.Pow(2/(exponent+2), 0.25)) // for a recipe that switches to PBR
}

const maxEmission = 1e4

// color returns a color times its factor. Old files store only that product.
func color(o *object, name string, fallback float64) mgl64.Vec3 {
	if !o.has(name+"Color") && !o.has(name+"Factor") && o.has(name) {
		return o.vector(name, fallback)
	}
	return o.vector(name+"Color", fallback).Mul(o.scalar(name+"Factor", 1))
}

func clampColor(c mgl64.Vec3, most float64) mgl64.Vec3 {
	return mgl64.Vec3{mgl64.Clamp(c[0], 0, most), mgl64.Clamp(c[1], 0, most), mgl64.Clamp(c[2], 0, most)}
}

func opacity(o *object) float64 {
	if o.has("Opacity") {
		return mgl64.Clamp(o.scalar("Opacity", 1), 0, 1)
	}
	alpha := 1 - o.scalar("TransparencyFactor", 0)*o.vector("TransparentColor", 0).Dot(one)/3
	// Exporters disagree on which way these run, and nobody means a wholly invisible material.
	if alpha <= 0 {
		return 1
	}
	return min(alpha, 1)
}

// readMaps lets each texture replace its color, as FBX has it, rather than tint it.
func (im *importer) readMaps(key materialKey, m *scene.Material) {
	read := func(role, entry int) bool {
		if key.textures[role] != nil {
			m.Maps[entry] = im.readMap(key.textures[role], key.uvSets[role])
		}
		image := m.Maps[entry].Texture
		return image >= 0 && im.scene.Images[image].Err == nil
	}
	if read(diffuseRole, baked.BaseColorMap) {
		m.BaseColor = narrow(one).Vec4(m.BaseColor[3])
	}
	read(normalRole, baked.NormalMap)
	if read(emissiveRole, baked.EmissionMap) {
		m.Emission = narrow(one)
		if key.material != nil {
			m.Emission = narrow(clampColor(one.Mul(key.material.scalar("EmissiveFactor", 1)), maxEmission))
		}
	}
	if texture := key.textures[opacityRole]; texture != nil {
		m.BaseColor[3] = 1
		image := im.images.find(texture)
		if m.Blended = image >= 0; m.Blended && image != m.Maps[baked.BaseColorMap].Texture {
			m.Opacity = new(im.scene.Images[image])
		}
	}
}

func (im *importer) readMap(texture *object, uvSet uint8) baked.Map {
	wrap := func(name string) baked.Wrap {
		if texture.scalar(name, 0) == 1 {
			return baked.Clamp
		}
		return baked.Repeat
	}
	return baked.Map{
		Texture: im.images.find(texture), UVSet: uvSet, Transform: uvTransform(texture),
		WrapU: wrap("WrapModeU"), WrapV: wrap("WrapModeV"),
	}
}

// uvTransform returns a texture's placement, for UVs whose V has been flipped.
func uvTransform(texture *object) [6]float32 {
	move, scale := texture.vector("Translation", 0), texture.vector("Scaling", 1)
	if !texture.has("Translation") && !texture.has("Scaling") {
		t, s := texture.child("ModelUVTranslation"), texture.child("ModelUVScaling")
		move, scale = mgl64.Vec3{t.number(0, 0), t.number(1, 0)}, mgl64.Vec3{s.number(0, 1), s.number(1, 1)}
	}
	about := func(pivot string, m mgl64.Mat3) mgl64.Mat3 {
		p := texture.vector(pivot, 0)
		return mgl64.Translate2D(p[0], p[1]).Mul3(m).Mul3(mgl64.Translate2D(-p[0], -p[1]))
	}
	m := mgl64.Translate2D(move[0], move[1]).
		Mul3(about("TextureRotationPivot", mgl64.HomogRotate2D(mgl64.DegToRad(texture.vector("Rotation", 0)[2])))).
		Mul3(about("TextureScalingPivot", mgl64.Scale2D(cmp.Or(scale[0], 1), cmp.Or(scale[1], 1))))
	if texture.scalar("UVSwap", 0) != 0 {
		m = m.Mul3(mgl64.Mat3{0, 1, 0, 1, 0, 0, 0, 0, 1})
	}
	flip := mgl64.Mat3{1, 0, 0, 0, -1, 0, 0, 1, 1}
	m = flip.Mul3(m).Mul3(flip)
	return [6]float32{float32(m[0]), float32(m[3]), float32(m[6]), float32(m[1]), float32(m[4]), float32(m[7])}
}
