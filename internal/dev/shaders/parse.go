package main

import (
	"errors"
	"fmt"
	"strings"
)

type direct3DCost struct {
	instructions, registers int
	inArrays                int // registers that are indexed at run time, which a GPU may keep in memory
}

// parseListing reads a listing from D3DDisassemble.
func parseListing(listing string) (direct3DCost, error) {
	var cost direct3DCost
	for line := range strings.Lines(listing) {
		var array, n int
		switch {
		case scan(line, "// Approximately %d instruction slots", &n):
			cost.instructions = n
		case scan(line, "dcl_temps %d", &n):
			cost.registers = n
		case scan(line, "dcl_indexableTemp x%d[%d]", &array, &n):
			cost.inArrays += n
		}
	}
	if cost.instructions == 0 {
		return cost, errors.New("the listing has no instruction count")
	}
	return cost, nil
}

type intelCost struct {
	width                       int // pixels that run together
	instructions, spills, fills int
}

// parseIntel reads the driver's debug messages. It compiles a shader for each
// width that fits the registers, and the widest is reported.
func parseIntel(messages string) (intelCost, error) {
	var widest intelCost
	for line := range strings.Lines(messages) {
		var c intelCost
		var loops, cycles int
		if scan(line, "FS SIMD%d shader: %d inst, %d loops, %d cycles, %d:%d spills:fills",
			&c.width, &c.instructions, &loops, &cycles, &c.spills, &c.fills) && c.width > widest.width {
			widest = c
		}
	}
	if widest.width == 0 {
		return widest, fmt.Errorf("the Intel driver gave no statistics:\n%s", messages)
	}
	return widest, nil
}

func scan(line, format string, values ...any) bool {
	_, err := fmt.Sscanf(line, format, values...)
	return err == nil
}
