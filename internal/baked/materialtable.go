package baked

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/srgb"
)

// MaterialTexels is the size of one material in the material table, the image
// that kage/material.kage reads. The materials come first, then the textures.
//
//	0     base color in sRGB, and alpha
//	1     metallic, roughness, Shading, Team
//	2     emission: three 9-bit signed mantissas and a 5-bit exponent
//	3     specular color in sRGB, and 20*log2(shininess)
//	4     32*normal scale + 128, occlusion strength, alpha cutoff
//	6...  two words a map: address|Nearest<<28, which is 0 for no map, and
//	      (width-1)|(height-1)<<14|WrapU<<28|WrapV<<30
const MaterialTexels = 16

// MaterialTableTexels returns the size of the material table.
func (d *Data) MaterialTableTexels() int {
	return d.textureAddresses()[len(d.Textures)]
}

func (d *Data) textureAddresses() []int {
	at := []int{MaterialTexels * len(d.Materials)}
	for i, t := range d.Textures {
		at = append(at, at[i]+TextureTexels(t.Width, t.Height))
	}
	return at
}

// MaterialTable returns the texels of the material table, filling its image.
// The materials stand in for d's own, and have the same maps.
func (d *Data) MaterialTable(materials []Material) []byte {
	at := d.textureAddresses()
	t := newTable(at[len(d.Textures)])
	for i, texture := range d.Textures {
		copy(t[4*at[i]:], texture.Pix)
	}
	for i := range materials {
		copy(t[4*MaterialTexels*i:], d.encodeMaterial(&materials[i], at))
	}
	return t
}

// MaterialRecord returns the texels of one material in the table.
func (d *Data) MaterialRecord(m *Material) []byte {
	return d.encodeMaterial(m, d.textureAddresses())
}

func (d *Data) encodeMaterial(m *Material, textureAt []int) []byte {
	t := make(table, 4*MaterialTexels)
	base, specular := m.BaseColor, m.Specular
	copy(t, []byte{srgbByte(base[0]), srgbByte(base[1]), srgbByte(base[2]), unitByte(base[3])})
	copy(t[4:], []byte{unitByte(m.Metallic), unitByte(m.Roughness), byte(m.Shading.Code()), byte(bit(m.Team))})
	t.put(2, sharedExponent(m.Emission))
	shininess := float32(20 * math.Log2(float64(max(m.Shininess, 1))))
	copy(t[12:], []byte{srgbByte(specular[0]), srgbByte(specular[1]), srgbByte(specular[2]), unitByte(shininess / 255)})
	copy(t[16:], []byte{unitByte((32*m.NormalScale + 128) / 255), unitByte(m.OcclusionStrength), unitByte(m.AlphaCutoff)})
	for kind, use := range m.Maps {
		if use.Texture < 0 {
			continue
		}
		texture := &d.Textures[use.Texture]
		t.put(6+2*kind, uint32(textureAt[use.Texture])|bit(use.Nearest)<<28)
		t.put(7+2*kind, uint32(texture.Width-1)|uint32(texture.Height-1)<<14|uint32(use.WrapU)<<28|uint32(use.WrapV)<<30)
	}
	return t
}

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
