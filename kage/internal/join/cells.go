package join

import (
	"slices"
	"strings"
)

// cellShaders render cells.
var cellShaders = []shader{
	// The variants of Trace and Resolve. kage/resolve.kage says what their switches mean,
	// and docs/contributing.md what each one saves.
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

	{"store", "", "number store"},
	{"fill", "", "fill"},
	{"gather", "", "number gather"},
	{"joints", "", "number block mesh frame skeleton joints"},
	{"joints-given", "", "number skeleton given"},
	{"chains", "", "number block mesh frame skeleton chains"},
	{"pose", "jointed", "number block frame skeleton pose"},
	{"pose-matrices", "!jointed", "number block frame skeleton pose"},
	{"deform-bones", "!morphed", "software number block mesh basis normal offset skin deform"},
	{"deform-morphed", "morphed", "software number block mesh basis normal offset skin deform"},
	{"deform-vertices", "", "software number block mesh frame basis normal morph deform"},
	{"orient-bones", "!morphed", "software number block mesh basis normal offset skin orient"},
	{"orient-morphed", "morphed", "software number block mesh basis normal offset skin orient"},
	{"orient-vertices", "", "software number block mesh frame basis normal morph orient"},
	{"bound", "!plain", "number block mesh triangle point tree sample bound"},
	{"face", "!plain", "software number block mesh triangle point normal uv face"},
	{"front", "!plain", "software number block mesh triangle tree front"},
	{"merge", "", "software number block tree merge"},
	{"bin", "", "software number block tree bin"},
	{"relight", "", "number color surface light relight"},
	{"join", "", "number color surface cell join"},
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
