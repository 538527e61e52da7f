package bake

import (
	"context"
	"errors"

	"github.com/ebitenvat/vat/asset"
)

// Bake bakes m on every core. The same model and options give the same asset.
// A bake that would not fit its profile is refused before any frame is made.
func (m *Model) Bake(ctx context.Context, options *Options) (*asset.Asset, *Report, error) {
	return nil, nil, errors.ErrUnsupported
}

// Estimate returns what [Model.Bake] would report, apart from the clips'
// errors, without making frames. It refuses what Bake would refuse; if that is
// for want of pages, it returns the report as well as the error.
func (m *Model) Estimate(ctx context.Context, options *Options) (*Report, error) {
	return nil, errors.ErrUnsupported
}
