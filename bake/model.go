package bake

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake/internal/importer"
	"github.com/ebitenvat/vat/bake/internal/retarget"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/names"
)

// Model is an imported model file. It never changes, and is safe for concurrent use.
type Model struct {
	name   string // of the file, for errors
	limits Limits
	scene  *scene.Scene
	// ownClips are the file's own, without those of WithAnimations.
	ownClips []scene.Clip
	warnings []Warning
}

// OpenOptions say how to read a model file.
type OpenOptions struct {
	Limits Limits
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
	return open(path, options, importer.OpenPath)
}

// OpenWatched is like [Open], for an editor that imports the model again when it
// changes. It calls watch with the path of the model, and of each buffer and
// texture, before reading it. The file may be missing, and a path may come twice.
func OpenWatched(path string, options *OpenOptions, watch func(path string)) (*Model, error) {
	return open(path, options, func(name string, limits scene.Limits) (*scene.Scene, error) {
		return importer.OpenWatched(name, limits, watch)
	})
}

// OpenFS is like [Open], but reads nothing outside fsys.
func OpenFS(fsys fs.FS, name string, options *OpenOptions) (*Model, error) {
	return open(name, options, func(name string, limits scene.Limits) (*scene.Scene, error) {
		return importer.Open(fsys, name, limits)
	})
}

func open(name string, options *OpenOptions, read func(string, scene.Limits) (*scene.Scene, error)) (*Model, error) {
	var l Limits
	if options != nil {
		l = options.Limits
	}
	if l.Bytes < 0 || min(l.Nodes, l.Triangles, l.Depth, l.TexturePixels) < 0 || !(l.Seconds >= 0) {
		return nil, fmt.Errorf("%s: limits cannot be negative", name)
	}
	d := scene.DefaultLimits()
	l.Bytes, l.TexturePixels = cmp.Or(l.Bytes, d.Bytes), cmp.Or(l.TexturePixels, 8192*8192)
	s, err := read(name, scene.Limits{
		Bytes: l.Bytes, Nodes: cmp.Or(l.Nodes, d.Nodes), Triangles: cmp.Or(l.Triangles, d.Triangles),
		Depth: cmp.Or(l.Depth, d.Depth), Seconds: cmp.Or(l.Seconds, d.Seconds),
	})
	if err != nil {
		return nil, err
	}
	return newModel(name, s, l), nil
}

func newModel(name string, s *scene.Scene, limits Limits) *Model {
	for i, unique := range names.Unique("material", materialNames(s)) {
		s.Materials[i].Name = unique
	}
	return &Model{name: name, limits: limits, scene: s, ownClips: s.Clips, warnings: warningsOf(WarningImport, s.Warnings)}
}

// WithAnimations returns m with the clips of other files after its own. Their
// joints are matched by name, with or without a namespace such as "mixamorig:".
// A clip whose name is taken, or is Mixamo's "mixamo.com", is named after its file.
func (m *Model) WithAnimations(files ...*Model) (*Model, error) {
	result, s := *m, *m.scene
	s.Clips, result.warnings = slices.Clip(s.Clips), slices.Clip(m.warnings)
	for _, file := range files {
		if len(file.scene.Clips) == 0 {
			return nil, fmt.Errorf("%s: has no clips to add to %s; export it with its animation", file.name, m.name)
		}
		match := retarget.New(m.scene, file.scene)
		clips, err := match.Clips()
		if err != nil {
			return nil, fmt.Errorf("%s: its clips cannot move %s: %w", file.name, m.name, err)
		}
		mixamo := slices.Contains(clipNames(file.scene), mixamoClip)
		for _, c := range clips {
			if mixamo && c.Name == "Take 001" {
				result.warnings = append(result.warnings, newWarning(WarningImport, "", "%s: clip %q, which Mixamo leaves empty, is not added", file.name, c.Name))
				continue
			}
			c.Name = file.clipName(c.Name, clipNames(&s))
			s.Clips = append(s.Clips, c)
		}
		result.warnings = append(result.warnings, file.namedWarnings(match)...)
	}
	result.scene = &s
	return &result, nil
}

// mixamoClip is the name of every clip from Mixamo.
const mixamoClip = "mixamo.com"

// clipName returns what to call one of m's clips beside those that are taken.
func (m *Model) clipName(name string, taken []string) string {
	stem := strings.TrimSuffix(filepath.Base(m.name), filepath.Ext(m.name))
	switch {
	case strings.Contains(name, mixamoClip), len(m.scene.Clips) == 1 && slices.Contains(taken, name):
		name = stem
	case slices.Contains(taken, name):
		name = stem + "_" + name
	}
	return names.Unique("clip", append(taken, name))[len(taken)]
}

// namedWarnings returns those of a file that adds to another model, under its name.
func (m *Model) namedWarnings(match *retarget.Match) []Warning {
	return mapped(slices.Concat(m.warnings, warningsOf(WarningRetarget, match.Warnings)), func(w Warning) Warning {
		w.Message = m.name + ": " + w.Message
		return w
	})
}
