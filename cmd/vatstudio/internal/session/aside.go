package session

import (
	"cmp"
	"path/filepath"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/preview"
	"github.com/ebitenvat/vat/recipe"
)

// aside marks a model that is baked only for the preview: a prop, or a clip that is
// not exported. It lasts for as long as it is asked for between one Update and the next.
type aside struct {
	isAside, asked bool
	// follows marks one that has another model's files, and leaves watching them to it.
	follows bool
}

// asideKey is a model for its audition, or the path of a prop.
type asideKey struct {
	model *Model
	path  string
}

func (s *Session) aside(key asideKey) *Model {
	if s.asides[key] == nil {
		s.asides[key] = &Model{files: newImports(), aside: aside{isAside: true}}
	}
	s.asides[key].asked = true
	return s.asides[key]
}

func (s *Session) refreshAsides() {
	for key, a := range s.asides {
		if !a.asked {
			s.invalidate(a)
			s.retract(topic{a, aboutBake})
			delete(s.asides, key)
			continue
		}
		a.asked = false
		s.refresh(a)
	}
}

// follow gives an aside some settings, and the files of the model that they come from.
func (s *Session) follow(a, owner *Model, settings recipe.Model) {
	if settings.Graph = nil; a.files != owner.files || !merge.Alike(frames(settings), frames(a.Settings)) {
		s.invalidate(a)
		a.Settings, a.files, a.follows = settings, owner.files, true
	}
}

// Audition returns a model that has one row's clip and no other, to preview a row that is not exported.
func (s *Session) Audition(row Row) *Model {
	a, settings := s.aside(asideKey{model: row.Model}), row.Model.Settings
	settings.AllClips, settings.Clips, settings.Actions, settings.DefaultClip, settings.LODs = false, nil, nil, "", []recipe.LOD{{}}
	if row.Skip = false; row.kind == actionRow {
		settings.Actions = []recipe.Action{row.Action}
	} else {
		settings.Clips = []recipe.Clip{row.Clip}
	}
	s.follow(a, row.Model, settings)
	return a
}

// Prop returns the model of one of m's props. One that is in the recipe is baked as it says there.
func (s *Session) Prop(m *Model, prop preview.Prop) *Model {
	path := resolve(m.Settings.Dir, prop.Path)
	a := s.aside(asideKey{path: path})
	switch own := s.sourceAt(path); {
	case own != nil:
		s.follow(a, own, own.Settings)
	case a.vat != "" || a.Settings.Path != "":
	case filekind.Of(path) == filekind.VAT:
		a.vat = path
	default:
		a.Settings = recipe.Model{Dir: filepath.Dir(path), Path: filepath.Base(path)}
	}
	return a
}

// sourceAt returns the recipe's model whose file is at an absolute path, or nil.
func (s *Session) sourceAt(path string) *Model {
	return *cmp.Or(lists.Find(s.Sources(), func(m *Model) bool { return m.Path() == path }), new(*Model))
}
