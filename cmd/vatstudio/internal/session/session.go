// Package session is vatstudio without its window: the open recipe and the
// edits to it, and the importing, estimating and baking that go on behind them.
//
// A Session belongs to one goroutine, which calls Update often. Work done
// elsewhere takes effect only there.
package session

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ebitenvat/vat/internal/lists"
)

const (
	// pause is how long edits must rest before they are estimated.
	pause = 200 * time.Millisecond
	// pollInterval is how often files are checked for changes.
	pollInterval = 300 * time.Millisecond
)

// Session is an open recipe, and any .vat files opened beside it. Only ChoosePath and Selected may be set.
type Session struct {
	document
	history

	// ChoosePath asks the user where to save a recipe that has no file yet.
	ChoosePath func(save func(path string))

	Models   []*Model  // those of the recipe, and the open .vat files
	Selected *Model    // the model that is previewed, or nil
	Question *Question // the one that awaits an answer, or nil
	Recent   []string  // the paths of the files that were last opened or saved, the latest first
	Ended    bool      // the user has quit

	asides map[asideKey]*Model
	run    *run
	log    []Line
	logged int // how many times the log has changed
	echo   io.Writer

	home    string // the folder for drafts and the list of recent files
	draft   *draftFile
	drafted snapshot // what the draft holds

	queue   []string // files to open, the first of them being read
	reading bool

	now, polled time.Time
	ctx         context.Context
	stop        context.CancelFunc
	results     chan func()
	writing     sync.WaitGroup
}

// New returns an empty session, which repeats its log on echo. It keeps unsaved
// edits and the list of recent files in the folder home, unless that is "".
func New(echo io.Writer, home string) *Session {
	s := &Session{echo: echo, home: home, results: make(chan func(), 1), document: newDocument(), asides: map[asideKey]*Model{}}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.loadRecent()
	return s
}

// Close stops the work in progress, and waits for a file that is being written.
// Unless the user has quit, unsaved edits are left for the next session.
func (s *Session) Close() {
	s.keepDraft()
	s.draft.release()
	s.stop()
	s.writing.Wait()
}

// Update takes the results of background work, and starts what is due.
func (s *Session) Update(now time.Time) {
	s.now = now
	for len(s.results) > 0 {
		(<-s.results)()
	}
	if now.Sub(s.polled) >= pollInterval {
		s.polled = now
		s.poll()
	}
	s.openNext()
	for _, m := range s.Models {
		s.refresh(m)
	}
	s.refreshAsides()
	s.startBake()
	if !s.inGesture {
		s.keepDraft()
	}
}

func (s *Session) poll() {
	if s.Question == nil && s.watch.settled() {
		s.reload(func() {})
	}
	for _, m := range slices.AppendSeq(slices.Clone(s.Models), maps.Values(s.asides)) {
		if !m.follows && m.files.settled() {
			s.logf(Info, "%s changed; reloading", m.Name())
			s.reimport(m)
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

// Sources returns the recipe's models.
func (s *Session) Sources() []*Model {
	return slices.DeleteFunc(slices.Clone(s.Models), (*Model).Baked)
}

// Remove takes a model out of the recipe, or closes a .vat. It deletes no file.
func (s *Session) Remove(m *Model) {
	if !m.Baked() {
		s.remember()
	}
	s.setModels(lists.Include(slices.Clone(s.Models), m, false))
}

func (s *Session) setModels(models []*Model) {
	for _, m := range s.Models {
		if !slices.Contains(models, m) {
			s.invalidate(m)
			s.retract(topic{m, aboutBake})
			s.retract(topic{m, aboutGraph})
		}
	}
	if s.Models = models; !slices.Contains(models, s.Selected) {
		s.Selected = cmp.Or(models...)
	}
}
