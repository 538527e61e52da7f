package scene

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/baked"
)

// falling divides by the time left.
type falling struct{ end float64 }

func (f falling) Sample(seconds float64, p *Pose) { p.World[0][13] = 1 / (f.end - seconds) }

func TestValidateFindsEachFault(t *testing.T) {
	nan := float32(math.NaN())
	for want, fault := range map[string]func(s *Scene, m *Mesh){
		"":                    func(*Scene, *Mesh) {},
		"inverse bind matrix": func(s *Scene, _ *Mesh) { s.Skins[0].InverseBind[1][3] = math.Inf(1) },
		"a value is NaN":      func(s *Scene, _ *Mesh) { s.Materials[0].Roughness = nan },
		`clip "fall" at 2 s`:  func(s *Scene, _ *Mesh) { s.Clips[0].Duration = 2 },
		"a vertex or":         func(_ *Scene, m *Mesh) { m.Positions[1][2] = nan },
		"a morph target is":   func(_ *Scene, m *Mesh) { m.Targets[0].Positions[0][0] = nan },
		"its offset":          func(s *Scene, _ *Mesh) { s.Parts[0].Skin, s.Parts[0].Offset[0] = -1, math.Inf(1) },
		"joint 2 is out":      func(_ *Scene, m *Mesh) { m.Influences[1].Joint = 2 },
	} {
		s := limb(mgl64.Ident4(), mgl64.Ident4())
		s.Materials, s.Clips = []Material{{Material: baked.DefaultMaterial()}}, []Clip{{Name: "fall", Duration: 1, Motion: falling{2}}}
		fault(s, s.Parts[0].Mesh)
		err := s.Validate()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
