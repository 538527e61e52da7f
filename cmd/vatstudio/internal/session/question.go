package session

// Question is a choice that the user must make before something is lost. It can always be canceled.
type Question struct {
	Text string
	// Confirm is the main button. Other has no text if there is only the one.
	Confirm, Other Choice
	// Safe says that Confirm loses nothing, so that Enter may stand for it.
	Safe bool
}

// Choice is an answer to a question. The zero value cancels.
type Choice struct {
	Text string
	do   func()
}

// Answer settles the question with one of its choices.
func (s *Session) Answer(c Choice) {
	if s.Question = nil; c.do != nil {
		c.do()
	}
}

func (s *Session) askToReplace(text string, replace func()) {
	s.Question = &Question{Text: text, Confirm: Choice{"Replace", replace}}
}

// leave calls next, after offering to save the edits if there are any.
func (s *Session) leave(next func()) {
	if !s.Modified() || !s.CanSave() {
		next()
		return
	}
	s.Question = &Question{
		Text: s.Title() + " has changes that are not saved.", Safe: true,
		Confirm: Choice{"Save", func() { s.saveThen(s.Path, next) }}, Other: Choice{"Discard changes", next},
	}
}

// Quit ends the session, after offering to save the edits if there are any.
func (s *Session) Quit() { s.leave(func() { s.Ended = true }) }
