// Package session is vatstudio without its window: the open recipe and the
// edits to it, and the importing, estimating and baking that go on behind them.
//
// A Session belongs to one goroutine, which calls Update often. Work done
// elsewhere takes effect only there.
package session

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"
)

const (
	// pause is how long edits must rest before they are estimated.
	pause = 200 * time.Millisecond
	// pollInterval is how often files are checked for changes.
	pollInterval = 300 * time.Millisecond
)

// Session is an open recipe, and any .vat files opened beside it.
type Session struct {
	document
	history

	models   []*Model
	selected *Model
	asides   map[asideKey]*aside
	question *Question
	run      *run
	log      []Line
	echo     io.Writer

	queue   []string // files to open, the first of them being read
	reading bool

	now, polled time.Time
	ctx         context.Context
	stop        context.CancelFunc
	results     chan func()
	writing     sync.WaitGroup
	ended       bool
}

// New returns an empty session, which repeats its log on echo.
func New(echo io.Writer) *Session {
	s := &Session{echo: echo, results: make(chan func()), document: newDocument(), asides: map[asideKey]*aside{}}
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s
}

// Close stops the work in progress, and waits for a file that is being written.
func (s *Session) Close() {
	s.stop()
	s.writing.Wait()
}

// Update takes the results of background work, and starts what is due.
func (s *Session) Update(now time.Time) {
	s.now = now
	for more := true; more; {
		select {
		case apply := <-s.results:
			apply()
		default:
			more = false
		}
	}
	if now.Sub(s.polled) >= pollInterval {
		s.polled = now
		s.poll()
	}
	s.openNext()
	for _, m := range s.models {
		s.refresh(m)
	}
	s.refreshAsides()
	s.startBake()
}

func (s *Session) poll() {
	if s.watch.settled() {
		s.reload()
	}
	for _, m := range s.models {
		if m.files.settled() {
			s.logf(Info, "%s changed; reloading", m.Name())
			s.reimport(m)
		}
	}
	for _, a := range s.asides {
		if !a.follows && a.files.settled() {
			s.reimport(a.Model)
		}
	}
}

// background runs work on another goroutine, and then done in Update unless ctx
// has ended. A panic becomes an error, since a crash would lose unsaved edits.
func (s *Session) background(ctx context.Context, work func() error, done func(error)) {
	go func() {
		err := guard(work)
		apply := func() {
			if ctx.Err() == nil {
				done(err)
			}
		}
		select {
		case s.results <- apply:
		case <-ctx.Done():
		}
	}()
}

func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

// Models returns the recipe's models and the open .vat files.
func (s *Session) Models() []*Model { return s.models }

// sources returns the recipe's models.
func (s *Session) sources() []*Model {
	return slices.DeleteFunc(slices.Clone(s.models), (*Model).Baked)
}

// Selected returns the model that is previewed, or nil.
func (s *Session) Selected() *Model { return s.selected }

// Select chooses the model to preview.
func (s *Session) Select(m *Model) { s.selected = m }

// Remove takes a model out of the recipe, or closes a .vat. It deletes no file.
func (s *Session) Remove(m *Model) {
	if !m.Baked() {
		s.remember()
	}
	s.setModels(slices.DeleteFunc(slices.Clone(s.models), func(other *Model) bool { return other == m }))
}

func (s *Session) setModels(models []*Model) {
	for _, m := range s.models {
		if !slices.Contains(models, m) {
			s.invalidate(m)
		}
	}
	if s.models = models; !slices.Contains(models, s.selected) {
		s.selected = nil
		if len(models) > 0 {
			s.selected = models[0]
		}
	}
}

// Question is a choice that the user must make before something is lost.
type Question struct {
	Text string
	// Confirm names the answer that goes ahead.
	Confirm string
	proceed func()
}

// Question returns the question that awaits an answer, or nil.
func (s *Session) Question() *Question { return s.question }

// Answer goes ahead with what the question was about, or drops it.
func (s *Session) Answer(yes bool) {
	q := s.question
	if s.question = nil; q != nil && yes {
		q.proceed()
	}
}

// discard calls proceed, after asking if there are unsaved edits.
func (s *Session) discard(proceed func()) {
	if !s.Modified() || len(s.sources()) == 0 {
		proceed()
		return
	}
	s.question = &Question{s.Title() + " has changes that are not saved.", "Discard changes", proceed}
}

// Quit ends the session, after asking if there are unsaved edits.
func (s *Session) Quit() { s.discard(func() { s.ended = true }) }

// Ended reports whether the user has quit.
func (s *Session) Ended() bool { return s.ended }
