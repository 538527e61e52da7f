package bake

import "image"

// Report describes a bake, or the estimate of one. Lengths are in metres of the baked model.
type Report struct {
	Mode      Mode // never ModeAuto
	Precision Precision
	Normals   Normals

	Vertices  int // of LOD 0
	Triangles int // of LOD 0
	Bones     int // 0 in vertex mode
	// Size is the diagonal of the model's bounds at rest, to judge errors by.
	Size float64

	// Pages are the sizes of the images that hold the frames, largest first.
	Pages []image.Point
	// GPUBytes counts the pages, meshes and textures as the engine allocates them.
	GPUBytes int64

	Clips    []ClipReport
	LODs     []LODReport // from LOD 0
	Parts    []string
	Sockets  []string
	Warnings []string
}

// ClipReport describes a baked clip.
type ClipReport struct {
	Name     string
	Frames   int
	Rate     float64
	Duration float64
	Loop     bool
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
