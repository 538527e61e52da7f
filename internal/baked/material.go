package baked

import "github.com/go-gl/mathgl/mgl32"

// Material is what the shaders need to color a surface. Colors are linear.
type Material struct {
	Name    string
	Shading Shading

	BaseColor           mgl32.Vec4
	Emission            mgl32.Vec3 // with its strength applied
	Metallic, Roughness float32
	Specular            mgl32.Vec3 // for Phong
	Shininess           float32    // for Phong
	// Reflectance is what a non-metal mirrors head on, and SpecularStrength scales
	// all that it mirrors. They are for PBR.
	Reflectance       mgl32.Vec3
	SpecularStrength  float32
	NormalScale       float32
	OcclusionStrength float32

	// AlphaCutoff hides whatever has less alpha; 0 is opaque.
	AlphaCutoff float32
	Blended     bool // covers only the share of a pixel that its alpha says
	DoubleSided bool
	Team        bool // takes a character's team color

	Maps [MapCount]Map
}

// The entries of Material.Maps. Their channels are as in glTF.
const (
	BaseColorMap = iota
	MetallicRoughnessMap
	NormalMap
	OcclusionMap
	EmissionMap
	TeamMap          // red is the share of the team color that a Team material takes
	SpecularMap      // alpha scales SpecularStrength
	SpecularColorMap // scales Reflectance and Specular
	MapCount
)

// CoreMaps counts the kinds of map that glTF has without extensions.
const CoreMaps = EmissionMap + 1

// SeeThrough reports whether the material's alpha is used.
func (m *Material) SeeThrough() bool { return m.Blended || m.AlphaCutoff > 0 }

// DefaultMaterial returns a white, matte material with no maps.
func DefaultMaterial() Material {
	m := Material{
		Name: "default", Shading: PBR, BaseColor: mgl32.Vec4{1, 1, 1, 1}, Roughness: 1,
		Specular: mgl32.Vec3{0.04, 0.04, 0.04}, Shininess: 16, NormalScale: 1, OcclusionStrength: 1,
		Reflectance: mgl32.Vec3{0.04, 0.04, 0.04}, SpecularStrength: 1,
	}
	for i := range m.Maps {
		m.Maps[i] = Map{Texture: -1, Transform: [6]float32{1, 0, 0, 0, 1, 0}}
	}
	return m
}

// Map is a material's use of a texture.
type Map struct {
	Texture int // -1 for none
	UVSet   uint8
	// Transform t takes (u, v) to (t[0]*u + t[1]*v + t[2], t[3]*u + t[4]*v + t[5]).
	Transform    [6]float32
	WrapU, WrapV Wrap
	Nearest      bool // when magnified
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)
