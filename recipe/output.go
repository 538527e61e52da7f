package recipe

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/recipe/internal/export"
)

// Outputs returns the paths that [Job.Save] writes: the .vat, and then the EXR
// image and its JSON if they are asked for. It is an error if one of them would
// replace a folder, or a file of another kind.
func (j *Job) Outputs() ([]string, error) {
	m := &j.settings
	output := m.OutputPath()
	if err := checkOutput(output, filekind.Of(paths.Real(output)) == filekind.VAT, "a .vat", "choose another name, ending in .vat"); err != nil || m.EXR == "" {
		return []string{output}, err
	}
	name := filepath.Join(m.resolve(m.EXR), paths.Stem(output))
	exported := []string{name + ".exr", name + ".json"}
	for _, path := range exported {
		if path == filepath.Clean(output) {
			return nil, fmt.Errorf("%s would hold both the .vat and the export; end the output's name with .vat", path)
		}
		if err := checkOutput(path, export.Describes(filekind.Start(name+".json")), "an earlier export", "export to another folder"); err != nil {
			return nil, err
		}
	}
	return append([]string{output}, exported...), nil
}

// checkOutput refuses a path at which something would be lost.
func checkOutput(path string, replaceable bool, kind, remedy string) error {
	info, err := os.Stat(path)
	switch exists := err == nil; {
	case exists && info.IsDir() || os.IsPathSeparator(path[len(path)-1]):
		return fmt.Errorf("output %s is a folder; name a file in it", path)
	case exists && info.Mode().IsRegular() && info.Size() > 0 && !replaceable:
		return fmt.Errorf("output %s would overwrite a file that is not %s; %s", path, kind, remedy)
	}
	return nil
}

// Save writes what [Job.Bake] returned to [Job.Outputs], making folders as
// needed. Each file appears whole or not at all, and the .vat last. The
// warnings name what the EXR could not carry.
func (j *Job) Save(ctx context.Context, a *asset.Asset) (warnings []bake.Warning, err error) {
	outputs, err := j.Outputs()
	if err != nil {
		return nil, err
	}
	var skeleton *bake.Skeleton
	if len(outputs) > 1 {
		options := j.Options
		options.Progress = nil
		if skeleton, err = j.Model.Skeleton(ctx, &options); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, path := range outputs {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	if skeleton != nil {
		if err := atomicfile.Write(outputs[1], func(w io.Writer) error { return export.WriteEXR(w, skeleton) }); err != nil {
			return nil, err
		}
		if err := atomicfile.Write(outputs[2], func(w io.Writer) error { return export.WriteJSON(w, skeleton, filepath.Base(outputs[1])) }); err != nil {
			return nil, err
		}
		warnings = skeleton.Warnings
	}
	return warnings, a.Save(outputs[0])
}
