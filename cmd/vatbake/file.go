package main

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ebitenvat/vat/asset"
)

// fileKind is what a file named on the command line holds.
type fileKind int

const (
	modelFile fileKind = iota
	recipeFile
	vatFile
)

var (
	modelStart  = regexp.MustCompile(`^\x{feff}?\s*(glTF|Kaydara FBX|FBXHeader|[{;])`)
	recipeModel = regexp.MustCompile(`(?m)^\x{feff}?\s*model\s*=\s*["']`)
)

// kindOf goes by a file's content. If that is of no known kind it goes by the
// name, so that the right reader explains what is wrong.
func kindOf(path string) fileKind {
	start := readStart(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case bytes.HasPrefix(start, []byte("\x89VAT")):
		return vatFile
	case modelStart.Match(start):
		return modelFile
	case extension == ".toml" || recipeModel.Match(start):
		return recipeFile
	case extension == ".vat":
		return vatFile
	}
	return modelFile
}

func readStart(path string) []byte {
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

// osFiles opens a path as typed, which errors then repeat.
type osFiles struct{}

func (osFiles) Open(name string) (fs.File, error) { return os.Open(name) }

func loadAsset(path string, maxBytes int64) (*asset.Asset, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	return asset.Load(osFiles{}, path, &asset.LoadOptions{MaxBytes: maxBytes})
}
