package session

import (
	"slices"

	"github.com/ebitenvat/vat/recipe"
)

// history holds the recipe as it was before each edit, and before each undo.
type history struct {
	undo, redo []snapshot
	// During a gesture, only the first edit is remembered.
	inGesture, remembered bool
}

// snapshot is the recipe at one time.
type snapshot struct {
	models   []*Model
	settings []recipe.Model
	selected *Model
}

const maxUndo = 200

func (s *Session) snapshot() snapshot {
	now := snapshot{models: s.sources(), selected: s.selected}
	for _, m := range now.models {
		now.settings = append(now.settings, m.Settings)
	}
	return now
}

// remember comes before every edit.
func (s *Session) remember() {
	if !s.inGesture || !s.remembered {
		s.undo, s.redo = append(s.undo[max(0, len(s.undo)+1-maxUndo):], s.snapshot()), nil
		s.remembered = true
	}
}

// BeginGesture makes one step of the edits from now to EndGesture, such as those of a drag.
func (s *Session) BeginGesture() { s.inGesture, s.remembered = true, false }

// EndGesture lets each edit be a step again.
func (s *Session) EndGesture() { s.inGesture = false }

// CanUndo reports whether there was an edit since the recipe was opened.
func (s *Session) CanUndo() bool { return len(s.undo) > 0 }

// CanRedo reports whether there was an undo since the last edit.
func (s *Session) CanRedo() bool { return len(s.redo) > 0 }

// Undo takes back the latest edit or reload, also once it has been saved.
func (s *Session) Undo() { s.travel(&s.undo, &s.redo) }

// Redo takes back the latest undo.
func (s *Session) Redo() { s.travel(&s.redo, &s.undo) }

func (s *Session) travel(from, to *[]snapshot) {
	if len(*from) == 0 {
		return
	}
	then := (*from)[len(*from)-1]
	*from, *to, s.remembered = (*from)[:len(*from)-1], append(*to, s.snapshot()), false
	for i, m := range then.models {
		settings := m.Settings
		copyFields(&settings, &then.settings[i], changedFields(&settings, &then.settings[i])...)
		s.setSettings(m, settings)
	}
	// The model that changes is brought into view.
	if slices.Contains(then.models, then.selected) {
		s.selected = then.selected
	}
	s.setModels(slices.Concat(then.models, s.vats()))
}

// disown marks the models that only the history has as absent from the file, once that has changed.
func (s *Session) disown() {
	for _, then := range slices.Concat(s.undo, s.redo) {
		for _, m := range then.models {
			if !slices.Contains(s.models, m) {
				m.origin = -1
			}
		}
	}
}
