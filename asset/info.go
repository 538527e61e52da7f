package asset

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// Info describes an asset, whether or not its pages were loaded.
type Info struct {
	// Mode, Precision and Normals are spelled as in a recipe: "vertex" or
	// "bone"; "half" or "float"; "none", "packed" or "separate".
	Mode, Precision, Normals string
	Bones                    int // 0 in vertex mode

	// Clips are in the order by which a pose refers to them.
	Clips     []graph.Clip
	Parts     []PartInfo
	LODs      []LODInfo // finest first
	Materials []string
	Skins     []string // beside the model's own
	Sockets   []string
	// Min and Max loosely bound all parts in all frames, in meters.
	Min, Max mgl32.Vec3

	// Pages are the sizes of the images that hold the frames, and Tables those
	// of the images that hold each LOD's mesh and then the materials. A device must
	// be able to make them. Where it makes larger ones, the last grows to hold every texture whole.
	Pages, Tables []image.Point
	// GPUBytes is the memory of those images as Ebitengine allocates them, with every texture whole.
	GPUBytes int64
}

// PartInfo describes a piece of the model that a game can hide.
type PartInfo struct {
	Name   string
	Hidden bool // by default
}

// LODInfo describes a level of detail.
type LODInfo struct {
	Vertices, Triangles int
	// Error is about how far the surface strays from LOD 0, in meters.
	Error float64
}

// The spellings of the storage formats.
var (
	modeNames      = [...]string{baked.VertexMode: "vertex", baked.BoneMode: "bone"}
	precisionNames = [...]string{baked.Half: "half", baked.Float: "float"}
	normalsNames   = [...]string{baked.NoNormals: "none", baked.PackedNormals: "packed", baked.SeparateNormals: "separate"}
)

// Info describes a. It measures the meshes, so it is not for every tick. The
// caller may change the result.
func (a *Asset) Info() Info {
	d := a.data()
	info := Info{
		Mode: modeNames[d.Mode], Precision: precisionNames[d.Precision], Normals: normalsNames[d.Normals],
		Bones: d.Bones, Pages: d.Pages(), Tables: d.Tables(), GPUBytes: d.GPUBytes(),
		Parts:     lists.Map(d.Parts, func(p baked.Part) PartInfo { return PartInfo(p) }),
		Materials: lists.Map(d.Materials, func(m baked.Material) string { return m.Name }),
		Skins:     lists.Map(d.Skins, func(s baked.Skin) string { return s.Name }),
		Sockets:   lists.Map(d.Sockets, func(t pose.Track) string { return t.Name }),
	}
	for _, c := range d.Clips {
		c.Events, c.Steps, c.UnkeyedMorphs = slices.Clone(c.Events), slices.Clone(c.Steps), slices.Clone(c.UnkeyedMorphs)
		c.RootMotion, c.RootRotation = slices.Clone(c.RootMotion), slices.Clone(c.RootRotation)
		info.Clips = append(info.Clips, c)
	}
	for i, lod := range d.LODs {
		info.LODs = append(info.LODs, LODInfo{d.UsedVertices(i), len(lod.Triangles), float64(lod.Error)})
	}
	info.Min, info.Max = bounds(d)
	return info
}

func bounds(d *baked.Data) (lo, hi mgl32.Vec3) {
	const far = math.MaxFloat32
	lo, hi = mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}
	for i, f := range d.Frames {
		box := frameBox(d, i)
		for axis, center := range f.Center {
			lo[axis] = min(lo[axis], center+f.Scale*float32(box.Min[axis])/baked.BoxUnit)
			hi[axis] = max(hi[axis], center+f.Scale*float32(box.Max[axis])/baked.BoxUnit)
		}
	}
	return lo, hi
}
