package merge

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/recipe"
)

// row is an entry of clips or of actions. They are merged as one list, since cutting
// a clip to a range moves it from the first to the second.
type row struct {
	recipe.Action
	Cut bool `toml:"range"`
}

func rowsOf(r *recipe.Model) []row {
	clips := lists.Map(r.Clips, func(c recipe.Clip) row { return row{Action: recipe.Action{Clip: c}} })
	return append(clips, lists.Map(r.Actions, func(a recipe.Action) row { return row{a, true} })...)
}

// BakesAll reports whether a model also bakes the clips that it does not list.
func BakesAll(r *recipe.Model) bool { return r.AllClips || len(r.Clips)+len(r.Actions) == 0 }

// clips returns a model that has only the merged choice of clips.
func (m *Merger) clips(place string, base, mine, theirs *recipe.Model, clips []string) recipe.Model {
	same := func(a, b *recipe.Model) bool { return a.AllClips == b.AllClips && Alike(rowsOf(a), rowsOf(b)) }
	if same(mine, base) || same(mine, theirs) {
		return *theirs
	} else if same(theirs, base) {
		return *mine
	}
	// A clip that is baked without being listed has no entry to merge, so it gets one.
	whole := func(rows []row, clip string) bool {
		return slices.ContainsFunc(rows, func(r row) bool { return r.Source == clip && !r.Cut && r.Overlay == nil })
	}
	var sides [3][]row
	for i, r := range []*recipe.Model{base, mine, theirs} {
		sides[i] = rowsOf(r)
		for _, clip := range clips {
			if BakesAll(r) && !whole(sides[i], clip) {
				sides[i] = append(sides[i], row{Action: recipe.Action{Clip: recipe.Clip{Source: clip}}})
			}
		}
	}
	result := recipe.Model{AllClips: merged(m, place, BakesAll(base), BakesAll(mine), BakesAll(theirs))}
	for _, r := range merged(m, place+" › clips", sides[0], sides[1], sides[2]) {
		switch {
		case r.Cut:
			result.Actions = append(result.Actions, r.Action)
		case !result.AllClips || !Alike(r.Clip, recipe.Clip{Source: r.Source}) || whole(rowsOf(theirs), r.Source):
			result.Clips = append(result.Clips, r.Clip)
		}
	}
	return result
}

// followRenames repeats one side's renames in base and in the other side, so that
// what the other side added under an old name refers to the new one.
func followRenames(base, renamer, other *recipe.Model) {
	if base.Graph == nil || renamer.Graph == nil || other.Graph == nil {
		return
	}
	baked := func(r row) string { return cmp.Or(r.Name, r.Source) }
	eachRename(rowsOf(base), rowsOf(renamer), rowsOf(other), baked, func(_, _ int, old, name string) {
		graphedit.RenameClip(base, old, name)
		graphedit.RenameClip(other, old, name)
	})
	// A rename that is refused is left for the merge to make.
	eachRename(base.Graph.Parameters, renamer.Graph.Parameters, other.Graph.Parameters, nameOf, func(i, j int, _, name string) {
		_, _ = graphedit.RenameParameter(base, i, name), graphedit.RenameParameter(other, j, name)
	})
	for _, l := range graphedit.Layers(base) {
		in := func(r *recipe.Model) int {
			return slices.IndexFunc(graphedit.Layers(r), func(other graphedit.Layer) bool { return other.Name == l.Name })
		}
		if in(renamer) >= 0 && in(other) >= 0 {
			o := graphedit.Layers(other)[in(other)]
			eachRename(*l.States, *graphedit.Layers(renamer)[in(renamer)].States, *o.States, nameOf, func(i, j int, _, name string) {
				_, _ = l.RenameState(i, name), o.RenameState(j, name)
			})
		}
	}
}

func nameOf[T any](entry T) string { return reflect.ValueOf(entry).FieldByName("Name").String() }

// eachRename gives the indices in base and in other of each entry that only the renamer renamed.
func eachRename[T any](base, renamer, other []T, name func(T) string, visit func(i, j int, old, name string)) {
	find := func(list []T, wanted string) int {
		return slices.IndexFunc(list, func(entry T) bool { return name(entry) == wanted })
	}
	for n, i := range match("", reflect.ValueOf(base), reflect.ValueOf(renamer)) {
		if now := name(renamer[n]); i >= 0 && find(base, now) < 0 && find(other, now) < 0 && find(other, name(base[i])) >= 0 {
			visit(i, find(other, name(base[i])), name(base[i]), now)
		}
	}
}
