package plan

import (
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// traits are what users must have in common to share cells.
type traits struct {
	// look is who they are, and clip what they do. The series that a user was last drawn from can stand in if it has both.
	look key
	// variant is their layers, aims and morph weights, rounded.
	variant key
	aspect
	clip           int32
	epoch          uint32
	tilt           tilt
	slow           uint8
	mirror, shadow bool
}

// standsFor reports whether two series have the same look and clip.
func (t *traits) standsFor(other *traits) bool {
	return t.look == other.look && t.clip == other.clip && t.mirror == other.mirror
}

// series is the cells that differ only in direction and time.
type series struct {
	// level is ladder[goal].
	level   level
	clock   clock
	compass compass
	rows    []row // for each of the finest directions
	demand
	group
	traits

	// ladder is its levels, from the coarsest to the finest that is worth having. It is to be filled up to goal.
	ladder []level
	goal   int
	// sparse says that its users face so few ways that coarser directions would only add rows.
	sparse bool
	// render is how its cells are rendered. Their scale is less than the aspect's if they would not fit.
	render paint.Detail
	// work and area are those of a cell. The area is estimated at first, and then measured.
	work, area float32
	// extent is the size of its model in pixels, and weight how much a pixel of one user's error counts.
	extent, weight float32
	// turnError is the pixels in one of the finest directions, and timeError those in a second of its clip.
	turnError, timeError float32

	seen   uint32  // the last frame in which it had users
	turned uint32  // the last in which one of its users turned
	age    uint32  // how many frames it has had users in
	crowd  float32 // follows users slowly
}

// demand is what the users of a series ask of it in one frame.
type demand struct {
	example *user
	// asked counts those that have asked for a cell of their own.
	users, playing, asked float32
}

const (
	// shadowWeight says how much less an error in a shadow is noticed. A shadow is about a third opaque.
	shadowWeight = 0.25
	// idleFrames is how long a series outlasts its users: through a lull in a
	// fight, but not for long after its model is dropped.
	idleFrames = 600
)

// newSeries returns a series with no cells, for its first user.
func newSeries(f *frame.Frame, u *user, t *traits, planes frame.Planes) *series {
	body, props, joined := u.figure(f)
	model := f.Queue.Models[body.Model]
	motion := &model.Motions[t.clip]
	s := &series{
		traits: *t, group: group{lifetime: idleFrames}, compass: compass(f.Directions), rows: make([]row, f.Directions),
		render: paint.Detail{Scale: min(t.scale, float32(f.Largest)/model.Extent), Planes: planes, LOD: f.ItemOf(&f.Choices[u.choice]).LOD, Was: frame.AutoLOD},
		clock:  newClock(f.FrameRate, 0, false),
	}
	for turn := range s.rows {
		s.rows[turn] = row{group: &s.group, series: s, turn: uint8(turn), done: timeLevels}
	}
	s.extent = s.render.Scale * model.Extent
	if s.weight, s.turnError = s.extent, s.compass.radians(motion.Radius*s.render.Scale); t.shadow {
		s.weight *= shadowWeight
	}
	if u.prop != 0 {
		s.render.LOD = frame.AutoLOD
	}
	if !motion.None {
		s.clock = newClock(f.FrameRate/slowSpeeds[t.slow], model.Duration(t.clip), motion.Closed)
		// Slow motion is judged by how long a picture is held, as if it played at full speed.
		s.timeError = motion.Speed * s.render.Scale / slowSpeeds[t.slow]
	}
	s.work, s.area = s.render.Estimate(f.Queue, body, props, joined)
	side := min(geom.Sqrt(s.area), float32(f.Largest)) + padding
	s.area = side * side
	s.climb(f)
	return s
}

// padding is the mean pixels between two cells.
const padding = 2

// inherit replaces the estimate of the area with what a series of the same look and clip has measured.
func (s *series) inherit(from *series) {
	if from != nil && from.cells > 0 && from.standsFor(&s.traits) {
		side := max(geom.Sqrt(from.area)-padding, 0)*s.extent/from.extent + padding
		s.area = side * side
	}
}

const (
	// leastDirections still tell front from back and left from right, and leastSteps still show a motion.
	leastDirections, leastSteps = 4, 3
	// fineTurn and fineTime are how many pixels may lie between neighboring cells for finer
	// ones to be needless. A user is then out by a quarter of that on average.
	fineTurn, fineTime = 1.5, 0.4
	// usualDirections is the fewest that a series is content with. Fewer are seen as snaps whatever the size.
	usualDirections = 16
	// slowestShift keeps even a clip that hardly moves at a quarter of the frame rate.
	slowestShift = 2
)

// climb lists the levels. Each halves the greater error of the one before.
func (s *series) climb(f *frame.Frame) {
	at, finest := level{turn: s.compass.coarsest(leastDirections)}, level{}
	for at.time < timeLevels-1 && s.clock.last>>(at.time+1) >= leastSteps {
		at.time++
	}
	if !f.Stylized {
		for finest.turn < s.compass.coarsest(usualDirections) && 4*s.turnErrorAt(finest.turn+1) <= fineTurn {
			finest.turn++
		}
		for finest.time < min(slowestShift, at.time) && 4*s.timeErrorAt(finest.time+1) <= fineTime {
			finest.time++
		}
	}
	for s.ladder = []level{at}; at != finest; s.ladder = append(s.ladder, at) {
		if at.time == finest.time || at.turn > finest.turn && s.turnErrorAt(at.turn) >= s.timeErrorAt(at.time) {
			at.turn--
		} else {
			at.time--
		}
	}
	s.clock.longest = s.clock.interval * float32(int(1)<<s.ladder[0].time)
}

// turnErrorAt and timeErrorAt return how many pixels a user is out by at a level, on average.
func (s *series) turnErrorAt(shift uint8) float32 { return s.turnError * float32(int(1)<<shift) / 4 }

func (s *series) timeErrorAt(shift uint8) float32 { return s.timeError * s.clock.seconds(1<<shift) / 4 }

func (s *series) errorAt(l level) float32 { return s.turnErrorAt(l.turn) + s.timeErrorAt(l.time) }

// rowAt returns the row to which a yaw rounds at the nth level.
func (s *series) rowAt(yaw float32, n int) *row {
	if s.sparse {
		n = s.goal
	}
	return &s.rows[s.compass.nearest(yaw, s.ladder[n].turn)]
}

// reached returns the highest level up to the goal at which the row for a yaw is complete, or -1.
func (s *series) reached(yaw float32) int {
	n := s.goal
	for n >= 0 && s.rowAt(yaw, n).done > s.ladder[n].time {
		n--
	}
	return n
}

// cellView returns the view of one of the directions.
func (s *series) cellView(turn uint8, scale float32) paint.View {
	return paint.CellView(s.tilt.then(s.compass.radians(float32(turn))), scale, s.elevation.radians(), s.azimuth.radians())
}
