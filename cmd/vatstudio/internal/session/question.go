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

// Question returns the question that awaits an answer, or nil.
func (s *Session) Question() *Question { return s.question }

// Answer settles the question with one of its choices.
func (s *Session) Answer(c Choice) {
	if s.question = nil; c.do != nil {
		c.do()
	}
}

func (s *Session) askToReplace(text string, replace func()) {
	s.question = &Question{Text: text, Confirm: Choice{"Replace", replace}}
}

// leave calls next, after offering to save the edits if there are any.
func (s *Session) leave(next func()) {
	if !s.Modified() || !s.CanSave() {
		next()
		return
	}
	s.question = &Question{
		Text: s.Title() + " has changes that are not saved.", Safe: true,
		Confirm: Choice{"Save", func() { s.saveThen(s.path, next) }}, Other: Choice{"Discard changes", next},
	}
}

// Quit ends the session, after offering to save the edits if there are any.
func (s *Session) Quit() { s.leave(func() { s.ended = true }) }

// Ended reports whether the user has quit.
func (s *Session) Ended() bool { return s.ended }
