package crowd

// standIn is a cell that a user can be drawn from while its own is missing. It
// is always of the user's family, so it has the same parts, skin, props and clips.
type standIn struct {
	cell    int32
	error   float32 // in pixels
	urgency urgency
}

const (
	// wrongPose is the share of its size by which a pose may be out. Beyond it a
	// character is seen to do something else, as a corpse that stands.
	wrongPose = 0.2
	// wrongWay is the angle in radians beyond which a character faces another way.
	wrongWay = 0.9
	// wrongSize is the magnification beyond which a cell is a blur.
	wrongSize = 2
	// nearSteps is how far either way the search goes through a direction's times.
	nearSteps = 3
)

// search returns the best stand-in near a point, in a user's series or the eldest of its family.
func (h *sharer) search(u *user, at point) standIn {
	s := h.census.series[u.series]
	best := standIn{error: s.weight, urgency: lacking}
	h.searchIn(s, u, at, &best)
	if eldest, ok := h.census.eldest[s.key.family]; ok && eldest != u.series && best.error > 2*s.error(s.shown) {
		h.searchIn(h.census.series[eldest], u, at, &best)
	}
	return best
}

func (h *sharer) searchIn(in *series, u *user, at point, best *standIn) {
	if in.recent[0] == 0 {
		return
	}
	try := func(p point) bool {
		i := h.cache.index[in.cellKey(p)]
		h.consider(u, at, i, best)
		return i != 0
	}
	s := h.census.series[u.series]
	if try(at) && in == s {
		return // it is outdated, but the pose is right
	}
	stride := int32(1) << s.shown.time
	for n := int32(1); n <= nearSteps; n++ {
		before, after := at, at
		before.step, after.step = (at.step-1)&^(stride-1)-(n-1)*stride, at.step&^(stride-1)+n*stride
		if found := before.step >= 0 && try(before); try(after) || found {
			break
		}
	}
	for l := s.shown; l.turn < in.coarsest.turn || l.time < in.coarsest.time; {
		if l.time < in.coarsest.time && (l.turn >= in.coarsest.turn || s.timeError*float32(int(1)<<l.time) <= s.turnError*float32(int(1)<<l.turn)) {
			l.time++
		} else {
			l.turn++
		}
		if try(h.pointOf(u, s, l, 0, false)) {
			return
		}
	}
	for _, i := range in.recent {
		h.consider(u, at, i, best)
	}
}

// orLast returns the better of a stand-in and the cell that a user was last drawn from.
func (h *sharer) orLast(u *user, at point, best standIn) standIn {
	h.consider(u, at, h.history.entries[h.subjects[u.subject].memory].cell, &best)
	return best
}

// consider replaces best with a cell, if that is of the user's family and looks more like it.
func (h *sharer) consider(u *user, at point, i int32, best *standIn) {
	c, s := &h.cache.cells[i], h.census.series[u.series]
	owner := h.census.owner(c)
	if owner == nil || owner.key.family != s.key.family {
		return
	}
	clock, scale := clock{rate: h.f.options.FrameRate}, s.aspect.scale
	late := abs(clock.seconds(c.at.step, s.duration) - clock.seconds(at.step, s.duration))
	pose := scale * min(late*s.motion.speed, s.motion.sweep)
	// A clip that has ended, as a death does, must be seen to have.
	extent := scale * h.f.model(h.f.item(&h.subjects[u.subject])).extent
	if pose > wrongPose*extent || u.seconds >= s.duration && late > 0 && pose > wrongPose/4*extent {
		return
	}
	if c.at.others != at.others || owner.key.variant != s.key.variant {
		pose += s.timeError * float32(int(2)<<s.shown.time)
	}
	tilt := abs(float32(owner.key.tilt.x)-float32(s.key.tilt.x)) + abs(float32(owner.key.tilt.z)-float32(s.key.tilt.z))
	way := s.compass.radians(s.compass.between(u.yaw, c.at.turn)) + 2*tilt/s.compass.tiltSteps() + angle(c.elevation.from(s.aspect.elevation)/2).radians()*2
	if owner.key.tilt.mirrored != s.key.tilt.mirrored {
		way += wrongWay
	}

	found := standIn{cell: i, error: pose + way*s.motion.radius*scale + blur(scale, c.scale)}
	if c.version < owner.servingSince {
		found.error += outdatedError
	}
	if way > wrongWay || scale > wrongSize*c.scale {
		found.urgency = poor
	}
	if best.cell == 0 || found.error < best.error {
		*best = found
	}
}
