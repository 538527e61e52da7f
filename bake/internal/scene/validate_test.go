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

func TestValidateFindsEachBrokenPromise(t *testing.T) {
	nan := float32(math.NaN())
	for want, fault := range map[string]func(s *Scene, m *Mesh){
		"":                        func(*Scene, *Mesh) {},
		`node name "a"`:           func(s *Scene, _ *Mesh) { s.Nodes[1].Name = "a" },
		"after its parent":        func(s *Scene, _ *Mesh) { s.Nodes[0].Parent = 1 },
		"1 matrices for 2 nodes":  func(s *Scene, _ *Mesh) { s.Rest.World = s.Rest.World[:1] },
		"inverse bind matrix":     func(s *Scene, _ *Mesh) { s.Skins[0].InverseBind[1][3] = math.Inf(1) },
		"skin 3 is out":           func(s *Scene, _ *Mesh) { s.Parts[0].Skin = 3 },
		"morph weights":           func(s *Scene, _ *Mesh) { s.Parts[0].FirstWeight = 1 },
		"material 1 is out":       func(s *Scene, _ *Mesh) { s.Parts[0].Materials[0] = 1 },
		"image 0":                 func(s *Scene, _ *Mesh) { s.Materials[0].Maps[2].Texture = 0 },
		"a value is NaN":          func(s *Scene, _ *Mesh) { s.Materials[0].Roughness = nan },
		`clip "fall" at 2 s`:      func(s *Scene, _ *Mesh) { s.Clips[0].Duration = 2 },
		"negative or NaN":         func(s *Scene, _ *Mesh) { s.Clips[0].Duration = math.NaN() },
		"Limits.Seconds":          func(s *Scene, _ *Mesh) { s.Clips[0].Duration = 11 },
		"Limits.Nodes":            func(s *Scene, _ *Mesh) { s.Nodes = append(s.Nodes, Node{}) },
		"Limits.Triangles":        func(s *Scene, _ *Mesh) { s.Parts = append(s.Parts, s.Parts[0]) },
		"position of vertex 1":    func(_ *Scene, m *Mesh) { m.Positions[1][2] = nan },
		"2 normals for 3":         func(_ *Scene, m *Mesh) { m.Normals = m.Normals[:2] },
		"dual-quaternion weight":  func(_ *Scene, m *Mesh) { m.DualQuaternion = []float32{0, 0, 2} },
		"index 3 is out":          func(_ *Scene, m *Mesh) { m.Triangles[0].Vertices[1] = 3 },
		"slot 1 is out":           func(_ *Scene, m *Mesh) { m.Triangles[0].Slot = 1 },
		"vertex 3 is out":         func(_ *Scene, m *Mesh) { m.Targets[0].Vertices[0] = 3 },
		"joint 2 is out":          func(_ *Scene, m *Mesh) { m.Influences[1].Joint = 2 },
		"vertex 0 repeat a joint": func(_ *Scene, m *Mesh) { m.Influences[1].Joint = 0 },
		"do not sum to 1":         func(_ *Scene, m *Mesh) { m.Influences[0].Weight = 0.9 },
		"out of order":            func(_ *Scene, m *Mesh) { m.Influences[0].Weight, m.Influences[1].Weight = 0.4, 0.6 },
		"no weights":              func(_ *Scene, m *Mesh) { m.InfluenceStart, m.Influences = nil, nil },
	} {
		s := limb(mgl64.Ident4(), mgl64.Ident4())
		s.Materials, s.Clips = []Material{{Material: baked.DefaultMaterial()}}, []Clip{{Name: "fall", Duration: 1, Motion: falling{2}}}
		fault(s, s.Parts[0].Mesh)
		err := s.Validate(Limits{Bytes: 1, Nodes: 2, Triangles: 1, Depth: 1, Seconds: 10})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
