package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// enrollAll puts whoever has no picture of its own into a series.
func (p *Planner) enrollAll() {
	f := &p.frame
	// This stands for all that decides the series of a plain character, but for the character itself.
	scene := (p.view.camera.key() + 3*p.view.sun.key()).WithFloats(p.goals.resolution).WithPair(p.light.version, uint32(p.light.planes))
	for _, m := range f.Queue.Models {
		scene += key(m.ID).WithPair(m.Changes, uint32(p.light.needed[m.ID])) // the sum is the same in any order
	}
	azimuths := [2]float32{f.Lens.Azimuth, p.view.sun.truth.azimuth.radians()}
	for i, u := range p.history.users[:len(f.Choices)] {
		c := &f.Choices[i]
		if c.Use != frame.Undecided {
			continue
		}
		item, basis := f.ItemOf(c), key(0)
		if !f.Lens.Perspective && item.Pose.Plain() && f.Queue.Upright(item) {
			basis = scene + u.actor.look + key(math.Float32bits(item.Scale))<<32 + key(u.clip)<<3 + key(u.slow)<<1 + key(bit(u.actor.ownSize))
		}
		// Most of a crowd is in the series that it was in, and is finished here while its data is in the cache.
		if basis != 0 && basis == u.basis && (item.Props == 0 || !carriesLoose(f.Queue, item, u.actor)) {
			if p.join(u, u.series, item.Yaw-azimuths[bit(c.Shadow)]); u.served && !u.subtle {
				p.addParts(c, u)
			}
		} else if p.enrollCharacter(u); u.series.variant == 0 {
			u.basis = basis
		}
	}
}

func carriesLoose(q *frame.Queue, item *frame.Item, a *actor) bool {
	props := q.PropsOf(item)
	for n := range props {
		if props[n].Card == 0 && !a.joined.Has(n) {
			return true
		}
	}
	return false
}

// dismiss undoes enrollAll.
func (p *Planner) dismiss() {
	for _, s := range p.active {
		s.seen--
	}
	p.active, p.waiting, p.queue.requests = p.active[:0], p.waiting[:0], p.queue.requests[:0]
	for i := range p.frame.Choices {
		if c := &p.frame.Choices[i]; c.Rounded() {
			c.Use, c.Count = frame.Undecided, 0
		}
	}
}

// enrollCharacter enrolls a choice's user, and those of its loose props.
func (p *Planner) enrollCharacter(u *user) {
	f, q, a := &p.frame, p.frame.Queue, u.actor
	c := &f.Choices[u.choice]
	item := f.ItemOf(c)
	if u.basis = 0; q.Upright(item) {
		p.enroll(u, a.look, nil)
	} else {
		p.enroll(u, a.look, new(q.World(item, item.Yaw).Mat3()))
	}
	if !carriesLoose(q, item, a) {
		return
	}
	props, world := q.PropsOf(item), q.World(item, item.Yaw).Mat3()
	p.carrier.Assemble(q, &item.Body, props, nil)
	for n := range props {
		piece := &p.carrier.Pieces[1+n]
		turn := world.Mul3(piece.Matrix.Mat3())
		if det := geom.Abs(turn.Det()); piece.Drawn() && !a.joined.Has(n) && det > 0 && det < geom.Far {
			own := &a.prop(n, c.Shadow).user
			own.enter(f, a, u.choice, &piece.Body, p.now.TickSeconds)
			own.prop = uint8(n + 1)
			p.enroll(own, withBody(propLook, q, &piece.Body), &turn)
		}
	}
}

// enroll finds a user's series. turn is how it lies in the world, or nil if it is upright.
func (p *Planner) enroll(u *user, look key, turn *mgl32.Mat3) {
	f, q := &p.frame, p.frame.Queue
	c, s, was := &f.Choices[u.choice], u.series, &traits{}
	if s != nil {
		was = &s.traits
	}
	body, props, joined := u.figure(f)
	t := traits{
		look: look, clip: u.clip, mirror: !body.Pose.Plain() && heaviest(q.Base(body.Pose), u.clip).Mirror,
		shadow: c.Shadow, epoch: p.light.epochOf(f, c, body, props, joined),
	}
	if u.slow != 0 && !f.Stylized && !q.Models[body.Model].Motions[u.clip].None {
		t.slow = u.slow
	}
	if !body.Pose.Plain() || joined != 0 {
		t.variant = p.variantOf(u, &t)
	}
	yaw := p.locate(u, turn, &t, was)
	if s == nil || t != *was {
		if s != nil && t.standsFor(was) && t.epoch > was.epoch {
			s.lifetime = staleFrames
		}
		if s = p.series[t]; s == nil {
			s = newSeries(f, u, &t, p.light.planesOf(f, c))
			s.inherit(u.series)
			p.series[t], p.goals.series = s, append(p.goals.series, s)
		}
	}
	p.join(u, s, yaw)
}

// join counts a user in a series, which sees it at a yaw in radians. It is served at once if its row is complete.
func (p *Planner) join(u *user, s *series, yaw float32) {
	number := p.frame.Number
	if s.seen != number {
		p.goals.stale = p.goals.stale || !p.claims(s)
		s.seen, s.used, s.age, s.demand, p.active = number, number, s.age+1, demand{example: u}, append(p.active, s)
	}
	yaw = s.compass.measure(yaw)
	if step := s.compass.from(yaw, u.yaw); geom.Abs(step) > 1e-3 && u.series != nil {
		p.goals.stale = p.goals.stale || !p.turns(s)
		u.trend, u.turned, s.turned = sign(step), p.history.tick, number
	}
	u.series, u.yaw, u.served, u.playing = s, yaw, false, u.actor.rest == moving
	u.wall = !u.playing && u.prop == 0 && !s.shadow && s.extent >= flatScenery && p.frame.Choices[u.choice].Scenery
	s.users, s.playing, s.rows[s.compass.nearest(yaw, 0)].faced = s.users+1, s.playing+float32(bit(u.playing && !u.fresh)), number
	if u.subtle && u.prop == 0 && !s.shadow {
		p.askForFade(u)
	}
	if r := u.wants(); u.playing && r.done <= s.level.time && (r.turn == u.turn && u.held == s || !p.flips(u, s, r.turn)) {
		r.wanted = number
		p.assign(u, r, r.find(s.clock.stepFor(u, r.done)), true)
	} else {
		p.waiting = append(p.waiting, u)
	}
}

// angleSteps are what a character's elevation and azimuth are rounded to in perspective: in a small
// cast, and in a crowd. Finer ones make a crowd worse, since each series then gets less memory.
var angleSteps = [2][2]int{{65536 / 48, 65536 / 8}, {65536 / 40, 65536 / 4}}

const (
	// smallCast is so few that their cells fit any memory.
	smallCast = 64
	// offAxis is how much farther than deep the average character in view is.
	offAxis = 1.1
	// shadowScale is the resolution of a shared shadow, whose edge may be soft.
	shadowScale = 0.5
)

// locate fills in how a user is seen, and returns its yaw in that view.
func (p *Planner) locate(u *user, turn *mgl32.Mat3, t, was *traits) (yaw float32) {
	f := &p.frame
	c, l := &f.Choices[u.choice], &f.Lens
	item := f.ItemOf(c)
	// Cells that have had to give up most of their resolution gain nothing by fine angles.
	size, yaw, coarse := item.Scale, item.Yaw, max(int(0.5/p.goals.resolution+0.01), 1)
	if turn != nil {
		x, y, z := turn.Cols()
		size = max(x.Len(), y.Len(), z.Len())
		t.tilt, yaw = split(mgl32.Mat3FromCols(x.Normalize(), y.Normalize(), z.Normalize()))
		step := coarse * p.tiltStep(u)
		t.tilt.x, t.tilt.z = t.tilt.x.rounded(step, was.tilt.x), t.tilt.z.rounded(step, was.tilt.z)
	}

	t.aspect = p.view.camera.aspect
	if l.Perspective {
		// By its distance, and not its depth, its size goes with its elevation, which leaves a third fewer series.
		t.scale, size = 1, size*l.PixelsPerMeter(min(l.Eye.Sub(item.Position).Len()/offAxis, c.Depth*offAxis*offAxis))
	}
	if l.Perspective || turn != nil || !u.actor.ownSize || !(size < geom.Far) {
		size = roundSize(size, u.size)
		u.size = size
	}
	// A cell of fewer pixels saves little memory, and a thin prop would vanish.
	const leastPixels = 8
	body, _, _ := u.figure(f)
	t.scale = max(t.scale*size*p.goals.resolution, min(t.scale*size, leastPixels/f.Queue.Models[body.Model].Extent))

	azimuth := l.Azimuth
	switch {
	case c.Shadow:
		t.aspect, azimuth = aspect{scale: t.scale * shadowScale, elevation: p.view.sun.elevation}, p.view.sun.truth.azimuth.radians()
	case l.Perspective:
		var elevation float32
		azimuth, elevation = geom.Angles(l.Eye.Sub(paint.Pivot(f, item)))
		steps := angleSteps[bit(len(f.Queue.Items) > smallCast)]
		t.elevation, t.azimuth = angleOf(elevation).rounded(coarse*steps[0], was.elevation), angleOf(azimuth-f.LightAzimuth).rounded(steps[1], was.azimuth)
	}
	return yaw - azimuth
}

// tiltStep returns half the angle to which a user's tilt is rounded. A prop's is coarse, since its quad makes up the rest.
func (p *Planner) tiltStep(u *user) int {
	switch f := &p.frame; {
	case u.prop != 0:
		return 32768 / 12
	case f.Stylized:
		return 32768 / max(f.Directions, 8)
	}
	return 32768 / 32
}
