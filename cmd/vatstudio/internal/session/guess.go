package session

import (
	"strings"

	"github.com/ebitenvat/vat/recipe"
)

// CanGuess reports whether a model has been imported as its settings say.
func (m *Model) CanGuess() bool { return m.job != nil && m.stage > needsImport }

// Guess makes, in the background, the choices of vatbake init for the keys that a model does not set.
func (s *Session) Guess(m *Model) {
	if !m.CanGuess() {
		return
	}
	before, guessed, model := m.Settings, clone(m.Settings), m.job.Model
	s.background(s.ctx, func() error {
		guessed.Guess(model)
		return nil
	}, func(err error) {
		var keys []string
		fields := changedFields(&before, &guessed)
		for _, i := range fields {
			keys = append(keys, keyOf(i))
		}
		switch {
		case err != nil:
			s.Report(err)
		case differ(&before, &m.Settings):
			s.logf(Warning, "%s was edited during the guess; guess again", m.Name())
		case len(keys) == 0:
			s.logf(Info, "%s: there is nothing more to guess", m.Name())
		default:
			s.Edit(m, func(r *recipe.Model) { copyFields(r, &guessed, fields...) })
			s.logf(Info, "%s: guessed %s", m.Name(), strings.Join(keys, ", "))
		}
	})
}
