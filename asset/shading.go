package asset

import (
	"fmt"
	"slices"
	"strings"
)

// Shading is a lighting model.
type Shading int

// The lighting models.
const (
	ShadingAuto  Shading = iota // whichever the material asks for
	ShadingUnlit                // the base color as it is
	ShadingPhong                // diffuse light and a highlight
	ShadingPBR                  // glTF's metallic-roughness model
	ShadingToon                 // diffuse light in flat bands
)

var shadingNames = []string{"auto", "unlit", "phong", "pbr", "toon"}

// String returns "auto", "unlit", "phong", "pbr" or "toon".
func (s Shading) String() string {
	text, err := s.MarshalText()
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// MarshalText returns the same name as String.
func (s Shading) MarshalText() ([]byte, error) {
	if s < 0 || int(s) >= len(shadingNames) {
		return nil, fmt.Errorf("unknown shading %d", int(s))
	}
	return []byte(shadingNames[s]), nil
}

// UnmarshalText accepts the names that String returns.
func (s *Shading) UnmarshalText(text []byte) error {
	i := slices.Index(shadingNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("unknown shading %q; use one of %s", text, strings.Join(shadingNames, ", "))
	}
	*s = Shading(i)
	return nil
}
