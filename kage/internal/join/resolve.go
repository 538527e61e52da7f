package join

import (
	"slices"
	"strings"
)

// resolves returns the variants of Resolve. kage/resolve.kage says what their switches mean.
func resolves() []shader {
	all := []shader{resolve("resolve-silhouette", "silhouette"), resolve("resolve-silhouette-cutout", "silhouette cutout")}
	for _, v := range [...]struct{ name, on string }{
		{"resolve", "plain"},
		{"resolve-coarse", "plain coarse"},
		{"resolve-bare", "plain bare"},
		{"resolve-bare-coarse", "plain bare coarse"},
	} {
		all = append(all, resolve(v.name, v.on+" physical"), resolve(v.name+"-classic", v.on+" classic"), resolve(v.name+"-planes", v.on+" planes"))
	}
	for _, v := range [...]struct{ name, on string }{
		{"resolve-mapped", ""},
		{"resolve-detailed", "detailed"},
		{"resolve-cutout", "detailed cutout"},
	} {
		all = append(all, resolve(v.name, v.on), resolve(v.name+"-planes", v.on+" planes"))
	}
	return all
}

// resolve returns the variant with the named switches on, and the others off.
func resolve(name, on string) shader {
	switches := []string{"plain", "bare", "physical", "classic", "coarse", "detailed", "cutout", "planes", "silhouette"}
	for i, s := range switches {
		if !slices.Contains(strings.Fields(on), s) {
			switches[i] = "!" + s
		}
	}
	const pieces = "software number block mesh triangle point tree sample normal color surface material uv texture light shade trace resolve"
	return shader{name, strings.Join(switches, " "), pieces}
}
