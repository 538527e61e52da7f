package join

import (
	"slices"
	"strings"
)

// resolves are the variants of Trace and Resolve. kage/resolve.kage says what their switches mean.
// docs/contributing.md has what each one saves.
var resolves = []shader{
	variant("resolve", "resolve", "plain physical"),
	variant("resolve-coarse", "resolve", "plain physical coarse"),
	variant("resolve-classic", "resolve", "plain"),
	variant("resolve-classic-coarse", "resolve", "plain coarse"),
	variant("resolve-planes", "resolve", "plain planes"),
	variant("resolve-detailed", "resolve", ""),
	variant("resolve-detailed-planes", "resolve", "planes"),
	variant("resolve-cutout", "resolve", "cutout"),
	variant("resolve-cutout-planes", "resolve", "cutout planes"),

	variant("trace", "trace", ""),
	variant("trace-coarse", "trace", "plain coarse"),
	variant("trace-cutout", "trace", "cutout"),
	variant("shade", "resolve", "traced plain"),
	variant("shade-detailed", "resolve", "traced"),
	variant("shade-shape", "resolve", "traced plain planes onlyShape"),
	variant("shade-base", "resolve", "traced plain planes onlyBase"),
	variant("shade-planes", "resolve", "traced planes"),
}

// variant returns a pass with the named switches on, and the others off.
func variant(name, pass, on string) shader {
	switches := []string{"traced", "plain", "physical", "coarse", "cutout", "planes", "onlyShape", "onlyBase"}
	for i, s := range switches {
		if !slices.Contains(strings.Fields(on), s) {
			switches[i] = "!" + s
		}
	}
	const pieces = "software number block mesh triangle point tree sample normal color surface material uv texture light shade intersect search hit "
	return shader{name, strings.Join(switches, " "), pieces + pass}
}
