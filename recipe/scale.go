package recipe

import (
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/paths"
)

// borrowedScale returns the factor by which the model that ScaleAs names is scaled.
func (m *Model) borrowedScale(options *OpenOptions) (float64, error) {
	fail := func(format string, args ...any) (float64, error) {
		return 0, fmt.Errorf("%s: scale_as: %w", m.Path, fmt.Errorf(format, args...))
	}
	if m.Scale != 0 || m.Height != 0 {
		return fail("it cannot be given with scale or height; keep one of them")
	}
	path, others := m.resolve(m.ScaleAs), options.Others
	if others == nil && m.file != nil {
		others, _ = m.file.models()
	}
	bearer := Model{Path: path}
	if i := slices.IndexFunc(others, func(o Model) bool { return paths.Real(o.resolve(o.Path)) == paths.Real(path) }); i >= 0 {
		bearer = others[i]
	} else if filekind.Of(path) == filekind.Recipe {
		r, err := Load(path)
		if err != nil {
			return fail("%w", err)
		}
		bearer = r.Models[0]
	}
	if bearer.ScaleAs != "" {
		return fail("%s takes its scale from another model too; name one that has its own", m.ScaleAs)
	}
	job, err := bearer.Open(options)
	if err != nil {
		return fail("%w", err)
	}
	return job.Model.Scale(&job.Options)
}
