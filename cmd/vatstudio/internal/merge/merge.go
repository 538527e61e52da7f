// Package merge joins two sets of edits to one model of a recipe: those made in
// the studio, and those that another program made to the file.
package merge

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// Side is one of the two sets of edits.
type Side int

// The sides.
const (
	Mine Side = iota
	Theirs
)

// Merger makes three-way merges.
type Merger struct {
	// Winner decides where both sides changed one value.
	Winner Side
	// Conflicts names each such value.
	Conflicts []string
}

// Model returns theirs with the edits that lead from base to mine. Clips are the
// names of all the clips in the model's files.
func (m *Merger) Model(name string, base, mine, theirs recipe.Model, clips []string) recipe.Model {
	base, mine, theirs = setting.Clone(base), setting.Clone(mine), setting.Clone(theirs)
	followRenames(&base, &mine, &theirs)
	followRenames(&base, &theirs, &mine)
	// These three keys are one choice, so a change to any is a change to all.
	size, sized := func(r *recipe.Model) string { return fmt.Sprint(r.Scale, r.Height, r.ScaleAs) }, theirs
	if merged(m, name+" › scale", size(&base), size(&mine), size(&theirs)) != size(&theirs) {
		sized = mine
	}
	listed := m.clips(name, &base, &mine, &theirs, clips)
	for _, r := range []*recipe.Model{&base, &mine, &theirs} {
		r.Scale, r.Height, r.ScaleAs = sized.Scale, sized.Height, sized.ScaleAs
		r.Clips, r.Actions, r.AllClips = listed.Clips, listed.Actions, listed.AllClips
	}
	// The result is built on theirs, which is tied to the text of the file.
	m.table(name, reflect.ValueOf(base), reflect.ValueOf(mine), reflect.ValueOf(&theirs).Elem())
	return theirs
}

// Choose records a conflict, and reports whether mine wins it.
func (m *Merger) Choose(place string) (mine bool) {
	if !slices.Contains(m.Conflicts, place) {
		m.Conflicts = append(m.Conflicts, place)
	}
	return m.Winner == Mine
}

func merged[T any](m *Merger, place string, base, mine, theirs T) T {
	return m.value(place, reflect.ValueOf(base), reflect.ValueOf(mine), reflect.ValueOf(theirs)).Interface().(T)
}

func (m *Merger) value(place string, base, mine, theirs reflect.Value) reflect.Value {
	switch t := base.Type(); {
	case alike(mine, base), alike(mine, theirs):
		return theirs
	case alike(theirs, base):
		return mine
	case t.Kind() == reflect.Struct:
		result := reflect.New(t).Elem()
		result.Set(theirs)
		m.table(place, base, mine, result)
		return result
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		result := reflect.New(t.Elem())
		result.Elem().Set(m.value(place, target(base), target(mine), target(theirs)))
		if alike(result.Elem(), reflect.Zero(t.Elem())) {
			return reflect.Zero(t)
		}
		return result
	case t.Kind() == reflect.Slice && hasEntries(place, t):
		return m.list(place, base, mine, theirs)
	case m.Choose(place):
		return mine
	}
	return theirs
}

// table merges key by key, into theirs.
func (m *Merger) table(place string, base, mine, theirs reflect.Value) {
	for _, f := range setting.Fields(base.Type()) {
		field := theirs.FieldByIndex(f.Index)
		field.Set(m.value(place+" › "+f.Key, base.FieldByIndex(f.Index), mine.FieldByIndex(f.Index), field))
	}
}

// target takes a table that is left out for an empty one.
func target(pointer reflect.Value) reflect.Value {
	if pointer.IsNil() {
		return reflect.Zero(pointer.Type().Elem())
	}
	return pointer.Elem()
}

// hasEntries reports false for a list that is one value: a position, a tree's axes or a chain of LODs.
func hasEntries(place string, list reflect.Type) bool {
	return list.Elem().Kind() != reflect.Float64 && !strings.HasSuffix(place, " › blend") && !strings.HasSuffix(place, " › lods")
}
