package session

import (
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
)

// CanGuess reports whether a model has been imported as its settings say.
func (m *Model) CanGuess() bool { return m.job != nil && m.stage > needsImport }

// Guess makes, in the background, the choices of vatbake init for the keys that a model does not set.
func (s *Session) Guess(m *Model) {
	if !m.CanGuess() {
		return
	}
	before, guessed, model := m.Settings, merge.Clone(m.Settings), m.job.Model
	s.background(s.ctx, func() error {
		guessed.Guess(model)
		return nil
	}, func(err error) {
		switch {
		case err != nil:
			s.Report(err)
		case merge.Alike(before, guessed):
			s.logf(Info, "%s: there is nothing more to guess", m.Name())
		default:
			s.Merge(m, before, guessed, merge.Theirs) // what was edited in the meantime stays
		}
	})
}
