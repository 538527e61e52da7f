package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/ebitenvat/vat/internal/shaderzip"
)

const archive = "ebitenvat/precompiled/direct3d.zip"

// precompile compiles the shaders that changed into the archive. With -check it needs no compiler.
func precompile(shaders []shader) error {
	engine, upToDate, err := readArchive(shaders)
	switch {
	case err != nil:
		return err
	case flag.NArg() > 0:
		return errors.New("the archive holds every shader, so precompile takes no names")
	case upToDate:
		fmt.Printf("%s is up to date, with %d shaders.\n", archive, len(shaders))
		return nil
	case *dryRun:
		return fmt.Errorf("%s is stale; run go generate ./ebitenvat/precompiled", archive)
	}
	if err := compileForDirect3D(shaders); err != nil {
		return err
	}
	var compiled []shaderzip.Shader
	for _, s := range shaders {
		compiled = append(compiled, s.Shader)
	}
	data, err := shaderzip.Encode(engine, compiled)
	if err != nil {
		return err
	}
	return os.WriteFile(archive, data, 0o644)
}

// readArchive calls reuse with the archive and the version of Ebitengine in go.mod.
func readArchive(shaders []shader) (engine string, upToDate bool, err error) {
	version, err := exec.Command("go", "list", "-m", "-f", "{{.Version}}", shaderzip.EngineModule).Output()
	if err != nil {
		return "", false, fmt.Errorf("go list: %w", err)
	}
	engine = strings.TrimSpace(string(version))
	old, _ := os.ReadFile(archive) // a missing archive is as stale as a damaged one
	return engine, reuse(old, engine, shaders), nil
}

// reuse gives the shaders that have not changed their bytecode from an old archive.
func reuse(old []byte, engine string, shaders []shader) (upToDate bool) {
	a, err := shaderzip.Open(old)
	if err != nil || a.Engine() != engine {
		return false
	}
	reused := 0
	for i, s := range shaders {
		if kept, err := a.Shader(s.Name); err == nil && kept.SourceID == s.SourceID {
			shaders[i].Shader = kept
			reused++
		}
	}
	return reused == len(shaders) && reused == a.Len()
}
