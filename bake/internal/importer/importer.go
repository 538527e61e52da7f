// Package importer opens a model file of any supported type, which it tells from
// the content. Its errors begin with the file's name, and its scenes are valid.
package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ebitenvat/vat/bake/internal/fbx"
	"github.com/ebitenvat/vat/bake/internal/gltf"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Options say where a model's files are, and which of them may be read.
type Options struct {
	// FS holds the model and all that it may refer to. If it is nil, paths are the operating system's,
	// and the model may refer to its own folder, to a folder for textures next to that, and to Root.
	FS     fs.FS
	Root   string
	Limits scene.Limits
	// Watch, if not nil, is called before a file is read or looked for.
	Watch func(path string)
}

// Read imports the named model.
func Read(name string, o Options) (*scene.Scene, error) {
	if o.Watch == nil {
		o.Watch = func(string) {}
	}
	o.Watch(name)
	locate := onDisk
	if o.FS != nil {
		locate = inFS
	}
	files, err := locate(name, o)
	if err != nil {
		return nil, named(name, err)
	}
	src := scene.Source{FS: files, Dir: files.dir, Disk: files.disk, Limits: o.Limits}
	s, err := load(files, src)
	if err != nil {
		return nil, named(name, err)
	}
	s.FindUnlinked(src, filepath.Base(name))
	s.Files = append([]string{name}, files.read...)
	return s, nil
}

func named(name string, err error) error {
	if _, direct := err.(*fs.PathError); direct { //nolint:errorlint // one that is wrapped is about another file
		return fmt.Errorf("%s: %w; check the path", name, scene.WithoutPath(err))
	}
	return fmt.Errorf("%s: %w", name, err)
}

// headBytes is how much of a file decides its type. The rest is read only then.
const headBytes = 64 << 10

func load(files *confinedFS, src scene.Source) (*scene.Scene, error) {
	info := files.model
	switch {
	case info.IsDir():
		return nil, errors.New("this is a directory; name the .glb, .gltf or .fbx file in it")
	case !info.Mode().IsRegular():
		return nil, errors.New("this is a pipe or a device; save the model as a regular file")
	}
	if err := src.Limits.CheckBytes("the file", info.Size()); err != nil {
		return nil, err
	}
	f, err := files.openModel()
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	// Editors on Windows give text a byte-order mark, and may save it as UTF-16.
	content := transform.NewReader(f, unicode.BOMOverride(transform.Nop))
	head, err := io.ReadAll(io.LimitReader(content, headBytes))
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
	if src.Data, err = scene.ReadAll(io.MultiReader(bytes.NewReader(head), content), info.Size()); err != nil {
		return nil, err
	}
	s, err := convert(src)
	if err != nil {
		return nil, err
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	s.SeparateLODs()
	return s, nil
}
