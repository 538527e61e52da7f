package bake

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

// Report describes a bake, or the estimate of one. Lengths are in meters of the baked model.
type Report struct {
	Mode      Mode // never ModeAuto
	Precision Precision
	Normals   Normals

	Vertices  int // of LOD 0
	Triangles int // of LOD 0
	Bones     int // 0 in vertex mode
	// Size is the diagonal of the model's bounds at rest, to judge errors by.
	Size float64
	// Extent is the width, height and depth of those bounds.
	Extent mgl32.Vec3
	// Scale and Yaw are how the model was scaled and turned, whether by the options or by a correction.
	Scale, Yaw float64

	// Pages are the sizes of the images that hold the frames, largest first.
	Pages []image.Point
	// GPUBytes counts the pages, meshes and textures as the engine allocates them.
	GPUBytes int64

	Clips   []ClipReport
	LODs    []LODReport // from LOD 0
	Parts   []string
	Sockets []string
	// DefaultClip is the clip that plays first when there is no graph.
	DefaultClip string

	Corrections []Correction
	Warnings    []Warning
	// Files and Retargets are those of [Info]. Files also has those of the artist's LODs, and the images that are given.
	Files     []string
	Retargets []Retarget
}

// ClipReport describes a baked clip.
type ClipReport struct {
	Name       string
	Source     string // the model's clip that it was made from
	Frames     int
	Rate       float64
	Duration   float64
	Loop       bool
	RootMotion RootMotion // never RootMotionAuto
	Role       Role
	// Still is set if nothing moves in it, and Unnamed if its name is one that exporters make up, such as "Take 001".
	Still, Unnamed bool
	// Speed is the meters a second at which the clip covers the ground, or at which it
	// would if it walks on the spot. It is 0 for a clip that does not stride.
	Speed float64
	// Trimmed is the seconds that were cut from the start, by which events are earlier than given.
	Trimmed float64
	// Error is the farthest that any vertex was found from its place in the
	// source, on the frames and between them. It is 0 in an estimate.
	Error float64
	// FrameError is the same on the frames alone. If it is most of Error, a finer
	// precision or vertex mode helps; if not, a higher rate does.
	FrameError float64
}

// LODReport describes a baked level of detail.
type LODReport struct {
	Vertices, Triangles int
	// Error is about how far the surface strays from LOD 0.
	Error float64
}

// newReport describes a draft. errors are those of its clips, or nil if it has no frames.
func newReport(m *Model, o *Options, draft *draft, errors []frames.Error) *Report {
	d, f, mode := draft.data, draft.figure, draft.mode
	for _, e := range errors {
		mode.loss = max(mode.loss, e.OnFrames)
	}
	r := &Report{
		Mode: ModeVertex, Precision: o.Precision, Normals: draft.mesh.normals,
		Bones: d.Bones, Size: f.size, Extent: surface.Single(f.extent), Scale: f.scale, Yaw: f.yaw,
		Pages: d.Pages(), GPUBytes: d.GPUBytes(),
		Parts:       lists.Map(d.Parts, func(part baked.Part) string { return part.Name }),
		Sockets:     lists.Map(f.sockets, func(s socket) string { return s.name }),
		Corrections: draft.notes.corrections, Retargets: cloneRetargets(m.retargets), Files: filesRead(m, o),
		Warnings: slices.Concat(m.warnings, warningsOf(WarningMaterial, draft.materials.Warnings), draft.notes.warnings,
			warningsOf(WarningMode, mode.warnings(draft.storage(), f, draft.joints, draft.budget, o))),
	}
	if d.Mode == baked.BoneMode {
		r.Mode = ModeBone
	}
	for i, c := range d.Clips {
		if r.Clips = append(r.Clips, draft.clips.edits[i].describe(&c)); c.Default {
			r.DefaultClip = c.Name
		}
		if errors != nil {
			r.Clips[i].Error, r.Clips[i].FrameError = errors[i].Largest, errors[i].OnFrames
		}
	}
	for i, lod := range d.LODs {
		r.LODs = append(r.LODs, LODReport{d.UsedVertices(i), len(lod.Triangles), float64(lod.Error)})
	}
	r.Vertices, r.Triangles = r.LODs[0].Vertices, r.LODs[0].Triangles
	return r
}

// describe reports the clip that e has made.
func (e *edit) describe(c *graph.Clip) ClipReport {
	return ClipReport{
		Name: c.Name, Source: e.source.Name, Frames: c.Frames(), Rate: c.Rate, Duration: c.Duration, Loop: c.Loop,
		RootMotion: e.rootMotion, Role: e.role, Still: c.Empty, Unnamed: isGeneric(c.Name), Speed: c.Speed, Trimmed: e.trimmed,
	}
}

// filesRead lists the files of a model, and those that the options bring.
func filesRead(m *Model, o *Options) []string {
	files := slices.Clone(m.scene.Files)
	for _, lod := range artistLODs(o) {
		files = append(files, lod.scene.Files...)
	}
	images := lists.Map(o.Materials.Skins, func(s SkinTexture) *Image { return s.BaseColor })
	for _, t := range o.Materials.Textures {
		maps := t.maps()
		images = append(images, maps[:]...)
	}
	for _, image := range images {
		if image != nil && image.Name != "" {
			files = append(files, image.Name)
		}
	}
	return distinct(files)
}
