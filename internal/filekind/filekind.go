// Package filekind tells a model, a recipe and a .vat apart.
package filekind

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Kind is what a file holds.
type Kind int

// The kinds of file. Whatever is neither of the others is taken for a model.
const (
	Model Kind = iota
	Recipe
	VAT
)

var (
	modelStart  = regexp.MustCompile(`^\x{feff}?\s*(glTF|Kaydara FBX|FBXHeader|[{;])`)
	recipeModel = regexp.MustCompile(`(?m)^\x{feff}?\s*model\s*=\s*["']`)
)

// Of goes by a file's content. If that is of no known kind it goes by the
// name, so that the right reader explains what is wrong, and a damaged .vat can be baked again.
func Of(path string) Kind {
	start := Start(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case bytes.HasPrefix(start, []byte("\x89VAT")):
		return VAT
	case modelStart.Match(start):
		return Model
	case extension == ".toml" || recipeModel.Match(start):
		return Recipe
	case extension == ".vat":
		return VAT
	}
	return Model
}

// Start returns the first bytes of a file, or nil if it cannot be read.
func Start(path string) []byte {
	// Reading a pipe would use it up.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	start, _ := io.ReadAll(io.LimitReader(f, 1<<14))
	return start
}
