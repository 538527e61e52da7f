package session

import (
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
	"github.com/ebitenvat/vat/internal/lists"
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

// of returns a model's settings, or nil if the recipe did not have it.
func (then snapshot) of(m *Model) *recipe.Model {
	if i := slices.Index(then.models, m); i >= 0 {
		return &then.settings[i]
	}
	return nil
}

func (then snapshot) equals(other snapshot) bool {
	return slices.Equal(then.models, other.models) && merge.Alike(then.settings, other.settings)
}

const maxUndo = 200

func (s *Session) snapshot() snapshot {
	return snapshot{s.Sources(), lists.Map(s.Sources(), func(m *Model) recipe.Model { return m.Settings }), s.Selected}
}

// remember comes before every edit.
func (s *Session) remember() {
	s.retract(topic{kind: aboutAttempt})
	s.record()
}

func (s *Session) record() {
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

// Undo takes back the latest edit, also once it has been saved.
func (s *Session) Undo() { s.travel(&s.undo, &s.redo) }

// Redo takes back the latest undo.
func (s *Session) Redo() { s.travel(&s.redo, &s.undo) }

func (s *Session) travel(from, to *[]snapshot) {
	if len(*from) == 0 {
		return
	}
	then := (*from)[len(*from)-1]
	*from, *to, s.remembered = (*from)[:len(*from)-1], append(*to, s.snapshot()), false
	s.retract(topic{kind: aboutAttempt})
	s.restore(then)
}

func (s *Session) restore(then snapshot) {
	for i, m := range then.models {
		s.setSettings(m, merge.Assign(m.Settings, then.settings[i]))
	}
	// The model that changes is brought into view.
	if slices.Contains(then.models, then.selected) {
		s.Selected = then.selected
	}
	s.setModels(slices.Concat(then.models, s.vats()))
}

// rewriteHistory changes every step, and drops those that would then do nothing on the way from now.
func (s *Session) rewriteHistory(change func(snapshot) snapshot, now snapshot) {
	for _, steps := range []*[]snapshot{&s.undo, &s.redo} {
		*steps = slices.CompactFunc(append(lists.Map(*steps, change), now), snapshot.equals)
		*steps = (*steps)[:len(*steps)-1]
	}
}
