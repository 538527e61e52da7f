package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/recipe"
)

// Open reads files in the background, in order. A model joins the recipe, a
// recipe replaces it, a .vat is previewed, and an image is a texture.
// A bad file is a line in the log.
func (s *Session) Open(files ...string) {
	s.retract(topic{kind: aboutAttempt})
	s.queue = append(s.queue, lists.Map(files, paths.Abs)...)
}

// Opening reports whether files given to Open are still to be read.
func (s *Session) Opening() bool { return len(s.queue) > 0 }

func (s *Session) openNext() {
	if s.reading || len(s.queue) == 0 || s.Question != nil {
		return
	}
	s.reading = true
	path := s.queue[0]
	var apply func()
	s.background(s.ctx, func() (err error) {
		apply, err = s.read(path)
		return err
	}, func(err error) {
		s.queue, s.reading = s.queue[1:], false
		if s.Report(err); err == nil {
			apply()
		}
	})
}

// read runs in the background. What it returns adds the file to the session.
func (s *Session) read(path string) (apply func(), err error) {
	m := newModel(recipe.Model{})
	file, err := os.Stat(path)
	switch kind := filekind.Of(path); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w; check the path", path, cause(err))
	case !file.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a file; open a glTF or FBX model, a recipe or a .vat", path)
	case kind == filekind.Recipe:
		f, err := readRecipe(path)
		return func() {
			s.leave(func() {
				// Saving the open recipe may just have changed this file.
				if s.openRecipe(f); f.watch.stale() {
					s.reload(func() {})
				}
				s.addRecent(f.Path)
				s.OfferDraft(f.Path)
			})
		}, err
	case kind == filekind.VAT:
		m.vat, m.stage = path, upToDate
		return func() { s.add(m, path) }, m.readAsset()
	case slices.Contains(ImageExtensions, strings.ToLower(filepath.Ext(path))):
		return func() { s.addTexture(path) }, nil
	}
	model, err := m.files.open(path, &bake.OpenOptions{})
	if err != nil {
		return nil, err
	}
	info := model.Info()
	if m.Info = &info; len(info.Parts) == 0 {
		return func() { s.AddAnimations(s.Selected, path) }, nil
	}
	return func() { s.add(m, path) }, nil
}

func (s *Session) add(m *Model, path string) {
	if i := slices.IndexFunc(s.Models, func(other *Model) bool { return paths.Same(other.Path(), path) }); i >= 0 {
		s.Selected = s.Models[i]
		s.logf(Info, "%s is already open", s.Selected)
		return
	}
	if !m.Baked() {
		if s.Path == "" && len(s.Sources()) == 0 {
			s.Dir = paths.Real(filepath.Dir(path))
		}
		s.record()
		m.Settings = recipe.Model{Dir: s.Dir, Path: relative(s.Dir, path), Output: s.freeOutput(paths.Stem(path))}
	}
	s.Models, s.Selected = append(s.Models, m), m
	s.logf(Info, "opened %s: %s, %s", m.Name(), Count(len(m.Info.Clips), "clip"), Count(len(m.Info.Parts), "part"))
	s.addRecent(path)
	s.OfferDraft(path)
}

// AddAnimations gives a model the clips of the file at an absolute path. Open does so for a file that has no mesh.
func (s *Session) AddAnimations(m *Model, path string) {
	if m == nil || m.Baked() {
		s.logf(Error, "%s: has no mesh; to use its clips, open their model first", path)
		return
	}
	s.Edit(m, func(r *recipe.Model) { r.Animations = lists.Include(r.Animations, relative(r.Dir, path), true) })
	s.logf(Info, "added the clips of %s to %s", filepath.Base(path), m.Name())
}

// freeOutput names a .vat that no other model bakes.
func (s *Session) freeOutput(stem string) string {
	name := stem + ".vat"
	taken := func(m *Model) bool { return m.Settings.OutputPath() == filepath.Join(s.Dir, name) }
	for n := 2; slices.ContainsFunc(s.Sources(), taken); n++ {
		name = fmt.Sprintf("%s_%d.vat", stem, n)
	}
	return name
}
