// Package recipe reads, changes, saves and runs recipes: TOML files that say
// how to bake one or more models. docs/recipe.md describes every key.
//
// It is what vatbake and vatstudio are built on. A game has no need of it.
package recipe

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

// Recipe says how to bake some models. The zero value is an empty recipe.
type Recipe struct {
	// Models may be changed, added to and removed from before [Recipe.Save].
	Models []Model

	file *file // nil unless parsed
}

// Model says how to bake one model. It includes whatever it inherits from the
// top of the recipe. Each field is a key, and [bake.Options] describes most.
type Model struct {
	// Dir is the folder that the model's paths are relative to: the recipe's.
	Dir  string `toml:"-"`
	Path string `toml:"model"`
	// Output is the .vat. Empty means in Dir, named after the model.
	Output string `toml:"output"`
	// EXR, unless empty, is a folder to export the bone matrices to.
	EXR string `toml:"exr"`
	// Animations are other files to take clips from.
	Animations []string `toml:"animations"`

	Rate      float64        `toml:"rate,positive"`
	Mode      bake.Mode      `toml:"mode"`
	Precision bake.Precision `toml:"precision"`
	Normals   bake.Normals   `toml:"normals"`
	Profile   bake.Profile   `toml:"profile"`
	MaxSize   int            `toml:"max_size,unsigned"`
	MaxPages  int            `toml:"max_pages,unsigned"`

	// With Clips or Actions, only those are baked, unless AllClips is set.
	Clips    []Clip   `toml:"clips"`
	Actions  []Action `toml:"actions,block"`
	AllClips bool     `toml:"all_clips"`
	Trim     bool     `toml:"trim"`

	Sockets   []Socket `toml:"sockets"`
	LODs      []LOD    `toml:"lods"`
	HideParts []string `toml:"hide_parts"`
	DropParts []string `toml:"drop_parts"`

	Scale      float64 `toml:"scale,unsigned"`
	Height     float64 `toml:"height,unsigned"`
	YawDegrees float64 `toml:"yaw_degrees"`

	NoMaterials    bool         `toml:"no_materials"`
	MaxTextureSize int          `toml:"max_texture_size,unsigned"`
	Shading        bake.Shading `toml:"shading"`
	TeamMaterials  []string     `toml:"team_materials"`

	// These are the fields of [bake.Limits].
	MaxBytes         int64   `toml:"max_bytes,unsigned"`
	MaxNodes         int     `toml:"max_nodes,unsigned"`
	MaxTriangles     int     `toml:"max_triangles,unsigned"`
	MaxDepth         int     `toml:"max_depth,unsigned"`
	MaxSeconds       float64 `toml:"max_seconds,unsigned"`
	MaxTexturePixels int     `toml:"max_texture_pixels,unsigned"`

	Graph *graph.Definition `toml:"graph,block"`

	file  *file          // nil unless parsed
	table *document.Node // in file
}

// Clip chooses one of the model's clips. [bake.Clip] describes the fields.
type Clip struct {
	Source     string          `toml:"clip,required,short"`
	Name       string          `toml:"name"`
	Skip       bool            `toml:"export,negated"`
	Loop       bake.Loop       `toml:"loop"`
	Rate       float64         `toml:"rate,positive"`
	Events     []Event         `toml:"events"`
	RootMotion bake.RootMotion `toml:"root_motion"`
	RootNode   string          `toml:"root_node"`
	Overlay    *Overlay        `toml:"overlay"`
}

// Action is a range of a clip's frames, both ends included.
type Action struct {
	Clip
	Start int `toml:"start,required"`
	End   int `toml:"end,required"`
}

// Event is a named time in a clip, in seconds.
type Event struct {
	Name string  `toml:"name,required"`
	Time float64 `toml:"time,required,unsigned"`
}

// Overlay plays a joint and all below it from another clip.
type Overlay struct {
	Source string `toml:"clip,required"`
	Joint  string `toml:"joint,required"`
}

// Socket is a place on the model whose transform is baked. [bake.Socket]
// describes the fields.
type Socket struct {
	Node            string     `toml:"node,required,short"`
	Name            string     `toml:"name"`
	Offset          [3]float64 `toml:"offset"`
	RotationDegrees [3]float64 `toml:"rotation_degrees"`
}

// LOD is a level of detail: a share of the triangles to keep, or an artist's
// file. The zero value is "none", which stands alone and asks for no levels.
type LOD struct {
	Ratio float64
	Path  string
}

// UnmarshalText accepts "none", a ratio or a path.
func (l *LOD) UnmarshalText(text []byte) error {
	s := string(text)
	ratio, err := strconv.ParseFloat(s, 64)
	switch {
	case strings.EqualFold(s, "none"):
		*l = LOD{}
	case err == nil && ratio > 0 && ratio < 1:
		*l = LOD{Ratio: ratio}
	case err == nil || s == "" || strings.HasSuffix(s, "%"):
		return fmt.Errorf("LOD %q: use a ratio between 0 and 1 such as 0.5, a file, or none", s)
	default:
		*l = LOD{Path: s}
	}
	return nil
}

// OutputPath returns the path of the .vat that m bakes.
func (m *Model) OutputPath() string {
	if m.Output == "" {
		return m.resolve(stem(m.Path) + ".vat")
	}
	return m.resolve(m.Output)
}

// stem returns a file's name without its folder and extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func (m *Model) resolve(path string) string {
	if path = filepath.FromSlash(path); m.Dir == "" || filepath.IsAbs(path) {
		return path
	}
	if !filepath.IsLocal(path) {
		// Beyond a link, ".." is not where the names say.
		if target, err := filepath.EvalSymlinks(m.Dir); err == nil {
			return filepath.Join(target, path)
		}
	}
	return filepath.Join(m.Dir, path)
}

// dropEmptyGraph makes "graph = {}" mean no graph.
func (m *Model) dropEmptyGraph() {
	if g := m.Graph; g != nil && g.Default == "" && len(g.Parameters)+len(g.States)+len(g.Transitions) == 0 {
		m.Graph = nil
	}
}

// mapPaths changes every path in m, without changing a copy of m.
func (m *Model) mapPaths(change func(string) string) {
	m.Animations, m.LODs = slices.Clone(m.Animations), slices.Clone(m.LODs)
	paths := []*string{&m.Path, &m.Output, &m.EXR}
	for i := range m.Animations {
		paths = append(paths, &m.Animations[i])
	}
	for i := range m.LODs {
		paths = append(paths, &m.LODs[i].Path)
	}
	for _, path := range paths {
		if *path != "" {
			*path = change(*path)
		}
	}
}
