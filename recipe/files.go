package recipe

import (
	"slices"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/lists"
)

// JointPair says by hand which joint of another file one of the model's follows.
// [bake.JointPair] describes the fields.
type JointPair struct {
	Joint string `toml:"joint,required"`
	From  string `toml:"from,required"`
}

// Part adds another file's meshes to the model. [bake.Part] describes the fields.
type Part struct {
	File            string     `toml:"file,required,short,path"`
	Meshes          []string   `toml:"meshes"`
	Name            string     `toml:"name"`
	Joint           string     `toml:"joint"`
	Offset          [3]float64 `toml:"offset"`
	RotationDegrees [3]float64 `toml:"rotation_degrees"`
	Scale           float64    `toml:"scale,positive"`
}

// loader imports a path of the recipe.
type loader func(path string) (*bake.Model, error)

// openModel returns the model with what other files add to it.
func (m *Model) openModel(load loader) (*bake.Model, error) {
	paths := slices.Concat([]string{m.Path}, m.Animations)
	for _, part := range m.Parts {
		paths = append(paths, part.File)
	}
	for _, lod := range m.LODs {
		if lod.Path != "" && len(m.JointMap) > 0 {
			paths = append(paths, lod.Path)
		}
	}
	files := make([]*bake.Model, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = load(path); err != nil {
			return nil, err
		}
	}
	if len(files) == 1 && len(m.JointMap) == 0 {
		return files[0], nil
	}
	pairs := lists.Map(m.JointMap, func(p JointPair) bake.JointPair { return bake.JointPair(p) })
	model, err := files[0].WithJointMap(pairs, files[1:]...)
	if err != nil {
		return nil, err
	}
	if model, err = model.WithAnimations(files[1:][:len(m.Animations)]...); err != nil {
		return nil, err
	}
	var parts []bake.Part
	for i, p := range m.Parts {
		parts = append(parts, bake.Part{
			Model: files[1+len(m.Animations)+i], Meshes: p.Meshes, Name: p.Name,
			Joint: p.Joint, Offset: vector(p.Offset, 1), Rotation: vector(p.RotationDegrees, degree), Scale: p.Scale,
		})
	}
	return model.WithParts(parts...)
}
