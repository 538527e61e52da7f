package session

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

// imports keeps the files of one model, so that an edit does not read them
// again, and watches them with the buffers and textures that they refer to.
type imports struct {
	watch

	importing sync.Mutex
	models    map[importKey]*bake.Model
}

type importKey struct {
	path   string
	limits bake.Limits
}

func (i *imports) job(settings recipe.Model) (*recipe.Job, error) {
	return settings.Open(&recipe.OpenOptions{Import: i.open})
}

func (i *imports) open(path string, options *bake.OpenOptions) (*bake.Model, error) {
	i.importing.Lock()
	defer i.importing.Unlock()
	key := importKey{path, options.Limits}
	if model := i.models[key]; model != nil {
		return model, nil
	}
	i.add(path)
	root := filepath.VolumeName(path) + string(filepath.Separator)
	model, err := bake.OpenFS(watchedFS{root, &i.watch}, rootless(path), options)
	if err != nil {
		// This also takes the paths that an fs.FS cannot spell.
		if model, err = bake.Open(path, options); err != nil {
			return nil, err
		}
	}
	if i.models == nil {
		i.models = map[importKey]*bake.Model{}
	}
	i.models[key] = model
	return model, nil
}

// rootless returns an absolute path as a name in its volume's fs.FS.
func rootless(path string) string {
	return strings.TrimPrefix(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/")
}

// watchedFS is a folder whose files are watched once they are asked for.
type watchedFS struct {
	root  string
	watch *watch
}

func (w watchedFS) Open(name string) (fs.File, error) {
	if _, err := w.Stat(name); err != nil {
		return nil, err
	}
	return os.DirFS(w.root).Open(name)
}

func (w watchedFS) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(os.DirFS(w.root), name)
	// A folder changes with every file that is baked into it.
	if err != nil || !info.IsDir() {
		w.watch.add(filepath.Join(w.root, name))
	}
	return info, err
}
