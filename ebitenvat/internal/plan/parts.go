package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// addParts gives a choice that has a picture its parts.
func (p *Planner) addParts(c *frame.Choice) {
	f, m := &p.frame, p.history.of(c)
	item := f.ItemOf(c)
	c.First = int32(len(f.Parts))
	carries := c.Rounded() && m.loose != 0
	for i := 0; i < int(item.Props) && !carries && !c.Shadow; i++ {
		carries = f.Queue.PropsOf(item)[i].Card != 0
	}
	switch {
	case carries:
		place, view := p.place(c, m), p.viewOf(c, m)
		p.carrier.AssembleAsDrawn(f, c)
		p.addCarried(c, m, &place, &view, frame.Behind)
		p.addPicture(c, m, &place)
		p.addCarried(c, m, &place, &view, frame.ByDepth)
		p.addCarried(c, m, &place, &view, frame.InFront)
	case c.Rounded() && !c.Shadow && !item.Flip && paint.IsCrisp(f, c, p.cells.Items[m.cell].Scale):
		paint.AddPlainPart(f, c, p.lit(m.cell, nil))
	default:
		p.addPicture(c, m, new(p.place(c, m)))
	}
	c.Count = uint16(min(len(f.Parts)-int(c.First), 1<<16-1))
}

// place returns where a choice shows its picture.
func (p *Planner) place(c *frame.Choice, m *memory) paint.Placement {
	f := &p.frame
	position := f.ItemOf(c).Position
	switch {
	case c.Use == frame.UseStill:
		return p.placeSheet(&p.sheets.Items[m.sheet], c)
	case c.Use == frame.UseExact && c.Shadow:
		return p.exactSun(c, m).Placement(position, 1)
	case c.Use == frame.UseExact:
		return paint.OwnPlacement(f, c, m.resolution())
	}
	cell := &p.cells.Items[m.cell]
	elevation := p.series.Items[cell.series].elevation.radians()
	if !c.Shadow {
		return paint.CellPlacement(f, c, cell.Scale, elevation)
	}
	size := c.Scale / f.Lens.PixelsPerMeter(c.Depth)
	return paint.Sun{Azimuth: p.view.sun.truth.azimuth.radians(), Elevation: elevation, Scale: cell.Scale / size}.Placement(position, size)
}

func (p *Planner) exactSun(c *frame.Choice, m *memory) paint.Sun {
	sun := p.sunFor(c, p.view.sun.truth)
	// Among this many, compose casts shadows at half the density anyway.
	const dense = 300
	if sun.Scale *= m.resolution(); len(p.frame.Choices) > dense && qualityOf(&p.frame, c) != frame.Exact {
		sun.Scale *= shadowScale
	}
	return sun
}

// viewOf returns the view in which a choice's picture shows its model.
func (p *Planner) viewOf(c *frame.Choice, m *memory) paint.View {
	f := &p.frame
	switch item := f.ItemOf(c); {
	case c.Rounded():
		cell := &p.cells.Items[m.cell]
		return p.series.Items[cell.series].cellView(cell.turn, cell.Scale)
	case c.Use == frame.UseStill:
		s := &p.sheets.Items[m.sheet]
		return paint.OwnView(f, item, item.Yaw, s.phase, s.axes.X.Len()/f.Lens.Axes.X.Len())
	case c.Shadow:
		return p.exactSun(c, m).View(f.Queue, item, item.Yaw)
	default:
		return paint.OwnView(f, item, item.Yaw, paint.Unflipped(f, c).Mul(m.resolution()), m.resolution())
	}
}

// addPicture adds the parts that show a character with its joined props.
func (p *Planner) addPicture(c *frame.Choice, m *memory, place *paint.Placement) {
	switch c.Use {
	case frame.UseExact:
		p.addExact(c, m, place)
	case frame.UseStill:
		t, seen := p.tilesOf(&p.sheets.Items[m.sheet], c)
		for tile := range t.Within(seen) {
			place.AddPart(&p.frame, p.lit(p.cells.Find(p.tileKey(m.sheet, tile)), place), t.Aprons)
		}
	default:
		place.AddPart(&p.frame, p.lit(m.cell, place), false)
	}
}

// addExact renders a choice's own pose, as far as that is in view.
func (p *Planner) addExact(c *frame.Choice, m *memory, place *paint.Placement) {
	f := &p.frame
	item := f.ItemOf(c)
	o := paint.Order{
		Detail: paint.Detail{Scale: c.Scale * m.resolution(), Planes: exactPlanes(f, c), LOD: item.LOD, Finest: m.finest, Was: m.lod},
		View:   p.viewOf(c, m), Shadow: c.Shadow,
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
		if o.To, ok = p.cells.Borrow(tile.Size()); !ok {
			p.endRound()
			o.To, _ = p.cells.Borrow(tile.Size())
		}
		o.Pixels = tile
		place.AddPart(f, new(p.painter.Paint(&o)), t.Aprons)
		f.Parts[len(f.Parts)-1].Round = uint16(len(f.List.Rounds))
	}
}

// addCarried adds a character's sprites and loose props on one side of it. ByDepth is for those that it must cut.
func (p *Planner) addCarried(c *frame.Choice, m *memory, place *paint.Placement, view *paint.View, side frame.Side) {
	f, next := &p.frame, int(m.loose)
	props := f.Queue.PropsOf(f.ItemOf(c))
	for n := range props {
		piece := &p.carrier.Pieces[1+n]
		if props[n].Card != 0 && piece.Present && !c.Shadow && side != frame.ByDepth {
			place.AddSprite(f, c, &view.Projection, piece, props[n].Card, side)
		}
		if !c.Rounded() || next == 0 || next == len(p.users) || &f.Choices[p.users[next].choice] != c || int(p.users[next].prop) != n+1 {
			continue
		}
		if u := &p.users[next]; u.served && piece.Present {
			p.addLoose(&p.cells.Items[m.cell], place, view, piece, p.memoryOf(u).cell, side)
		}
		next++
	}
}

func (p *Planner) addLoose(bearer *cell, place *paint.Placement, view *paint.View, piece *frame.Piece, i int32, where frame.Side) {
	f, cell, side := &p.frame, &p.cells.Items[i], piece.Side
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
	rendered, wanted := p.series.Items[cell.series].cellView(cell.turn, cell.Scale), view.Through(&piece.Matrix)
	scale, _ := geom.Stretch(piece.Matrix.Mat3())
	carried := place.Carry(piece.Model, &rendered.Projection, &wanted, scale)
	// A prop with a wild offset must not take its bearer with it.
	if to := &carried.ToScreen; to.At.Len()+to.X.Len()+to.Y.Len() < geom.Far {
		carried.AddPart(f, p.lit(i, &carried), false)
		f.Parts[len(f.Parts)-1].Loose = side == frame.ByDepth
	}
}

const (
	// lightSlack is how far in linear color a cell's light may be behind, on the
	// surface that has changed most. It saves most of the relighting under a slow sun.
	lightSlack = 0.07
	// freeRelighting is how many pixels of a frame are brought up to date however little they are behind.
	freeRelighting = 100_000
)

// lit returns a cell's picture, and has it lit again if that is due.
func (p *Planner) lit(i int32, place *paint.Placement) *paint.Picture {
	cell := &p.cells.Items[i]
	if cell.Planes == frame.WithSurface && cell.lit != p.view.light.travel {
		p.relight(cell, place)
	}
	return &cell.Picture
}

func (p *Planner) relight(cell *cell, place *paint.Placement) {
	f, travel := &p.frame, p.view.light.travel
	if p.relit >= freeRelighting && travel-cell.lit <= lightSlack || cell.Source.Width == 0 {
		return
	}
	cell.lit, cell.Stamp, p.relit = travel, f.Number, p.relit+int(cell.Source.Width)*int(cell.Source.Height)
	again := frame.Relight{Cell: cell.Source.Rect(), Masked: cell.Masked}
	if cell.series != 0 {
		s := p.series.Items[cell.series]
		again.Eye = paint.CellEye(s.elevation.radians(), s.azimuth.radians())
	} else {
		corner := place.ToScreen.Apply(cell.Corner[0], cell.Corner[1])
		again.Eye = paint.ScreenEye(f).Mul3(mgl32.Translate2D(corner[0], corner[1]))
	}
	f.List.Relights = append(f.List.Relights, again)
}
