// Package importer opens a model file of any supported type, which it tells from
// the content. Its errors begin with the file's name, and its scenes are valid.
package importer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/ebitenvat/vat/bake/internal/fbx"
	"github.com/ebitenvat/vat/bake/internal/gltf"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Open imports the named model from fsys, and reads nothing outside fsys.
func Open(fsys fs.FS, name string, limits scene.Limits) (*scene.Scene, error) {
	clean := path.Clean(name)
	if fsys == nil || !fs.ValidPath(clean) {
		return nil, fmt.Errorf("%s: not a path within the given file system; use a relative one, with forward slashes", name)
	}
	info, err := fs.Stat(fsys, clean)
	var s *scene.Scene
	if err == nil {
		open := func() (fs.File, error) { return fsys.Open(clean) }
		s, err = load(info, open, scene.Source{FS: fsys, Dir: path.Dir(clean), Limits: limits})
	}
	return s, named(name, err)
}

// OpenPath imports the model at a path of the operating system. The model may
// refer to files above its own folder, such as "../textures/skin.png".
func OpenPath(name string, limits scene.Limits) (*scene.Scene, error) {
	return OpenWatched(name, limits, func(string) {})
}

// OpenWatched is OpenPath, and calls watch before it reads or looks for a file.
func OpenWatched(name string, limits scene.Limits, watch func(path string)) (*scene.Scene, error) {
	watch(name)
	info, err := os.Stat(name)
	if err != nil {
		return nil, named(name, err)
	}
	dir, err := filepath.Abs(filepath.Dir(name))
	if err != nil {
		return nil, named(name, err)
	}
	volume := filepath.VolumeName(dir)
	src := scene.Source{
		FS:  watchedFS{volume + string(filepath.Separator), watch},
		Dir: path.Join(".", filepath.ToSlash(dir[len(volume):])), Limits: limits,
	}
	s, err := load(info, func() (fs.File, error) { return os.Open(name) }, src)
	return s, named(name, err)
}

func named(name string, err error) error {
	if err == nil {
		return nil
	}
	if _, direct := err.(*fs.PathError); direct { //nolint:errorlint // one that is wrapped is about another file
		return fmt.Errorf("%s: %w; check the path", name, scene.WithoutPath(err))
	}
	return fmt.Errorf("%s: %w", name, err)
}

// headBytes is how much of a file decides its type. The rest is read only then.
const headBytes = 64 << 10

func load(info fs.FileInfo, open func() (fs.File, error), src scene.Source) (*scene.Scene, error) {
	switch {
	case info.IsDir():
		return nil, errors.New("this is a directory; name the .glb, .gltf or .fbx file in it")
	case !info.Mode().IsRegular():
		return nil, errors.New("this is a pipe or a device; save the model as a regular file")
	}
	if err := src.Limits.CheckBytes("the file", info.Size()); err != nil {
		return nil, err
	}
	f, err := open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	head, err := io.ReadAll(io.LimitReader(f, headBytes))
	if err != nil {
		return nil, err
	}
	var convert func(scene.Source) (*scene.Scene, error)
	switch {
	case fbx.Is(head):
		convert = fbx.Import
	case gltf.Is(head):
		convert = gltf.Import
	default:
		return nil, explain(head)
	}
	if src.Data, err = scene.ReadRest(f, head, info.Size()); err != nil {
		return nil, err
	}
	s, err := convert(src)
	if err != nil {
		return nil, err
	}
	if err := s.Validate(src.Limits); err != nil {
		return nil, err
	}
	if s.SeparateLODs(); s.LacksTexture() {
		s.Nearby = src.NearbyImages()
	}
	return s, nil
}
