// Generate compiles the shaders that changed into package precompiled's archive.
// With -check it only fails if any did, and needs no compiler. It runs in the
// module's root folder.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/ebitenvat/vat/ebitenvat/precompiled/internal/archive"
	"github.com/ebitenvat/vat/internal/dev/collect"
	"github.com/ebitenvat/vat/internal/dev/dxbc"
	"github.com/ebitenvat/vat/kage"
)

const file = "ebitenvat/precompiled/direct3d.zip"

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "fail if "+file+" is stale, and change nothing")
	flag.Parse()
	if err := run(*check); err != nil {
		log.Fatal(err)
	}
}

func run(check bool) error {
	version, err := exec.Command("go", "list", "-m", "-f", "{{.Version}}", archive.EngineModule).Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	engine := strings.TrimSpace(string(version))
	sources, err := collect.Shaders(kage.Names())
	if err != nil {
		return err
	}
	old, _ := os.ReadFile(file) // a missing archive is as stale as a damaged one
	shaders, changed, upToDate := reuse(old, engine, sources)
	if upToDate {
		fmt.Printf("%s is up to date, with %d shaders.\n", file, len(shaders))
		return nil
	}
	if check {
		return fmt.Errorf("%s is stale; run go generate ./ebitenvat/precompiled", file)
	}

	var work []collect.Shader
	for _, i := range changed {
		work = append(work, sources[i])
	}
	fmt.Printf("Compiling %d of %d shaders.\n", len(work), len(shaders))
	compiled, err := dxbc.Compile(work)
	if err != nil {
		return err
	}
	for k, i := range changed {
		shaders[i] = archive.Shader{Name: work[k].Name, SourceID: work[k].SourceID, Vertex: compiled[k].Vertex, Pixel: compiled[k].Pixel}
	}
	data, err := archive.Encode(engine, shaders)
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o644)
}

// reuse returns a shader from an old archive for each source, and the indices
// of those that must be compiled again.
func reuse(old []byte, engine string, sources []collect.Shader) (shaders []archive.Shader, changed []int, upToDate bool) {
	shaders = make([]archive.Shader, len(sources))
	a, err := archive.Open(old)
	usable := err == nil && a.Engine() == engine
	for i, source := range sources {
		if usable {
			shaders[i], err = a.Shader(source.Name)
		}
		if !usable || err != nil || shaders[i].SourceID != source.SourceID {
			changed = append(changed, i)
		}
	}
	return shaders, changed, usable && len(changed) == 0 && a.Len() == len(sources)
}
