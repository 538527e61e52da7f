// Package names finds names, makes them unique, and suggests one for a misspelling.
package names

import (
	"fmt"
	"slices"
	"strings"
)

// Find returns the index of a clip's name in valid, as [Index] has it, or -1 and false.
func Find(name string, valid []string) (int, bool) {
	if i := slices.Index(valid, name); i >= 0 {
		return i, true
	}
	if i, ok := Index(valid)[name]; ok {
		return i, true
	}
	return -1, false
}

// Index maps each name to its first place in valid. It also has the [Short] form of
// each name, unless that is a name itself, or the short form of another too.
func Index(valid []string) map[string]int {
	index, uses := make(map[string]int, len(valid)), map[string]int{}
	for _, name := range valid {
		uses[Short(name)]++
	}
	for i, name := range slices.Backward(valid) {
		index[name] = i
		if short := Short(name); short != "" && uses[short] == 1 {
			index[short] = i
		}
	}
	return index
}

// Short returns a clip's name without what exporters put around it: "Walk" for
// "Armature|Walk", and for "Armature|Walk|BaseLayer".
func Short(name string) string {
	for _, layer := range []string{"|BaseLayer", "|Base Layer", "|Layer0"} {
		name = strings.TrimSuffix(name, layer)
	}
	return name[strings.LastIndexByte(name, '|')+1:]
}

// Nearest returns the valid name closest to name, or "" if there are none.
func Nearest(name string, valid []string) string {
	best, least := "", 0
	want := fold(name)
	for i, candidate := range valid {
		have := fold(candidate)
		d := 2 * distance(want, have)
		// "Walk" means "Armature|Walk" or "Walking_A" sooner than "Idle".
		if d > 3 && len(want) >= 3 && strings.Contains(string(have), string(want)) {
			d = 3
		}
		if i == 0 || d < least {
			best, least = candidate, d
		}
	}
	return best
}

// Hint returns ` (did you mean "x"?)` to end an error about name, or "" if
// there are no valid names.
func Hint(name string, valid []string) string {
	if len(valid) == 0 {
		return ""
	}
	if matches := slices.DeleteFunc(slices.Clone(valid), func(full string) bool { return Short(full) != name }); len(matches) > 1 {
		return fmt.Sprintf(" (did you mean %q or %q?)", matches[0], matches[1])
	}
	return fmt.Sprintf(" (did you mean %q?)", Nearest(name, valid))
}

// Unique returns the names with each empty one replaced by kind and its index,
// and each repeat numbered, as in "Head_2". A name's first use never changes.
func Unique(kind string, given []string) []string {
	taken := make(map[string]bool, len(given))
	for _, name := range given {
		taken[name] = true
	}
	uses := make(map[string]int, len(given))
	unique := make([]string, len(given))
	for i, name := range given {
		base := name
		if name == "" {
			base = fmt.Sprintf("%s%d", kind, i)
		}
		unique[i] = base
		if name != "" && uses[base] == 0 {
			uses[base] = 1
			continue
		}
		for n := max(uses[base], 1); taken[unique[i]]; {
			n++
			unique[i] = fmt.Sprintf("%s_%d", base, n)
			if name != "" {
				uses[base] = n
			}
		}
		taken[unique[i]] = true
	}
	return unique
}

// Free returns name, with a number if it is taken.
func Free(name string, taken []string) string {
	return Unique("", append(slices.Clip(taken), name))[len(taken)]
}

// fold also shortens, since distance is quadratic and names come from files.
func fold(name string) []rune {
	r := []rune(strings.ToLower(name[:min(len(name), 512)]))
	return r[:min(len(r), 128)]
}

// distance is Levenshtein's.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
