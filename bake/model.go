package bake

import (
	"cmp"
	"fmt"
	"io/fs"
	"sync"

	"github.com/ebitenvat/vat/bake/internal/importer"
	"github.com/ebitenvat/vat/bake/internal/retarget"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Model is an imported model file. It never changes, and is safe for concurrent use.
type Model struct {
	name   string // of the file, for errors
	limits Limits
	scene  *scene.Scene
	// ownClips are the file's own, without those of WithAnimations.
	ownClips []scene.Clip
	warnings []Warning
	// rig is the skeleton of the file itself, whatever is added to it.
	rig       func() *retarget.Rig
	pairs     []retarget.Pair
	retargets []Retarget
	origins   []origin // of each clip after the own
}

// OpenOptions say how to read a model file.
type OpenOptions struct {
	Limits Limits
	// Root is a folder from which [Open] may also read the files that a model links to. Without
	// it, only the model's own folder and a folder for textures next to that are read.
	Root string
	// Watch, if not nil, is for an editor that imports the model again when it changes. [Open] calls it with
	// the path of each file before reading it. The file may be missing, and a path may come twice.
	Watch func(path string)
}

// Limits bound what a file may ask for, so that a damaged one is refused before
// it costs time or memory. A field that is 0 takes its default.
type Limits struct {
	Bytes         int64   // of one file, and of all that it inflates to; 1 GiB
	Nodes         int     // in the scene; 100,000
	Triangles     int     // over all parts; 10,000,000
	Depth         int     // of nested records; 256
	Seconds       float64 // of one clip; 3,600
	TexturePixels int     // of one texture; 8192 x 8192
}

// Open imports the glTF or FBX file at a path of the operating system. The
// file's content, not its name, decides its type.
func Open(path string, options *OpenOptions) (*Model, error) {
	return open(nil, path, options)
}

// OpenFS is like [Open], but reads nothing outside fsys.
func OpenFS(fsys fs.FS, name string, options *OpenOptions) (*Model, error) {
	if fsys == nil {
		return nil, fmt.Errorf("%s: the file system is nil; give one, or use Open", name)
	}
	return open(fsys, name, options)
}

func open(fsys fs.FS, name string, options *OpenOptions) (*Model, error) {
	o := cmp.Or(options, &OpenOptions{})
	l := o.Limits
	if l.Bytes < 0 || min(l.Nodes, l.Triangles, l.Depth, l.TexturePixels) < 0 || !(l.Seconds >= 0) {
		return nil, fmt.Errorf("%s: limits cannot be negative", name)
	}
	d := scene.DefaultLimits()
	l.Bytes, l.TexturePixels = cmp.Or(l.Bytes, d.Bytes), cmp.Or(l.TexturePixels, 8192*8192)
	s, err := importer.Read(name, importer.Options{FS: fsys, Root: o.Root, Watch: o.Watch, Limits: scene.Limits{
		Bytes: l.Bytes, Nodes: cmp.Or(l.Nodes, d.Nodes), Triangles: cmp.Or(l.Triangles, d.Triangles),
		Depth: cmp.Or(l.Depth, d.Depth), Seconds: cmp.Or(l.Seconds, d.Seconds),
	}})
	if err != nil {
		return nil, err
	}
	return newModel(name, s, l), nil
}

func newModel(name string, s *scene.Scene, limits Limits) *Model {
	uniqueMaterials(s)
	return &Model{
		name: name, limits: limits, scene: s, ownClips: s.Clips, warnings: warningsOf(WarningImport, s.Warnings),
		rig: sync.OnceValue(func() *retarget.Rig { return retarget.NewRig(s) }),
	}
}

func uniqueMaterials(s *scene.Scene) {
	scene.Rename("material", s.Materials, func(m *scene.Material) *string { return &m.Name })
}
