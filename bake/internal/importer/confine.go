package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// confinedFS is the files around a model. It opens only those that the model may
// refer to, and lists them. Any folder can be listed, which reads no file.
type confinedFS struct {
	fsys      fs.FS
	dir, disk string // as in scene.Source
	model     fs.FileInfo
	openModel func() (fs.File, error)

	// allows reports whether a file that exists may be read, wherever its links lead.
	allows func(name string) bool
	// spell returns a name as the user knows it.
	spell func(name string) string
	watch func(name string)
	read  []string
}

// Stat implements fs.StatFS.
func (c *confinedFS) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(c.fsys, name)
	if err == nil && info.IsDir() {
		return info, nil
	}
	if err == nil && !c.allows(name) {
		return nil, scene.ErrOutside
	}
	c.watch(name)
	return info, err
}

// Open implements fs.FS.
func (c *confinedFS) Open(name string) (fs.File, error) {
	info, err := c.Stat(name)
	if err != nil {
		return nil, err
	}
	f, err := c.fsys.Open(name)
	if file := c.spell(name); err == nil && !info.IsDir() && !slices.Contains(c.read, file) {
		c.read = append(c.read, file)
	}
	return f, err
}

// onDisk confines a model to its folder, the folders for textures next to that, and o.Root.
func onDisk(name string, o Options) (*confinedFS, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(filepath.Dir(name))
	if err != nil {
		return nil, err
	}
	folders := []string{resolve(dir)}
	parents := []string{resolve(filepath.Dir(dir)), filepath.Dir(folders[0])}
	// The Images beside a user's Downloads are photos, not textures.
	if home, err := os.UserHomeDir(); err == nil {
		parents = slices.DeleteFunc(parents, func(parent string) bool { return parent == resolve(home) })
	}
	if o.Root != "" {
		if info, err := os.Stat(o.Root); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("the root %q is not a folder; check the path", o.Root)
		}
		folders = append(folders, resolve(o.Root))
	}
	disk := filepath.VolumeName(dir) + string(filepath.Separator)
	return &confinedFS{
		fsys: os.DirFS(disk), dir: path.Join(".", filepath.ToSlash(dir[len(disk):])), disk: filepath.ToSlash(disk),
		model: info, openModel: func() (fs.File, error) { return os.Open(name) },
		allows: func(file string) bool {
			file = resolve(filepath.Join(disk, file))
			return slices.ContainsFunc(folders, func(folder string) bool { return entryOf(folder, file) != "" }) ||
				slices.ContainsFunc(parents, func(parent string) bool { return scene.IsImageFolder(entryOf(parent, filepath.Dir(file))) })
		},
		spell: func(file string) string {
			relative, _ := filepath.Rel(dir, filepath.Join(disk, file)) // both are absolute, and on one disk
			return filepath.Join(filepath.Dir(name), relative)
		},
		watch: func(file string) { o.Watch(filepath.Join(disk, file)) },
	}, nil
}

// resolve returns an absolute path without links, or "" if there is none.
func resolve(name string) string {
	name, err := filepath.Abs(name)
	if err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	if err != nil {
		return ""
	}
	return name
}

// entryOf returns the name of the folder's entry that is the file or holds it, or "" if the file lies elsewhere.
func entryOf(folder, file string) string {
	relative, err := filepath.Rel(folder, file)
	if err != nil || !filepath.IsAbs(folder) || !filepath.IsLocal(relative) {
		return ""
	}
	entry, _, _ := strings.Cut(relative, string(filepath.Separator))
	return entry
}

var errNotWithin = errors.New("not a path within the given file system; use a relative one, with forward slashes")

// inFS confines a model to o.FS.
func inFS(name string, o Options) (*confinedFS, error) {
	if name = path.Clean(name); !fs.ValidPath(name) {
		return nil, errNotWithin
	}
	info, err := fs.Stat(o.FS, name)
	return &confinedFS{
		fsys: o.FS, dir: path.Dir(name), model: info, openModel: func() (fs.File, error) { return o.FS.Open(name) },
		allows: func(file string) bool { return staysWithin(o.FS, file) },
		spell:  func(file string) string { return file }, watch: o.Watch,
	}, err
}

// staysWithin reports whether no link on the way to a file leads out of fsys, as one in an os.DirFS can.
func staysWithin(fsys fs.FS, name string) bool {
	const mostLinks = 40 // as on Linux
	at, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(at, rest[0])
		if rest = rest[1:]; !fs.ValidPath(next) {
			return false
		}
		target, err := fs.ReadLink(fsys, next)
		if err != nil { // it is no link
			at = next
			continue
		}
		target = filepath.ToSlash(target)
		if links++; links > mostLinks || scene.IsAbsolute(target) {
			return false
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return true
}
