package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/internal/shaderzip"
	"github.com/ebitenvat/vat/kage"
)

// shader is one shader in each graphics library's language, as Ebitengine's collector prints it.
type shader struct {
	Source string
	GLSLES struct{ Vertex, Fragment string }
	HLSL   struct{ Vertex, Pixel string }
	MSL    struct{ Shader string }

	shaderzip.Shader        // which has no bytecode until it is compiled
	Listing          string // of the pixel shader's bytecode
}

// collect translates the named shaders, or all. It finds them as a game would, through package ebitenvat.
func collect(names []string) (shaders []shader, err error) {
	cmd := exec.Command("go", "run", shaderzip.EngineModule+"/internal/shadercollector", "-target", "glsl,hlsl,msl", "./ebitenvat")
	var all []shader
	if err := readJSON(cmd, &all); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = kage.Names()
	}
	for _, name := range names {
		source := string(kage.Source(name))
		if source == "" {
			return nil, fmt.Errorf("no shader is named %q; there are %s", name, strings.Join(kage.Names(), ", "))
		}
		i := slices.IndexFunc(all, func(s shader) bool { return s.Source == source })
		if i < 0 {
			return nil, fmt.Errorf("%s: the collector did not find it, so a game cannot precompile it", name)
		}
		all[i].Name = name
		shaders = append(shaders, all[i])
	}
	return shaders, nil
}

// readJSON runs a command that prints shaders.
func readJSON(cmd *exec.Cmd, shaders *[]shader) error {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", cmd, err)
	}
	return json.Unmarshal(out, shaders)
}
