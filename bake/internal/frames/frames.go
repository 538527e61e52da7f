package frames

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
)

// Job says what to make frames of.
type Job struct {
	*Timeline
	Pool *surface.Pool
	// Data has its storage, mesh and groups filled in.
	Data  *baked.Data
	Bones []scene.Bone
	// Tree and Morphs are the sources of Data's skeleton, if it has one.
	Tree   *rig.Tree
	Morphs []rig.Morph
	// PointAt and VertexAt give the place in Data of each of the pool's points and vertices.
	PointAt, VertexAt []uint32
	// Copies continues the pool's vertices with ones that take the basis of another.
	Copies []uint32
	// GroupOf is the group of each of the pool's points.
	GroupOf []uint16
	// Progress is told the share of frames done, from several goroutines.
	Progress func(done float64)
}

// Error is how far a clip's decoded points get from their source, in meters.
type Error struct {
	OnFrames float64
	Largest  float64 // between frames too
}

// Bake fills in the Frames, Boxes and Texels of j.Data, with its skeleton's keys, and returns the error of each clip.
func (j *Job) Bake(ctx context.Context) ([]Error, error) {
	d, count := j.Data, j.Len()
	d.Frames, d.Boxes, d.Texels = make([]baked.Frame, count), make([]baked.Box, count*len(d.Groups)), make([]byte, 4*count*d.FrameTexels())
	if s := d.Skeleton; s != nil {
		s.Keys, s.Strays = d.Texels, make([]float32, count)
		if err := j.bakeKeys(ctx); err != nil {
			return nil, err
		}
	}
	on, between := make([]float32, count), make([]float32, count) // the latter toward the next frame
	runs, skin := j.runs(), j.unpackSkin()
	var done atomic.Int64
	err := j.each(ctx, skin, len(runs), func(w *worker, i int) error {
		for frame := runs[i].start; frame < runs[i].end && ctx.Err() == nil; frame++ {
			w.before, w.after = w.after, w.before
			var err error
			if d.Frames[frame], err = w.encode(frame, frame, j.texels(frame)); err != nil {
				return err
			}
			w.putBases(j.texels(frame))
			w.putBoxes(d.Boxes[frame*len(d.Groups):][:len(d.Groups)])
			on[frame] = w.distance(&w.after, &w.after, 0)
			if frame > runs[i].start {
				between[frame-1] = w.stray(frame-1, halfway)
			}
			j.Progress(float64(done.Add(1)) / float64(count))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	// The gaps between runs had to wait for the frames on both sides.
	err = j.each(ctx, skin, len(runs), func(w *worker, i int) error {
		if start := runs[i].start; start > j.First[runs[i].clip] {
			between[start-1] = w.measureGap(start-1, halfway)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	errors := make([]Error, len(j.Clips))
	return errors, j.each(ctx, skin, len(j.Clips), func(w *worker, clip int) error {
		errors[clip] = w.clipError(clip, on, between)
		return nil
	})
}

// clipError looks closer at the gap that is worst halfway, since a key or a step may lie anywhere in it.
func (w *worker) clipError(clip int, on, between []float32) Error {
	first, end := w.First[clip], w.First[clip+1]
	worst, onFrames := first, float32(0)
	for frame := first; frame < end; frame++ {
		onFrames = max(onFrames, on[frame])
		if between[frame] > between[worst] {
			worst = frame
		}
	}
	largest := max(onFrames, between[worst])
	if worst+1 < end {
		largest = max(largest, w.measureGap(worst, 0.01, 0.2, 0.35, 0.65, 0.8, 0.99))
	}
	return Error{float64(onFrames), float64(largest)}
}

// Probe returns the largest error on one or more frames, without keeping them.
func (j *Job) Probe(ctx context.Context, frames []int) (float64, error) {
	errors := make([]float32, len(frames))
	err := j.each(ctx, j.unpackSkin(), len(frames), func(w *worker, i int) error {
		texels := make([]byte, 4*j.Data.FrameTexels())
		if w.rig != nil {
			own := *w.rig.Skeleton
			own.Keys, w.rig.Skeleton = texels, &own
			j.Sample(frames[i], w.pose)
			j.putKeys(&w.rig.Layout, w.pose, texels, false)
		}
		_, err := w.encode(frames[i], 0, texels)
		errors[i] = w.distance(&w.after, &w.after, 0)
		return err
	})
	return float64(slices.Max(errors)), err
}

func (j *Job) each(ctx context.Context, skin []skinned, n int, do func(w *worker, i int) error) error {
	return parallel.ForEach(ctx, n, func() func(int) error {
		w := j.newWorker(skin)
		return func(i int) error { return do(w, i) }
	})
}

func (j *Job) texels(frame int) []byte {
	size := len(j.Data.Texels) / j.Len()
	return j.Data.Texels[frame*size:][:size]
}

func (j *Job) errorAt(frame int, problem string) error {
	clip, number := j.Locate(frame)
	return fmt.Errorf("clip %q at %.4g s: %s", j.Clips[clip].Name, j.Clips[clip].Time(number), problem)
}
