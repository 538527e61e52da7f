package importer

import (
	"io/fs"
	"os"
	"path/filepath"
)

// watchedFS is a folder of the operating system that tells of each file that is looked for in it.
type watchedFS struct {
	root  string
	watch func(path string)
}

func (w watchedFS) Open(name string) (fs.File, error) {
	if _, err := w.Stat(name); err != nil {
		return nil, err
	}
	return os.DirFS(w.root).Open(name)
}

func (w watchedFS) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(os.DirFS(w.root), name)
	if err != nil || !info.IsDir() {
		w.watch(filepath.Join(w.root, name))
	}
	return info, err
}
