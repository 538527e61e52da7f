package frames

import (
	"context"
	"math"

	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/pose"
)

// bakeKeys fills the pages with a skeleton's keys.
func (j *Job) bakeKeys(ctx context.Context) error {
	layout := j.Data.Skeleton.Layout()
	err := j.EachPose(ctx, j.Pool.Scene, func(frame int, p *scene.Pose) { j.putKeys(&layout, p, j.texels(frame), true) })
	if err != nil {
		return err
	}
	return parallel.For(ctx, len(j.Clips), func(clip int) error {
		for joint := range layout.Joints {
			j.smooth(&layout, clip, joint)
		}
		return nil
	})
}

// putKeys writes a pose. If marking, it marks the channels that a scale of zero has erased, for lost to find.
func (j *Job) putKeys(layout *pose.Layout, p *scene.Pose, dst []byte, marking bool) {
	for i := range j.Data.Skeleton.Joints {
		if j.Data.Skeleton.Joints[i].Moves == 0 {
			continue
		}
		l := j.Tree.Local(p, i)
		if marking && l.Lost&pose.Rotation != 0 {
			l.Rotation = [4]float32{}
		}
		if marking && l.Lost == pose.AllChannels {
			l.Translation[0], l.Scale[0] = float32(math.NaN()), float32(math.NaN())
		}
		layout.Put(dst, i, &l.Transform)
	}
	for i, m := range j.Morphs {
		layout.PutWeight(dst, i, float32(p.Weights[m.Weight]))
	}
}

func lost(t *pose.Transform) bool { return t.Rotation == [4]float32{} || lostPlace(t) }

func lostPlace(t *pose.Transform) bool { return math.IsNaN(float64(t.Translation[0] + t.Scale[0])) }

// smooth readies a joint's keys in a clip for blending. What was erased comes from
// the nearest frame that has it, so that a part does not swing as it grows from
// nothing. Then each quaternion takes the sign that is nearer to the one before.
func (j *Job) smooth(layout *pose.Layout, clip, joint int) {
	rest := &j.Data.Skeleton.Joints[joint]
	if rest.Moves == 0 {
		return
	}
	keys := make([]pose.Transform, j.First[clip+1]-j.First[clip])
	for i := range keys {
		keys[i] = layout.Get(j.texels(j.First[clip]+i), joint)
	}
	previous, before, after := rest.Rest.Rotation, -1, -1
	for i, key := range keys {
		if !lost(&key) {
			before = i
		} else {
			for after < len(keys) && (after < i || lost(&keys[after])) {
				after++
			}
			nearest := &rest.Rest
			if after < len(keys) && (before < 0 || after-i < i-before) {
				nearest = &keys[after]
			} else if before >= 0 {
				nearest = &keys[before]
			}
			if key.Rotation = nearest.Rotation; lostPlace(&key) {
				key = *nearest
			}
		}
		if q := &key.Rotation; q[0]*previous[0]+q[1]*previous[1]+q[2]*previous[2]+q[3]*previous[3] < 0 {
			*q = [4]float32{-q[0], -q[1], -q[2], -q[3]}
		}
		previous = key.Rotation
		layout.Put(j.texels(j.First[clip]+i), joint, &key)
	}
}
