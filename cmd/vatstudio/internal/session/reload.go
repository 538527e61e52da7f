package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
	"github.com/ebitenvat/vat/recipe"
)

// reload takes in what another program has changed in the recipe, and then calls next. Where the
// same value has an unsaved edit, it first asks which to keep. It reports false if the file has errors.
func (s *Session) reload(next func()) bool {
	d, err := readRecipe(s.Path)
	if s.retract(topic{kind: aboutFile}); err != nil {
		s.say(topic{kind: aboutFile}, Error, err.Error())
		return false
	}
	d.stored = s.recognize(d.saved.Models)
	take := func(winner merge.Side) func() {
		return func() {
			s.takeOutsideEdits(d, winner)
			next()
		}
	}
	var trial merge.Merger
	if s.merged(&trial, s.snapshot(), d.stored); len(trial.Conflicts) == 0 {
		take(merge.Theirs)()
		return true
	}
	const mostListed = 6
	if n := len(trial.Conflicts); n > mostListed {
		trial.Conflicts = append(trial.Conflicts[:mostListed-1], fmt.Sprint("and ", n-mostListed+1, " more"))
	}
	s.Question = &Question{
		Text: "Another program changed " + s.Title() + " where you have edits that are not saved:\n• " +
			strings.Join(trial.Conflicts, "\n• ") + "\nEvery other change of both is kept.",
		Confirm: Choice{"Keep mine", take(merge.Mine)}, Other: Choice{"Use the file's", take(merge.Theirs)},
	}
	return true
}

// takeOutsideEdits also makes them in the history, so that Undo does not take them back.
func (s *Session) takeOutsideEdits(d document, winner merge.Side) {
	s.logf(Info, "%s changed; reloading", s.Title())
	theirs := func(then snapshot) snapshot { return s.merged(&merge.Merger{Winner: merge.Theirs}, then, d.stored) }
	now := s.merged(&merge.Merger{Winner: winner}, s.snapshot(), d.stored)
	// After "Keep mine", one Undo gives the file's values.
	s.undo = append(s.undo, s.snapshot())
	s.rewriteHistory(theirs, now)
	for i, m := range d.stored.models {
		m.Settings = merge.Assign(d.stored.settings[i], m.Settings)
	}
	d.own = s.own
	s.document = d
	s.restore(now)
	for _, m := range now.models {
		// The estimate logs a graph's problems with their lines.
		if len(m.Graph().Problems) > 0 {
			s.invalidate(m)
		}
	}
}

// merged returns mine with the changes that lead from the stored recipe to theirs.
func (s *Session) merged(merger *merge.Merger, mine, theirs snapshot) snapshot {
	result := snapshot{selected: mine.selected}
	for _, m := range merge.Order(merger, "models", s.stored.models, mine.models, theirs.models) {
		base, here, there := s.stored.of(m), mine.of(m), theirs.of(m)
		kept := there
		switch {
		case here != nil && there != nil:
			if base == nil {
				base = &recipe.Model{Dir: s.Dir}
			}
			kept = new(merger.Model(m.Name(), *base, *here, *there, m.SourceNames()))
		case merge.Alike(here, base):
		case merge.Alike(there, base), merger.Choose(m.Name()):
			kept = here
		}
		if kept != nil {
			result.models, result.settings = append(result.models, m), append(result.settings, *kept)
		}
	}
	return result
}

// recognize finds the Model of each entry of a newly read recipe, or makes one.
func (s *Session) recognize(entries []recipe.Model) snapshot {
	found := snapshot{models: make([]*Model, len(entries)), settings: entries}
	for _, known := range []snapshot{s.stored, s.snapshot()} {
		for _, same := range []func(a, b *recipe.Model) bool{
			func(a, b *recipe.Model) bool { return a.Path == b.Path && a.OutputPath() == b.OutputPath() },
			func(a, b *recipe.Model) bool { return a.OutputPath() == b.OutputPath() },
			func(a, b *recipe.Model) bool { return a.Path == b.Path },
		} {
			for i := range entries {
				for j, m := range known.models {
					if found.models[i] == nil && same(&known.settings[j], &entries[i]) && !slices.Contains(found.models, m) {
						found.models[i] = m
					}
				}
			}
		}
	}
	for i, m := range found.models {
		if m == nil {
			found.models[i] = newModel(entries[i])
		}
	}
	return found
}
