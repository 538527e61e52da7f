package session

import (
	"slices"

	"github.com/ebitenvat/vat/recipe"
)

// merge returns the models of a new version of the recipe, with the unsaved
// edits made again. Where both changed one key, the unsaved edit stays.
func (s *Session) merge(theirs []recipe.Model) (models []*Model) {
	saved, mine := s.saved.Models, s.sources()
	for i, origin := range origins(saved, theirs) {
		settings := theirs[i]
		at := slices.IndexFunc(mine, func(m *Model) bool {
			return m.origin == origin && (origin >= 0 || m.Settings.OutputPath() == settings.OutputPath())
		})
		if at < 0 {
			// Unless it is new, it was removed here.
			if origin < 0 {
				models = append(models, &Model{Settings: settings, origin: i, files: &imports{}})
			}
			continue
		}
		m := mine[at]
		mine = slices.Delete(mine, at, at+1)
		base := recipe.Model{Dir: s.dir}
		if origin >= 0 {
			base = saved[origin]
		}
		s.reapply(m, &base, &settings)
		s.setSettings(m, settings)
		m.origin = i
		models = append(models, m)
	}
	// The rest are not in the file, and stay if they hold unsaved work.
	for _, m := range mine {
		if m.origin < 0 || differ(&m.Settings, &saved[m.origin]) {
			m.origin = -1
			models = append(models, m)
		}
	}
	return models
}

// reapply makes in theirs the edits that m has had since base.
func (s *Session) reapply(m *Model, base, theirs *recipe.Model) {
	changed, different := changedFields(theirs, base), changedFields(theirs, &m.Settings)
	for _, i := range changedFields(&m.Settings, base) {
		if slices.Contains(changed, i) && slices.Contains(different, i) {
			s.logf(Warning, "%s: %s was changed both here and in %s; saving keeps the edit made here", m.Name(), keyOf(i), s.Title())
		}
		copyFields(theirs, &m.Settings, i)
	}
}

// origins returns which of before each of after is, or -1 for a new model.
func origins(before, after []recipe.Model) []int {
	found := slices.Repeat([]int{-1}, len(after))
	for _, same := range []func(a, b *recipe.Model) bool{
		func(a, b *recipe.Model) bool { return a.Path == b.Path && a.Output == b.Output },
		func(a, b *recipe.Model) bool { return a.Path == b.Path },
		func(a, b *recipe.Model) bool { return a.OutputPath() == b.OutputPath() },
	} {
		for i := range after {
			for j := range before {
				if found[i] < 0 && same(&before[j], &after[i]) && !slices.Contains(found, j) {
					found[i] = j
				}
			}
		}
	}
	return found
}
