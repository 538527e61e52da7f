package ebitenvat

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/names"
)

// Shading is a lighting model.
type Shading = asset.Shading

// The lighting models.
const (
	// ShadingAuto is whichever the material was baked with.
	ShadingAuto = asset.ShadingAuto
	// ShadingUnlit shows the base color as it is.
	ShadingUnlit = asset.ShadingUnlit
	// ShadingPhong adds a highlight to diffuse light.
	ShadingPhong = asset.ShadingPhong
	// ShadingPBR is glTF's physically based metallic-roughness model.
	ShadingPBR = asset.ShadingPBR
	// ShadingToon shows diffuse light in flat bands.
	ShadingToon = asset.ShadingToon
)

// Material is what a game can change of a surface. Colors are linear, and each
// value multiplies the map that was baked for it, if any.
type Material struct {
	Shading   Shading
	BaseColor mgl32.Vec4
	Emission  mgl32.Vec3

	// Metallic and Roughness, from 0 to 1, are for ShadingPBR.
	Metallic, Roughness float64
	// Specular and Shininess, an exponent from 1 up, are for ShadingPhong.
	Specular  mgl32.Vec3
	Shininess float64

	NormalScale       float64
	OcclusionStrength float64
	// AlphaCutoff hides whatever has less alpha. 0 is opaque.
	AlphaCutoff float64
	// Blended makes the surface see-through, as far as its alpha is below 1.
	Blended bool
	// Team makes the surface take [DrawOptions].TeamColor, where its mask says if it has one.
	Team bool
}

// Material returns the named material as it now is.
func (m *Model) Material(name string) (Material, error) {
	i, err := m.materialIndex(name)
	if err != nil {
		return Material{}, err
	}
	b := &m.gpu.Materials[i]
	return Material{
		Shading:   Shading(b.Shading),
		BaseColor: b.BaseColor, Emission: b.Emission, Metallic: float64(b.Metallic), Roughness: float64(b.Roughness),
		Specular: b.Specular, Shininess: float64(b.Shininess), NormalScale: float64(b.NormalScale),
		OcclusionStrength: float64(b.OcclusionStrength), AlphaCutoff: float64(b.AlphaCutoff), Blended: b.Blended, Team: b.Team,
	}, nil
}

// SetMaterial changes the named material for every character of the model. Their
// shared cells are then rendered anew, so for a color that changes often, or
// differs between characters, use [DrawOptions].
func (m *Model) SetMaterial(name string, material Material) error {
	i, err := m.materialIndex(name)
	if err != nil {
		return err
	}
	b := m.gpu.Data.Materials[i]
	if shading := baked.Shading(material.Shading); shading.Code() >= 0 {
		b.Shading = shading
	}
	b.BaseColor, b.Emission, b.Specular, b.Team = material.BaseColor, material.Emission, material.Specular, material.Team
	b.Metallic, b.Roughness, b.Shininess = float32(material.Metallic), float32(material.Roughness), float32(material.Shininess)
	b.NormalScale, b.OcclusionStrength = float32(material.NormalScale), float32(material.OcclusionStrength)
	b.AlphaCutoff, b.Blended = float32(material.AlphaCutoff), material.Blended
	if !finite.All(b.BaseColor[:]...) || !finite.All(b.Emission[:]...) || !finite.All(b.Specular[:]...) ||
		!finite.All(b.Metallic, b.Roughness, b.Shininess, b.NormalScale, b.OcclusionStrength, b.AlphaCutoff) {
		return fmt.Errorf("%s: material %q: a value is NaN or infinite", m.name, name)
	}
	m.gpu.SetMaterial(i, b)
	return nil
}

func (m *Model) materialIndex(name string) (int, error) {
	materials := m.gpu.Data.Materials
	if i := slices.IndexFunc(materials, func(b baked.Material) bool { return b.Name == name }); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("%s: no material %q%s", m.name, name, names.Hint(name, m.asset.Info().Materials))
}
