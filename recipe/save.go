package recipe

import (
	"bytes"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

// Save writes r to a path of the operating system, whole or not at all. Only the
// values that were changed since r was read are rewritten: comments, order
// and spelling stay. The file is UTF-8. Relative paths are adjusted to the file's folder.
// A recipe that [Load] would refuse is an error.
func (r *Recipe) Save(path string) error {
	data, err := r.Format(path)
	if err != nil {
		return fmt.Errorf("cannot save the recipe: %w", err)
	}
	return atomicfile.WriteBytes(path, data)
}

// Format returns the text that [Recipe.Save] would write to a path.
func (r *Recipe) Format(path string) ([]byte, error) {
	source := r.file
	if source == nil {
		source = &file{root: &document.Node{}}
	}
	models := slices.Clone(r.Models)
	for i := range models {
		m := &models[i]
		m.dropEmptyGraph()
		setting.MapPaths(m, func(p string) string { return rebase(p, m.Dir, filepath.Dir(path)) })
	}
	s := saver{document.NewEditor(source.text), source}
	s.save(models)
	text, err := s.Text()
	if err != nil {
		return nil, err
	}
	if r.file == nil && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	_, err = Parse(path, text)
	return text, err
}

// rebase returns a path from one folder as seen from another.
func rebase(path, from, to string) string {
	if from, to = paths.Real(from), paths.Real(to); from != to && !filepath.IsAbs(path) {
		path = filepath.Join(from, path)
		if relative, err := filepath.Rel(to, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

// saver edits the text of a recipe until it describes other models.
type saver struct {
	*document.Editor
	source *file
}

func (s *saver) save(models []Model) {
	// The first model goes at the top if it was there, or if there is no list.
	var entries []*document.Node
	if list := s.source.root.Get(modelsKey); list != nil {
		entries = list.Children
	}
	have := s.current(nil)
	if len(models) > 0 && (models[0].table == s.source.root || len(entries) == 0) {
		want := encodeModel(&models[0])
		for _, f := range modelFields {
			s.PatchKey(nil, f.Key, have.Get(f.Key), want.Get(f.Key))
		}
		models = models[1:]
	} else {
		s.PatchKey(nil, "model", have.Get("model"), nil)
		s.PatchKey(nil, "output", have.Get("output"), nil)
	}

	// An entry keeps its text if it keeps its place among the others.
	for i := range models {
		kept := slices.Index(entries, models[i].table)
		for range kept {
			s.Delete(s.Find(nil, modelsKey).Child(i))
		}
		if entries = entries[kept+1:]; kept < 0 {
			s.insertEntry(i, models[i].Path)
		}
		// Taking out a height may uncover an inherited scale, which a second pass cancels.
		for range 2 {
			s.saveEntry(s.Find(nil, modelsKey).Child(i), &models[i])
		}
	}
	for range entries {
		s.Delete(s.Find(nil, modelsKey).Child(len(models)))
	}
}

// current returns the keys that a table now gives its model.
func (s *saver) current(table document.Path) *document.Node {
	m, _ := (&file{root: s.Node(nil)}).model(s.Node(table))
	return encodeModel(&m)
}

func (s *saver) insertEntry(i int, path string) {
	entry := encodeModel(&Model{Path: path})
	if list := s.Find(nil, modelsKey); list != nil {
		s.Insert(list, i, entry)
	} else {
		s.Add(nil, modelsKey, &document.Node{Kind: document.Array, Block: true, Children: []*document.Node{entry}})
	}
}

func (s *saver) saveEntry(entry document.Path, m *Model) {
	if _, err := s.Text(); err != nil {
		return
	}
	have, want, top := s.current(entry), encodeModel(m), s.current(nil)
	for _, f := range modelFields {
		before, after := have.Get(f.Key), want.Get(f.Key)
		// Leaving the key out would inherit it.
		if before != nil && after == nil && inherited(f.Key) && top.Get(f.Key) != nil {
			after = encode(reflect.ValueOf(*m).FieldByIndex(f.Index), &f)
			if p := s.Find(entry, f.Key); p != nil && after.Kind == document.Table {
				s.Delete(p)
			}
		}
		s.PatchKey(entry, f.Key, before, after)
	}
}
