package baked

import "slices"

// Shading is a lighting model. asset.Shading has the same values.
type Shading int

// The lighting models. No material has Auto, which is for options that may override a material's own.
const (
	Auto Shading = iota
	Unlit
	Phong
	PBR
	Toon
)

// The numbers of the lighting models in a .vat and in the shaders.
const (
	pbrCode   = 0
	phongCode = 1
	unlitCode = 2
	toonCode  = 3
)

var shadingsByCode = []Shading{pbrCode: PBR, phongCode: Phong, unlitCode: Unlit, toonCode: Toon}

// Code returns the number of s in a .vat and in the shaders, or -1 if s is Auto or unknown.
func (s Shading) Code() int { return slices.Index(shadingsByCode, s) }

// ShadingOf is the inverse of Code. It returns Auto for an unknown code.
func ShadingOf(code uint8) Shading {
	if int(code) >= len(shadingsByCode) {
		return Auto
	}
	return shadingsByCode[code]
}
