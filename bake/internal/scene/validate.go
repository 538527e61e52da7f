package scene

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/finite"
)

// Validate returns an error if s exceeds the limits, holds a number that is not
// finite, or breaks a promise of its types. Of a clip it samples only the ends.
func (s *Scene) Validate(limits Limits) error {
	if err := s.checkLimits(limits); err != nil {
		return err
	}
	for _, check := range []func() error{s.checkNodes, s.checkSkins, s.checkParts, s.checkMaterials, s.checkClips} {
		if err := check(); err != nil {
			return fmt.Errorf("%w; the file is damaged, so export it again", err)
		}
	}
	return nil
}

func (s *Scene) checkLimits(limits Limits) error {
	var triangles int64
	for _, p := range s.Parts {
		if p.Mesh != nil {
			triangles += int64(len(p.Mesh.Triangles))
		}
	}
	for _, c := range s.Clips {
		if err := limits.CheckSeconds(c.Name, c.Duration); err != nil {
			return err
		}
	}
	if err := limits.CheckNodes(len(s.Nodes)); err != nil {
		return err
	}
	return limits.CheckTriangles(triangles)
}

// nameSet checks that names are unique and not empty.
type nameSet map[string]bool

func (seen nameSet) add(kind, name string) error {
	if name == "" || seen[name] {
		return fmt.Errorf("%s name %q is empty or repeated", kind, name)
	}
	seen[name] = true
	return nil
}

func (s *Scene) checkNodes() error {
	if len(s.Rest.World) != len(s.Nodes) {
		return fmt.Errorf("the rest pose has %d matrices for %d nodes", len(s.Rest.World), len(s.Nodes))
	}
	seen := make(nameSet, len(s.Nodes))
	for i, n := range s.Nodes {
		if err := seen.add("node", n.Name); err != nil {
			return err
		}
		if n.Parent < -1 || n.Parent >= i {
			return fmt.Errorf("node %q does not come after its parent", n.Name)
		}
	}
	return s.checkPose(&s.Rest)
}

func (s *Scene) checkPose(p *Pose) error {
	for i := range p.World {
		if !finiteMatrix(&p.World[i]) {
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
		if len(skin.InverseBind) != len(skin.Joints) {
			return fmt.Errorf("skin %d has %d inverse bind matrices for %d joints", i, len(skin.InverseBind), len(skin.Joints))
		}
		for j, node := range skin.Joints {
			if node < 0 || node >= len(s.Nodes) {
				return fmt.Errorf("skin %d: node %d is out of range", i, node)
			}
			if !finiteMatrix(&skin.InverseBind[j]) {
				return fmt.Errorf("skin %d: the inverse bind matrix of %q is NaN or infinite", i, s.Nodes[node].Name)
			}
		}
	}
	return nil
}

func (s *Scene) checkParts() error {
	seen := make(nameSet, len(s.Parts))
	meshes := map[*Mesh]meshNeeds{} // so that instances cost nothing more
	for i := range s.Parts {
		p := &s.Parts[i]
		if err := seen.add("part", p.Name); err != nil {
			return err
		}
		if p.Mesh == nil {
			return fmt.Errorf("part %q has no mesh", p.Name)
		}
		needs, checked := meshes[p.Mesh]
		if !checked {
			if err := p.Mesh.check(); err != nil {
				return fmt.Errorf("part %q: %w", p.Name, err)
			}
			needs = p.Mesh.needs()
			meshes[p.Mesh] = needs
		}
		if err := s.checkPart(p, needs); err != nil {
			return fmt.Errorf("part %q: %w", p.Name, err)
		}
	}
	return nil
}

func (s *Scene) checkPart(p *Part, needs meshNeeds) error {
	switch {
	case p.Node < 0 || p.Node >= len(s.Nodes):
		return fmt.Errorf("node %d is out of range", p.Node)
	case p.Skin < -1 || p.Skin >= len(s.Skins):
		return fmt.Errorf("skin %d is out of range", p.Skin)
	case p.Skin < 0 && !finiteMatrix(&p.Offset):
		return errors.New("its offset is NaN or infinite")
	case p.Skin >= 0 && p.Mesh.InfluenceStart == nil && len(p.Mesh.Positions) > 0:
		return errors.New("it has a skin but no weights")
	case p.Skin >= 0 && needs.joints > int64(len(s.Skins[p.Skin].Joints)):
		return fmt.Errorf("joint %d is out of range for a skin of %d", needs.joints-1, len(s.Skins[p.Skin].Joints))
	case needs.slots > int64(len(p.Materials)):
		return fmt.Errorf("material slot %d is out of range", needs.slots-1)
	case len(p.Mesh.Targets) > 0 && (p.FirstWeight < 0 || p.FirstWeight > len(s.Rest.Weights)-len(p.Mesh.Targets)):
		return errors.New("its morph weights are out of range")
	}
	for _, m := range p.Materials {
		if m < -1 || m >= len(s.Materials) {
			return fmt.Errorf("material %d is out of range", m)
		}
	}
	return nil
}

func (s *Scene) checkMaterials() error {
	for i := range s.Materials {
		m := &s.Materials[i]
		ok := finite.All(m.BaseColor[:]...) && finite.All(m.Emission[:]...) && finite.All(m.Specular[:]...) &&
			finite.All(m.Metallic, m.Roughness, m.Shininess, m.NormalScale, m.OcclusionStrength, m.AlphaCutoff)
		for _, use := range m.Maps {
			if use.Texture < -1 || use.Texture >= len(s.Images) || use.UVSet > 1 {
				return fmt.Errorf("material %q: image %d or UV set %d is out of range", m.Name, use.Texture, use.UVSet)
			}
			ok = ok && finite.All(use.Transform[:]...)
		}
		if !ok {
			return fmt.Errorf("material %q: a value is NaN or infinite", m.Name)
		}
	}
	return nil
}

// sampledValues bounds the work of checkClips, which is clips times nodes.
const sampledValues = 1 << 19

func (s *Scene) checkClips() error {
	seen, pose := make(nameSet, len(s.Clips)), s.NewPose()
	for i, c := range s.Clips {
		if err := seen.add("clip", c.Name); err != nil {
			return err
		}
		if c.Motion == nil || !(c.Duration >= 0) {
			return fmt.Errorf("clip %q has no motion, or a length that is negative or NaN", c.Name)
		}
		if i > sampledValues/(1+len(pose.World)+len(pose.Weights)) {
			continue
		}
		for _, seconds := range []float64{0, c.Duration} {
			c.Motion.Sample(seconds, pose)
			if err := s.checkPose(pose); err != nil {
				return fmt.Errorf("clip %q at %g s: %w", c.Name, seconds, err)
			}
		}
	}
	return nil
}

func finiteMatrix(m *mgl64.Mat4) bool { return finite.All(m[:]...) }
