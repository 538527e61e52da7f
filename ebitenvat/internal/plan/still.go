package plan

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// sheet is the picture of something that does not move, in its true pose and
// yaw. Its cells are tiles, which are rendered as they come into view.
type sheet struct {
	// A character may use it if it has this content, and about this yaw.
	content key
	yaw     float32
	epoch   uint32
	planes  frame.Planes
	tiles   row
	group

	// How it was seen. view stands for the camera, or for the sun.
	view       key
	axes       geom.Affine // the lens's
	toward     mgl32.Vec3
	sun        paint.Sun
	resolution float32 // the share of their size that its pixels have
	// phase is where in pixel (0, 0) the model's origin lies.
	phase  mgl32.Vec2
	pixels image.Rectangle
}

// stills sums up those of a frame.
type stills struct {
	// area is that of the tiles in view, and scenery that of the ones among them that follow the goals' resolution.
	area, scenery float32
	waiting       bool // some of the latter lack their sheets
}

const (
	// A still's position within a pixel is rounded to one of this many each way,
	// and that of an exact character to one of precisePhases.
	phases, precisePhases = 4, 256
	// yawGrain is the pixels to which stills that share a sheet agree in yaw.
	yawGrain = 0.25
	// swingLimit is how far in radians the camera may have turned for an old sheet to stand in.
	swingLimit = 0.05
	// sceneryShare and restingShare are how much of the memory may hold stills, and how much
	// of what scenery leaves may hold those of a crowd.
	sceneryShare, restingShare = 0.75, 0.4
	// largestShadow is the pixels that a shadow of its own may span.
	largestShadow = 768
	// stillFrames is how long a sheet outlasts its last use: a look away and back.
	stillFrames = 180
)

// precise reports whether a choice's sheet must be just what an exact picture would be, so that no other can share it.
func precise(f *frame.Frame, c *frame.Choice) bool {
	return !c.Shadow && (f.Lens.Perspective || qualityOf(f, c) == frame.Exact)
}

// reducible reports whether a choice's sheet gives up resolution when memory is short. Any other then goes without one.
func reducible(f *frame.Frame, c *frame.Choice) bool {
	return c.Rigid && !precise(f, c) && qualityOf(f, c) != frame.Exact
}

func (p *Planner) resolutionOf(c *frame.Choice) float32 {
	if reducible(&p.frame, c) {
		return p.goals.resolution
	}
	return 1
}

// keepsStill reports whether a choice is drawn from a sheet. A character's true pose is worth that unless the device is slow.
func (p *Planner) keepsStill(c *frame.Choice, u *user) bool {
	f, own := &p.frame, u.wasExact || u.sheet != nil
	switch {
	case u.actor.rest == moving:
		return false
	case precise(f, c):
		return own && u.actor.rest == parked && f.Number-p.view.scroll.moved >= restFrames && (p.light.rests(f.Number) || p.light.moving)
	case qualityOf(f, c) == frame.Exact:
		return p.view.sun.rested >= restFrames
	}
	return own || c.Rigid || !f.Stylized && p.queue.visible() < 2
}

// askForStills gives sheets to those that can have them, and asks for those that are missing or old.
func (p *Planner) askForStills() {
	f := &p.frame
	for _, i := range p.history.resting {
		c, u := &f.Choices[i], p.history.users[i]
		if !p.keepsStill(c, u) {
			continue
		}
		last := u.sheet != nil && !precise(f, c) && p.fits(c, u)
		if last && p.isCurrent(u.sheet, c) && p.show(u, u.sheet, true) || p.show(u, p.sheets[p.sheetKey(c, u)], true) {
			continue
		}
		r := request{kind: forStill, urgency: usual, user: u, worth: heightOf(f, c), limit: p.queue.forStills()}
		// A shared cell would show a wall askew, and a sheet in an old light soon ends.
		// But while the camera turns, a sheet lasts only a frame.
		covered := last && p.standsIn(c, u) && p.show(u, u.sheet, false) && u.current == f.Number
		if !covered && c.Rigid && !c.Shadow && p.view.scroll.turned != f.Number {
			r.urgency, r.limit = urgent, max(r.limit, p.queue.overdraft()/2)
		}
		p.stills.waiting = p.stills.waiting || reducible(f, c)
		p.queue.ask(r)
	}
}

// origin returns where a choice's sheets have its position.
func (p *Planner) origin(c *frame.Choice) mgl32.Vec2 {
	switch {
	case c.Shadow:
		return mgl32.Vec2{}
	case precise(&p.frame, c):
		return paint.Unflipped(&p.frame, c)
	case p.frame.PixelArt:
		return c.At
	}
	return c.At.Add(p.view.scroll.lag)
}

func fraction(p mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{p[0] - geom.Round(p[0]), p[1] - geom.Round(p[1])}
}

// sunFor returns how the sun sees a shadow that has a picture of its own.
func (p *Planner) sunFor(c *frame.Choice, a aspect) paint.Sun {
	scale := p.frame.Lens.PixelsPerMeter(c.Depth) * min(largestShadow/heightOf(&p.frame, c), 1)
	return paint.Sun{Azimuth: a.azimuth.radians(), Elevation: a.elevation.radians(), Scale: scale}
}

// keptSun is sunFor with a scale that lasts while the camera moves.
func (p *Planner) keptSun(c *frame.Choice) paint.Sun {
	sun := p.sunFor(c, p.view.sun.aspect)
	sun.Scale = roundSize(sun.Scale*p.resolutionOf(c), 0)
	return sun
}

func (p *Planner) viewKey(c *frame.Choice) key {
	if c.Shadow {
		return p.view.sun.key().WithFloats(p.keptSun(c).Scale)
	}
	return key(p.view.scroll.version).WithFloats(p.resolutionOf(c))
}

func (p *Planner) sheetEpoch(c *frame.Choice) uint32 {
	item := p.frame.ItemOf(c)
	return p.light.epochOf(&p.frame, c, &item.Body, p.frame.Queue.PropsOf(item), paint.All)
}

// fits reports whether a user's sheet is of it as it now is, however it was seen.
func (p *Planner) fits(c *frame.Choice, u *user) bool {
	s, item := u.sheet, p.frame.ItemOf(c)
	return s.content == u.actor.content.value && sameYaw(item.Yaw, s.yaw, c.Scale*p.frame.ModelOf(item).Span/2)
}

// isCurrent reports whether a sheet that fits is as good as a new one would be.
func (p *Planner) isCurrent(s *sheet, c *frame.Choice) bool {
	off := fraction(p.origin(c).Sub(s.phase))
	return s.view == p.viewKey(c) && s.epoch == p.sheetEpoch(c) && max(geom.Abs(off[0]), geom.Abs(off[1])) <= 1.0/phases
}

// standsIn reports whether a sheet that fits will do until there is a new one.
func (p *Planner) standsIn(c *frame.Choice, u *user) bool {
	f, s := &p.frame, u.sheet
	return (s.epoch == p.sheetEpoch(c) || mayBeOld(f, u, s.planes)) && (c.Shadow || s.toward.Sub(f.Lens.Toward).Len() <= swingLimit)
}

func (p *Planner) sheetKey(c *frame.Choice, u *user) key {
	f := &p.frame
	item, phase := f.ItemOf(c), fraction(p.origin(c))
	k := u.actor.content.value.With(uint64(p.viewKey(c))).WithPair(p.sheetEpoch(c), bit(c.Shadow))
	if !precise(f, c) {
		yaw := geom.Round(item.Yaw * f.ModelOf(item).Span * roundSize(c.Scale, 0) / yawGrain)
		return k.WithFloats(yaw).WithPair(uint32(int(geom.Round(phase[0]*phases))&(phases-1)), uint32(int(geom.Round(phase[1]*phases))&(phases-1)))
	}
	k = k.WithFloats(item.Yaw, geom.Round(phase[0]*precisePhases), geom.Round(phase[1]*precisePhases))
	if p.light.rests(f.Number) {
		k = k.WithFloats(float32(p.light.travel)) // until then it is lit again from its surface
	}
	if f.Lens.Perspective || f.Camera.Clipped {
		k = k.WithFloats(item.Position[:]...) // the near plane may cut it
	}
	return k
}

// placeSheet returns where a choice shows a sheet.
func (p *Planner) placeSheet(s *sheet, c *frame.Choice) paint.Placement {
	f := &p.frame
	if c.Shadow {
		return s.sun.Placement(f.ItemOf(c).Position, 1)
	}
	place, origin := paint.OwnPlacement(f, c, 1), p.origin(c)
	if s.view == p.viewKey(c) && s.resolution == 1 {
		at := origin.Sub(s.phase)
		place.ToScreen.At = mgl32.Vec2{geom.Round(at[0]), geom.Round(at[1])}
		place.Mirror = (place.ToScreen.At[0] + geom.Round(c.At[0]+s.phase[0])) / 2
		return place
	}
	now, then := f.Lens.Axes, geom.Affine{At: s.phase, X: s.axes.X.Mul(s.resolution), Y: s.axes.Y.Mul(s.resolution)}
	now.At = origin
	place.ToScreen, place.Mirror, place.Crisp = now.After(then.Inverse()), origin[0], false
	return place
}

// tilesOf returns how a sheet is cut up, and which of its pixels a choice has in view.
func (p *Planner) tilesOf(s *sheet, c *frame.Choice) (paint.Tiling, image.Rectangle) {
	t := paint.NewTiling(s.pixels, p.frame.Largest)
	if !t.Aprons {
		return t, s.pixels
	}
	place := p.placeSheet(s, c)
	return t, place.Seen(&p.frame).Inset(-1)
}

// tileStep tells the tiles of a sheet apart.
func tileStep(tile image.Rectangle) int32 {
	return int32(key(0).WithPair(uint32(tile.Min.X), uint32(tile.Min.Y)))
}

// show gives a user a sheet, if that has all tiles that are in view. It keeps those that
// there are. wanted is false for one that only stands in.
func (p *Planner) show(u *user, s *sheet, wanted bool) bool {
	if s == nil {
		return false
	}
	c, number, complete := &p.frame.Choices[u.choice], p.frame.Number, true
	t, seen := p.tilesOf(s, c)
	for tile := range t.Within(seen) {
		if cell := s.tiles.find(tileStep(tile)); cell == nil {
			complete = false
		} else if cell.used != number {
			cell.used = number
			p.countTile(c, tile, wanted)
		}
	}
	if s.used = number; wanted {
		s.tiles.wanted = number
	}
	if complete {
		if c.Use == frame.Undecided {
			p.history.rivals.count(&p.frame, c, -1) // it is nobody's rival
		}
		if c.Use, u.sheet = frame.UseStill, s; s.epoch == p.sheetEpoch(c) {
			u.current = number
		}
	}
	return complete
}

func (p *Planner) countTile(c *frame.Choice, tile image.Rectangle, wanted bool) {
	// One that stands in makes way for those that are wanted.
	area := float32(atlas.Area(tile.Size())) * float32(bit(wanted))
	p.stills.area, p.stills.scenery = p.stills.area+area, p.stills.scenery+area*float32(bit(reducible(&p.frame, c)))
}

// paintStill renders the tiles that a user's sheet lacks, and gives it that sheet if it is then complete.
func (p *Planner) paintStill(u *user, affords func() bool) {
	f := &p.frame
	c := &f.Choices[u.choice]
	item, k := f.ItemOf(c), p.sheetKey(c, u)
	s := p.sheets[k]
	if p.show(u, s, true) || p.store.Full || !p.hasRoomForStill(c, u) || !affords() {
		return
	}
	if s == nil {
		s = &sheet{
			content: u.actor.content.value, yaw: item.Yaw, epoch: p.sheetEpoch(c), planes: p.light.planesOf(f, c), group: group{lifetime: stillFrames},
			view: p.viewKey(c), axes: f.Lens.Axes, toward: f.Lens.Toward, sun: p.keptSun(c), phase: fraction(p.origin(c)), resolution: p.resolutionOf(c),
		}
		p.sheets[k], s.tiles.group = s, &s.group
	}
	finest := !c.Shadow && (qualityOf(f, c) != frame.Exact || !f.LODBySize)
	o := paint.Order{Detail: paint.Detail{Scale: c.Scale * s.resolution, Planes: s.planes, LOD: item.LOD, Finest: finest, Was: frame.AutoLOD}, Shadow: c.Shadow}
	if c.Shadow {
		o.View = s.sun.View(f.Queue, item, s.yaw)
	} else {
		o.View = paint.OwnView(f, item, s.yaw, s.phase, s.resolution)
		if !precise(f, c) && (!f.Camera.Clipped || c.Depth-f.Lens.Near > heightOf(f, c)/f.Lens.Scale) {
			o.View.Near = -geom.Far // others may share it
		}
	}
	p.painter.Figure.Assemble(f.Queue, &item.Body, f.Queue.PropsOf(item), nil)
	if o.Bounds = p.painter.Figure.Measure(&o.View.Projection); s.cells == 0 {
		s.pixels = o.Bounds.Pixels()
	}
	t, seen := p.tilesOf(s, c)
	for tile := range t.Within(seen) {
		if o.Pixels, o.Border = tile, !t.Aprons; s.tiles.find(tileStep(tile)) != nil {
			continue
		}
		// If it finds no room, the goals still leave it some.
		if p.countTile(c, tile, true); !affords() || !p.keep(&s.tiles, tileStep(tile), &o, false) {
			break
		}
	}
	p.show(u, s, true)
}

func (p *Planner) hasRoomForStill(c *frame.Choice, u *user) bool {
	f, room := &p.frame, p.goals.packing*p.store.Capacity()
	if reducible(f, c) {
		p.goals.stale = p.goals.stale || p.stills.scenery > sceneryShare*room
		return true
	}
	most := sceneryShare * room
	if !c.Rigid && !u.wasExact && c.Use != frame.UseStill {
		most = p.stills.scenery + restingShare*(room-p.stills.scenery)
	}
	ok := p.stills.area+min(f.ModelOf(f.ItemOf(c)).Footprint*c.Scale*c.Scale, float32(f.Camera.Viewport.Dx()*f.Camera.Viewport.Dy())) <= most
	p.queue.crowded, u.crowdedOut = p.queue.crowded || !ok, !ok
	return ok
}
