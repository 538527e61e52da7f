// Shaders checks what Ebitengine's shadercollector prints, which it reads from
// standard input: every Fragment function in the given folder was collected and
// translated, and glslang accepts the GLSL ES and the HLSL.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const module = "github.com/ebitenvat/vat/"

type shader struct {
	Package, Source, SourceID string

	GLSLES struct{ Vertex, Fragment string }
	HLSL   struct{ Vertex, Pixel string }
	MSL    struct{ Shader string }

	file string // that holds its Fragment function
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: shaders FOLDER < collected.json")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(dir string) error {
	var shaders []shader
	if err := json.NewDecoder(os.Stdin).Decode(&shaders); err != nil {
		return fmt.Errorf("reading the collector's output: %w", err)
	}
	shaders = slices.DeleteFunc(shaders, func(s shader) bool { return !strings.HasPrefix(s.Package, module) })
	if len(shaders) == 0 {
		return errors.New("the collector found none of this module's shaders; mark them with //ebitengine:shaderfile")
	}
	if err := matchFiles(dir, shaders); err != nil {
		return err
	}
	for _, s := range shaders {
		name := s.file + " " + s.SourceID
		if err := s.validate(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		fmt.Println("ok", name)
	}
	return nil
}

// matchFiles finds the shaders that each file's Fragment function went into.
func matchFiles(dir string, shaders []shader) error {
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".kage" {
			return err
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		_, entry, found := strings.Cut(string(source), "\nfunc Fragment(")
		if !found {
			return nil
		}
		entry, _, _ = strings.Cut(entry, "\n}")
		collected := false
		for i := range shaders {
			if strings.Contains(shaders[i].Source, entry) {
				shaders[i].file, collected = path, true
			}
		}
		if !collected {
			return fmt.Errorf("%s: its Fragment is in no collected shader, so it cannot be precompiled", path)
		}
		return nil
	})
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
