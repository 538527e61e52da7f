package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/recipe"
)

// osFiles opens a path as typed, which errors then repeat.
type osFiles struct{}

func (osFiles) Open(name string) (fs.File, error) { return os.Open(name) }

func loadAsset(path string, maxBytes int64) (*asset.Asset, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	return asset.Load(osFiles{}, path, &asset.LoadOptions{MaxBytes: maxBytes})
}

// checkNotFromRecipe refuses to bake a bare model over a .vat that a recipe makes, since
// that would drop the recipe's graph and sockets. It looks beside the model, beside the
// output and in the current folder.
func checkNotFromRecipe(m *recipe.Model) error {
	output := m.OutputPath()
	if existing, err := os.Stat(output); err != nil || !existing.Mode().IsRegular() {
		return nil //nolint:nilerr // There is nothing to lose.
	}
	for _, dir := range slices.Compact([]string{filepath.Dir(m.Path), filepath.Dir(output), "."}) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); strings.EqualFold(filepath.Ext(path), ".toml") && makes(path, output) {
				return fmt.Errorf("%s is made by the recipe %s, and baking the model alone would drop its settings; run vatbake bake %[2]s, or choose another output with -o", output, path)
			}
		}
	}
	return nil
}

// makes reports whether the recipe at a path writes an output. One that does not load is judged by its name.
func makes(path, output string) bool {
	if filekind.Start(path) == nil {
		return false
	}
	r, err := recipe.Load(path)
	if err != nil {
		return paths.Stem(path) == paths.Stem(output)
	}
	return slices.ContainsFunc(r.Models, func(m recipe.Model) bool { return paths.Same(m.OutputPath(), output) })
}
