package crowd

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// opaque is the least alpha at which a character hides what is behind it.
const opaque = 0.995

// drawing says what the parts of the character in hand are drawn as.
type drawing uint8

const (
	asBody drawing = iota
	asOutline
	// asSplitOutline is an outline of which some has been drawn, since the band filled up.
	asSplitOutline
	asSilhouette
)

// character draws the ith subject, with its sprites, over its outline.
func (c *composer) character(s *subject, i int) {
	item := c.f.item(s)
	c.renderIfLacking(s, item)
	// Quads that overlap are drawn opaque, aside, and then faded as one.
	c.grouped = s.style.Color[3] < opaque && (item.Outline.A != 0 || !s.plain && c.f.carriesSprites(item))
	first := len(c.list.Quads)
	if c.grouped {
		c.openGroup()
	}

	if item.Outline.A != 0 {
		c.drawing = asOutline
	}
	c.addParts(s, i)
	c.drawOutline(s)
	split := c.drawing == asSplitOutline
	if c.drawing = asBody; split {
		// No outline may fall on an earlier part, so those have only had their outlines drawn.
		c.parts = c.parts[:0]
		c.addParts(s, i)
	}
	c.drawParts(s)

	if c.grouped {
		c.closeGroup(first, s.style.Color[3])
	}
	if c.f.options.DepthTest && c.f.queue.extra(item).Silhouette.A != 0 {
		c.silhouettes.subjects = append(c.silhouettes.subjects, int32(i))
	}
}

// renderIfLacking makes a subject exact while its cell lacks the planes for its
// effect or its clipping. Otherwise it would show whole until that is replaced.
func (c *composer) renderIfLacking(s *subject, item *Item) {
	if item.Extra == 0 || s.outcome == exact || !c.painter.affordsUrgent() {
		return
	}
	var has Planes
	if s.outcome == still {
		has = c.stills.sheets[s.picture].planes
	} else {
		has = c.cache.cells[s.picture].planes
	}
	if has < c.f.queue.extra(item).planes() {
		c.f.fallBackOnExact(s)
		work, _ := exactDetail(s, item).estimate(c.f.queue, item)
		c.painter.left -= work
	}
}

func (f *frame) carriesSprites(item *Item) bool {
	for _, prop := range f.queue.props(item) {
		if prop.Card != 0 {
			return true
		}
	}
	return false
}

func (c *composer) openGroup() { c.add(&Quad{Kind: OpenGroup}, &Solid{Role: InTurn}) }

// closeGroup makes the quads from first on opaque, and draws their group with an alpha.
func (c *composer) closeGroup(first int, alpha float32) {
	all := nowhere
	for i := first; i < len(c.list.Quads); i++ {
		if q := &c.list.Quads[i]; q.Kind != OpenGroup {
			all = all.union(q.bounds())
			for k := range q.Style.Color {
				q.Style.Color[k] /= max(alpha, 1e-6)
			}
		}
	}
	pixels := all.pixels().Inset(-filterReach).Intersect(c.f.camera.Viewport)
	c.add(&Quad{Affine: affineOf(rectOf(pixels)), Kind: CloseGroup, Style: Style{Color: [4]float32{alpha, alpha, alpha, alpha}}}, &Solid{Role: InTurn})
	c.grouped = false
}

// filterReach is how many pixels beyond its quad a magnified cell may spread.
const filterReach = 4

// drawEarly draws what there is of a character before its round ends.
func (c *composer) drawEarly(s *subject) {
	if len(c.parts) > 0 && (c.drawing == asOutline || c.drawing == asSplitOutline) {
		c.drawOutline(s)
		c.parts, c.drawing = c.parts[:0], asSplitOutline
	}
	c.drawParts(s)
}

func (c *composer) addParts(s *subject, i int) {
	if s.plain || !c.f.carriesSprites(c.f.item(s)) {
		c.addPictures(s, i, c.placementOf(s))
		return
	}
	p := c.placementOf(s)
	c.addCarried(s, &p, Behind)
	c.addPictures(s, i, p)
	c.addCarried(s, &p, InFront)
}

func (d *decisions) placementOf(s *subject) placement {
	switch s.outcome {
	case exact:
		p := d.f.ownPlacement(s)
		if s.shrink > 0 {
			k := 1 / s.resolution()
			p.toScreen, p.crisp = Affine{X: mgl32.Vec2{k, 0}, Y: mgl32.Vec2{0, k}}, false
		}
		return p
	case still:
		return d.stills.placement(&d.stills.sheets[s.picture], s)
	}
	return d.f.cellPlacement(s, &d.cache.cells[s.picture])
}

// addPictures adds the parts that show a subject's models.
func (c *composer) addPictures(s *subject, i int, p placement) {
	switch s.outcome {
	case exact:
		c.addExact(s, i, &p)
	case still:
		sheet := &c.stills.sheets[s.picture]
		t, seen := c.stills.tiles(sheet, s)
		for tile := range t.within(seen) {
			cell := &c.cache.cells[c.cache.index[tileKey(sheet, tile)]]
			if again := c.relight(cell); again != nil && c.f.lens.perspective {
				again.Eye = c.f.light.eyeFrom(p.toScreen.apply(cell.corner[0], cell.corner[1]))
			}
			c.addPicture(s, i, &p, &cell.picture, t.several)
		}
	default:
		cell := &c.cache.cells[s.picture]
		c.relight(cell)
		c.addPicture(s, i, &p, &cell.picture, false)
	}
}

// addExact renders a subject's own pose, as far as that is in view.
func (c *composer) addExact(s *subject, i int, p *placement) {
	f, item, figure := c.f, c.f.item(s), &c.painter.figure
	resolution := s.resolution()
	v := f.ownView(s, item.Yaw, f.unflipped(s).Mul(resolution), resolution)
	figure.assemble(f.queue, item, nil)
	bounds := figure.measure(&v)

	b := brief{detail: exactDetail(s, item), shadow: s.shadow, sunk: f.sunk(s)}
	if !s.shadow {
		if b.planes = c.lamps.planesFor(f, item, i); f.options.DepthTest {
			b.planes = max(b.planes, WithDepth)
		}
	}
	t := tiling{whole: bounds.pixels(), side: f.largest / grain * grain}
	if p.crisp && !p.flipped {
		t.whole = t.whole.Intersect(f.camera.Viewport)
	} else {
		t.whole = t.whole.Intersect(p.seen(f))
	}
	if !p.crisp {
		t.whole, t.side, t.several = t.whole.Inset(-1), f.largest-2, true
	}
	for tile := range t.within(t.whole) {
		b.pixels = t.rendered(tile)
		b.to = c.borrow(b.pixels.Size(), s).Min
		made, _, _ := c.painter.paint(&b, bounds)
		c.addPicture(s, i, p, &made, t.several)
	}
}

// addPicture adds the part for one cell. One with an apron has a pixel of its neighbors all round.
func (c *composer) addPicture(s *subject, i int, p *placement, pic *picture, apron bool) {
	if pic.source.Width == 0 {
		return
	}
	made := part{Quad: Quad{Source: pic.source, Style: s.style, Masked: pic.masked}}
	if !p.crisp && !c.f.options.PixelArt {
		made.Filter, made.Spreads = Sharp, !apron
	}
	if !s.shadow {
		c.stage(s, i, p, pic, &made)
	} else if c.f.queue.extra(c.f.item(s)).Effect != 0 {
		c.stageShadow(s, p.onGround(&c.f.lens, pic), &made.Quad)
	}
	r := rect{pic.corner, pic.corner.Add(mgl32.Vec2{float32(pic.source.Width), float32(pic.source.Height)})}
	if apron {
		made.Source = sourceOf(made.Source.Rect().Inset(1))
		r = rect{r.lo.Add(mgl32.Vec2{1, 1}), r.hi.Sub(mgl32.Vec2{1, 1})}
	}
	if made.Affine = p.toScreen.after(affineOf(r)); p.flipped {
		made.mirror(p.mirror)
	}
	if c.f.options.DepthTest {
		bias := c.f.item(s).depthBias()
		made.solid.Depths = [4]float32{
			p.depthAt(pic, r.lo[0], r.lo[1]) - bias, p.depthAt(pic, r.hi[0], r.lo[1]) - bias,
			p.depthAt(pic, r.lo[0], r.hi[1]) - bias, p.depthAt(pic, r.hi[0], r.hi[1]) - bias,
		}
		if pic.planes >= WithDepth {
			made.solid.Step = pic.depths.step * p.depthUnit
		}
	}
	c.parts = append(c.parts, made)
}

// drawParts draws c.parts, and forgets them.
func (c *composer) drawParts(s *subject) {
	role, hides := c.roleOf(s)
	silhouetted := c.f.options.DepthTest && c.f.queue.extra(c.f.item(s)).Silhouette.A != 0
	for k := range c.parts {
		p := &c.parts[k]
		switch {
		case s.shadow:
			c.list.Shadows = append(c.list.Shadows, p.Quad)
		case c.drawing == asSilhouette:
			c.hide(s, p)
			c.add(&p.Quad, &p.solid)
		default:
			// A character must not show through its own sprites.
			sprite := p.solid.Step == 0
			p.solid.Role, p.solid.Hides = role, hides && (!silhouetted || !sprite)
			if c.add(&p.Quad, &p.solid); silhouetted && !sprite {
				c.keepSilhouette(s, p)
			}
		}
	}
	c.parts = c.parts[:0]
}

// roleOf returns when a subject is drawn under the depth test, and whether it hides others.
func (c *composer) roleOf(s *subject) (role Role, hides bool) {
	hides = s.style.Color[3] >= opaque
	switch {
	case !s.plain && (c.grouped || c.f.item(s).Outline.A != 0 || c.f.item(s).Props > 0 && c.f.carriesSprites(c.f.item(s))):
		return InTurn, hides // its quads must keep their order
	case s.lies && s.outcome == foreign:
		return Decal, hides
	case s.lies:
		return Floor, hides
	case !hides || c.layer.called: // what follows a callback is drawn over it
		return InTurn, hides
	case s.outcome == foreign || s.rest != moving && c.f.motionless(c.f.item(s)):
		return Scenery, hides
	}
	return Actor, hides
}

// flatStyle fills a cell's shape with a color, which fades with the character.
func flatStyle(c color.RGBA, alpha float32) Style {
	k := alpha / 255
	return Style{Color: [4]float32{float32(c.R) * k, float32(c.G) * k, float32(c.B) * k, float32(c.A) * k}, Flash: 1}
}

// drawOutline draws the shape of c.parts in eight directions.
func (c *composer) drawOutline(s *subject) {
	outline := c.f.item(s).Outline
	if outline.A == 0 {
		return
	}
	straight, slanted := c.f.options.OutlineWidth, round(0.7*c.f.options.OutlineWidth)
	// Under its feet, the floor is nearer than they are.
	nearer := 2 * straight / (c.f.lens.pixelsPerMeter(s.depth) * max(abs(c.f.lens.toward[1]), lowestSun))
	for _, offset := range [...]mgl32.Vec2{
		{straight, 0}, {-straight, 0}, {0, straight}, {0, -straight},
		{slanted, slanted}, {slanted, -slanted}, {-slanted, slanted}, {-slanted, -slanted},
	} {
		for _, p := range c.parts {
			p.At, p.Style, p.solid.Role = p.At.Add(offset), flatStyle(outline, s.style.Color[3]), InTurn
			p.solid.approach(nearer)
			c.add(&p.Quad, &p.solid)
		}
	}
}
