package session

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Entry is a file or a folder that the user can choose.
type Entry struct {
	Name   string
	Folder bool
}

// List returns a folder's parent, its subfolders, and then its files with one of
// the extensions. Hidden ones are left out.
func List(dir string, extensions []string) ([]Entry, error) {
	var entries []Entry
	files, err := os.ReadDir(dir)
	for _, f := range files {
		// Stat follows links.
		info, err := os.Stat(filepath.Join(dir, f.Name()))
		if err != nil || strings.HasPrefix(f.Name(), ".") {
			continue
		}
		if info.IsDir() || slices.Contains(extensions, strings.ToLower(filepath.Ext(f.Name()))) {
			entries = append(entries, Entry{f.Name(), info.IsDir()})
		}
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(rank[a.Folder]-rank[b.Folder], strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	if filepath.Dir(dir) != dir {
		entries = slices.Insert(entries, 0, Entry{"..", true})
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", dir, cause(err))
	}
	return entries, err
}

// Locate returns the path that a user typed while looking at dir, and whether it is a folder.
func Locate(dir, typed string) (path string, folder bool) {
	path = resolve(dir, Typed(typed))
	info, err := os.Stat(path)
	return path, err == nil && info.IsDir()
}
