package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// addParts gives a choice that has a picture its parts.
func (p *Planner) addParts(c *frame.Choice, u *user) {
	f := &p.frame
	item := f.ItemOf(c)
	if c.First = int32(len(f.Parts)); !c.Rounded() {
		u.leave()
	}
	carries := item.Props > 0 && c.Rounded() && carriesLoose(f.Queue, item, u.actor)
	for i := 0; i < int(item.Props) && !carries && !c.Shadow; i++ {
		carries = f.Queue.PropsOf(item)[i].Card != 0
	}
	if c.Rounded() && !carries && !c.Shadow && !item.Flip {
		if pic := p.lit(u); paint.IsCrisp(f, c, pic.Scale) {
			paint.AddPlainPart(f, c, pic)
			c.Count = uint16(len(f.Parts) - int(c.First))
			return
		}
	}
	place := p.place(c, u)
	if carries {
		view := p.viewOf(c, u)
		p.carrier.AssembleAsDrawn(f, c)
		p.addCarried(c, u, &place, &view, frame.Behind)
		p.addPicture(c, u, &place)
		p.addCarried(c, u, &place, &view, frame.ByDepth)
		p.addCarried(c, u, &place, &view, frame.InFront)
	} else {
		p.addPicture(c, u, &place)
	}
	c.Count = uint16(min(len(f.Parts)-int(c.First), 1<<16-1))
}

// place returns where a choice shows its picture.
func (p *Planner) place(c *frame.Choice, u *user) paint.Placement {
	f := &p.frame
	position := f.ItemOf(c).Position
	switch {
	case c.Use == frame.UseStill:
		return p.placeSheet(u.sheet, c)
	case c.Use == frame.UseExact && c.Shadow:
		return p.exactSun(c, u).Placement(position, 1)
	case c.Use == frame.UseExact:
		return paint.OwnPlacement(f, c, u.resolution())
	}
	cell, elevation := u.cell(), u.held.elevation.radians()
	if !c.Shadow {
		return paint.CellPlacement(f, c, cell.Scale, elevation)
	}
	size := c.Scale / f.Lens.PixelsPerMeter(c.Depth)
	return paint.Sun{Azimuth: p.view.sun.truth.azimuth.radians(), Elevation: elevation, Scale: cell.Scale / size}.Placement(position, size)
}

func (p *Planner) exactSun(c *frame.Choice, u *user) paint.Sun {
	sun := p.sunFor(c, p.view.sun.truth)
	// Among this many, compose casts shadows at half the density anyway.
	const dense = 300
	if sun.Scale *= u.resolution(); len(p.frame.Choices) > dense && qualityOf(&p.frame, c) != frame.Exact {
		sun.Scale *= shadowScale
	}
	return sun
}

// viewOf returns the view in which a choice's picture shows its model.
func (p *Planner) viewOf(c *frame.Choice, u *user) paint.View {
	f := &p.frame
	switch item := f.ItemOf(c); {
	case c.Rounded():
		return u.held.cellView(u.turn, u.cell().Scale)
	case c.Use == frame.UseStill:
		s := u.sheet
		return paint.OwnView(f, item, item.Yaw, s.phase, s.resolution*s.axes.X.Len()/f.Lens.Axes.X.Len())
	case c.Shadow:
		return p.exactSun(c, u).View(f.Queue, item, item.Yaw)
	default:
		return paint.OwnView(f, item, item.Yaw, paint.Unflipped(f, c).Mul(u.resolution()), u.resolution())
	}
}

// addPicture adds the parts that show a character with its joined props.
func (p *Planner) addPicture(c *frame.Choice, u *user, place *paint.Placement) {
	switch c.Use {
	case frame.UseExact:
		p.addExact(c, u, place)
	case frame.UseStill:
		t, seen := p.tilesOf(u.sheet, c)
		for tile := range t.Within(seen) {
			cell := u.sheet.tiles.find(tileStep(tile))
			if p.light.due(cell) {
				corner := place.ToScreen.Apply(cell.Corner[0], cell.Corner[1])
				p.light.relight(&p.frame, cell, paint.ScreenEye(&p.frame).Mul3(mgl32.Translate2D(corner[0], corner[1])))
			}
			place.AddPart(&p.frame, &cell.Picture, t.Aprons)
		}
	default:
		place.AddPart(&p.frame, p.lit(u), false)
	}
}

// addExact renders a choice's own pose, as far as that is in view.
func (p *Planner) addExact(c *frame.Choice, u *user, place *paint.Placement) {
	f := &p.frame
	item := f.ItemOf(c)
	o := paint.Order{
		Detail: paint.Detail{Scale: c.Scale * u.resolution(), Planes: exactPlanes(f, c), LOD: item.LOD, Finest: u.finest, Was: u.lod},
		View:   p.viewOf(c, u), Shadow: c.Shadow,
	}
	p.painter.Figure.Assemble(f.Queue, &item.Body, f.Queue.PropsOf(item), nil)
	o.Bounds = p.painter.Figure.Measure(&o.View.Projection)

	t := paint.Tiling{Whole: o.Bounds.Pixels(), Side: f.Largest / atlas.Grain * atlas.Grain}
	if place.Crisp && !place.Flipped {
		t.Whole = t.Whole.Intersect(f.Camera.Viewport)
	} else if t.Whole = t.Whole.Intersect(place.Seen(f)); !place.Crisp && !t.Whole.Empty() {
		t = paint.Tiling{Whole: t.Whole.Inset(-1), Side: f.Largest - 2, Aprons: true}
	}
	for tile := range t.Within(t.Whole) {
		var ok bool
		if o.To, ok = p.store.Borrow(tile.Size()); !ok {
			p.endRound()
			o.To, _ = p.store.Borrow(tile.Size())
		}
		o.Pixels = tile
		place.AddPart(f, new(p.painter.Paint(&o)), t.Aprons)
		f.Parts[len(f.Parts)-1].Round = uint16(len(f.List.Rounds))
	}
}

// addCarried adds a character's sprites and loose props on one side of it. ByDepth is for those that it must cut.
func (p *Planner) addCarried(c *frame.Choice, u *user, place *paint.Placement, view *paint.View, side frame.Side) {
	f := &p.frame
	props := f.Queue.PropsOf(f.ItemOf(c))
	for n := range props {
		piece := &p.carrier.Pieces[1+n]
		if props[n].Card != 0 && piece.Present && !c.Shadow && side != frame.ByDepth {
			place.AddSprite(f, c, &view.Projection, piece, props[n].Card, side)
		}
		if own := &u.actor.prop(n, c.Shadow).user; c.Rounded() && own.frame == f.Number && own.served && piece.Present {
			p.addLoose(u.cell(), place, view, piece, own, side)
		}
	}
}

func (p *Planner) addLoose(bearer *cell, place *paint.Placement, view *paint.View, piece *frame.Piece, u *user, where frame.Side) {
	f, cell, side := &p.frame, u.cell(), piece.Side
	if side == frame.ByDepth && (cell.Planes == frame.ColorOnly || bearer.Planes == frame.ColorOnly || bearer.Source.Width == 0) {
		// Without depths it is wholly on that side of its bearer's axis on which its middle is.
		middle := piece.Matrix.Mul4x1(piece.Model.Center.Vec4(1))
		if side = frame.InFront; view.Depth[0]*middle[0]+view.Depth[2]*middle[2] > 0 {
			side = frame.Behind
		}
	}
	if side != where || cell.Source.Width == 0 {
		return
	}
	rendered, wanted := u.held.cellView(u.turn, cell.Scale), view.Through(&piece.Matrix)
	scale, _ := geom.Stretch(piece.Matrix.Mat3())
	carried := place.Carry(piece.Model, &rendered.Projection, &wanted, scale)
	// A prop with a wild offset must not take its bearer with it.
	if to := &carried.ToScreen; to.At.Len()+to.X.Len()+to.Y.Len() < geom.Far {
		carried.AddPart(f, p.lit(u), false)
		f.Parts[len(f.Parts)-1].Loose = side == frame.ByDepth
	}
}

// lit returns the picture of a user's shared cell, and has it lit again if that is due.
func (p *Planner) lit(u *user) *paint.Picture {
	cell := u.cell()
	if p.light.due(cell) {
		p.light.relight(&p.frame, cell, paint.CellEye(u.held.elevation.radians(), u.held.azimuth.radians()))
	}
	return &cell.Picture
}
