package session

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/recipe"
)

// draft is a copy of the unsaved edits, in a file that outlasts a crash.
type draft struct {
	Path, Dir string // as a document's
	Time      time.Time
	// Stored and Edited are the text of the recipe as it was on disk, if it was, and as it was edited.
	Stored, Edited string
}

// draftFile is held under a lock, which tells other studios that its owner is still running.
type draftFile struct {
	path string
	lock *flock.Flock
}

const draftExtension = ".draft"

func lockDraft(path string) (*draftFile, bool) {
	f := &draftFile{path, flock.New(path + ".lock")}
	locked, _ := f.lock.TryLock() // one that cannot be locked is left alone
	return f, locked
}

// release keeps the draft for a later session.
func (f *draftFile) release() {
	if f != nil {
		_ = f.lock.Close()
		_ = os.Remove(f.lock.Path())
	}
}

func (f *draftFile) remove() {
	if f != nil {
		_ = os.Remove(f.path)
		f.release()
	}
}

// keepDraft brings the draft up to date with the edits.
func (s *Session) keepDraft() {
	now := s.snapshot()
	switch {
	case s.home == "":
	case s.Ended || !s.CanSave() || !s.Modified():
		s.draft.remove()
		s.draft, s.drafted = nil, snapshot{}
	case !now.equals(s.drafted):
		s.drafted = now
		if err := s.writeDraft(now); err != nil {
			s.say(topic{kind: aboutDraft}, Warning, fmt.Sprintf("the edits would not survive a crash, so save often: %v", err))
		} else {
			s.retract(topic{kind: aboutDraft})
		}
	}
}

func (s *Session) writeDraft(now snapshot) error {
	if err := os.MkdirAll(s.home, 0o700); err != nil {
		return err
	}
	if s.draft == nil {
		s.draft, _ = lockDraft(filepath.Join(s.home, rand.Text()+draftExtension))
	}
	d := draft{Path: s.Path, Dir: s.Dir, Time: time.Now()}
	for text, models := range map[*string][]recipe.Model{&d.Stored: s.stored.settings, &d.Edited: now.settings} {
		data, err := (&recipe.Recipe{Models: models}).Format(d.name())
		if *text = string(data); err != nil && len(models) > 0 {
			return err
		}
	}
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(s.draft.path, data)
}

func (d *draft) name() string { return cmp.Or(d.Path, filepath.Join(d.Dir, untitled)) }

// readDraft returns a draft with the models of its two recipes.
func readDraft(path string) (d draft, stored, edited []recipe.Model, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &d)
	}
	before, after := &recipe.Recipe{}, &recipe.Recipe{}
	if err == nil && d.Path != "" {
		before, err = recipe.Parse(d.name(), []byte(d.Stored))
	}
	if err == nil {
		after, err = recipe.Parse(d.name(), []byte(d.Edited))
	}
	if err != nil {
		return d, nil, nil, err
	}
	return d, before.Models, after.Models, nil
}

// OfferDraft asks about the edits that an earlier studio left unsaved: those to the recipe
// or the model at an absolute path, or for "" any.
func (s *Session) OfferDraft(path string) {
	entries, _ := os.ReadDir(s.home) // it is made with the first draft
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != draftExtension || s.Question != nil {
			continue
		}
		f, abandoned := lockDraft(filepath.Join(s.home, entry.Name()))
		if !abandoned {
			continue
		}
		d, stored, edited, err := readDraft(f.path)
		if f.release(); err != nil {
			s.logf(Warning, "%s should hold unsaved edits, but cannot be read: %v", f.path, err)
			continue
		}
		subject := cmp.Or(d.Path, newModel(edited[0]).Path())
		if path != "" && !paths.Same(path, subject) {
			continue
		}
		s.Question = &Question{
			Text: fmt.Sprintf("The studio ended before your changes to %s were saved. It has them as they were on %s.", subject, d.Time.Local().Format("January 2 at 15:04")),
			Safe: true, Other: Choice{"Discard changes", f.remove},
			Confirm: Choice{"Restore", func() {
				restore := func() { s.restoreDraft(f, d, stored, edited) }
				if len(s.undo) > 1 {
					s.leave(restore)
				} else {
					restore() // all that would be lost is the opening of a file
				}
			}},
		}
	}
}

// restoreDraft goes on as if the studio had not ended, and so takes in what has changed in the file since.
func (s *Session) restoreDraft(f *draftFile, d draft, stored, edited []recipe.Model) {
	s.document = newDocument()
	s.Path, s.Dir, s.stored = d.Path, d.Dir, snapshot{models: lists.Map(stored, newModel), settings: stored}
	s.history = history{undo: []snapshot{s.stored}}
	s.restore(s.recognize(edited))
	s.draft.remove()
	s.draft, _ = lockDraft(f.path)
	s.logf(Info, "restored the unsaved changes to %s", s.Title())
	if s.Path != "" {
		s.ownOutputs()
		s.watch.add(s.Path)
		s.watch.read[s.Path] = stamp{} // it may have changed since the draft was made
		s.reload(func() {})
	}
}
