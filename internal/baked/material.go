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
	NormalScale         float32
	OcclusionStrength   float32

	// AlphaCutoff hides whatever has less alpha; 0 is opaque.
	AlphaCutoff float32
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
	MapCount
)

// DefaultMaterial returns a white, matte material with no maps.
func DefaultMaterial() Material {
	m := Material{
		Name: "default", Shading: PBR, BaseColor: mgl32.Vec4{1, 1, 1, 1}, Roughness: 1,
		Specular: mgl32.Vec3{0.04, 0.04, 0.04}, Shininess: 16, NormalScale: 1, OcclusionStrength: 1,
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

// Texture is an image with its mip levels.
type Texture struct {
	Width, Height int
	// Pix holds RGBA texels with straight alpha, row by row and level after
	// level, down to 1x1. Each level has half the sides of the one before,
	// rounded down but at least 1. Color maps are sRGB and the others linear.
	Pix []byte
}

// TextureTexels returns the texels in all levels of a texture.
func TextureTexels(width, height int) int {
	n := width * height
	for width > 1 || height > 1 {
		width, height = max(width/2, 1), max(height/2, 1)
		n += width * height
	}
	return n
}
