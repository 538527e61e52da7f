// Package collect has Ebitengine translate the shaders of package kage.
package collect

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ebitenvat/vat/kage"
)

// Shader is one shader in each graphics library's language.
type Shader struct {
	Name     string
	SourceID string // by which Ebitengine looks for a precompiled shader

	GLSLES struct{ Vertex, Fragment string }
	HLSL   struct{ Vertex, Pixel string }
}

// Shaders translates the named shaders. It runs the go command in the current module.
func Shaders(names []string) ([]Shader, error) {
	dir, err := os.MkdirTemp("", "shaders")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	for _, name := range names {
		source := kage.Source(name)
		if source == nil {
			return nil, fmt.Errorf("no shader is named %q; there are %s", name, strings.Join(kage.Names(), ", "))
		}
		if err := os.WriteFile(filepath.Join(dir, name), source, 0o644); err != nil {
			return nil, err
		}
	}
	manifest := filepath.Join(dir, "manifest.json")
	text, err := json.Marshal(map[string][]string{"ShaderFiles": names})
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(manifest, text, 0o644); err != nil {
		return nil, err
	}

	cmd := exec.Command("go", "run", "github.com/hajimehoshi/ebiten/v2/internal/shadercollector", "-target", "glsl,hlsl", "-manifest", manifest)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("shadercollector: %w", err)
	}
	var collected []struct {
		Shader
		KageFile string
	}
	if err := json.Unmarshal(out, &collected); err != nil {
		return nil, fmt.Errorf("shadercollector: %w", err)
	}
	var shaders []Shader
	for _, c := range collected {
		c.Name = filepath.Base(c.KageFile)
		shaders = append(shaders, c.Shader)
	}
	return shaders, nil
}
