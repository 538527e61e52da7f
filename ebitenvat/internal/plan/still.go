package plan

import (
	"image"
	"math"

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
	content atlas.Key
	yaw     float32
	shadow  bool
	// used is the last frame that drew it, and current the last in which its epoch was known to be right.
	used, current uint32
	epoch         uint32

	// How it was seen. view stands for the camera, or for the sun.
	view   atlas.Key
	axes   geom.Affine // the lens's
	toward mgl32.Vec3
	sun    paint.Sun
	// phase is where in pixel (0, 0) the model's origin lies.
	phase  mgl32.Vec2
	pixels image.Rectangle
}

const (
	// A still's position within a pixel is rounded to one of this many each way,
	// and that of an exact character to one of precisePhases.
	phases, precisePhases = 4, 256
	// yawGrain is the pixels to which stills that share a sheet agree in yaw.
	yawGrain = 0.25
	// swingLimit is how far in radians the camera may have turned for an old sheet to stand in.
	swingLimit = 0.05
	// sceneryShare and restingShare are how much of the memory may hold stills, for another to be made.
	sceneryShare, restingShare = 0.75, 0.4
	// largestShadow is the pixels that a shadow of its own may span.
	largestShadow = 768
)

// precise reports whether a choice's sheet must be just what an exact picture would be, so that no other can share it.
func precise(f *frame.Frame, c *frame.Choice) bool {
	return !c.Shadow && (f.Lens.Perspective || qualityOf(f, c) == frame.Exact)
}

// keepsStill reports whether a choice is drawn from a sheet. A character's true pose is worth that unless the device is slow.
func (p *Planner) keepsStill(c *frame.Choice, m *memory) bool {
	f, v := &p.frame, &p.view
	switch {
	case m.rest == moving:
		return false
	case precise(f, c):
		return m.rest == parked && f.Number-v.scroll.moved >= restFrames && (v.light.rests(f.Number) || v.light.moving) && (m.wasExact || m.sheet != 0)
	case qualityOf(f, c) == frame.Exact:
		return v.sun.rested >= restFrames
	}
	return c.Rigid || m.wasExact || m.sheet != 0 || !f.Stylized && p.queue.visible() < 2
}

// askForStills gives sheets to those that can have them, and asks for those that are missing or old.
func (p *Planner) askForStills() {
	f := &p.frame
	for i := 0; i < len(f.Choices) && p.history.rests; i++ {
		c := &f.Choices[i]
		if c.Use == frame.Foreign {
			continue
		}
		m := p.history.of(c)
		if !p.keepsStill(c, m) {
			m.sheet = 0
			continue
		}
		last := m.sheet != 0 && !precise(f, c) && p.sheets.Keys[m.sheet] != 0 && p.fits(&p.sheets.Items[m.sheet], c, m)
		if last && p.isCurrent(&p.sheets.Items[m.sheet], c) && p.show(c, m, m.sheet) || p.show(c, m, p.sheets.Find(p.sheetKey(c, m))) {
			continue
		}
		r := request{kind: forStill, urgency: usual, who: int32(i), worth: heightOf(f, c), limit: p.queue.forStills()}
		switch {
		case last && p.standsIn(&p.sheets.Items[m.sheet], c, m) && p.show(c, m, m.sheet):
			if p.sheets.Items[m.sheet].current == f.Number {
				r.urgency = idle
			}
		case m.wasExact && m.shrink == 0:
			r.urgency, r.limit = urgent, math.MaxFloat32 // it costs no more than the last frame did
		case c.Rigid && !c.Shadow && p.view.scroll.turned != f.Number:
			r.urgency, r.limit = urgent, max(r.limit, p.queue.overdraft()/2)
		}
		if c.Rigid && !c.Shadow {
			r.worth *= 16 // a shared cell would show a wall askew
		}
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
	sun.Scale = roundSize(sun.Scale, 0)
	return sun
}

func (p *Planner) viewKey(c *frame.Choice) atlas.Key {
	if c.Shadow {
		return p.view.sun.key().WithFloats(p.keptSun(c).Scale)
	}
	return atlas.Key(p.view.scroll.version)
}

func (p *Planner) sheetEpoch(c *frame.Choice) uint32 {
	item := p.frame.ItemOf(c)
	return p.view.epochOf(p.frame.Queue, c, &item.Body, p.frame.Queue.PropsOf(item), paint.All)
}

// fits reports whether a sheet is of a choice as it now is, however it was seen.
func (p *Planner) fits(s *sheet, c *frame.Choice, m *memory) bool {
	item := p.frame.ItemOf(c)
	return s.content == m.content && s.shadow == c.Shadow && sameYaw(item.Yaw, s.yaw, c.Scale*p.frame.ModelOf(item).Span/2)
}

// isCurrent reports whether a sheet that fits is as good as a new one would be.
func (p *Planner) isCurrent(s *sheet, c *frame.Choice) bool {
	off := fraction(p.origin(c).Sub(s.phase))
	return s.view == p.viewKey(c) && s.epoch == p.sheetEpoch(c) && max(geom.Abs(off[0]), geom.Abs(off[1])) <= 1.0/phases
}

// standsIn reports whether a sheet that fits will do until there is a new one.
func (p *Planner) standsIn(s *sheet, c *frame.Choice, m *memory) bool {
	f := &p.frame
	if s.epoch != p.sheetEpoch(c) && (f.Number-s.current > staleFrames || s.current < m.current || planesFor(f.Queue.Extra(f.ItemOf(c))) != frame.ColorOnly) {
		return false
	}
	return c.Shadow || s.toward.Sub(f.Lens.Toward).Len() <= swingLimit
}

func (p *Planner) sheetKey(c *frame.Choice, m *memory) atlas.Key {
	f := &p.frame
	item, phase := f.ItemOf(c), fraction(p.origin(c))
	key := m.content.With(uint64(p.viewKey(c))).WithPair(p.sheetEpoch(c), bit(c.Shadow))
	if !precise(f, c) {
		yaw := geom.Round(item.Yaw * f.ModelOf(item).Span * roundSize(c.Scale, 0) / yawGrain)
		return key.WithFloats(yaw).WithPair(uint32(int(geom.Round(phase[0]*phases))&(phases-1)), uint32(int(geom.Round(phase[1]*phases))&(phases-1))) | 1
	}
	key = key.WithFloats(item.Yaw, geom.Round(phase[0]*precisePhases), geom.Round(phase[1]*precisePhases))
	if p.view.light.rests(f.Number) {
		key = key.WithFloats(float32(p.view.light.travel)) // until then it is lit again from its surface
	}
	if f.Lens.Perspective || f.Camera.Clipped {
		key = key.WithFloats(item.Position[:]...) // the near plane may cut it
	}
	return key | 1
}

// placeSheet returns where a choice shows a sheet.
func (p *Planner) placeSheet(s *sheet, c *frame.Choice) paint.Placement {
	f := &p.frame
	if c.Shadow {
		return s.sun.Placement(f.ItemOf(c).Position, 1)
	}
	place, origin := paint.OwnPlacement(f, c, 1), p.origin(c)
	if s.view == p.viewKey(c) {
		at := origin.Sub(s.phase)
		place.ToScreen.At = mgl32.Vec2{geom.Round(at[0]), geom.Round(at[1])}
		place.Mirror = (place.ToScreen.At[0] + geom.Round(c.At[0]+s.phase[0])) / 2
		return place
	}
	now, then := f.Lens.Axes, s.axes
	now.At, then.At = origin, s.phase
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

func (p *Planner) tileKey(sheet int32, tile image.Rectangle) atlas.Key {
	return p.sheets.Keys[sheet].WithPair(uint32(tile.Min.X), uint32(tile.Min.Y)) | 1
}

// show gives a choice a sheet, if that has all tiles that are in view. It keeps those that there are.
func (p *Planner) show(c *frame.Choice, m *memory, i int32) bool {
	if i == 0 {
		return false
	}
	s, number, complete := &p.sheets.Items[i], p.frame.Number, true
	t, seen := p.tilesOf(s, c)
	for tile := range t.Within(seen) {
		if n := p.cells.Find(p.tileKey(i, tile)); n == 0 {
			complete = false
		} else if cell := &p.cells.Items[n]; cell.used != number {
			size := atlas.Padded(tile.Size())
			cell.used, p.stillArea = number, p.stillArea+float32(size.X*size.Y)
		}
	}
	if s.used = number; s.epoch == p.sheetEpoch(c) {
		s.current = number
	}
	if complete {
		c.Use, m.sheet, m.current, m.key, m.lead, m.enrolled = frame.UseStill, i, s.current, 0, 0, 0
	}
	return complete
}

// paintStill renders the tiles that a choice's sheet lacks, and gives it that sheet if it is then complete.
func (p *Planner) paintStill(c *frame.Choice, affords func() bool) {
	f, m := &p.frame, p.history.of(c)
	item, key := f.ItemOf(c), p.sheetKey(c, m)
	i := p.sheets.Find(key)
	if p.show(c, m, i) || p.cells.Starved || !p.hasRoomForStill(c, m) || !affords() {
		return
	}
	s := sheet{
		content: m.content, yaw: item.Yaw, shadow: c.Shadow, epoch: p.sheetEpoch(c), view: p.viewKey(c),
		axes: f.Lens.Axes, toward: f.Lens.Toward, phase: fraction(p.origin(c)),
	}
	o := paint.Order{Detail: paint.Detail{Scale: c.Scale, Planes: p.view.planesOf(c, item), LOD: item.LOD, Finest: !c.Shadow, Was: frame.AutoLOD}, Shadow: c.Shadow}
	if qualityOf(f, c) == frame.Exact && f.LODBySize {
		o.Finest = false
	}
	if i != 0 {
		s = p.sheets.Items[i] // all its tiles must show the same
	}
	if c.Shadow {
		s.sun = p.keptSun(c)
		o.View = s.sun.View(f.Queue, item, s.yaw)
	} else {
		o.View = paint.OwnView(f, item, s.yaw, s.phase, 1)
		if !precise(f, c) && (!f.Camera.Clipped || c.Depth-f.Lens.Near > heightOf(f, c)/f.Lens.Scale) {
			o.View.Near = -geom.Far // others may share it
		}
	}
	p.painter.Figure.Assemble(f.Queue, &item.Body, f.Queue.PropsOf(item), nil)
	if o.Bounds = p.painter.Figure.Measure(&o.View.Projection); i == 0 {
		s.pixels, i = o.Bounds.Pixels(), p.sheets.Add(key)
		p.sheets.Items[i] = s
	}

	t, seen := p.tilesOf(&s, c)
	for tile := range t.Within(seen) {
		o.Pixels, o.Border = tile, !t.Aprons
		if k := p.tileKey(i, tile); p.cells.Find(k) == 0 && (!affords() || p.keep(k, atlas.Stills, &o, cell{sheet: key}) == 0) {
			break
		}
	}
	p.show(c, m, i)
}

func (p *Planner) hasRoomForStill(c *frame.Choice, m *memory) bool {
	f, share := &p.frame, float32(restingShare)
	if c.Rigid || m.wasExact {
		share = sceneryShare
	}
	area := min(f.ModelOf(f.ItemOf(c)).Footprint*c.Scale*c.Scale, float32(f.Camera.Viewport.Dx()*f.Camera.Viewport.Dy()))
	// A sheet that stands in makes way for the new one.
	ok := c.Use == frame.UseStill || p.stillArea+area <= share*p.goals.packing*p.cells.Capacity()
	p.queue.crowded = p.queue.crowded || !ok
	return ok
}

// keep renders a cell that stays in the atlas, and returns 0 if there is no room for it.
func (p *Planner) keep(key atlas.Key, use atlas.Use, o *paint.Order, made cell) (i int32) {
	if i, o.To = p.cells.Keep(key, use, o.Pixels.Size()); i != 0 {
		made.Picture, made.lit = p.painter.Paint(o), p.view.light.travel
		p.cells.Items[i] = made
		p.stats.CellsRendered += int(bit(!o.Pixels.Empty()))
	}
	return i
}
