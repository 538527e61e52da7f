package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/finite"
)

// Validate finds the faults of a file that show only once its pieces are put together: numbers that
// overflow, and joints that a skin lacks. Of a clip it samples only the ends.
func (s *Scene) Validate() error {
	if err := cmp.Or(s.checkPose(&s.Rest), s.checkSkins(), s.checkParts(), s.checkMaterials(), s.checkClips()); err != nil {
		return fmt.Errorf("%w; the file is damaged, so export it again", err)
	}
	return nil
}

func (s *Scene) checkPose(p *Pose) error {
	for i := range p.World {
		if !finite.All(p.World[i][:]...) {
			return fmt.Errorf("node %q: its transform is NaN or infinite", s.Nodes[i].Name)
		}
	}
	if !finite.All(p.Weights...) {
		return errors.New("a morph weight is NaN or infinite")
	}
	return nil
}

func (s *Scene) checkSkins() error {
	for i, skin := range s.Skins {
		for j, node := range skin.Joints {
			if !finite.All(skin.InverseBind[j][:]...) {
				return fmt.Errorf("skin %d: the inverse bind matrix of %q is NaN or infinite", i, s.Nodes[node].Name)
			}
		}
	}
	return nil
}

func (s *Scene) checkParts() error {
	lastJoint := map[*Mesh]uint32{} // so that instances cost nothing more
	for _, p := range s.Parts {
		last, checked := lastJoint[p.Mesh]
		if !checked {
			if !p.Mesh.isFinite() {
				return fmt.Errorf("part %q: a vertex or a morph target is NaN or infinite", p.Name)
			}
			for _, in := range p.Mesh.Influences {
				last = max(last, in.Joint)
			}
			lastJoint[p.Mesh] = last
		}
		switch {
		case p.Skin < 0 && !finite.All(p.Offset[:]...):
			return fmt.Errorf("part %q: its offset is NaN or infinite", p.Name)
		case p.Skin >= 0 && int64(last) >= int64(len(s.Skins[p.Skin].Joints)):
			return fmt.Errorf("part %q: joint %d is out of range for a skin of %d", p.Name, last, len(s.Skins[p.Skin].Joints))
		}
	}
	return nil
}

func (m *Mesh) isFinite() bool {
	return allFinite(m.Positions, m.Normals) && allFinite(m.UVs[:]...) && allFinite(m.Tangents, m.Colors) &&
		!slices.ContainsFunc(m.Targets, func(t Target) bool { return !allFinite(t.Positions, t.Normals, t.Tangents) }) &&
		!slices.ContainsFunc(m.Influences, func(in Influence) bool { return !finite.All(in.Weight) })
}

func allFinite[V mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](lists ...[]V) bool {
	for _, list := range lists {
		for _, v := range list {
			for i := range len(v) {
				if !finite.All(v[i]) {
					return false
				}
			}
		}
	}
	return true
}

func (s *Scene) checkMaterials() error {
	for _, m := range s.Materials {
		ok := finite.All(m.BaseColor[:]...) && finite.All(m.Emission[:]...) && finite.All(m.Specular[:]...) &&
			finite.All(m.Metallic, m.Roughness, m.Shininess, m.NormalScale, m.OcclusionStrength, m.AlphaCutoff)
		for _, use := range m.Maps {
			ok = ok && finite.All(use.Transform[:]...)
		}
		if !ok {
			return fmt.Errorf("material %q: a value is NaN or infinite", m.Name)
		}
	}
	return nil
}

func (s *Scene) checkClips() error {
	const sampledValues = 1 << 19 // bounds the work, which is clips times nodes
	pose := s.NewPose()
	for _, c := range s.Clips[:min(len(s.Clips), 1+sampledValues/(1+len(pose.World)+len(pose.Weights)))] {
		for _, seconds := range []float64{0, c.Duration} {
			c.Motion.Sample(seconds, pose)
			if err := s.checkPose(pose); err != nil {
				return fmt.Errorf("clip %q at %g s: %w", c.Name, seconds, err)
			}
		}
	}
	return nil
}
