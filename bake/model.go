package bake

import (
	"errors"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"
)

// Model is an imported model file. It never changes, and is safe for concurrent use.
type Model struct{}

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
func Open(path string, options *OpenOptions) (*Model, error) { return nil, errors.ErrUnsupported }

// OpenFS is like [Open], but reads nothing outside fsys.
func OpenFS(fsys fs.FS, name string, options *OpenOptions) (*Model, error) {
	return nil, errors.ErrUnsupported
}

// WithAnimations returns m with the clips of other files after its own. Their
// joints are matched by name, with or without a namespace such as "mixamorig:".
// A clip whose name is taken, or is Mixamo's "mixamo.com", is named after its file.
func (m *Model) WithAnimations(files ...*Model) (*Model, error) { return nil, errors.ErrUnsupported }

// Info describes a model. Its names are the ones that [Options] use.
type Info struct {
	Clips     []ClipInfo // in file order
	Parts     []PartInfo
	Nodes     []string // parents first
	Joints    []string // the nodes that a skin lists
	Materials []string
	// Min and Max bound the model at rest, in metres.
	Min, Max mgl32.Vec3
	// Warnings name what the file holds that could not be imported.
	Warnings []string
}

// ClipInfo describes a clip of a model.
type ClipInfo struct {
	Name     string
	Duration float64
}

// Frames returns how many frames the clip has at a rate, 0 meaning the default.
// An action may range from 0 to one less.
func (c ClipInfo) Frames(rate float64) int { return 0 }

// PartInfo describes a part of a model.
type PartInfo struct {
	Name                string
	Vertices, Triangles int
	Influences          int // the most joints that move one vertex; 0 in a rigid part
	MorphTargets        int
}

// Info describes m.
func (m *Model) Info() Info { return Info{} }
