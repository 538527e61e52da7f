// Package dxbc compiles shaders for Direct3D with Microsoft's compiler, under
// Wine if this is not Windows.
package dxbc

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ebitenvat/vat/internal/dev/collect"
)

// Shader is a compiled shader.
type Shader struct {
	Vertex, Pixel []byte
	Listing       string // of the pixel shader
}

// Compile compiles the shaders. It runs in the module's root folder, and keeps
// its results in the user's cache folder, so that only new sources take time.
func Compile(shaders []collect.Shader) ([]Shader, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cache = filepath.Join(cache, "ebitenvat", "dxbc")
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return nil, err
	}
	missing := map[string]string{}
	for _, s := range shaders {
		vertex, pixel := fileNames(s)
		for name, source := range map[string]string{vertex: s.HLSL.Vertex, pixel: s.HLSL.Pixel} {
			if _, err := os.Stat(filepath.Join(cache, name+".asm")); err != nil {
				missing[name] = source
			}
		}
	}
	if len(missing) > 0 {
		if err := compileInto(cache, missing); err != nil {
			return nil, err
		}
	}

	var compiled []Shader
	var errs []error
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(cache, name))
		errs = append(errs, err)
		return data
	}
	for _, s := range shaders {
		vertex, pixel := fileNames(s)
		listing := bytes.TrimRight(read(pixel+".asm"), "\x00")
		compiled = append(compiled, Shader{read(vertex + ".dxbc"), read(pixel + ".dxbc"), string(listing)})
	}
	return compiled, errors.Join(errs...)
}

// fileNames names a shader's two sources by their contents. Most vertex shaders are alike.
func fileNames(s collect.Shader) (vertex, pixel string) {
	return fmt.Sprintf("%x.vs_4_0", sha256.Sum256([]byte(s.HLSL.Vertex))),
		fmt.Sprintf("%s-%x.ps_4_0", s.Name, sha256.Sum256([]byte(s.HLSL.Pixel)))
}

func compileInto(cache string, sources map[string]string) error {
	// Another run must never find half a file in the cache.
	work, err := os.MkdirTemp(cache, "work")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()

	args := []string{"run"}
	if runtime.GOOS != "windows" {
		args = append(args, "-exec", "scripts/wine")
	}
	args = append(args, "./internal/dev/dxbc/compiler")
	for name, source := range sources {
		file := filepath.Join(work, name)
		if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
			return err
		}
		args = append(args, file)
	}
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "DISPLAY=")
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("go %s: %w", strings.Join(args[:len(args)-len(sources)], " "), err)
	}
	for name := range sources {
		for _, file := range []string{name + ".dxbc", name + ".asm"} {
			if err := os.Rename(filepath.Join(work, file), filepath.Join(cache, file)); err != nil {
				return err
			}
		}
	}
	return nil
}
