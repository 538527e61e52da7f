package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// sheet is the picture of something that does not move, in its true pose and
// yaw. Its cells are tiles, which are rendered as they come into view.
type sheet struct {
	key  hash // 0 if vacant
	used uint32
	// A subject may use it if it has this content, and about this yaw.
	content hash
	yaw     float32

	// How it was seen.
	camera     uint32 // scroll.version
	epoch      uint32 // of the lights and the materials
	planes     Planes
	axes       Affine // the lens's
	toward     mgl32.Vec3
	resolution float32
	// phase is where in pixel (0, 0) the model's origin lies.
	phase  mgl32.Vec2
	pixels image.Rectangle
}

// stillKeeper finds the sheets of the subjects that do not move.
type stillKeeper struct {
	f       *frame
	cache   *cache
	history *history
	painter *painter

	sheets []sheet // the first is always vacant
	index  map[hash]int32
	vacant []int32
	// waiting are the subjects without a sheet that is up to date.
	waiting []int32
	// limited says that the budget left one of them so.
	limited bool
}

const (
	// A still's position within a pixel is rounded to one of this many each way,
	// and that of an exact subject to one of precisePhases.
	phases, precisePhases = 4, 256
	// yawGrain is the pixels to which stills that share a sheet agree in yaw.
	yawGrain = 0.25
	// turningShare is how much of the budget scenery that turns may take for its true yaw.
	turningShare = 0.125
	// stillFrames is how long a sheet outlasts its last use.
	stillFrames = 180
	// swingLimit is how far in radians the camera may have turned for an old sheet to stand in.
	swingLimit = 0.05
)

// place gives sheets to the subjects that can have them. It may spend the
// painter's budget down to floor.
func (k *stillKeeper) place(subjects []subject, floor float32) {
	f := k.f
	k.waiting, k.limited = k.waiting[:0], false
	for i := range subjects {
		s := &subjects[i]
		if s.rest == moving || (s.outcome != undecided || !keepsStill(f, s)) && !k.precise(s) {
			continue
		}
		memory := &k.history.entries[s.memory]
		if sheet := &k.sheets[memory.sheet]; s.outcome == undecided && k.current(sheet, s) && k.complete(sheet, s) {
			k.assign(s, memory.sheet)
		} else if found := k.index[k.keyOf(s, 1)]; found != 0 && k.complete(&k.sheets[found], s) {
			k.assign(s, found)
		} else {
			k.waiting = append(k.waiting, int32(i))
		}
	}

	// Those with nothing to show come first, and then those that have something older.
	turningFloor := max(k.painter.left-turningShare*f.budget, floor)
	for _, i := range k.waiting {
		switch s := &subjects[i]; {
		case s.outcome == exact && s.shrink == 0:
			// Keeping its picture costs no more than drawing it.
			left, cells := k.painter.left, k.painter.cells
			k.render(s, 1, -far*frameWork)
			k.painter.left, k.painter.cells = left, cells
		case s.rest == turning:
			k.render(s, 1, turningFloor)
		case k.standIn(s) == 0:
			k.render(s, 1, floor)
		}
	}
	for _, i := range k.waiting {
		if s := &subjects[i]; s.outcome == undecided && s.rest != turning {
			k.render(s, 1, floor)
		}
	}
	for _, i := range k.waiting {
		if s := &subjects[i]; s.outcome == undecided {
			k.makeDo(s)
		}
	}
}

// makeDo gives a subject whose sheet has to wait an older or a smaller one, or
// else leaves it to share cells.
func (k *stillKeeper) makeDo(s *subject) {
	f := k.f
	k.limited = k.limited || s.rest != turning
	item := f.item(s)
	height := s.scale * f.model(item).extent
	if old := k.standIn(s); old != 0 {
		k.assign(s, old)
	} else if f.motionless(item) && height >= smallHeight {
		// A shared cell would show a wall askew.
		k.render(s, min(smallHeight/height, 1), -k.painter.overdraft/2)
	}
	if s.outcome == undecided && s.unshareable {
		f.fallBackOnExact(s)
	}
}

// precise reports whether an exact subject will look just the same in the next frame.
func (k *stillKeeper) precise(s *subject) bool {
	f := k.f
	return s.outcome == exact && s.rest == parked && (!s.unshareable || !f.lens.perspective) &&
		f.number-f.scroll.moved >= restFrames && (f.lightRests() || f.light.moving && !s.shadow)
}

// lightRests reports whether the light has stopped changing.
func (f *frame) lightRests() bool { return f.number-f.light.changed >= restFrames }

func (k *stillKeeper) assign(s *subject, i int32) {
	s.outcome, s.picture = still, i
	k.sheets[i].used, k.history.entries[s.memory].sheet = k.f.number, i
}

func (k *stillKeeper) epoch(s *subject) uint32 {
	f := k.f
	if s.shadow {
		return uint32(hash(0).withFloats(f.light.flattenedBy[:]...))
	}
	return f.model(f.item(s)).changes + f.light.version
}

// origin returns where a subject's sheets have its position.
func (k *stillKeeper) origin(s *subject) mgl32.Vec2 {
	switch {
	case k.history.entries[s.memory].exact:
		return k.f.unflipped(s)
	case k.f.options.PixelArt:
		return s.at
	}
	return s.at.Add(k.f.scroll.lag)
}

func fraction(p mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{p[0] - round(p[0]), p[1] - round(p[1])} }

// fits reports whether a sheet is of a subject as it now is, however it was seen.
func (k *stillKeeper) fits(sheet *sheet, s *subject) bool {
	item := k.f.item(s)
	return sheet.key != 0 && sheet.content == k.contentOf(s) && sameYaw(item.Yaw, sheet.yaw, s.scale*k.f.model(item).span/2)
}

func (k *stillKeeper) contentOf(s *subject) hash {
	content := k.history.entries[s.memory].content
	if s.shadow {
		return content.withFloats(k.f.sunk(s))
	}
	return content
}

// current reports whether a sheet is as good as a new one would be.
func (k *stillKeeper) current(sheet *sheet, s *subject) bool {
	off := fraction(k.origin(s).Sub(sheet.phase))
	return k.fits(sheet, s) && sheet.camera == k.f.scroll.version && sheet.resolution == 1 &&
		sheet.epoch == k.epoch(s) && sheet.planes == k.f.keptPlanes(s) && max(abs(off[0]), abs(off[1])) <= 1.0/phases
}

// standIn returns the sheet that a subject last had, if that still looks like it, or else 0.
func (k *stillKeeper) standIn(s *subject) int32 {
	i := k.history.entries[s.memory].sheet
	if sheet := &k.sheets[i]; s.outcome == undecided && k.fits(sheet, s) && sheet.toward.Sub(k.f.lens.toward).Len() <= swingLimit && k.complete(sheet, s) {
		return i
	}
	return 0
}

func (k *stillKeeper) keyOf(s *subject, resolution float32) hash {
	f, item := k.f, k.f.item(s)
	key := k.contentOf(s).withPair(f.scroll.version, k.epoch(s)).withFloats(resolution, float32(f.keptPlanes(s)))
	phase := fraction(k.origin(s))
	if s.outcome != exact {
		yaw := round(item.Yaw * s.scale * f.model(item).span / yawGrain)
		return key.withFloats(yaw, float32(int(round(phase[0]*phases))&(phases-1)), float32(int(round(phase[1]*phases))&(phases-1))) | 1
	}
	key = key.withFloats(item.Yaw, round(phase[0]*precisePhases), round(phase[1]*precisePhases), float32(s.lod))
	if f.lightRests() {
		key = key.withFloats(float32(f.light.travel)) // until then it is lit again from its surface
	}
	if f.lens.perspective || f.camera.Clipped {
		key = key.withFloats(item.Position[:]...) // the near plane may cut it
	}
	return key | 1
}

// placement returns where a subject shows a sheet.
func (k *stillKeeper) placement(sheet *sheet, s *subject) placement {
	p, origin := k.f.ownPlacement(s), k.origin(s)
	if sheet.camera == k.f.scroll.version && sheet.resolution == 1 {
		at := origin.Sub(sheet.phase)
		p.toScreen.At = mgl32.Vec2{round(at[0]), round(at[1])}
		p.mirror = (p.toScreen.At[0] + round(s.at[0]+sheet.phase[0])) / 2
		return p
	}
	now, then := k.f.lens.axes, sheet.axes
	now.At, then.At = origin, sheet.phase
	then.X, then.Y = then.X.Mul(sheet.resolution), then.Y.Mul(sheet.resolution)
	p.toScreen, p.mirror, p.crisp = now.after(then.inverse()), origin[0], false
	return p
}

// tiles returns how a sheet is cut up, and which of its pixels a subject has in view.
func (k *stillKeeper) tiles(sheet *sheet, s *subject) (tiling, image.Rectangle) {
	t := newTiling(sheet.pixels, k.f.largest)
	if !t.several {
		return t, sheet.pixels
	}
	p := k.placement(sheet, s)
	return t, p.seen(k.f).Inset(-1).Intersect(sheet.pixels)
}

func tileKey(sheet *sheet, tile image.Rectangle) hash {
	return sheet.key.withPair(uint32(tile.Min.X), uint32(tile.Min.Y)) | 1
}

// complete reports whether a sheet has all tiles that a subject has in view, and keeps those.
func (k *stillKeeper) complete(sheet *sheet, s *subject) bool {
	t, seen := k.tiles(sheet, s)
	for tile := range t.within(seen) {
		i := k.cache.index[tileKey(sheet, tile)]
		if i == 0 {
			return false
		}
		k.cache.cells[i].used = k.f.number
	}
	return true
}

// render paints the tiles that a subject's sheet lacks, for as long as the budget
// is above a floor, and gives the subject that sheet if it is then complete.
func (k *stillKeeper) render(s *subject, resolution, floor float32) {
	f, item, key := k.f, k.f.item(s), k.keyOf(s, resolution)
	i := k.index[key]
	if i != 0 && k.complete(&k.sheets[i], s) {
		k.assign(s, i)
		return
	}
	if k.painter.left <= floor || k.cache.starved {
		return
	}
	made := sheet{
		key: key, content: k.contentOf(s), yaw: item.Yaw, camera: f.scroll.version, epoch: k.epoch(s), planes: f.keptPlanes(s),
		axes: f.lens.axes, toward: f.lens.toward, resolution: resolution, phase: fraction(k.origin(s)),
	}
	if i != 0 {
		made = k.sheets[i] // all its tiles must show the same
	}
	v := f.ownView(s, made.yaw, made.phase, resolution)
	b := brief{detail: detail{lod: item.LOD, finest: resolution == 1, chosen: AutoLOD, scale: s.scale * resolution}, planes: made.planes}
	b.shadow, b.sunk = s.shadow, f.sunk(s)
	if s.outcome == exact {
		b.detail = exactDetail(s, item)
		b.scale = s.scale
	} else if !f.camera.Clipped || s.depth-f.lens.near > s.scale/f.lens.scale*f.model(item).extent {
		v.near = -far // others may share it
	}
	k.painter.figure.assemble(f.queue, item, nil)
	bounds := k.painter.figure.measure(&v)
	if i == 0 {
		made.pixels = bounds.pixels()
		i = k.add(&made)
	}

	sheet := &k.sheets[i]
	sheet.used = f.number
	t, seen := k.tiles(sheet, s)
	for tile := range t.within(seen) {
		c := cell{key: tileKey(sheet, tile), used: f.number, lit: f.light.travel, series: noSeries, version: sheet.camera}
		c.elevation, c.light = angleOf(f.lens.elevation), angleOf(f.lens.azimuth-f.light.azimuth)
		if b.pixels, b.border = t.rendered(tile), !t.several; k.cache.index[c.key] != 0 {
			continue
		}
		if k.painter.left <= floor && t.several || k.painter.keep(k.cache, &c, forStills, &b, bounds) == 0 {
			return
		}
	}
	k.assign(s, i)
}

func (k *stillKeeper) add(made *sheet) int32 {
	i := int32(len(k.sheets))
	if n := len(k.vacant); n > 0 {
		i, k.vacant = k.vacant[n-1], k.vacant[:n-1]
	} else {
		k.sheets = append(k.sheets, sheet{})
	}
	k.sheets[i], k.index[made.key] = *made, i
	return i
}

// retire forgets the sheets that are long unused.
func (k *stillKeeper) retire(frame uint32) {
	for i := range k.sheets {
		if sheet := &k.sheets[i]; sheet.key != 0 && frame-sheet.used > stillFrames {
			delete(k.index, sheet.key)
			sheet.key, k.vacant = 0, append(k.vacant, int32(i))
		}
	}
}
