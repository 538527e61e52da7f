package frames

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// worker is one goroutine's scratch space. Its points are in the pool's order.
type worker struct {
	*Job
	skin     []skinned
	deformer scene.Deformer
	pose     *scene.Pose
	source   []mgl64.Vec3 // the exact points of that pose
	bases    scene.Vertices
	matrices [][12]float32
	// before and after are two decoded frames. A skeleton's pose between them is decoded apart.
	before, after, between decoded
	boxes                  []box

	rig     *pose.Rig // may be nil
	blend   pose.Blend
	joints  []pose.Placed
	changes []float32
}

func (j *Job) newWorker(skin []skinned) *worker {
	w := &worker{
		Job: j, skin: skin, pose: j.Pool.Scene.NewPose(),
		source:   make([]mgl64.Vec3, j.Pool.Points),
		matrices: make([][12]float32, j.Data.Bones),
		before:   decoded{vectors: make([]mgl32.Vec3, j.Pool.Points)},
		after:    decoded{vectors: make([]mgl32.Vec3, j.Pool.Points)},
		boxes:    make([]box, max(len(j.Data.Groups), 1)),
		rig:      j.Data.Rig(),
	}
	if w.rig != nil {
		w.between.vectors = make([]mgl32.Vec3, j.Pool.Points)
		w.joints, w.changes = make([]pose.Placed, w.rig.Posed()), make([]float32, len(j.Morphs))
	}
	return w
}

// encode writes the vectors of a frame to dst. A skeleton's keys are there already, as its frame number stored.
// It leaves the frame's pose, source and boxes in the worker, and the frame itself decoded in w.after.
func (w *worker) encode(frame, stored int, dst []byte) (baked.Frame, error) {
	const farthest, room = 1e15, 127.0/baked.BoxUnit - 0.01
	w.Sample(frame, w.pose)
	w.Pool.Deform(&w.deformer, w.pose, w.source)
	bounds := surface.BoundsOf(w.source)
	if !(bounds.Reach(mgl64.Vec3{}) < farthest) {
		return baked.Frame{}, w.errorAt(frame, "a vertex is at no finite place; look for a stray key or a scale out of range")
	}
	f := baked.Frame{Center: surface.Single(bounds.Center())}
	f.Scale = float32(max(bounds.Reach(surface.Double(f.Center)), 1e-12))
	// Where bones only approximate the source, they may throw points beyond its bounds.
	for range 16 {
		if w.rig == nil && !w.putVectors(f, dst) {
			f.Scale *= 1024
			continue
		}
		w.decode(f, stored, dst, &w.after)
		reach := w.measureBoxes()
		if reach <= room {
			return f, nil
		}
		f.Scale *= reach
	}
	return f, w.errorAt(frame, "its bones are too large to store; use --mode vertex")
}

// putVectors reports false if a number is beyond half precision.
func (w *worker) putVectors(f baked.Frame, dst []byte) bool {
	precision, center, scale := w.Data.Precision, surface.Double(f.Center), 1/float64(f.Scale)
	size := 4 * precision.Texels()
	if w.Data.Mode == baked.VertexMode {
		for i := range w.source {
			p := &w.source[i]
			v := mgl32.Vec3{float32((p[0] - center[0]) * scale), float32((p[1] - center[1]) * scale), float32((p[2] - center[2]) * scale)}
			precision.Put(dst[size*int(w.PointAt[i]):], v)
		}
		return true
	}
	const largestHalf = 65504
	for i := range w.Bones {
		m := w.Bones[i].In(w.pose)
		m[12], m[13], m[14] = m[12]-center[0], m[13]-center[1], m[14]-center[2]
		for c := range 4 {
			x, y, z := m[4*c]*scale, m[4*c+1]*scale, m[4*c+2]*scale
			if !(math.Abs(x)+math.Abs(y)+math.Abs(z) < largestHalf) {
				return false
			}
			precision.Put(dst[size*(4*i+c):], mgl32.Vec3{float32(x), float32(y), float32(z)})
		}
	}
	return true
}

// putBases writes the rest of a vertex-mode frame, for the pose that encode left.
func (w *worker) putBases(frame []byte) {
	d := w.Data
	if d.Mode != baked.VertexMode || d.Normals == baked.NoNormals {
		return
	}
	dst, size := frame[4*d.Vectors()*d.Precision.Texels():], 4*d.Normals.Texels()
	for _, piece := range w.Pool.Pieces {
		at := w.VertexAt[piece.FirstVertex:]
		w.deformer.Set(w.Pool.Scene, &piece.Part, w.pose)
		piece.Bases(&w.deformer, &w.bases, func(v int, b baked.Basis) { d.Normals.Put(dst[size*int(at[v]):], b) })
	}
	for i, original := range w.Copies {
		copy(dst[size*int(w.VertexAt[w.Pool.Vertices+i]):][:size], dst[size*int(w.VertexAt[original]):])
	}
}

// box bounds the decoded vectors of a group.
type box struct {
	min, max [3]float32
	middle   [3]float32 // of the stored box
	square   float32    // of the greatest distance from there
}

// measureBoxes fits the boxes to w.after, and returns how far any reaches from the center.
func (w *worker) measureBoxes() (reach float32) {
	const far = math.MaxFloat32
	for i := range w.boxes {
		w.boxes[i] = box{min: [3]float32{far, far, far}, max: [3]float32{-far, -far, -far}}
	}
	b := &w.boxes[0]
	for i := range w.after.vectors {
		if w.GroupOf != nil {
			b = &w.boxes[w.GroupOf[i]]
		}
		v := &w.after.vectors[i]
		b.include(0, v[0])
		b.include(1, v[1])
		b.include(2, v[2])
	}
	for _, b := range w.boxes {
		reach = max(reach, b.max[0], b.max[1], b.max[2], -b.min[0], -b.min[1], -b.min[2])
	}
	return reach
}

func (b *box) include(axis int, x float32) {
	if x < b.min[axis] {
		b.min[axis] = x
	}
	if x > b.max[axis] {
		b.max[axis] = x
	}
}

func (w *worker) putBoxes(dst []baked.Box) {
	const margin = 0.01 // for decoders that round differently
	for i := range dst {
		for axis := range 3 {
			dst[i].Min[axis] = int8(math.Floor(float64(w.boxes[i].min[axis])*baked.BoxUnit - margin))
			dst[i].Max[axis] = int8(math.Ceil(float64(w.boxes[i].max[axis])*baked.BoxUnit + margin))
			w.boxes[i].middle[axis] = (float32(dst[i].Min[axis]) + float32(dst[i].Max[axis])) / (2 * baked.BoxUnit)
		}
	}
	for i, group := range w.GroupOf {
		b, v := &w.boxes[group], &w.after.vectors[i]
		x, y, z := v[0]-b.middle[0], v[1]-b.middle[1], v[2]-b.middle[2]
		if square := x*x + y*y + z*z; square > b.square {
			b.square = square
		}
	}
	for i := range dst {
		dst[i].Radius = uint8(math.Ceil(math.Sqrt(float64(w.boxes[i].square))*baked.BoxUnit + margin))
	}
}
