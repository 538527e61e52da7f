package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// user is a character, a shadow or a loose prop that shares the cells of a series.
type user struct {
	choice, series int32
	yaw            float32 // in the finest directions, as its series sees it
	// prop is 1 + its place among its character's props, or 0 for that itself.
	prop uint8
	// playing says that it will come to the other cells of its row.
	playing bool
	served  bool // it has been given a cell
}

func (p *Planner) memoryOf(u *user) *memory {
	c := &p.frame.Choices[u.choice]
	if u.prop == 0 {
		return p.history.of(c)
	}
	return &p.history.props[bit(c.Shadow)].entries[int(p.frame.ItemOf(c).Index)+int(u.prop)-1]
}

// figureOf returns the models in a user's cells.
func (p *Planner) figureOf(u *user) (body *frame.Body, props []frame.Prop, joined paint.Joined) {
	c := &p.frame.Choices[u.choice]
	item := p.frame.ItemOf(c)
	if props = p.frame.Queue.PropsOf(item); u.prop != 0 {
		return &props[u.prop-1].Body, nil, 0
	}
	return &item.Body, props, p.history.of(c).joined
}

// enrollAll lists whoever has no picture of its own as a user.
func (p *Planner) enrollAll() {
	f := &p.frame
	for i := 0; i < len(p.families.Items) && f.Number%censusFrames == 2; i++ {
		p.families.Items[i].chooseDetail()
	}
	stamp := p.view.camera.key().WithFloats(p.goals.resolution).WithPair(p.view.light.version, p.looks.censuses).With(uint64(bit(f.Lens.Perspective)))
	for i, m := range f.Queue.Models {
		// The sum is the same in any order.
		stamp += atlas.Key(m.ID).WithPair(m.Changes, uint32(p.view.needs[i]))
	}
	p.view.stamp = uint32(stamp) | 1
	for i := range f.Choices {
		if c := &f.Choices[i]; c.Use == frame.Undecided {
			p.enrollCharacter(int32(i), p.history.of(c))
		}
	}
}

// dismiss undoes enrollAll.
func (p *Planner) dismiss() {
	for _, i := range p.active {
		p.series.Items[i].seen--
	}
	p.users, p.active = p.users[:0], p.active[:0]
}

func (p *Planner) enrollCharacter(i int32, m *memory) {
	f := &p.frame
	c, q := &f.Choices[i], f.Queue
	item := f.ItemOf(c)
	switch upright := q.Upright(item); {
	case upright && m.enrolled != 0 && m.enrolled == p.view.stamp && item.Pose.Plain():
		// Most of a crowd is in the series that it was in.
		p.join(user{choice: i, yaw: compass(f.Directions).measure(item.Yaw - f.Lens.Azimuth)}, m, true)
		return
	case upright:
		p.enroll(user{choice: i}, m, nil)
	default:
		p.enroll(user{choice: i}, m, new(q.World(item, item.Yaw).Mat3()))
	}
	props, assembled := q.PropsOf(item), false
	if m.enrolled = 0; !c.Shadow && !f.Lens.Perspective && q.Upright(item) && item.Pose.Plain() && p.series.Items[m.series].variant == 0 {
		m.enrolled = p.view.stamp
	}
	for n := range props {
		if props[n].Card != 0 || m.joined.Has(n) {
			continue
		}
		if !assembled {
			p.carrier.Assemble(q, &item.Body, props, nil)
			m.loose, m.enrolled, assembled = int32(len(p.users)), 0, true
		}
		piece := &p.carrier.Pieces[1+n]
		turn := q.World(item, item.Yaw).Mat3().Mul3(piece.Matrix.Mat3())
		if det := geom.Abs(turn.Det()); !piece.Present || !(det > 0 && det < geom.Far) {
			continue
		}
		own := p.history.props[bit(c.Shadow)].claim(int(item.Index)+n, m.tag.With(uint64(n)), &item.Position, f.ModelOf(item).Extent*item.Scale, f.Number)
		own.follow(piece.Model, q.Base(piece.Body.Pose), p.now.TickSeconds)
		own.look = withBody(atlas.Key(0).WithPair(bit(c.Shadow), uint32(p.view.planesOf(c, item))), q, &piece.Body)
		own.position, own.rest = item.Position, m.rest
		p.enroll(user{choice: i, prop: uint8(n + 1)}, own, &turn)
	}
}

// enroll adds a user. turn is how it lies in the world, or nil if it is upright.
func (p *Planner) enroll(u user, m *memory, turn *mgl32.Mat3) {
	f, q := &p.frame, p.frame.Queue
	body, props, joined := p.figureOf(&u)
	was := &noSeries
	if m.series != 0 && p.series.Keys[m.series] != 0 {
		was = p.series.Items[m.series]
	}

	mirror := !body.Pose.Plain() && heaviest(q.Base(body.Pose), m.clip).Mirror
	t := traits{kin: m.look.WithPair(uint32(m.clip), bit(mirror)) | 1, epoch: p.view.epochOf(q, &f.Choices[u.choice], body, props, joined)}
	if m.slow != 0 && !f.Stylized && !q.Models[body.Model].Motions[m.clip].None {
		t.slow = m.slow
	}
	if !body.Pose.Plain() || joined != 0 {
		t.variant = p.variantOf(t.kin, body, props, joined)
	}
	u.yaw = compass(f.Directions).measure(p.locate(&u, m, turn, &t, was))

	if was.traits != t {
		if m.series = p.series.Find(t.hash()); m.series == 0 {
			m.series = p.newSeries(&u, m, &t, mirror)
		}
	}
	p.join(u, m, was != &noSeries)
}

// join lists a user of the series in its memory. known says that its memory has its last yaw.
func (p *Planner) join(u user, m *memory, known bool) {
	f, s := &p.frame, p.series.Items[m.series]
	if u.series = m.series; s.seen != f.Number {
		p.activate(s, u.series)
	}
	if step := s.compass.from(u.yaw, m.facing); geom.Abs(step) > 1e-3 && known {
		m.trend, m.turned, s.turned = sign(step), p.history.tick, f.Number
	}
	// A variant that has only just appeared will soon have given way to the next.
	m.facing, u.playing = u.yaw, m.rest == moving && (s.variant == 0 || s.age > 2*restFrames)
	s.users, s.playing = s.users+1, s.playing+float32(bit(u.playing && !m.fresh))
	s.faced[0].add(uint8(u.yaw))
	p.users = append(p.users, u)
}

var noSeries series

// angleSteps are what a character's elevation and azimuth are rounded to in perspective: in a small
// cast, and in a crowd. Finer ones make the perspective scene worse, since each series gets less memory.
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
func (p *Planner) locate(u *user, m *memory, turn *mgl32.Mat3, t *traits, was *series) (yaw float32) {
	f := &p.frame
	c, l := &f.Choices[u.choice], &f.Lens
	item := f.ItemOf(c)
	size, yaw := item.Scale, item.Yaw
	if turn != nil {
		x, y, z := turn.Cols()
		size = max(x.Len(), y.Len(), z.Len())
		t.tilt, yaw = split(mgl32.Mat3FromCols(x.Normalize(), y.Normalize(), z.Normalize()))
		step := p.tiltStep(u)
		t.tilt.x, t.tilt.z = t.tilt.x.rounded(step, was.tilt.x), t.tilt.z.rounded(step, was.tilt.z)
	}

	t.aspect, t.size = p.view.camera.aspect, size
	if l.Perspective {
		// By its distance, and not its depth, its size goes with its elevation, which leaves a third fewer series.
		t.scale, size = 1, size*l.PixelsPerMeter(min(l.Eye.Sub(item.Position).Len()/offAxis, c.Depth*offAxis*offAxis))
	}
	if l.Perspective || turn != nil || !m.ownSize {
		t.size = roundSize(size, was.size*float32(bit(was.rounded)))
	}
	t.scale *= t.size * p.goals.resolution

	azimuth := l.Azimuth
	switch {
	case c.Shadow:
		t.aspect, azimuth = aspect{scale: t.scale * shadowScale, elevation: p.view.sun.elevation}, p.view.sun.truth.azimuth.radians()
	case l.Perspective:
		var elevation float32
		azimuth, elevation = geom.Angles(l.Eye.Sub(paint.Pivot(f, item)))
		steps := angleSteps[bit(len(f.Queue.Items) > smallCast)]
		t.elevation, t.azimuth = angleOf(elevation).rounded(steps[0], was.elevation), angleOf(azimuth-f.LightAzimuth).rounded(steps[1], was.azimuth)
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

func (p *Planner) familyOf(kin atlas.Key) int32 {
	i := p.families.Find(kin)
	if i == 0 {
		i = p.families.Add(kin)
		p.families.Items[i] = family{}
	}
	return i
}

const (
	// shadowWeight says how much less an error in a shadow is noticed.
	shadowWeight = 0.25
	// skewError is the share of a rigid prop's error that skewing its quad leaves.
	skewError = 0.25
)

func (p *Planner) newSeries(u *user, m *memory, t *traits, mirror bool) int32 {
	f := &p.frame
	c := &f.Choices[u.choice]
	item := f.ItemOf(c)
	body, props, joined := p.figureOf(u)
	model := f.Queue.Models[body.Model]
	motion := &model.Motions[m.clip]

	i := p.series.Add(t.hash())
	if p.series.Items[i] == nil {
		p.series.Items[i] = &series{rows: make([]row, f.Directions), ladder: make([]level, 0, timeLevels+8)}
	}
	s := p.series.Items[i]
	*s = series{
		traits: *t, id: t.hash(), look: m.look, family: p.familyOf(t.kin), clip: m.clip, mirror: mirror, shadow: c.Shadow,
		rounded: t.size == roundSize(t.size, 0), compass: compass(f.Directions), ladder: s.ladder, rows: s.rows,
		render: paint.Detail{Scale: min(t.scale, float32(f.Largest)/model.Extent), Planes: p.view.planesOf(c, item), LOD: item.LOD, Was: frame.AutoLOD},
	}
	for turn := range s.rows {
		s.rows[turn] = row{done: timeLevels}
	}
	s.extent = s.render.Scale * model.Extent
	if s.weight, s.turnError = s.extent, s.compass.radians(motion.Radius*s.render.Scale); c.Shadow {
		s.weight *= shadowWeight
	}
	if u.prop != 0 {
		if s.render.LOD = frame.AutoLOD; motion.None {
			s.turnError = skewError * s.compass.radians(s.extent/2)
		}
	}
	if s.clock = newClock(f.FrameRate, 0, false); !motion.None {
		s.clock = newClock(f.FrameRate/slowSpeeds[t.slow], model.Duration(m.clip), motion.Closed)
		// Slow motion is judged by how long a picture is held, as if it played at full speed.
		s.timeError = motion.Speed * s.render.Scale / slowSpeeds[t.slow]
	}
	s.work, s.area = s.render.Estimate(f.Queue, body, props, joined)
	side := min(geom.Sqrt(s.area), float32(f.Largest)) + atlas.Grain/2
	s.area = side * side
	s.climb(f)
	return i
}

// activate begins a series' frame, just before its first user is listed.
func (p *Planner) activate(s *series, i int32) {
	number, kin := p.frame.Number, &p.families.Items[s.family]
	p.goals.stale = p.goals.stale || !p.claims(s)
	s.seen, s.current, s.age, s.demand = number, number, s.age+1, demand{example: int32(len(p.users))}
	kin.epoch, s.detail, p.active = s.epoch, kin.detail, append(p.active, i)
	if p.series.Keys[kin.fullest] == 0 {
		kin.fullest = i
	} else if other := p.series.Items[kin.fullest]; other.kin != s.kin || other.cells < s.cells || other.epoch != s.epoch && s.cells > 0 {
		kin.fullest = i
	}
}
