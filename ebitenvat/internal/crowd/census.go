package crowd

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// user is a subject that shares the cells of a series.
type user struct {
	subject, series int32
	next            int32   // user of the series, or -1
	yaw             float32 // in the finest directions, as the series sees it
	seconds         float32
	// Its tracks are census.tracks[firstTrack:][:tracks].
	firstTrack, tracks int32
}

// track is a clip that a layer or a prop plays beside its character's own.
type track struct {
	seconds, duration float32
}

// census sorts subjects into series, and keeps those from frame to frame.
type census struct {
	series []*series
	index  map[seriesKey]int32
	vacant []int32
	serial uint64
	// eldest has, for each family, the series that last had the most cells.
	eldest map[hash]int32

	// Of the frame in hand.
	users   []user
	tracks  []track
	active  []*series
	demands []*demand
	speed   float32 // of the last user's tracks
	pose    graph.Pose
}

func newCensus() census { return census{index: map[seriesKey]int32{}, eldest: map[hash]int32{}} }

// In perspective, the angles from which a character is seen are rounded to these.
const elevationStep, lightStep = 65536 / 48, 65536 / 8

// shadowScale is the resolution of a shared shadow, whose edge may be soft.
const shadowScale = 0.7

// take lists the undecided subjects as users of their series.
func (c *census) take(f *frame, subjects []subject, h *history) {
	c.users, c.tracks, c.active, c.demands = c.users[:0], c.tracks[:0], c.active[:0], c.demands[:0]
	for i := range subjects {
		if s := &subjects[i]; s.outcome == undecided {
			c.enroll(f, s, int32(i), &h.entries[s.memory], -1)
		}
	}
}

// enroll adds a user. If clip is not negative, it stands for the subject's own.
func (c *census) enroll(f *frame, s *subject, index int32, memory *memory, clip int32) {
	q, item := f.queue, f.item(s)
	var was *series
	inUse := int32(-1)
	if int(memory.series) < len(c.series) && memory.hasTurn {
		was = c.series[memory.series]
		inUse = was.clip
	}
	entry := q.entries[item.Pose.first]
	if item.Pose.count > 1 {
		entry = heaviest(q.base(item.Pose), inUse)
	}
	if clip >= 0 {
		entry = pose.Entry{Clip: clip}
	}

	u := user{subject: index, next: -1, seconds: entry.Seconds, firstTrack: int32(len(c.tracks))}
	key := seriesKey{family: lookOf(q, item).with(uint64(entry.Clip))}
	if c.speed = 0; item.Pose.whole != 0 || item.Props > 0 {
		c.addTracks(f, item, &key)
		u.tracks = int32(len(c.tracks)) - u.firstTrack
	}
	size, yaw := c.locate(f, s, &key, was)

	if was != nil && was.key == key && was.id != 0 {
		u.series = memory.series
	} else {
		u.series = c.find(f, &key, entry.Clip, s.shadow)
		memory.series, memory.hasTurn = u.series, memory.hasTurn && was != nil && was.shadow == s.shadow
	}
	series := c.series[u.series]
	u.yaw = series.compass.measure(yaw)
	n := int32(len(c.users))
	if series.seen != f.number {
		c.activate(f, series, f.model(item), &u, n)
	} else {
		c.users[series.last].next, series.last = n, n
	}
	c.users = append(c.users, u)
	if series.users++; s.rest == moving {
		series.moving++
	}
	series.facing[int(u.yaw)>>6&3] |= 1 << (int(u.yaw) & 63)
	series.sizes.vote(size)
}

// locate fills in how a subject is seen, and returns its size and its yaw in that view.
func (c *census) locate(f *frame, s *subject, key *seriesKey, was *series) (size, yaw float32) {
	item := f.item(s)
	size, yaw = item.Scale, item.Yaw
	if !f.queue.upright(item) {
		x, y, z := f.queue.world(item).Mat3().Cols()
		size = max(x.Len(), y.Len(), z.Len())
		key.tilt, yaw = compass(f.options.Directions).split(mgl32.Mat3FromCols(x.Normalize(), y.Normalize(), z.Normalize()))
	}
	azimuth := f.lens.azimuth
	if key.perspective = f.lens.perspective; key.perspective {
		size = s.scale
	}
	if s.shadow {
		key.family, azimuth = key.family.withFloats(f.sunk(s)), f.light.rays.azimuth
	} else if key.perspective {
		var elevation float32
		azimuth, elevation = angles(f.lens.eye.Sub(f.pivot(item)))
		var old seriesKey
		if was != nil {
			old = was.key
		}
		key.elevation = angleOf(elevation).rounded(elevationStep, old.elevation, old.perspective)
		key.light = angleOf(azimuth-f.light.azimuth).rounded(lightStep, old.light, old.perspective)
	}
	switch {
	case was != nil && was.key.perspective == key.perspective && onRung(size, was.size):
		key.size = was.key.size
	case size != 1:
		key.size = rungOf(size)
	}
	return size, yaw - azimuth
}

// pivot returns the point of a character at which its cell is true to perspective.
func (f *frame) pivot(item *Item) mgl32.Vec3 {
	at := item.Position
	if f.queue.upright(item) {
		at[1] += item.Scale * f.model(item).center[1]
	}
	return at
}

// addTracks lists the times of a character's layers and props, and puts all
// else about their poses in the key.
func (c *census) addTracks(f *frame, item *Item, key *seriesKey) {
	add := func(b *Body, skipBase bool) {
		m := f.queue.Models[b.Model]
		f.queue.pose(&c.pose, b.Pose)
		content := pose.Of(&c.pose)
		simplify(content, m)
		eachTrack(content, func(e *pose.Entry) {
			if skipBase {
				*e, skipBase = pose.Entry{}, false
				return
			}
			if motion := &m.motions[e.Clip]; !motion.none {
				c.tracks, c.speed = append(c.tracks, track{e.Seconds, m.duration(e.Clip)}), max(c.speed, motion.speed)
			}
			key.family, e.Seconds = key.family.with(uint64(e.Clip)), 0
		})
		if !content.Plain() {
			key.variant = key.variant.with(content.Hash())
		}
	}
	if item.Pose.whole != 0 {
		add(&item.Body, true)
	}
	props := f.queue.props(item)
	for i := range props {
		switch prop := &props[i]; {
		case prop.Card != 0:
		case f.motionlessBody(&prop.Body):
			key.family = key.family.with(uint64(f.queue.entries[prop.Pose.first].Clip))
		default:
			add(&prop.Body, false)
		}
	}
}

// find returns the index of a series, which it adds if there is none.
func (c *census) find(f *frame, key *seriesKey, clip int32, shadow bool) int32 {
	i, ok := c.index[*key]
	if ok {
		return i
	}
	if n := len(c.vacant); n > 0 {
		i, c.vacant = c.vacant[n-1], c.vacant[:n-1]
	} else {
		i, c.series = int32(len(c.series)), append(c.series, &series{})
		c.series[i].held = make([][timeLevels]uint16, f.options.Directions)
	}
	s := c.series[i]
	c.serial++
	*s = series{
		key: *key, id: hash(c.serial).with(0), clip: clip, shadow: shadow, size: key.size.size(),
		demand: demand{lengths: s.lengths, coverage: coverage{compass: compass(f.options.Directions), held: s.held}},
	}
	c.index[*key] = i
	return i
}

// activate begins a series' frame with its first user.
func (c *census) activate(f *frame, s *series, m *Model, u *user, n int32) {
	s.seen, s.first, s.last = f.number, n, n
	s.users, s.moving, s.facing, s.sizes = 0, 0, [4]uint64{}, poll{}
	s.duration, s.motion, s.lengths = m.duration(s.clip), m.motions[s.clip], s.lengths[:0]
	if s.motion.none {
		s.duration = 0
	} else {
		s.lengths = append(s.lengths, s.duration*f.options.FrameRate)
	}
	for _, t := range c.tracks[u.firstTrack:] {
		s.lengths = append(s.lengths, t.duration*f.options.FrameRate)
	}
	s.motion.speed = max(s.motion.speed, c.speed)
	c.active, c.demands = append(c.active, s), append(c.demands, &s.demand)
}

// describe brings the aspects and the demands of the frame's series up to date.
// Their cells have the given share of their true size.
func (c *census) describe(f *frame, subjects []subject, resolution float32) {
	for _, s := range c.active {
		example := &subjects[c.users[s.first].subject]
		item := f.item(example)
		m := f.model(item)
		want := aspect{scale: s.usualSize() * resolution, elevation: s.key.elevation, light: s.key.light, planes: f.keptPlanes(example)}
		if !s.key.perspective {
			want.scale *= f.lens.scale
			want.elevation, want.light = angleOf(f.lens.elevation), angleOf(f.lens.azimuth-f.light.azimuth)
		}
		if want.epoch = m.changes; s.shadow {
			_, elevation := angles(f.light.sun)
			want.scale, want.elevation, want.light = want.scale*shadowScale, angleOf(elevation), 0
		} else {
			want.epoch += f.light.version
		}
		want.scale = min(want.scale, float32(f.largest)/m.extent)
		s.follow(want)
		s.describe(f, item)

		if eldest, ok := c.eldest[s.key.family]; s.cells > 0 && (!ok || c.series[eldest].key.family != s.key.family || c.series[eldest].cells < s.cells) {
			c.eldest[s.key.family] = c.users[s.first].series
		}
	}
}

// idleFrames is how long a series outlasts its users: through a lull in a
// fight, but not for long after its model is dropped.
const idleFrames = 600

// retire forgets the series that have long had no users.
func (c *census) retire(frame uint32) {
	for i, s := range c.series {
		if s.id != 0 && !s.kept && frame-s.seen > idleFrames {
			delete(c.index, s.key)
			if c.eldest[s.key.family] == int32(i) {
				delete(c.eldest, s.key.family)
			}
			s.id, s.key = 0, seriesKey{}
			c.vacant = append(c.vacant, int32(i))
		}
	}
}

// owner returns the series that a cell is of, or nil if that is gone.
func (c *census) owner(cell *cell) *series {
	if cell.key == 0 || cell.series == noSeries {
		return nil
	}
	if s := c.series[cell.series]; s.id != 0 && s.cellKey(cell.at) == cell.key {
		return s
	}
	return nil
}
