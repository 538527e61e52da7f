// Shadercost prints what real compilers make of the named shaders, or of all:
//
//	go run ./internal/dev/shadercost resolve merge
//
// It runs in the module's root folder, on Debian, and installs what it needs.
// It fails if a shader spills registers to memory on Intel.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/ebitenvat/vat/internal/dev/collect"
	"github.com/ebitenvat/vat/internal/dev/dxbc"
	"github.com/ebitenvat/vat/kage"
)

func main() {
	log.SetFlags(0)
	direct3D := flag.Bool("direct3d", true, "ask Microsoft's compiler")
	listings := flag.String("listings", "", "write Microsoft's assembly listings to this `folder`")
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = kage.Names()
	}
	if err := run(names, *direct3D, *listings); err != nil {
		log.Fatal(err)
	}
}

func run(names []string, direct3D bool, listings string) error {
	shaders, err := collect.Shaders(names)
	if err != nil {
		return err
	}
	var compiled []dxbc.Shader
	header := "shader	Intel: SIMD	instructions	spills	fills	"
	if direct3D {
		header += "Direct3D: instructions	registers	in arrays	"
		if compiled, err = dxbc.Compile(shaders); err != nil {
			return err
		}
	}
	var spilling []string
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, header)
	for i, s := range shaders {
		intel, err := compileForIntel(s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		if intel.spills > 0 {
			spilling = append(spilling, s.Name)
		}
		fmt.Fprintf(table, "%s	%d	%d	%d	%d	", s.Name, intel.width, intel.instructions, intel.spills, intel.fills)
		if direct3D {
			cost, err := parseListing(compiled[i].Listing)
			if err = errors.Join(err, writeListing(listings, s.Name, compiled[i].Listing)); err != nil {
				return fmt.Errorf("%s: %w", s.Name, err)
			}
			fmt.Fprintf(table, "%d	%d	%d	", cost.instructions, cost.registers, cost.inArrays)
		}
		fmt.Fprintln(table)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if len(spilling) > 0 {
		return fmt.Errorf("these spill on Intel: %s", strings.Join(spilling, ", "))
	}
	return nil
}

func writeListing(dir, name, listing string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name+".asm"), []byte(listing), 0o644)
}

func compileForIntel(s collect.Shader) (intelCost, error) {
	cmd := exec.Command("bash", "internal/dev/shadercost/intel/run.sh", s.GLSLES.Vertex)
	cmd.Stdin = strings.NewReader(s.GLSLES.Fragment)
	messages, err := cmd.CombinedOutput()
	if err != nil {
		return intelCost{}, fmt.Errorf("%s: %w\n%s", cmd.Args[1], err, messages)
	}
	return parseIntel(string(messages))
}
