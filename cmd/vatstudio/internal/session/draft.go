package session

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/lists"
	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/recipe"
)

// draft is a copy of the unsaved edits, in a file that outlasts a crash.
type draft struct {
	Path, Dir string // as a document's
	Time      time.Time
	// Stored and Edited have each model as the text of a recipe of its own.
	Stored, Edited []string
	// Origins has the index in Stored of each of Edited, or -1.
	Origins []int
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
	case s.ended || !s.CanSave() || !s.Modified():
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

func (s *Session) writeDraft(now snapshot) (err error) {
	if err := os.MkdirAll(s.home, 0o700); err != nil {
		return err
	}
	if s.draft == nil {
		s.draft, _ = lockDraft(filepath.Join(s.home, rand.Text()+draftExtension))
	}
	origins := lists.Map(now.models, func(m *Model) int { return slices.Index(s.stored.models, m) })
	d := draft{Path: s.path, Dir: s.dir, Time: time.Now(), Origins: origins}
	for texts, models := range map[*[]string][]recipe.Model{&d.Stored: s.stored.settings, &d.Edited: now.settings} {
		for i := range models {
			text, err := (&recipe.Recipe{Models: models[i : i+1]}).Format(d.name())
			if err != nil {
				return err
			}
			*texts = append(*texts, string(text))
		}
	}
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(s.draft.path, data)
}

func (d *draft) name() string { return cmp.Or(d.Path, filepath.Join(d.Dir, untitled)) }

// readDraft returns the recipe as it was on disk, and as it was edited.
func readDraft(path string) (d draft, stored, edited snapshot, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &d)
	}
	for to, texts := range map[*snapshot][]string{&stored: d.Stored, &edited: d.Edited} {
		for _, text := range texts {
			r, err := recipe.Parse(d.name(), []byte(text))
			if err != nil {
				return d, stored, edited, err
			}
			to.models, to.settings = append(to.models, newModel(r.Models[0])), append(to.settings, r.Models[0])
		}
	}
	for i, origin := range d.Origins {
		if i < len(edited.models) && origin >= 0 && origin < len(stored.models) {
			edited.models[i] = stored.models[origin]
		}
	}
	return d, stored, edited, err
}

// OfferDraft asks about the edits that an earlier studio left unsaved: those to the recipe
// or the model at an absolute path, or for "" any.
func (s *Session) OfferDraft(path string) {
	entries, _ := os.ReadDir(s.home) // it is made with the first draft
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != draftExtension || s.question != nil {
			continue
		}
		f, abandoned := lockDraft(filepath.Join(s.home, entry.Name()))
		if !abandoned {
			continue
		}
		d, stored, edited, err := readDraft(f.path)
		if f.release(); err != nil || len(edited.models) == 0 {
			s.logf(Warning, "%s should hold unsaved edits, but cannot be read: %v", f.path, err)
			continue
		}
		subject := cmp.Or(d.Path, edited.models[0].Path())
		if path != "" && !sameFile(path, subject) {
			continue
		}
		s.question = &Question{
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
func (s *Session) restoreDraft(f *draftFile, d draft, stored, edited snapshot) {
	s.document, s.history = newDocument(), history{undo: []snapshot{stored}}
	s.path, s.dir, s.stored = d.Path, d.Dir, stored
	s.restore(edited)
	s.draft.remove()
	s.draft, _ = lockDraft(f.path)
	s.logf(Info, "restored the unsaved changes to %s", s.Title())
	if s.path != "" {
		s.ownOutputs()
		s.watch.add(s.path)
		s.watch.read[s.path] = stamp{} // it may have changed since the draft was made
		s.reload(func() {})
	}
}
