package gltf

import (
	"slices"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

const (
	extMeshopt          = "EXT_meshopt_compression"
	extMeshoptKHR       = "KHR_meshopt_compression"
	extInstancing       = "EXT_mesh_gpu_instancing"
	extWebP             = "EXT_texture_webp"
	extKTX2             = "KHR_texture_basisu"
	extUnlit            = "KHR_materials_unlit"
	extEmissiveStrength = "KHR_materials_emissive_strength"
	extSpecular         = "KHR_materials_specular"
	extIOR              = "KHR_materials_ior"
	extSpecularGloss    = "KHR_materials_pbrSpecularGlossiness"
	extTextureTransform = "KHR_texture_transform"
	extPointer          = "KHR_animation_pointer"
	extLights           = "KHR_lights_punctual"
	extVisibility       = "KHR_node_visibility"
	extLOD              = "MSFT_lod"
	extDraco            = "KHR_draco_mesh_compression"
)

var supported = []string{
	extMeshopt, extMeshoptKHR, extInstancing, extWebP, extKTX2, extUnlit, extEmissiveStrength, extSpecular, extIOR, extSpecularGloss,
	extTextureTransform, extPointer, extDraco, extVisibility, extLOD, "KHR_mesh_quantization",
	extVRM0, extVRM1, extVRMAnimation, extSpringBone,
	"KHR_xmp_json_ld", // metadata, which changes nothing
}

func (im *importer) checkExtensions() {
	for _, name := range im.doc.ExtensionsRequired {
		// Blender requires the lights whenever it exports one, but no mesh depends on them.
		if !slices.Contains(supported, name) && name != extLights {
			refuseExtension(name)
		}
	}
	for _, name := range slices.Concat(im.doc.ExtensionsUsed, im.doc.ExtensionsRequired) {
		if !slices.Contains(supported, name) {
			im.warn("extension %.100q is not supported, and is ignored", name)
		}
	}
}

func refuseExtension(name string) {
	remedy := "export the model again without it, from Blender for instance"
	if name == "EXT_texture_avif" || name == "MSFT_texture_dds" {
		remedy = "export the model again with PNG, JPEG, WebP or KTX2 textures"
	}
	abort.Errorf("requires the extension %.100q, which is not supported; %s", name, remedy)
}
