package bake

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/retarget"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
)

// Part adds another file's meshes to a model, such as a helmet or an outfit.
type Part struct {
	Model *Model
	// Meshes chooses among the file's parts. If there are none, all are added.
	Meshes []string
	// Name is the new name of a single mesh. With several meshes, it is a prefix for their names.
	Name string

	// Joint is a node of the model. The meshes are fixed to it, with their file's origin on it. If Joint is empty,
	// they follow their own skeleton, whose joints are matched as in [Model.WithAnimations].
	Joint string
	// These need a Joint. Offset is along its axes, in meters before [Options.Scale] or
	// [Options.Height]. Rotation is as a [Socket]'s. A Scale of 0 means 1.
	Offset, Rotation mgl32.Vec3
	Scale            float64
}

// WithParts returns m with the meshes of other files after its own parts, to be hidden and shown as
// they are. They do not count toward [Options.Height]. A part whose name is taken gets its file's name before it.
func (m *Model) WithParts(parts ...Part) (*Model, error) {
	result := m.extended()
	s, count := result.scene, len(m.scene.Parts)
	for _, part := range parts {
		if part.Model == nil {
			return nil, fmt.Errorf("%s: a part has no Model", m.name)
		}
		match := retarget.New(m.rig(), part.Model.rig(), m.pairs)
		if err := result.addPart(part, match); err != nil {
			err = fmt.Errorf("%s: its meshes cannot be added to %s: %w", part.Model.name, m.name, err)
			if errors.Is(err, retarget.ErrTooFew) {
				return nil, &RetargetError{part.Model.describe(match), err.Error()}
			}
			return nil, err
		}
	}
	if len(s.Parts) == count {
		return result, nil
	}
	uniqueMaterials(s)
	withWeights := func(c scene.Clip) scene.Clip { return retarget.WithWeights(c, s, count) }
	s.Clips = lists.Map(s.Clips, withWeights)
	result.ownClips = s.Clips[:len(m.ownClips)]
	return result, nil
}

// addPart changes m, which must be a new copy.
func (m *Model) addPart(part Part, match *retarget.Match) error {
	meshes, err := part.meshes()
	if err != nil {
		return err
	}
	if len(m.scene.Parts)+len(meshes) > baked.MaxParts {
		return fmt.Errorf("that would make over %d parts; choose some of its meshes", baked.MaxParts)
	}
	taken := partNames(m.scene)
	for i := range meshes {
		name := &meshes[i].Name
		switch {
		case part.Name != "" && len(meshes) == 1:
			if *name = part.Name; slices.Contains(taken, *name) {
				return fmt.Errorf("there is already a part named %q; give this one another name", *name)
			}
		case part.Name != "" || slices.Contains(taken, *name):
			*name = cmp.Or(part.Name, stem(part.Model.name)) + "_" + *name
		}
		*name = names.Free(*name, taken)
		taken = append(taken, *name)
	}
	mount, err := part.mount(m.scene)
	if err != nil {
		return err
	}
	if err := match.AddParts(m.scene, meshes, mount); err != nil {
		return err
	}
	if mount == nil {
		m.retargets = append(m.retargets, part.Model.describe(match))
	} else {
		match.Warnings = nil // they are about a skeleton that is not used
	}
	m.scene.Files = slices.Concat(m.scene.Files, part.Model.scene.Files)
	m.warnings = append(m.warnings, part.Model.namedWarnings(match)...)
	return nil
}

func partNames(s *scene.Scene) []string {
	return lists.Map(s.Parts, func(p scene.Part) string { return p.Name })
}

func (p *Part) meshes() ([]scene.Part, error) {
	s := p.Model.scene
	if len(s.Parts) == 0 {
		return nil, errors.New("it has no mesh")
	}
	for _, name := range p.Meshes {
		if _, err := find("part", name, partNames(s)); err != nil {
			return nil, fmt.Errorf("mesh %q: %w", name, err)
		}
	}
	return lists.Filter(s.Parts, func(part scene.Part) bool { return len(p.Meshes) == 0 || listed(p.Meshes, part.Name) }), nil
}

// mount returns nil if the meshes go by their skeleton.
func (p *Part) mount(model *scene.Scene) (*retarget.Mount, error) {
	move, turn, scale := surface.Double(p.Offset), surface.Double(p.Rotation), cmp.Or(p.Scale, 1)
	switch {
	case !finite.All(move.Len()+turn.Len()+scale) || scale < 0:
		return nil, errors.New("its offset and rotation must be finite, and its scale positive")
	case p.Joint == "" && (move.Len()+turn.Len() != 0 || scale != 1):
		return nil, errors.New("an offset, a rotation or a scale is from a joint; name one")
	case p.Joint == "":
		return nil, nil //nolint:nilnil // no mount is no error
	}
	node, err := find("node", p.Joint, model.NodeNames())
	if err != nil {
		return nil, fmt.Errorf("joint %q: %w", p.Joint, err)
	}
	rotation := mgl64.AnglesToQuat(turn[2], turn[1], turn[0], mgl64.ZYX).Mat4()
	return &retarget.Mount{Node: node, Place: mgl64.Translate3D(move.Elem()).Mul4(rotation).Mul4(mgl64.Scale3D(scale, scale, scale))}, nil
}
