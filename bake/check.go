package bake

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/finite"
)

const maxRate = 1000

// checkOptions refuses the options that no model could make valid, and returns the room that they give.
func checkOptions(o *Options, limits Limits) (budget, error) {
	_, shadingErr := o.Materials.Shading.MarshalText()
	err := cmp.Or(
		modes.check(o.Mode), precisions.check(o.Precision), normals.check(o.Normals), profiles.check(o.Profile),
		shadingErr, checkRate(o.Rate), checkPlacement(o), checkLODs(o))
	if err != nil {
		return budget{}, err
	}
	if o.Materials.MaxTextureSize < 0 {
		return budget{}, fmt.Errorf("the largest texture size is %d, but cannot be negative", o.Materials.MaxTextureSize)
	}
	return newBudget(o, limits)
}

var (
	storedPrecisions = [...]baked.Precision{PrecisionHalf: baked.Half, PrecisionFloat: baked.Float}
	storedNormals    = [...]baked.Normals{NormalsPacked: baked.PackedNormals, NormalsNone: baked.NoNormals, NormalsSeparate: baked.SeparateNormals}
)

func checkRate(rate float64) error {
	if rate != 0 && !(rate >= 1.0/maxRate && rate <= maxRate) {
		return fmt.Errorf("the rate is %g, but must be from %g to %d frames a second", rate, 1.0/maxRate, maxRate)
	}
	return nil
}

func checkPlacement(o *Options) error {
	switch {
	case o.Scale < 0 || !finite.All(o.Scale):
		return fmt.Errorf("the scale is %g, but must be a positive number", o.Scale)
	case o.Height < 0 || !finite.All(o.Height):
		return fmt.Errorf("the height is %g, but must be a positive number of meters", o.Height)
	case o.Scale != 0 && o.Height != 0:
		return errors.New("both a scale and a height are given; keep one")
	case !finite.All(o.Yaw):
		return fmt.Errorf("the yaw is %g, but must be an angle", o.Yaw)
	}
	return nil
}

func checkLODs(o *Options) error {
	if o.NoLODs && len(o.LODs) > 0 {
		return errors.New("LODs are both listed and switched off; keep one")
	}
	if len(o.LODs) >= baked.MaxLODs {
		return fmt.Errorf("%d LODs are listed, but the limit is %d beside the model's own", len(o.LODs), baked.MaxLODs-1)
	}
	for _, lod := range o.LODs {
		if lod.Model != nil && lod.Ratio != 0 {
			return fmt.Errorf("LOD %s also has a ratio; keep one", lod.Model.name)
		}
		if lod.Model == nil && !(lod.Ratio > 0 && lod.Ratio < 1) {
			return fmt.Errorf("a LOD's ratio is %g, but must be between 0 and 1, such as 0.25", lod.Ratio)
		}
	}
	return nil
}
