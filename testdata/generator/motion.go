package main

import "github.com/go-gl/mathgl/mgl64"

// motion is a clip before it is sampled.
type motion struct {
	name   string
	frames int // its duration
	loop   bool
	pose   func(phase float64) pose // phase runs from 0 to 1
}

func (m motion) at(frame float64) posture {
	phase := frame / float64(m.frames)
	if m.loop {
		return m.pose(fract(phase)).solve()
	}
	return m.pose(mgl64.Clamp(phase, 0, 1)).solve()
}

// add samples a motion as a clip of a skinned model.
func (m *model) add(mo motion) {
	m.animate(mo.name, mo.frames, func(frame float64) []transform {
		s := mo.at(frame)
		s[plume].rotation = mo.plumeLag(frame).Mul(s[plume].rotation)
		s.liftAboveGround(m.parts)
		return s.locals(m.joints)
	})
}

// plumeLag swings the plume toward where its tip has just been: follow-through
// that, unlike a simulated spring, repeats exactly in a loop.
func (m motion) plumeLag(frame float64) quat {
	tip := vec{0, 0.15, -0.3}
	now := m.at(frame)[plume]
	var trail vec
	for _, delay := range []float64{1, 2, 3} {
		trail = trail.Add(m.at(frame - delay)[plume].apply(tip).Sub(now.apply(tip)).Mul(0.3))
	}
	if limit := 0.12; trail.Len() > limit {
		trail = trail.Mul(limit / trail.Len())
	}
	arm := now.rotation.Rotate(tip)
	return mgl64.QuatBetweenVectors(arm, arm.Add(trail))
}

// liftAboveGround raises the whole figure if any of it is below y = 0.
func (s *posture) liftAboveGround(parts []part) {
	lowest := 0.0
	for _, part := range parts {
		for _, piece := range part.pieces {
			for i := range piece.shape {
				lowest = min(lowest, s.deform(&piece.shape[i])[1])
			}
		}
	}
	for j := range s {
		s[j].position[1] -= lowest
	}
}

type key struct {
	frame float64
	pose  pose
}

// keyed makes a motion that flows through keys without overshooting them.
func keyed(name string, keys []key) motion {
	last := len(keys) - 1
	// slope is the harmonic mean of the slopes on both sides, and zero at an extreme.
	slope := func(k, c, axis int) float64 {
		if k == 0 || k == last {
			return 0
		}
		in := (keys[k].pose[c][axis] - keys[k-1].pose[c][axis]) / (keys[k].frame - keys[k-1].frame)
		out := (keys[k+1].pose[c][axis] - keys[k].pose[c][axis]) / (keys[k+1].frame - keys[k].frame)
		if in*out <= 0 {
			return 0
		}
		return 2 * in * out / (in + out)
	}
	return motion{name: name, frames: int(keys[last].frame), pose: func(phase float64) (p pose) {
		frame, k := phase*keys[last].frame, 0
		for k+1 < last && keys[k+1].frame < frame {
			k++
		}
		span := keys[k+1].frame - keys[k].frame
		for c := range p {
			for axis := range 3 {
				p[c][axis] = hermite(keys[k].pose[c][axis], keys[k+1].pose[c][axis],
					slope(k, c, axis)*span, slope(k+1, c, axis)*span, (frame-keys[k].frame)/span)
			}
		}
		return p
	}}
}

func hermite(from, to, startSlope, endSlope, t float64) float64 {
	return lerp(from, to, ramp(0, 1, t)) + t*(1-t)*(startSlope*(1-t)-endSlope*t)
}
