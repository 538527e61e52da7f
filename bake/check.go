package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/finite"
)

const maxRate = 1000

// checkOptions refuses the options that no model could make valid, and fills in defaults.
func (p *plan) checkOptions(context.Context) error {
	p.progress.report("clips", 0)
	_, shadingErr := p.Materials.Shading.MarshalText()
	err := cmp.Or(
		modes.check(p.Mode), precisions.check(p.Precision), normals.check(p.Normals), profiles.check(p.Profile),
		shadingErr, checkRate(p.Rate), p.checkPlacement(), p.checkLODs(), p.resolveProfile())
	if err != nil {
		return err
	}
	if p.Materials.MaxTextureSize < 0 {
		return fmt.Errorf("the largest texture size is %d, but cannot be negative", p.Materials.MaxTextureSize)
	}
	p.Rate = cmp.Or(p.Rate, DefaultRate)
	p.data.Precision, p.data.Normals = storedPrecisions[p.Precision], storedNormals[p.Normals]
	return nil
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

func (p *plan) checkPlacement() error {
	switch {
	case p.Scale < 0 || !finite.All(p.Scale):
		return fmt.Errorf("the scale is %g, but must be a positive number", p.Scale)
	case p.Height < 0 || !finite.All(p.Height):
		return fmt.Errorf("the height is %g, but must be a positive number of meters", p.Height)
	case p.Scale != 0 && p.Height != 0:
		return errors.New("both a scale and a height are given; keep one")
	case !finite.All(p.Yaw):
		return fmt.Errorf("the yaw is %g, but must be an angle", p.Yaw)
	}
	return nil
}

func (p *plan) checkLODs() error {
	if p.NoLODs && len(p.LODs) > 0 {
		return errors.New("LODs are both listed and switched off; keep one")
	}
	if len(p.LODs) >= baked.MaxLODs {
		return fmt.Errorf("%d LODs are listed, but the limit is %d beside the model's own", len(p.LODs), baked.MaxLODs-1)
	}
	for _, lod := range p.LODs {
		if lod.Model != nil && lod.Ratio != 0 {
			return fmt.Errorf("LOD %s also has a ratio; keep one", lod.Model.name)
		}
		if lod.Model == nil && !(lod.Ratio > 0 && lod.Ratio < 1) {
			return fmt.Errorf("a LOD's ratio is %g, but must be between 0 and 1, such as 0.25", lod.Ratio)
		}
	}
	return nil
}
