package session

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

// Open reads files in the background, in order. A model joins the recipe, a
// recipe replaces it, a .vat is previewed, and an image is a texture.
// A bad file is a line in the log.
func (s *Session) Open(paths ...string) {
	s.retract(topic{kind: aboutAttempt})
	for _, path := range paths {
		s.queue = append(s.queue, absolute(path))
	}
}

// Opening reports whether files given to Open are still to be read.
func (s *Session) Opening() bool { return len(s.queue) > 0 }

func (s *Session) openNext() {
	if s.reading || len(s.queue) == 0 || s.question != nil {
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
	kind, err := kindOf(path)
	switch {
	case err != nil:
		return nil, err
	case kind == recipeFile:
		f, err := readRecipe(path)
		return func() {
			s.leave(func() {
				// Saving the open recipe may just have changed this file.
				if s.openRecipe(f); f.watch.stale() {
					s.reload(func() {})
				}
				s.addRecent(f.path)
				s.OfferDraft(f.path)
			})
		}, err
	case kind == imageFile:
		return func() { s.addTexture(path) }, nil
	case kind == vatFile:
		m.vat, m.stage = path, upToDate
		m.Preview, m.Info, err = loadAsset(path, m.files)
		return func() { s.add(m, path) }, err
	}
	model, err := m.files.open(path, &bake.OpenOptions{})
	if err != nil {
		return nil, err
	}
	info := model.Info()
	if m.Info = &info; len(info.Parts) == 0 {
		return func() { s.AddAnimations(s.selected, path) }, nil
	}
	return func() { s.add(m, path) }, nil
}

func (s *Session) add(m *Model, path string) {
	for _, other := range s.models {
		if sameFile(other.Path(), path) {
			s.selected = other
			s.logf(Info, "%s is already open", other.Name())
			return
		}
	}
	if !m.Baked() {
		if s.path == "" && len(s.sources()) == 0 {
			s.dir = realPath(filepath.Dir(path))
		}
		s.record()
		m.Settings = recipe.Model{Dir: s.dir, Path: relative(s.dir, path), Output: s.freeOutput(stem(path))}
	}
	s.models, s.selected = append(s.models, m), m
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
	if name := relative(m.Settings.Dir, path); !slices.Contains(m.Settings.Animations, name) {
		s.Edit(m, func(r *recipe.Model) { r.Animations = append(r.Animations, name) })
	}
	s.logf(Info, "added the clips of %s to %s", filepath.Base(path), m.Name())
}

// freeOutput names a .vat that no other model bakes.
func (s *Session) freeOutput(stem string) string {
	name := stem + ".vat"
	taken := func(m *Model) bool { return m.Settings.OutputPath() == filepath.Join(s.dir, name) }
	for n := 2; slices.ContainsFunc(s.sources(), taken); n++ {
		name = fmt.Sprintf("%s_%d.vat", stem, n)
	}
	return name
}

type fileKind int

const (
	modelFile fileKind = iota
	recipeFile
	vatFile
	imageFile
)

// kindOf also goes by the name, so that the right reader explains what is wrong.
func kindOf(path string) (fileKind, error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, fmt.Errorf("%s: %w; check the path", path, cause(err))
	}
	if !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%s: not a file; open a glTF or FBX model, a recipe or a .vat", path)
	}
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".vat" || isVat(path):
		return vatFile, nil
	case extension == ".toml":
		return recipeFile, nil
	case slices.Contains(ImageExtensions, extension):
		return imageFile, nil
	}
	return modelFile, nil
}

func isVat(path string) bool {
	// Opening a pipe would wait for its writer, and its size is 0.
	var magic [4]byte
	if stampOf(path).size < int64(len(magic)) {
		return false
	}
	f, err := os.Open(path)
	if err == nil {
		_, err = io.ReadFull(f, magic[:])
		_ = f.Close()
	}
	return err == nil && string(magic[:]) == "\x89VAT"
}
