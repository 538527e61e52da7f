package session

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/internal/paths"
)

// Typed returns the path that a user typed, without what a shell would have
// taken care of: quotes around it, and ~ for the home folder.
func Typed(text string) string {
	text = strings.TrimSpace(text)
	if n := len(text); n > 1 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		text = text[1 : n-1]
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(text), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return text
}

// resolve returns where a path that is written in a recipe in dir leads.
func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// relative returns an absolute path as a recipe in dir should have it.
func relative(dir, path string) string {
	path = filepath.Join(paths.Real(filepath.Dir(path)), filepath.Base(path))
	if short, err := filepath.Rel(dir, path); err == nil {
		path = short
	}
	return filepath.ToSlash(path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// cause returns an error without the system call and path that it may name.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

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
