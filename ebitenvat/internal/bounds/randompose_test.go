package bounds

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// randomPose returns a pose that may have all that a skeleton can show: a fade
// between blends, layers of both kinds with masks, turns and morph weights.
func randomPose(r *rand.Rand, d *baked.Data) graph.Pose {
	clips, s, morphs := d.Clips, d.Skeleton, len(d.GraphSkeleton().Morphs())
	entries := func() []pose.Entry {
		list, total := make([]pose.Entry, 1+r.IntN(3)), float32(0)
		for i := range list {
			clip := r.IntN(len(clips))
			list[i] = pose.Entry{Clip: int32(clip), Seconds: r.Float32() * float32(clips[clip].Duration), Weight: 0.1 + r.Float32(), State: uint8(i / 2)}
			total += list[i].Weight
		}
		for i := range list {
			list[i].Weight /= total
		}
		return list
	}
	var whole graph.Pose
	p := pose.Of(&whole)
	for _, e := range entries() {
		p.Add(e)
	}
	for range r.IntN(3) {
		var mask *pose.Mask
		if r.IntN(4) > 0 {
			mask = s.NewMask(r.IntN(len(s.Joints)), r.IntN(len(s.Joints)))
		}
		p.AddLayer(mask, min(0.1+2*r.Float32(), 1), r.IntN(3) == 0, entries()...)
	}
	for range r.IntN(3) {
		q := mgl32.QuatRotate(r.Float32(), mgl32.Vec3{r.Float32() - 0.5, r.Float32() - 0.5, 0.1}.Normalize())
		p.AddTurn(pose.Turn{Joint: r.Int32N(int32(len(s.Joints))), Rotation: q.V.Vec4(q.W)})
	}
	if morphs > 0 && r.IntN(2) == 0 {
		p.AddMorph(pose.MorphWeight{Target: r.Int32N(int32(morphs)), Weight: 2*r.Float32() - 0.5})
	}
	return whole
}
