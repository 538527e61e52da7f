package bake

import (
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
)

// indexOf is slices.Index for names. An accented letter may be one character or two, as macOS writes it.
func indexOf(list []string, name string) int {
	if i := slices.Index(list, name); i >= 0 {
		return i
	}
	name = norm.NFC.String(name)
	return slices.IndexFunc(list, func(other string) bool { return norm.NFC.String(other) == name })
}

func listed(list []string, name string) bool { return indexOf(list, name) >= 0 }

// find returns the index of a name. Its error suggests the nearest valid one.
func find(kind, name string, valid []string) (int, error) {
	if i := indexOf(valid, name); i >= 0 {
		return i, nil
	}
	if len(valid) == 0 {
		return 0, fmt.Errorf("no such %s; the model has none", kind)
	}
	return 0, fmt.Errorf("no such %s%s", kind, names.Hint(name, valid))
}

func clipNames(clips []scene.Clip) []string {
	return lists.Map(clips, func(c scene.Clip) string { return c.Name })
}

func materialNames(s *scene.Scene) []string {
	return lists.Map(s.Materials, func(m scene.Material) string { return m.Name })
}

// distinct returns the first of each name, in order.
func distinct(list []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(list), func(name string) (again bool) {
		again, seen[name] = seen[name], true
		return again
	})
}
