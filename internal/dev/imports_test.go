package dev

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module = "github.com/ebitenvat/vat/"
	engine = "github.com/hajimehoshi/ebiten/"
)

// links returns, for each package of the module, all that it imports on goos,
// directly or not. The module's own packages go by their folders.
func links(t *testing.T, goos, goarch string) map[string][]string {
	t.Helper()
	cmd := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...")
	cmd.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		fields := strings.Fields(line)
		all[fields[0]] = fields[1:]
	}
	return all
}

// under reports whether a package is one of roots, or inside one.
func under(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		return strings.HasPrefix(pkg+"/", strings.TrimSuffix(root, "/")+"/")
	})
}

func TestImportsPointOneWay(t *testing.T) {
	// What a game must not pay for.
	tools := []string{
		"bake", "cmd", "examples", "flag", "testing", "github.com/qmuntal", "github.com/pelletier",
		"github.com/spf13", "github.com/schollz",
	}
	forbidden := map[string][]string{
		"graph":                 append([]string{"sockets", "asset", "kage", "ebitenvat", engine}, tools...),
		"sockets":               append([]string{"asset", "kage", "ebitenvat", engine}, tools...),
		"body":                  append([]string{"kage", "ebitenvat", engine}, tools...),
		"asset":                 append([]string{"kage", "ebitenvat", engine}, tools...),
		"kage":                  append([]string{"ebitenvat", engine}, tools...),
		"ebitenvat":             append([]string{"ebitenvat/precompiled"}, tools...),
		"ebitenvat/precompiled": tools,
		"bake":                  {"kage", "ebitenvat", "cmd", "examples", engine},
		"cmd/vatbake":           {engine},
		"examples/server":       {engine},
	}
	for goos, goarch := range map[string]string{"linux": "amd64", "windows": "amd64", "darwin": "arm64", "js": "wasm"} {
		all := links(t, goos, goarch)
		for pkg, roots := range forbidden {
			if all[pkg] == nil {
				t.Errorf("%s: there is no package %s", goos, pkg)
			}
			if i := slices.IndexFunc(all[pkg], func(dep string) bool { return under(dep, roots...) }); i >= 0 {
				t.Errorf("%s: %s links %s", goos, pkg, all[pkg][i])
			}
		}
	}
}

func TestOnlyDrawingLinksEbitengine(t *testing.T) {
	for pkg, deps := range links(t, "linux", "amd64") {
		// An internal package counts against those that import it.
		if under(pkg, "ebitenvat", "cmd/vatstudio", "examples", "internal") {
			continue
		}
		if slices.ContainsFunc(deps, func(dep string) bool { return under(dep, engine) }) {
			t.Errorf("%s links Ebitengine", pkg)
		}
	}
}
