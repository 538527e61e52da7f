package baked

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/srgb"
)

// The material table is the image that kage/material.kage reads. It holds runs
// of texels in any order: textures, and for each skin a record of each material.
//
//	0     base color in sRGB, and alpha
//	1     metallic, roughness, the Shading's code, Team
//	2     emission: three 9-bit signed mantissas and a 5-bit exponent
//	3     specular color in sRGB, and 20*log2(shininess)
//	4     32*normal scale + 128, occlusion strength, alpha cutoff, 255 if Blended
//	5     the square root of the reflectance, and the specular strength
//	6...  two words a map: address|Nearest<<28, which is 0 for no map, and
//	      (width-1)|(height-1)<<14|WrapU<<28|WrapV<<30
const (
	mapsAt = 6
	// MaterialTexels is the size of a record.
	MaterialTexels = mapsAt + 2*MapCount
	// MaxTableTexels is what the address of a texture can reach.
	MaxTableTexels = 1 << 28
)

// RecordTexels returns the size of the records of all skins.
func (d *Data) RecordTexels() int { return MaterialTexels * len(d.Materials) * (1 + len(d.Skins)) }

// MaterialTableTexels returns the size of a material table that holds d alone.
func (d *Data) MaterialTableTexels() int { return d.RecordTexels() + int(d.TextureBytes()/4) }

// TexturePlace is a texture in the material table. Its address is never 0.
type TexturePlace struct {
	Address, Width, Height int
}

// AppendRecord appends the record of m, given the places of its textures.
func (m *Material) AppendRecord(records []byte, place func(texture int) TexturePlace) []byte {
	t := make(table, 4*MaterialTexels)
	base, specular := m.BaseColor, m.Specular
	copy(t, []byte{srgbByte(base[0]), srgbByte(base[1]), srgbByte(base[2]), unitByte(base[3])})
	copy(t[4:], []byte{unitByte(m.Metallic), unitByte(m.Roughness), byte(m.Shading.Code()), byte(bit(m.Team))})
	t.put(2, sharedExponent(m.Emission))
	shininess := float32(20 * math.Log2(float64(max(m.Shininess, 1))))
	copy(t[12:], []byte{srgbByte(specular[0]), srgbByte(specular[1]), srgbByte(specular[2]), unitByte(shininess / 255)})
	copy(t[16:], []byte{unitByte((32*m.NormalScale + 128) / 255), unitByte(m.OcclusionStrength), unitByte(m.AlphaCutoff), byte(255 * bit(m.Blended))})
	copy(t[20:], []byte{rootByte(m.Reflectance[0]), rootByte(m.Reflectance[1]), rootByte(m.Reflectance[2]), unitByte(m.SpecularStrength)})
	for kind, use := range m.Maps {
		if use.Texture < 0 {
			continue
		}
		p := place(use.Texture)
		t.put(mapsAt+2*kind, uint32(p.Address)|bit(use.Nearest)<<28)
		t.put(mapsAt+2*kind+1, uint32(p.Width-1)|uint32(p.Height-1)<<14|uint32(use.WrapU)<<28|uint32(use.WrapV)<<30)
	}
	return append(records, t...)
}

func rootByte(x float32) byte { return unitByte(float32(math.Sqrt(float64(max(x, 0))))) }

func unitByte(x float32) byte { return byte(mgl32.Clamp(x, 0, 1)*255 + 0.5) }

func srgbByte(linear float32) byte { return unitByte(float32(srgb.FromLinear(float64(linear)))) }

// sharedExponent is packVector of kage/number.kage.
func sharedExponent(v mgl32.Vec3) uint32 {
	largest := max(mgl32.Abs(v[0]), mgl32.Abs(v[1]), mgl32.Abs(v[2]), 1.0/65536)
	exponent := min(math.Ceil(math.Log2(float64(largest))), 15)
	word := uint32(exponent+16) << 27
	for i, x := range v {
		word |= quantize(x/float32(math.Exp2(exponent)), 9) << (9 * i)
	}
	return word
}
