package merge

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/preview"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// list merges entry by entry.
func (m *Merger) list(place string, base, mine, theirs reflect.Value) reflect.Value {
	// An entry's number is its index in base, or one past those if it is new.
	entries := map[int]*[3]reflect.Value{}
	var orders [3][]int
	for side, list := range []reflect.Value{base, mine, theirs} {
		for i, number := range match(place, base, list) {
			for other := base.Len(); number < 0; other++ {
				// Both sides may have added the same entry.
				if e := entries[other]; e == nil || !e[side].IsValid() && identities(place, e[1])[0] == identities(place, list.Index(i))[0] {
					number = other
				}
			}
			if entries[number] == nil {
				entries[number] = new([3]reflect.Value)
			}
			entries[number][side], orders[side] = list.Index(i), append(orders[side], number)
		}
	}
	result := reflect.Zero(base.Type())
	for _, number := range Order(m, place, orders[0], orders[1], orders[2]) {
		if v := m.entry(place, entries[number][0], entries[number][1], entries[number][2]); v.IsValid() {
			result = reflect.Append(result, v)
		}
	}
	return result
}

// entry merges three versions of an entry. One that is absent is the zero Value.
func (m *Merger) entry(place string, base, mine, theirs reflect.Value) reflect.Value {
	present := cmp.Or(base, mine, theirs)
	place += " › " + identities(place, present)[0]
	switch {
	case mine.IsValid() && theirs.IsValid():
		return m.value(place, cmp.Or(base, reflect.Zero(present.Type())), mine, theirs)
	case alike(mine, base):
		return theirs
	case alike(theirs, base), alike(theirs, mine), m.Choose(place):
		return mine
	}
	return theirs
}

// Order returns every entry of mine and theirs, in the order of the side that moved any. An
// entry that only the other side has follows the one that it follows there.
func Order[T comparable](m *Merger, place string, base, mine, theirs []T) []T {
	shared := func(list []T) []T {
		return lists.Filter(list, func(e T) bool {
			return slices.Contains(base, e) && slices.Contains(mine, e) && slices.Contains(theirs, e)
		})
	}
	before, here, there := shared(base), shared(mine), shared(theirs)
	order, other := slices.Clone(theirs), mine
	// The first transition that holds is taken, and a layer plays over those before it.
	matters := strings.HasSuffix(place, " › transition") || strings.HasSuffix(place, " › layer")
	if !slices.Equal(here, before) && !slices.Equal(here, there) && (slices.Equal(there, before) || matters && m.Choose(place+" › order")) {
		order, other = slices.Clone(mine), theirs
	}
	at := 0
	for _, e := range other {
		if i := slices.Index(order, e); i >= 0 {
			at = i + 1
			continue
		}
		for at < len(order) && !slices.Contains(other, order[at]) {
			at++
		}
		order, at = slices.Insert(order, at, e), at+1
	}
	return order
}

// match returns the index in base of each entry of a list, or -1 for a new one.
func match(place string, base, list reflect.Value) []int {
	describe := func(list reflect.Value) (all [][]string) {
		for _, entry := range list.Seq2() {
			all = append(all, identities(place, entry))
		}
		return all
	}
	before, after := describe(base), describe(list)
	found, taken := slices.Repeat([]int{-1}, list.Len()), make([]bool, base.Len())
	pair := func(same func(i, j int) bool) {
		for j := range found {
			for i := 0; found[j] < 0 && i < len(taken); i++ {
				if !taken[i] && same(i, j) {
					found[j], taken[i] = i, true
				}
			}
		}
	}
	pair(func(i, j int) bool { return before[i][0] == after[j][0] && alike(base.Index(i), list.Index(j)) })
	for pass := 0; len(before) > 0 && pass < len(before[0]); pass++ {
		pair(func(i, j int) bool { return before[i][pass] == after[j][pass] })
	}
	pair(func(i, j int) bool { return i == j && onlyRenamed(base.Index(i), list.Index(j)) })
	return found
}

func onlyRenamed(a, b reflect.Value) bool {
	if a.Kind() != reflect.Struct || !a.FieldByName("Name").IsValid() {
		return false
	}
	renamed := reflect.New(a.Type()).Elem()
	renamed.Set(a)
	renamed.FieldByName("Name").Set(b.FieldByName("Name"))
	return alike(renamed, b)
}

// identities returns what tells an entry from the others of its list. The first is also
// its name for the user, and the rest recognize it once that has been edited.
func identities(place string, entry reflect.Value) []string {
	switch e := entry.Interface().(type) {
	case string:
		if c, _ := graph.ParseCondition(e); strings.HasSuffix(place, " › when") {
			return []string{e, c.Parameter}
		}
		return []string{e}
	case row:
		return []string{cmp.Or(e.Name, e.Source), fmt.Sprint(e.Source, " ", e.Start, e.End)}
	case recipe.Event:
		at := fmt.Sprint(e.Time)
		if e.Frame != nil {
			at = fmt.Sprint("frame ", *e.Frame)
		}
		return []string{e.Name + " at " + at, e.Name, at}
	case recipe.Socket:
		return []string{cmp.Or(e.Name, e.Node), e.Node}
	case recipe.Part:
		return []string{cmp.Or(e.Name, e.File) + strings.Join(append([]string{""}, e.Meshes...), " "), e.File}
	case recipe.SkinTexture:
		return []string{strings.TrimSpace(e.Name + " " + e.Material)}
	case preview.Node:
		return []string{strings.TrimSpace(e.Layer + " " + e.State)}
	case graph.Transition:
		return []string{fmt.Sprint(e.From, " to ", e.To, " ", e.When), e.From + " to " + e.To}
	case graph.Motion:
		return []string{fmt.Sprint(cmp.Or(e.Clip, "tree"), " at ", e.At), e.Clip, fmt.Sprint(e.At, e.Weight)}
	}
	// Any other table goes by its first key: a name, a joint or a material.
	return []string{fmt.Sprint(entry.FieldByIndex(setting.Fields(entry.Type())[0].Index))}
}
