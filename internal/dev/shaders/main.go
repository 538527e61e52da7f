// Shaders checks what Ebitengine's shadercollector prints, which it reads from
// standard input: every shader of package kage was collected and translated, and
// glslang accepts the GLSL ES and the HLSL.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/internal/dev/collect"
	"github.com/ebitenvat/vat/kage"
)

type shader struct {
	collect.Shader
	Source string
	MSL    struct{ Shader string }
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var shaders []shader
	if err := json.NewDecoder(os.Stdin).Decode(&shaders); err != nil {
		return fmt.Errorf("reading the collector's output: %w", err)
	}
	for _, name := range kage.Names() {
		source := string(kage.Source(name))
		i := slices.IndexFunc(shaders, func(s shader) bool { return s.Source == source })
		if i < 0 {
			return fmt.Errorf("%s: the collector did not find it, so a game cannot precompile it", name)
		}
		if err := shaders[i].validate(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	fmt.Printf("%d shaders were collected and translated.\n", len(kage.Names()))
	return nil
}

func (s shader) validate() error {
	if !strings.Contains(s.MSL.Shader, "fragment ") {
		return errors.New("the MSL has no fragment function")
	}
	return errors.Join(
		glslang(s.GLSLES.Vertex, "-S", "vert"),
		glslang(s.GLSLES.Fragment, "-S", "frag"),
		glslang(s.HLSL.Vertex, "-S", "vert", "-D", "-V", "-Od", "-e", "VSMain", "-o", os.DevNull),
		glslang(s.HLSL.Pixel, "-S", "frag", "-D", "-V", "-Od", "-e", "PSMain", "-o", os.DevNull),
	)
}

func glslang(source string, args ...string) error {
	if source == "" {
		return errors.New("a translation is missing; collect with -target glsl,hlsl,msl")
	}
	cmd := exec.Command("glslangValidator", append([]string{"--stdin"}, args...)...)
	cmd.Stdin = strings.NewReader(source)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}
