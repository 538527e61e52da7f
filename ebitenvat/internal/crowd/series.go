package crowd

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// seriesKey is what characters must have in common to share cells.
type seriesKey struct {
	// family is who they are and what they do: their look and their clips.
	// A cell of another series of the family can stand in for one of theirs.
	family hash
	// variant is their aims, morph weights and the weights of their layers.
	variant hash
	// size is their scale in the world or, in perspective, on the screen.
	size rung
	// In perspective, each character is seen from angles of its own.
	elevation, light angle
	tilt             tilt
	perspective      bool
}

// aspect is how a series' cells are rendered. It follows the camera, so zooming
// or tilting replaces cells one by one, and the old ones serve meanwhile.
type aspect struct {
	scale     float32 // pixels per meter of the model
	elevation angle
	light     angle // the azimuth of the view in the lights' space
	planes    Planes
	epoch     uint32 // of the lights and the materials
}

// A cell whose aspect is further than this from the true one no longer counts.
const (
	maxShrink                    = 1.6
	maxElevationLag, maxLightLag = 5 * degree, 20 * degree
)

// serves reports whether cells of aspect a will do where b is wanted.
func (a *aspect) serves(b *aspect) bool {
	return a.planes == b.planes && a.epoch == b.epoch && b.scale <= a.scale*maxMagnify && b.scale*maxShrink >= a.scale &&
		a.elevation.from(b.elevation) <= maxElevationLag && a.light.from(b.light) <= maxLightLag
}

// matches is == but for the rounding errors of an orbiting camera.
func (a *aspect) matches(b *aspect) bool {
	const noise = degree / 10
	return abs(a.scale-b.scale) <= sameScale/2*a.scale && a.elevation.from(b.elevation) <= noise && a.light.from(b.light) <= noise
}

// series is the cells that differ only in direction and time.
type series struct {
	key    seriesKey
	id     hash // begins the keys of its cells; 0 if the series is vacant
	clip   int32
	shadow bool
	size   float32 // of its rung
	seen   uint32  // the last frame that it had users
	kept   bool    // it was prewarmed, and stays however long it is idle

	// version changes with aspect. Cells since servingSince are of aspects that base serves.
	aspect, base, pending aspect
	rested                int
	version, servingSince uint32
	cells                 int // that serve
	// recent are cells that were rendered last, as stand-ins for those with no neighbors.
	recent [4]int32
	// bulk is how much more of the atlas its cells have taken than estimated, as a
	// share, on average over the last measured ones.
	bulk, measured float32
	estimated      float32 // the area of a cell, without that

	demand
	// shown is the level that users are drawn at. It is finer than the level
	// allotted while outdated cells look better than the few new ones would.
	shown level
	// former is the finest level of those outdated cells, and formerScale their scale.
	former      level
	formerScale float32

	// Of the frame in hand.
	first, last int32 // of its users, which are linked
	sizes       poll
	duration    float32
	motion      motion
}

// poll finds the size that most users have, as Boyer and Moore find a majority.
type poll struct {
	leader, largest float32
	lead            int
}

func (p *poll) vote(size float32) {
	switch {
	case size == p.leader:
		p.lead++
		return
	case p.lead == 0:
		p.leader, p.lead = size, 1
	default:
		p.lead--
	}
	if size > p.largest {
		p.largest = size
	}
}

// usualSize returns the size to render at: that of most users, who are then
// drawn pixel for pixel, or else the rung's own.
func (s *series) usualSize() float32 {
	p := &s.sizes
	if !s.key.perspective && 4*float32(p.lead) > s.users && p.largest <= maxMagnify*p.leader {
		return p.leader
	}
	return s.size
}

// follow moves the aspect toward the true one: at once if its cells no longer
// serve, and otherwise when the true one has come to rest.
func (s *series) follow(want aspect) {
	if s.version == 0 || !s.base.serves(&want) {
		if s.version > 0 && s.cells > 0 && (s.formerScale == 0 || s.shown == s.level) {
			s.former, s.formerScale = s.shown, s.aspect.scale
		}
		s.version++
		s.aspect, s.base, s.pending, s.servingSince, s.cells = want, want, want, s.version, 0
		clear(s.held)
		return
	}
	if s.rested++; !s.pending.matches(&want) {
		s.pending, s.rested = want, 0
	}
	if s.rested >= restFrames-1 && !s.aspect.matches(&want) {
		s.aspect = want
		s.version++
	}
}

const (
	// fineTurn and fineTime are how many pixels may lie between neighboring cells
	// for finer ones to be needless.
	fineTurn, fineTime = 2.0, 0.4
	// usualDirections is the fewest that a series is content with.
	usualDirections = 32
	// slowestShift keeps even a clip that hardly moves at a quarter of the frame rate.
	slowestShift = 2
	// displayRate is the frames in a second that forecasts assume.
	displayRate = 60
	// shadowWeight says how much less an error in a shadow is noticed.
	shadowWeight = 0.25
)

// describe fills in the demand, for a series whose users are like item.
func (s *series) describe(f *frame, item *Item) {
	d, o, scale := &s.demand, &f.options, s.aspect.scale
	d.work, d.area = detail{lod: item.LOD, chosen: AutoLOD, scale: scale}.estimate(f.queue, item)
	s.estimated, d.area = d.area, d.area*(1+s.bulk)
	if d.weight = scale * f.model(item).extent; s.shadow {
		d.weight *= shadowWeight
	}
	d.turnError, d.timeError = d.compass.radians(s.motion.radius*scale), s.motion.speed*scale/o.FrameRate
	d.pace, d.cold = o.FrameRate/displayRate, s.cells == 0

	d.finest, d.coarsest = level{}, level{turn: d.compass.coarsest()}
	for _, length := range d.lengths {
		for d.coarsest.time < timeLevels-1 && float32(int(leastSteps)<<d.coarsest.time) <= length {
			d.coarsest.time++
		}
	}
	if o.Stylized {
		return
	}
	for int(d.compass)>>d.finest.turn > usualDirections && (s.shadow || d.turnError*float32(int(2)<<d.finest.turn) <= fineTurn) {
		d.finest.turn++
	}
	for d.finest.time < min(slowestShift, d.coarsest.time) && d.timeError*float32(int(2)<<d.finest.time) <= fineTime {
		d.finest.time++
	}
}

// measure takes the size of a new cell into the estimate of the next ones.
func (s *series) measure(size image.Point) {
	const memory = 256 // cells, enough for the estimate not to waver
	size = padded(size)
	s.measured = min(s.measured+1, memory)
	s.bulk += (float32(size.X*size.Y)/s.estimated - 1 - s.bulk) / max(s.measured, leastDirections)
}

// outdatedError is what a cell in an old light or material is taken to be out by, in pixels.
const outdatedError = 1

// show chooses the level that users are drawn at.
func (s *series) show() {
	s.ready = s.ready && s.level == s.current
	s.current, s.shown = s.level, s.level
	if s.formerScale == 0 {
		return
	}
	if s.error(s.former)+outdatedError+blur(s.aspect.scale, s.formerScale) < s.error(s.level) {
		s.shown = s.former
	} else {
		s.formerScale = 0
	}
}

// blurError is how many pixels of misplacement look as bad as a pixel of blur.
const blurError = 3

// blur returns the error of a cell of one scale that is drawn at another.
func blur(drawn, rendered float32) float32 {
	if drawn > rendered {
		return blurError * (drawn/rendered - 1)
	}
	return min(rendered/drawn-1, 4) / 2
}

// cellKey returns the key of one of the series' cells.
func (s *series) cellKey(at point) hash {
	return s.id.with(uint64(at.others)<<32|uint64(at.step)<<8^uint64(at.turn)) | 1
}

// cellView looks at a model's origin from +Z, raised by an elevation.
func cellView(turn mgl32.Mat3, scale float32, elevation, light angle) view {
	sin, cos := sincos(elevation.radians())
	back := turn.Transpose()
	row := func(v mgl32.Vec3) mgl32.Vec4 { return back.Mul3x1(v).Vec4(0) }
	return view{
		projection: projection{
			x: row(mgl32.Vec3{scale, 0, 0}), y: row(mgl32.Vec3{0, -cos * scale, sin * scale}),
			depth: row(mgl32.Vec3{0, -sin, -cos}), near: -math.MaxFloat32,
		},
		orient: mgl32.Rotate3DY(light.radians()).Mul3(turn),
		eye:    cellEye(elevation, light),
	}
}

// cellEye returns a Job's Eye for a cell seen from some angles.
func cellEye(elevation, light angle) mgl32.Mat3 {
	sin, cos := sincos(elevation.radians())
	sinLight, cosLight := sincos(light.radians())
	return mgl32.Mat3{6: cos * sinLight, sin, cos * cosLight}
}

// coarseness returns how many times the series' steps in direction and time have
// been doubled from those that the options promise.
func (s *series) coarseness(f *frame) int {
	turn := s.finest.turn
	for !f.options.Stylized && int(s.compass)>>turn > usualDirections {
		turn++
	}
	return max(int(s.shown.turn)-int(turn), 0) + max(int(s.shown.time)-int(s.finest.time), 0)
}
