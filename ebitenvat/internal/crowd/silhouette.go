package crowd

// silhouettes are drawn at the end of a layer, once all that may hide them is there.
type silhouettes struct {
	subjects []int32
	// parts are theirs, as made while their bodies were drawn. They show cells
	// that are gone once the round ends.
	parts []part
	round int
}

// silhouetteDepth is the share of its size that a character must be behind
// something to show through. Its soles do not, where they sink into a floor.
const silhouetteDepth = 0.06

// hide turns a part of a subject's body into that part's silhouette.
func (c *composer) hide(s *subject, p *part) {
	f, item := c.f, c.f.item(s)
	p.Style, p.solid.Role, p.solid.Hides = flatStyle(f.queue.extra(item).Silhouette, s.style.Color[3]), Hidden, false
	p.solid.approach(silhouetteDepth * f.model(item).extent * s.scale / f.lens.pixelsPerMeter(s.depth))
}

func (c *composer) keepSilhouette(s *subject, p *part) {
	kept := &c.silhouettes
	if len(kept.parts) == 0 {
		kept.round = len(c.list.Rounds)
	}
	c.hide(s, p)
	kept.parts = append(kept.parts, *p)
}

func (c *composer) drawSilhouettes() {
	kept := &c.silhouettes
	if kept.round == len(c.list.Rounds) {
		for i := range kept.parts {
			c.add(&kept.parts[i].Quad, &kept.parts[i].solid)
		}
	} else {
		c.drawing = asSilhouette
		for _, i := range kept.subjects {
			s := &c.subjects[i]
			c.addPictures(s, int(i), c.placementOf(s))
			c.drawParts(s)
		}
		c.drawing = asBody
	}
	kept.subjects, kept.parts = kept.subjects[:0], kept.parts[:0]
}
