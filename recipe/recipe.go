// Package recipe reads, changes, saves and runs recipes: TOML files that say
// how to bake one or more models. docs/recipe.md describes every key.
//
// It is what vatbake and vatstudio are built on. A game has no need of it.
package recipe

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/internal/preview"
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
// The tags also declare the key's flag, its help and the option that it sets.
type Model struct {
	// Dir is the folder that the model's paths are relative to: the recipe's.
	Dir  string `toml:"-"`
	Path string `toml:"model,path" help:"The glTF or FBX file."`
	// Output is the .vat. Empty means in Dir, named after the model.
	Output string `toml:"output,path" flag:"output FILE" help:"The .vat to write. By default it has the model's name, in the recipe's folder or else the current one."`
	// EXR, unless empty, is a folder to export the bone matrices to.
	EXR  string `toml:"exr,path" flag:"exr DIR" help:"Also write the bone matrices to this folder, as OUT.exr and OUT.json, for other engines."`
	Root string `toml:"root,path" flag:"root DIR" help:"A folder from which the files that a model links to may also be read."`
	// Animations are other files to take clips from.
	Animations []string `toml:"animations,path" flag:"animations FILE" help:"Another file to take clips from."`
	// Parts are other files to take meshes from.
	Parts []Part `toml:"parts" flag:"part FILE[=JOINT]" help:"Add another file's meshes as parts: by their skeleton, or fixed to a joint."`
	// JointMap holds for the files of Animations, Parts and LODs.
	JointMap []JointPair `toml:"joint_map" flag:"joint-map JOINT=FROM" help:"Make a joint of the model follow one of another file, or none if FROM is empty."`

	AsIs bool `toml:"as_is" bake:"AsIs" flag:"as-is" help:"Correct no size, facing, start, looping or travel."`

	Rate      float64        `toml:"rate,positive,auto" bake:"Rate" flag:"rate N" help:"Frames a second. By default each clip gets the rate that it needs. An action's frames count at this rate, or at 30 without it."`
	Mode      bake.Mode      `toml:"mode" bake:"Mode" flag:"mode NAME" help:"vertex takes any deformation. bone is far smaller, and layers and aims need it. auto, the default, takes bone unless that would show."`
	Precision bake.Precision `toml:"precision" bake:"Precision" flag:"precision NAME" help:"half, the default, has 16 bits a number, and float 32."`
	Normals   bake.Normals   `toml:"normals" bake:"Normals" flag:"normals NAME" help:"packed, the default, takes 4 bytes a vertex, and separate 8. With none, triangles are shaded flat."`
	Profile   bake.Profile   `toml:"profile" bake:"Profile" flag:"profile NAME" help:"Limits the size and number of pages: mobile (the default), desktop-conservative, desktop-high or custom."`
	MaxSize   int            `toml:"max_size,unsigned" bake:"MaxSize" flag:"max-size N" help:"The longest side of a page, in place of the profile's. It is rounded down to a power of two."`
	MaxPages  int            `toml:"max_pages,unsigned" bake:"MaxPages" flag:"max-pages N" help:"The most pages that a bake may take, in place of the profile's."`

	// With Clips or Actions, only those are baked, unless AllClips is set.
	Clips       []Clip   `toml:"clips" flag:"clip NAME" help:"Bake only this clip, given by name or index."`
	Actions     []Action `toml:"actions,block" flag:"action SPEC" help:"Bake only a range of frames, both ends included: NAME=CLIP:START-END."`
	AllClips    bool     `toml:"all_clips" bake:"AllClips" flag:"all-clips" help:"Bake every clip as well as the actions."`
	Trim        bool     `toml:"trim" bake:"Trim" flag:"trim" help:"Remove repeated frames from both ends of each clip."`
	DefaultClip string   `toml:"default_clip" bake:"DefaultClip" flag:"default-clip NAME" help:"The clip that plays first when there is no graph. By default it is an idle."`

	Capsules []Capsule `toml:"capsules,block" help:"Changes and additions to the hit capsules that are fitted to the limbs."`
	Springs  []Spring  `toml:"springs,block" flag:"spring JOINT" help:"Make a joint and those below it swing, as a cape, hair or a tail does."`

	Sockets   []Socket `toml:"sockets" flag:"socket NODE" help:"Bake the transform of a joint or another node, to attach things to."`
	LODs      []LOD    `toml:"lods" flag:"lod LOD" help:"A level of detail: a ratio such as 0.5, a file, or none. By default a dense model gets a chain of them."`
	HideParts []string `toml:"hide_parts" bake:"HideParts" flag:"hide-part NAME" help:"Hide a part until a game shows it."`
	ShowParts []string `toml:"show_parts" bake:"ShowParts" flag:"show-part NAME" help:"Show a part that its file hides."`
	DropParts []string `toml:"drop_parts" bake:"DropParts" flag:"drop-part NAME" help:"Leave a part out."`

	Scale  float64 `toml:"scale,unsigned" bake:"Scale" flag:"scale N" help:"Multiply the model's size."`
	Height float64 `toml:"height,unsigned" bake:"Height" flag:"height METERS" help:"Scale the model to stand this many meters tall."`
	// ScaleAs is the Path of another model of the recipe, or else any model's or recipe's file.
	ScaleAs    string   `toml:"scale_as,path" flag:"scale-as FILE" help:"Scale the model by the same factor as this other model or recipe, so that a prop stays in proportion to its bearer."`
	YawDegrees *float64 `toml:"yaw_degrees,auto" flag:"yaw-degrees N" help:"Degrees to turn the model about +Y. By default a humanoid is turned to face +Z."`

	NoMaterials    bool          `toml:"no_materials" bake:"Materials.Off" flag:"no-materials" help:"Bake one white material and no textures."`
	MaxTextureSize int           `toml:"max_texture_size,unsigned" bake:"Materials.MaxTextureSize" flag:"max-texture-size N" help:"Shrink textures until their longer side is at most this."`
	Shading        asset.Shading `toml:"shading" bake:"Materials.Shading" flag:"shading NAME" help:"The lighting model of every material: auto (the default), unlit, phong, pbr or toon."`
	TeamMaterials  []string      `toml:"team_materials" bake:"Materials.Team" flag:"team-material NAME" help:"A material that takes a character's team color."`
	Textures       []Textures    `toml:"textures" flag:"texture MATERIAL=FILE" help:"Give a material its base color map. A recipe can give the other maps too."`
	Skins          []SkinTexture `toml:"skins" flag:"skin NAME=FILE" help:"Another base color map, which a game can choose for each character."`

	// These are the fields of [bake.Limits].
	MaxBytes         int64   `toml:"max_bytes,unsigned" bake:"Limits.Bytes" flag:"max-bytes N" help:"Limit on a file and all that it inflates to; 1 GiB by default."`
	MaxNodes         int     `toml:"max_nodes,unsigned" bake:"Limits.Nodes" flag:"max-nodes N" help:"Limit on a model's nodes; 100000 by default."`
	MaxTriangles     int     `toml:"max_triangles,unsigned" bake:"Limits.Triangles" flag:"max-triangles N" help:"Limit on a model's triangles; 10000000 by default."`
	MaxDepth         int     `toml:"max_depth,unsigned" bake:"Limits.Depth" flag:"max-depth N" help:"Limit on nesting in a model file; 256 by default."`
	MaxSeconds       float64 `toml:"max_seconds,unsigned" bake:"Limits.Seconds" flag:"max-seconds N" help:"Limit on the length of a clip; 3600 by default."`
	MaxTexturePixels int     `toml:"max_texture_pixels,unsigned" bake:"Limits.TexturePixels" flag:"max-texture-pixels N" help:"Limit on the area of a texture; 8192 x 8192 by default."`

	Graph *graph.Definition `toml:"graph,block" bake:"Graph" help:"The animator graph."`

	studioKeys

	file  *file          // nil unless parsed
	table *document.Node // in file
}

type studioKeys = preview.Keys

// Clip chooses one of the model's clips. [bake.Clip] describes the fields.
type Clip struct {
	Source     string          `toml:"clip,required,short"`
	Name       string          `toml:"name"`
	Skip       bool            `toml:"export,negated"`
	Loop       bake.Loop       `toml:"loop"`
	Rate       float64         `toml:"rate,positive"`
	KeepStart  bool            `toml:"keep_start"`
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

// Event is a named time in a clip, or a window of time. It is given in seconds,
// or else in frames, which count as an action's do.
type Event struct {
	Name     string  `toml:"name,required"`
	Time     float64 `toml:"time,required,unsigned"`
	Duration float64 `toml:"duration,unsigned"`
	// Frame, unless it is nil, takes the place of Time, and Frames that of Duration.
	Frame  *int `toml:"frame,unsigned"`
	Frames int  `toml:"frames,unsigned"`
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
	Aligned         bool       `toml:"aligned"`
}

// LOD is a level of detail: a share of the triangles to keep, or an artist's
// file. The zero value is "none", which stands alone and asks for no levels.
type LOD struct {
	Ratio float64
	Path  string `toml:",path"`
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
		return m.resolve(paths.Stem(m.Path) + ".vat")
	}
	return m.resolve(m.Output)
}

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
	if g := m.Graph; g != nil && g.Default == "" && len(g.Parameters)+len(g.States)+len(g.Transitions)+len(g.Layers) == 0 {
		m.Graph = nil
	}
}
