package session

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// document is the recipe as it is on disk.
type document struct {
	Path  string // empty until it is saved
	Dir   string // where its paths start
	saved *recipe.Recipe
	// stored ties each of saved's models to the Model that edits it.
	stored snapshot
	watch  *watch
	// own holds the outputs that a bake may replace without asking.
	own map[string]bool
}

const untitled = "Untitled recipe"

func newDocument() document {
	return document{Dir: paths.Real("."), saved: &recipe.Recipe{}, watch: newWatch(), own: map[string]bool{}}
}

func readRecipe(path string) (document, error) {
	d := newDocument()
	d.Dir = paths.Real(filepath.Dir(path))
	d.Path = filepath.Join(d.Dir, filepath.Base(path))
	d.watch.add(d.Path)
	var err error
	d.saved, err = recipe.Load(d.Path)
	return d, err
}

// Title returns the recipe's name.
func (s *Session) Title() string {
	if s.Path == "" {
		return untitled
	}
	return filepath.Base(s.Path)
}

// SuggestedName returns a name to save the recipe under.
func (s *Session) SuggestedName() string {
	if sources := s.Sources(); s.Path == "" && len(sources) > 0 {
		return sources[0].Stem() + ".toml"
	}
	return s.Title()
}

// Modified reports whether the recipe has edits that are not saved.
func (s *Session) Modified() bool { return !s.snapshot().equals(s.stored) }

// Clear closes everything, after offering to save the edits if there are any.
func (s *Session) Clear() {
	s.leave(func() {
		s.document, s.history = newDocument(), history{}
		s.setModels(nil)
	})
}

func (s *Session) openRecipe(d document) {
	d.stored = snapshot{models: lists.Map(d.saved.Models, newModel), settings: d.saved.Models}
	s.document, s.history = d, history{}
	s.ownOutputs()
	s.setModels(slices.Concat(d.stored.models, s.vats()))
	s.Selected = s.Models[0]
	s.retract(topic{kind: aboutFile})
	s.logf(Info, "opened %s: %s", s.Title(), Count(len(d.stored.models), "model"))
}

func (s *Session) ownOutputs() {
	for _, settings := range s.stored.settings {
		// An output that is no .vat was not baked from this recipe.
		output := settings.OutputPath()
		if s.own[output] = !exists(output) || filekind.Of(output) == filekind.VAT; settings.EXR != "" {
			export := filepath.Join(resolve(s.Dir, settings.EXR), paths.Stem(output))
			s.own[export+".exr"], s.own[export+".json"] = true, true
		}
	}
}

func (s *Session) vats() []*Model { return lists.Filter(s.Models, (*Model).Baked) }

// CanSave reports whether there is a recipe, which needs a model.
func (s *Session) CanSave() bool { return len(s.Sources()) > 0 }

// Save writes the recipe to its own file. If it has none yet, ChoosePath asks for one.
func (s *Session) Save() { s.saveThen(s.Path, func() {}) }

// SaveAs writes the recipe to a file that ChoosePath asks for.
func (s *Session) SaveAs() { s.saveThen("", func() {}) }

// saveThen writes the recipe to a path, or for "" asks for one, and only then calls next.
// It asks before replacing another file, or a version of its own that could not be read.
func (s *Session) saveThen(path string, next func()) {
	if !s.CanSave() {
		s.logf(Error, "a recipe needs a model; open one before saving")
		return
	} else if path == "" {
		s.ChoosePath(func(path string) { s.saveThen(path, next) })
		return
	}
	if path = paths.Abs(path); filepath.Ext(path) == "" {
		path += ".toml"
	}
	s.retract(topic{kind: aboutAttempt})
	write := func() {
		if s.write(path) {
			next()
		}
	}
	switch own := s.Path != "" && paths.Same(path, s.Path); {
	case own && s.watch.stale() && exists(path):
		// The file may change once more while a question is open, so it is checked again.
		if !s.reload(func() { s.saveThen(path, next) }) {
			s.askToReplace(s.Title()+" was changed by another program, and now has errors. Saving drops those changes.", write)
		}
	case own:
		write()
	case !strings.EqualFold(filepath.Ext(path), ".toml"):
		s.logf(Error, "cannot save the recipe as %s; end its name with .toml", path)
	case exists(path):
		s.askToReplace(filepath.Base(path)+" already exists.", write)
	default:
		write()
	}
}

func (s *Session) write(path string) bool {
	r, now := *s.saved, s.snapshot()
	r.Models = now.settings
	if err := r.Save(path); err != nil {
		s.Report(err)
		return false
	}
	// What is shown from now on is what vatbake will read.
	d, err := readRecipe(path)
	if err != nil || len(d.saved.Models) != len(now.models) {
		s.logf(Error, "%s was changed while it was being saved; save it again", path)
		return false
	}
	d.own, d.stored = s.own, snapshot{models: now.models, settings: d.saved.Models}
	for i, m := range now.models {
		s.setSettings(m, d.saved.Models[i])
	}
	if d.Dir != s.Dir {
		s.rewriteHistory(func(then snapshot) snapshot { return then.movedTo(d.Dir) }, d.stored)
	}
	s.document = d
	s.addRecent(d.Path)
	s.retract(topic{kind: aboutFile})
	s.logf(Info, "saved %s", s.Title())
	return true
}

// movedTo returns the same recipe with paths that start in another folder.
func (then snapshot) movedTo(dir string) snapshot {
	then.settings = slices.Clone(then.settings)
	for i := range then.settings {
		r := &then.settings[i]
		setting.MapPaths(r, func(path string) string {
			if filepath.IsAbs(path) {
				return path
			}
			return relative(dir, resolve(r.Dir, path))
		})
		r.Dir = dir
	}
	return then
}
