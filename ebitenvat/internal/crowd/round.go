package crowd

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// keep is how many steps a value may be from its rounding before that changes.
// What it has over a half keeps a wavering value from flickering.
const keep = 0.6

// keyOf rounds a character to the key of a cell. was is the key of its last cell, or zero.
func (p *Planner) keyOf(to *key, item *Item, pl *placing, was *key) {
	k := p.using[item.Model]
	r := &p.pressure.rounding
	to.model, to.parts = k.id, item.Parts

	s := dominant(p.queue.pose(item), was)
	to.clip = s.clip
	to.step = p.stepOf(s.seconds, float32(k.Data.Clips[s.clip].Duration))

	azimuth, sizeStep := p.lens.azimuth, octave/2
	to.aspect = aspect{epoch: k.epoch, elevation: p.latch.elevation, light: p.latch.light, lod: item.LOD}
	if p.lens.perspective {
		var elevation float32
		azimuth, elevation = angles(p.lens.eye.Sub(p.pivot(item)))
		to.elevation = roundAngle(angleOf(elevation), was.elevation, 65536/48*r.views)
		to.light = roundAngle(angleOf(azimuth-p.lights.azimuth), was.light, 65536/12*r.views)
		if r.views > 2 {
			sizeStep = octave
		}
	}
	to.size = k.size(pl.scale, was.size, sizeStep)

	if item.upright() {
		to.turn = p.turnOf(item.Yaw-azimuth, was)
		return
	}
	m := mgl32.Rotate3DY(-azimuth).Mul3(p.queue.World(item).Mat3())
	a, b, c := m.Cols()
	to.turn = tiltOf(mgl32.Mat3FromCols(a.Normalize(), b.Normalize(), c.Normalize()), p.options.Directions, r.turnStride)
}

// pivot returns the point of a character at which its cell is true to perspective.
func (p *Planner) pivot(item *Item) mgl32.Vec3 {
	at := item.Position
	if item.upright() {
		at[1] += item.Scale * p.using[item.Model].center[1]
	}
	return at
}

// dominant returns the heaviest sample. The clip in use counts for a little more.
func dominant(pose []sample, was *key) *sample {
	best := &pose[0]
	if len(pose) == 1 {
		return best
	}
	var heaviest float32
	for i := range pose {
		weight := pose[i].weight
		if pose[i].clip == was.clip && was.model != 0 {
			weight *= 1.2
		}
		if weight > heaviest {
			best, heaviest = &pose[i], weight
		}
	}
	return best
}

// stepOf rounds a time. Every time at or past the end has the step after the last.
func (p *Planner) stepOf(seconds, duration float32) int32 {
	stride, rate := int32(p.pressure.timeStride), p.options.FrameRate
	step := int32(seconds*rate+0.5*float32(stride)) &^ (stride - 1)
	if end := duration * rate; float32(step) >= end || seconds >= duration {
		return int32(end) + 1
	}
	return step
}

func (p *Planner) turnOf(yaw float32, was *key) turn {
	directions, stride := float32(p.options.Directions), float32(p.pressure.turnStride)
	turns := yaw * (1 / (2 * math.Pi))
	x := (turns - round(turns-0.5)) * directions
	if was.model != 0 && was.turn&(tilted|turn(p.pressure.turnStride-1)) == 0 {
		if d := abs(x - float32(was.turn)); d < keep*stride || directions-d < keep*stride {
			return was.turn
		}
	}
	if t := turn(x+0.5*stride) &^ turn(p.pressure.turnStride-1); t < turn(p.options.Directions) {
		return t
	}
	return 0
}

func roundAngle(a, was angle, step int) angle {
	if int(was)%step == 0 && float32(a.from(was)) < keep*float32(step) {
		return was
	}
	return angle(int(round(float32(a)/float32(step))) * step)
}

// coarser returns the key that k rounds to with strides that many times as long.
func (p *Planner) coarser(k key, times int) key {
	stride := int32(times * p.pressure.timeStride)
	k.step = (k.step + stride/2) &^ (stride - 1)
	if stride := turn(times * p.pressure.turnStride); k.turn&tilted == 0 {
		k.turn = (k.turn + stride/2) &^ (stride - 1) % turn(p.options.Directions)
	}
	return k
}

// fallback returns one of the few keys that stand in for all of a model's others.
func (p *Planner) fallback(k *kind, want *key, pose []sample) key {
	const height, views = 48, 8
	f := key{model: k.id, aspect: aspect{
		epoch: k.epoch, lod: AutoLOD, fallback: true,
		size:      min(k.anchor, k.limit),
		elevation: roundAngle(want.elevation, 1, 65536/16), light: roundAngle(want.light, 1, 65536/4),
	}}
	if limit := sizeOf(height / k.extent); f.size == 0 || f.size > limit {
		f.size = min(limit, k.limit)
	}
	if !p.lens.perspective {
		f.elevation, f.light = want.elevation, want.light
	}
	if k.stand.epoch != k.epoch {
		k.stand.epoch, k.stand.clip, k.stand.parts = k.epoch, pose[0].clip, want.parts
	}
	f.clip, f.parts = k.stand.clip, k.stand.parts
	directions := p.options.Directions
	if want.turn&tilted != 0 {
		f.turn = tiltOf(want.turn.matrix(directions), directions, max(directions/3, 1))
	} else {
		f.turn = turn((int(want.turn)*views + directions/2) / directions % views * directions / views)
	}
	return f
}
