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
}

// bowMargin turns a stray, which is measured halfway between frames, into a bound for all the way.
const bowMargin = 1.5

// newRigged returns nil for a model without a skeleton.
func newRigged(d *baked.Data) *rigged {
	if d.Skeleton == nil {
		return nil
	}
	r := &rigged{Rig: d.Rig(), posed: d.Skeleton.Posed()}
	r.hulls = measureHulls(d, r.Rig)
	r.measureLimits()
	return r
}

// extreme is the largest size of a key in any frame, and its largest difference from the start of a clip.
type extreme struct{ size, difference float32 }

// with returns the largest size under some additive layers.
func (e extreme) with(additive int) float32 { return e.size + float32(additive)*e.difference }

// extremeOf reads a key in every frame, or in the first if it never moves.
func (r *rigged) extremeOf(moves bool, size func(pose.Vector) float32, key func(frame []byte) mgl32.Vec3) extreme {
	keyAt := func(frame int) pose.Vector { return pose.VectorOf(key(r.Layout.Frame(r.Keys, frame))) }
	e, first := extreme{size: size(keyAt(0))}, r.Timeline.First
	for clip := 0; moves && clip < len(r.Timeline.Clips); clip++ {
		start := keyAt(first[clip])
		for frame := first[clip]; frame < first[clip+1]; frame++ {
			v := keyAt(frame)
			e = extreme{max(e.size, size(v)), max(e.difference, size(v.Minus(start)))}
		}
	}
	return e
}

// measureLimits adds up the lengths of each chain of joints, since no rotation takes a point farther than that.
func (r *rigged) measureLimits() {
	var change extreme
	for i, m := range r.Morphs {
		e := r.extremeOf(m.Moves, norm, func(frame []byte) mgl32.Vec3 { return mgl32.Vec3{r.Layout.Weight(frame, i) - m.Rest} })
		// A weight that the game sets is counted from 0, and the mesh may be stored at another.
		change = extreme{max(change.size, e.size, geom.Abs(m.Rest)), max(change.difference, e.difference)}
	}
	type link struct{ distance, stretch float32 }
	links := make([][len(r.limits)]link, r.posed)
	for i, j := range r.Joints[:r.posed] {
		moves := j.Moves&^pose.Rotation != 0
		translation := r.extremeOf(moves, norm, func(frame []byte) mgl32.Vec3 { return r.Layout.Get(frame, i).Translation })
		scale := r.extremeOf(moves, pose.Vector.Largest, func(frame []byte) mgl32.Vec3 { return r.Layout.Get(frame, i).Scale })
		for additive := range r.limits {
			above := link{stretch: 1}
			if j.Parent >= 0 {
				above = links[j.Parent][additive]
			}
			links[i][additive] = link{above.distance + above.stretch*translation.with(additive), above.stretch * scale.with(additive)}
		}
	}
	for _, h := range r.hulls {
		for additive, l := range links[h.joint] {
			r.limits[additive] = max(r.limits[additive], l.distance+l.stretch*(h.reach+h.allBulge*change.with(additive)))
			r.bulge = max(r.bulge, l.stretch*h.allBulge)
		}
	}
}

// ReachOf returns how far a pose may get from the model's origin, unless it is given its joints.
func (m *Model) ReachOf(p *graph.Pose) (reach float32) {
	r, content := m.rigged, pose.Of(p)
	entries := content.Entries()
	if r == nil || len(entries) == 1 && content.Plain() {
		for i := range entries {
			reach = max(reach, m.Reach[entries[i].Clip])
		}
		return reach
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
