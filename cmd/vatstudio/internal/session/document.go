package session

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/recipe"
)

// document is the recipe as it is on disk.
type document struct {
	path  string // empty until it is saved
	dir   string // where its paths start
	saved *recipe.Recipe
	watch *watch
	// own holds the outputs that a bake may replace without asking.
	own map[string]bool
}

func newDocument() document {
	return document{dir: realPath(absolute(".")), saved: &recipe.Recipe{}, watch: &watch{}, own: map[string]bool{}}
}

func readRecipe(path string) (document, error) {
	d := newDocument()
	d.dir = realPath(filepath.Dir(path))
	d.path = filepath.Join(d.dir, filepath.Base(path))
	d.watch.add(d.path)
	var err error
	d.saved, err = recipe.Load(d.path)
	return d, err
}

// Path returns the recipe's path, which is empty until it is saved.
func (s *Session) Path() string { return s.path }

// Dir returns the folder where the recipe's paths start.
func (s *Session) Dir() string { return s.dir }

// Title returns the recipe's name.
func (s *Session) Title() string {
	if s.path == "" {
		return "Untitled recipe"
	}
	return filepath.Base(s.path)
}

// SuggestedName returns a name to save the recipe under.
func (s *Session) SuggestedName() string {
	if sources := s.sources(); s.path == "" && len(sources) > 0 {
		return sources[0].Stem() + ".toml"
	}
	return s.Title()
}

// Modified reports whether the recipe has edits that are not saved.
func (s *Session) Modified() bool {
	return !slices.EqualFunc(s.sources(), s.saved.Models, func(m *Model, saved recipe.Model) bool {
		return m.origin >= 0 && !differ(&m.Settings, &saved)
	})
}

// Clear closes everything, after asking if there are unsaved edits.
func (s *Session) Clear() {
	s.discard(func() {
		s.document, s.history = newDocument(), history{}
		s.setModels(nil)
	})
}

func (s *Session) openRecipe(d document) {
	var models []*Model
	for i, settings := range d.saved.Models {
		models = append(models, &Model{Settings: settings, origin: i, files: &imports{}})
		// An output that is no .vat was not baked from this recipe.
		output := settings.OutputPath()
		d.own[output] = !exists(output) || isVat(output)
		if settings.EXR != "" {
			export := filepath.Join(resolve(d.dir, settings.EXR), stem(output))
			d.own[export+".exr"], d.own[export+".json"] = true, true
		}
	}
	s.document, s.history = d, history{}
	s.setModels(append(models, s.vats()...))
	s.selected = models[0]
	s.logf(Info, "opened %s: %s", s.Title(), Count(len(models), "model"))
}

func (s *Session) vats() []*Model {
	return slices.DeleteFunc(slices.Clone(s.models), func(m *Model) bool { return !m.Baked() })
}

// CanSave reports whether there is a recipe, which needs a model.
func (s *Session) CanSave() bool { return len(s.sources()) > 0 }

// Save writes the recipe, after asking if that would replace another file, or a
// version of its own that could not be read.
func (s *Session) Save(path string) {
	if path = absolute(path); filepath.Ext(path) == "" {
		path += ".toml"
	}
	write := func() { s.write(path) }
	switch own := s.path != "" && sameFile(path, s.path); {
	case !s.CanSave():
		s.logf(Error, "a recipe needs a model; open one before saving")
	case own:
		if s.watch.stale() && exists(path) && !s.reload() {
			s.question = &Question{s.Title() + " was changed by another program, and now has errors. Saving drops those changes.", "Replace", write}
			return
		}
		write()
	case !strings.EqualFold(filepath.Ext(path), ".toml"):
		s.logf(Error, "cannot save the recipe as %s; end its name with .toml", path)
	case exists(path):
		s.question = &Question{filepath.Base(path) + " already exists.", "Replace", write}
	default:
		write()
	}
}

func (s *Session) write(path string) {
	r, sources := *s.saved, s.sources()
	r.Models = nil
	for _, m := range sources {
		r.Models = append(r.Models, m.Settings)
	}
	if err := r.Save(path); err != nil {
		s.Report(err)
		return
	}
	// What is shown from now on is what vatbake will read.
	d, err := readRecipe(path)
	if err != nil || len(d.saved.Models) != len(sources) {
		s.logf(Error, "%s was changed while it was being saved; save it again", path)
		return
	}
	for i, m := range sources {
		s.setSettings(m, d.saved.Models[i])
		m.origin = i
	}
	d.own = s.own
	s.document = d
	s.disown()
	s.logf(Info, "saved %s", s.Title())
}

// reload reads the recipe again, and reports whether it could. Unsaved edits stay.
func (s *Session) reload() bool {
	d, err := readRecipe(s.path)
	if err != nil {
		s.Report(err)
		return false
	}
	if s.Modified() {
		s.logf(Info, "%s changed; reloading it under the unsaved edits", s.Title())
	} else {
		s.logf(Info, "%s changed; reloading", s.Title())
	}
	if !slices.EqualFunc(s.saved.Models, d.saved.Models, func(a, b recipe.Model) bool { return !differ(&a, &b) }) {
		s.remember()
	}
	models := s.merge(d.saved.Models)
	d.own = s.own
	s.document = d
	s.setModels(append(models, s.vats()...))
	s.disown()
	for _, m := range models {
		// The estimate logs a graph's problems with their lines.
		if len(m.Graph().Problems) > 0 {
			s.invalidate(m)
		}
	}
	return true
}
