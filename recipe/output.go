package recipe

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/recipe/internal/export"
)

// Outputs returns the paths that [Job.Save] writes: the .vat, and then the EXR
// image and its JSON if they are asked for. It is an error if one of them is a
// folder or a source file.
func (j *Job) Outputs() ([]string, error) {
	m := &j.settings
	outputs, inputs := []string{m.OutputPath()}, m.inputs()
	for i, path := range inputs {
		inputs[i] = m.resolve(path)
	}
	if m.EXR != "" {
		name := filepath.Join(m.resolve(m.EXR), stem(outputs[0]))
		outputs = append(outputs, name+".exr", name+".json")
	}
	if m.file != nil {
		inputs = append(inputs, m.file.path)
	}
	for i, path := range outputs {
		if err := checkOutput(path, inputs); err != nil {
			return nil, err
		}
		if i > 0 && path == filepath.Clean(outputs[0]) {
			return nil, fmt.Errorf("%s would hold both the .vat and the export; end the output's name with .vat", path)
		}
	}
	return outputs, nil
}

func checkOutput(path string, inputs []string) error {
	info, err := os.Stat(path)
	exists := err == nil
	if exists && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		return fmt.Errorf("output %s is a folder; name a file in it", path)
	}
	isInput := func(input string) bool {
		other, err := os.Stat(input)
		return err == nil && os.SameFile(info, other)
	}
	if exists && (slices.ContainsFunc(inputs, isInput) || looksLikeSource(path)) {
		return fmt.Errorf("output %s would overwrite a source file; choose another, ending in .vat", path)
	}
	return nil
}

// looksLikeSource protects the files that a model refers to, and other models.
func looksLikeSource(path string) bool {
	sources := []string{".glb", ".gltf", ".fbx", ".bin", ".toml", ".png", ".jpg", ".jpeg", ".webp"}
	if !slices.Contains(sources, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	_, err := asset.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path), &asset.LoadOptions{SkipPages: true})
	return err != nil
}

// Save writes what [Job.Bake] returned to [Job.Outputs], making folders as
// needed. Each file appears whole or not at all, and the .vat last. The
// warnings name what the EXR could not carry.
func (j *Job) Save(ctx context.Context, a *asset.Asset) (warnings []string, err error) {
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
		e := export.Export{Skeleton: skeleton, Image: filepath.Base(outputs[1])}
		if err := atomicfile.Write(outputs[1], e.WriteImage); err != nil {
			return nil, err
		}
		if err := atomicfile.Write(outputs[2], e.WriteJSON); err != nil {
			return nil, err
		}
		warnings = skeleton.Warnings
	}
	return warnings, a.Save(outputs[0])
}
