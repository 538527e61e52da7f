package bounds

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// rigged is what bounding needs to know of a model's skeleton.
type rigged struct {
	*pose.Rig
	posed int
	hulls []hull
	// limits holds how far any pose with so many additive layers can reach from the origin.
	limits [1 + pose.MaxLayers]float32
	// bulge is the most that a weight of 1 on one name of morph targets adds to that.
	bulge float32
	// bows holds for each clip how far it may get, between frames, beyond the reach of its frames.
	bows []float32
}

// bowMargin turns a stray, which is measured halfway between frames, into a bound for all the way.
const bowMargin = 1.5

// newRigged returns nil for a model without a skeleton.
func newRigged(d *baked.Data) *rigged {
	if d.Skeleton == nil {
		return nil
	}
	r := &rigged{Rig: d.Rig(), posed: d.Skeleton.Posed(), bows: make([]float32, len(d.Clips))}
	r.hulls = measureHulls(d, r.Rig)
	for clip := range r.bows {
		for _, stray := range r.Strays[r.Timeline.First[clip]:r.Timeline.First[clip+1]] {
			r.bows[clip] = max(r.bows[clip], bowMargin*stray)
		}
	}
	joints, changes := r.extremes()
	for additive := range r.limits {
		r.limit(additive, joints, changes)
	}
	return r
}

// extreme is the largest size of a key in any frame, and its largest difference from the start of a clip.
type extreme struct{ size, difference float32 }

func (e *extreme) include(size, difference float32) {
	e.size, e.difference = max(e.size, size), max(e.difference, difference)
}

// with returns the largest size under some additive layers.
func (e extreme) with(additive int) float32 { return e.size + float32(additive)*e.difference }

type jointExtremes struct{ translation, scale extreme }

func (r *rigged) extremes() (joints []jointExtremes, changes []extreme) {
	joints, changes = make([]jointExtremes, r.posed), make([]extreme, len(r.Morphs))
	each := func(moves bool, visit func(frame, start []byte)) {
		for clip := range r.Timeline.Clips {
			first, end := r.Timeline.First[clip], r.Timeline.First[clip+1]
			for frame := first; frame < end; frame++ {
				if visit(r.Layout.Frame(r.Keys, frame), r.Layout.Frame(r.Keys, first)); !moves {
					return
				}
			}
		}
	}
	for i := range joints {
		each(r.Joints[i].Moves&^pose.Rotation != 0, func(frame, start []byte) {
			key, from := r.Layout.Get(frame, i), r.Layout.Get(start, i)
			joints[i].translation.include(apart(key.Translation, [3]float32{}), apart(key.Translation, from.Translation))
			for axis, scale := range key.Scale {
				joints[i].scale.include(geom.Abs(scale), geom.Abs(scale-from.Scale[axis]))
			}
		})
	}
	for i := range changes {
		each(r.Morphs[i].Moves, func(frame, start []byte) {
			weight := r.Layout.Weight(frame, i)
			changes[i].include(geom.Abs(weight-r.Morphs[i].Rest), geom.Abs(weight-r.Layout.Weight(start, i)))
		})
	}
	return joints, changes
}

// limit fills in r.limits and r.bulge. No rotation takes a point farther from the
// origin than its chain of joints is long, so it adds up those lengths.
func (r *rigged) limit(additive int, joints []jointExtremes, morphs []extreme) {
	type link struct{ distance, stretch float32 }
	links, changes, ones := make([]link, len(joints)), make([]float32, len(morphs)), make([]float32, len(morphs))
	for i, j := range joints {
		above := link{stretch: 1}
		if parent := r.Joints[i].Parent; parent >= 0 {
			above = links[parent]
		}
		links[i] = link{above.distance + above.stretch*j.translation.with(additive), above.stretch * j.scale.with(additive)}
	}
	for i, m := range morphs {
		// A weight that the game sets is counted from 0, and the mesh may be stored at another.
		changes[i], ones[i] = max(m.with(additive), geom.Abs(r.Morphs[i].Rest)), 1
	}
	for i := range r.hulls {
		h := &r.hulls[i]
		l := links[h.joint]
		r.limits[additive] = max(r.limits[additive], l.distance+l.stretch*(h.reach+h.bulging(changes)))
		r.bulge = max(r.bulge, l.stretch*h.bulging(ones))
	}
}

// ReachOf returns how far a pose may get from the model's origin, unless it is given its joints.
func (m *Model) ReachOf(p *graph.Pose) (reach float32) {
	r, content := m.rigged, pose.Of(p)
	entries := content.Entries()
	switch {
	case r == nil:
		for i := range entries {
			reach = max(reach, m.Reach[entries[i].Clip])
		}
		return reach
	case len(entries) == 1 && content.Plain():
		return m.Reach[entries[0].Clip]
	}
	additive := 0
	for i := range content.Layers() {
		if content.Layers()[i].Additive {
			additive++
		}
	}
	for _, morph := range content.Morphs() {
		reach = max(reach, r.bulge*geom.Abs(morph.Weight))
	}
	for _, turn := range content.Turns() {
		reach += mgl32.Vec3(turn.Move).Len()
	}
	return reach + r.limits[additive]
}

// bow returns how far a clip may get, between frames, beyond the reach of its frames.
func (m *Model) bow(clip int) float32 {
	if m.rigged == nil {
		return 0
	}
	return m.rigged.bows[clip]
}
