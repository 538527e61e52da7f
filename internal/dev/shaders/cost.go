package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
)

// cost prints what real compilers make of the shaders, and installs those compilers if it must.
func cost(shaders []shader) error {
	header := "shader	Intel: SIMD	instructions	spills	fills	"
	if *direct3D {
		header += "Direct3D: instructions	registers	in arrays	"
		if _, _, err := readArchive(shaders); err != nil {
			return err
		}
		if err := compileForDirect3D(shaders); err != nil {
			return err
		}
	}
	var spilling []string
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, header)
	for _, s := range shaders {
		intel, err := compileForIntel(s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		if intel.spills > 0 {
			spilling = append(spilling, s.Name)
		}
		fmt.Fprintf(table, "%s	%d	%d	%d	%d	", s.Name, intel.width, intel.instructions, intel.spills, intel.fills)
		if *direct3D {
			cost, err := parseListing(s.Listing)
			if err = errors.Join(err, writeListing(*listings, s.Name, s.Listing)); err != nil {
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

func compileForIntel(s shader) (intelCost, error) {
	cmd := exec.Command("bash", "internal/dev/shaders/intel/run.sh", s.GLSLES.Vertex)
	cmd.Stdin = strings.NewReader(s.GLSLES.Fragment)
	messages, err := cmd.CombinedOutput()
	if err != nil {
		return intelCost{}, fmt.Errorf("%s: %w\n%s", cmd.Args[1], err, messages)
	}
	return parseIntel(string(messages))
}
