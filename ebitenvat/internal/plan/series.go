package plan

import (
	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// traits are what users must have in common to share cells.
type traits struct {
	// kin is who they are and what they do: their look and their clip. A cell of
	// any series with the same kin can stand in for one of theirs.
	kin atlas.Key
	// variant is their layers, aims and morph weights, rounded.
	variant atlas.Key
	aspect
	size  float32 // their scale in the world or, in perspective, on the screen
	epoch uint32
	tilt  tilt
	slow  uint8
}

func (t *traits) hash() atlas.Key {
	k := t.kin.With(uint64(t.variant)).With(uint64(t.aspect.key())).WithFloats(t.size).WithPair(t.epoch, uint32(t.slow)<<1|bit(t.tilt.mirrored))
	return k.WithPair(uint32(t.tilt.x), uint32(t.tilt.z)) | 1
}

// family is the series of one kin.
type family struct {
	seen    uint32
	epoch   uint32
	fullest int32 // the series that is most likely to have a stand-in
	// detail is how much of their variants is given up, and variants has, for each
	// choice of that, a bit for each that the last census found.
	detail   uint8
	variants [details]uint64
}

// series is the cells that differ only in direction and time.
type series struct {
	traits
	id, look atlas.Key
	family   int32

	clip           int32
	mirror, shadow bool
	rounded        bool // its size is one to which others are rounded
	detail         uint8
	compass        compass
	clock          clock
	// render is how its cells are rendered. Their scale is less than the aspect's if they would not fit.
	render paint.Detail
	// work and area are those of a cell. The area is estimated at first, and then measured.
	work, area float32
	// extent is the size of its model in pixels, and weight how much a pixel of one user's error counts.
	extent, weight float32
	// turnError is the pixels in one of the finest directions, and timeError those in a second of its clip.
	turnError, timeError float32

	// ladder is its levels, from the coarsest to the finest that is worth having. It is
	// to be filled up to goal, in the covered directions, and has been up to built.
	ladder      []level
	goal, built int
	covered     directions
	// filled is 1 + the goal for which nothing is left to render ahead, or 0.
	filled int
	rows   []row // for each of the finest directions
	cells  int

	seen    uint32 // the last frame in which it had users
	current uint32 // the last in which its epoch was known to be right
	turned  uint32 // the last in which one of its users turned
	age     uint32 // how many frames it has had users in
	pinned  bool   // it was prewarmed, and stays however long it is idle
	// crowd follows users slowly. faced is the yaws that they have lately had.
	crowd float32
	faced [2]directions

	demand
}

// demand is what the users of a series ask of it in one frame.
type demand struct {
	example        int32
	users, playing float32
	// absent counts those whose cells are missing, and wanting those that play and whose rows are not complete.
	absent, wanting, asked float32
	// facing has the yaws of the latter, and wanted their rows.
	facing, wanted directions
	kept           directions // the rows that any user wants
}

// row is the cells of one direction.
type row struct {
	first int32 // they are linked
	// done is the finest level of time that it has all cells of, or timeLevels.
	done  uint8
	count [timeLevels]uint16
}

func (s *series) level() level { return s.ladder[s.goal] }

func (s *series) cellKey(turn uint8, step int32) atlas.Key {
	return s.id.WithPair(uint32(turn), uint32(step)) | 1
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
		for finest.turn < s.compass.coarsest(usualDirections) && (s.shadow && f.Directions>>finest.turn > 2*usualDirections || 4*s.turnErrorAt(finest.turn+1) <= fineTurn) {
			finest.turn++
		}
		for finest.time < min(slowestShift, at.time) && 4*s.timeErrorAt(finest.time+1) <= fineTime {
			finest.time++
		}
	}
	for s.ladder = append(s.ladder[:0], at); at != finest; s.ladder = append(s.ladder, at) {
		if at.time == finest.time || at.turn > finest.turn && s.turnErrorAt(at.turn) >= s.timeErrorAt(at.time) {
			at.turn--
		} else {
			at.time--
		}
	}
}

// turnErrorAt and timeErrorAt return how many pixels a user is out by at a level, on average.
func (s *series) turnErrorAt(shift uint8) float32 { return s.turnError * float32(int(1)<<shift) / 4 }

func (s *series) timeErrorAt(shift uint8) float32 { return s.timeError * s.clock.seconds(1<<shift) / 4 }

func (s *series) errorAt(l level) float32 { return s.turnErrorAt(l.turn) + s.timeErrorAt(l.time) }

// tally counts a cell in or out of its row.
func (s *series) tally(c *cell, n int) {
	r := &s.rows[c.turn]
	for time := range s.clock.levelOf(c.step) + 1 {
		r.count[time] += uint16(n)
	}
	for r.done = timeLevels; r.done > 0 && int32(r.count[r.done-1]) == s.clock.count(r.done-1); {
		r.done--
	}
	s.cells += n
}
