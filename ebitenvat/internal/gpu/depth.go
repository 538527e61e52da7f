package gpu

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// depthBuffer holds how near the nearest opaque surface of a layer is at each
// pixel, as kage/buffer.kage describes.
type depthBuffer struct {
	coarse, fine overlay
	// carried has the buffer of earlier rounds while it is made anew.
	carried overlay

	// Of the segment in hand.
	solids  []crowd.Solid
	leveler leveler

	uniforms  map[string]any
	fineShare [1]float32
}

// leastSlack, in levels, covers two shaders' rounding one depth differently.
const leastSlack = 0.004

// drawTested draws a segment with the depth test.
func (s *screen) drawTested(segment *crowd.Segment, quads []crowd.Quad, solids []crowd.Solid) {
	r := &segment.Depth
	s.solids, s.leveler = solids, newLeveler(r)
	if s.uniforms == nil {
		s.uniforms = map[string]any{"Fine": s.fineShare[:]}
	}
	s.fineShare[0], s.options.Uniforms = one(r.Fine), s.uniforms
	s.writeDepth(segment, quads)

	p, fine := &testedPass, s.coarse.image
	if r.Fine {
		p, fine = &fineTestedPass, s.fine.image
	}
	s.options.Images = [4]*ebiten.Image{1: s.atlas.shape(), s.coarse.image, fine}
	for _, out := range s.queue.DepthOutputs {
		if out.Layer == segment.Layer {
			s.export(s.frame.Depths[out.Source], s.toLevels(out).inverse())
		}
	}

	s.leveler.slack = max(r.Slack*s.leveler.perMeter, leastSlack)
	s.addTested(quads, r.Sparse)
	s.flush(s.dst, p, quads)
	s.options.Images, s.options.Uniforms = [4]*ebiten.Image{}, nil
}

// addTested fills the batch in the order that crowd.Role describes.
func (s *screen) addTested(quads []crowd.Quad, sparse bool) {
	var present [crowd.Hidden + 1]bool
	for i := range s.solids {
		present[s.solids[i].Role] = true
	}
	add := func(role crowd.Role, which texels) {
		for i := 0; i < len(quads) && present[role]; i++ {
			if s.solids[i].Role == role {
				s.batch.add(i, s.solidVariant(quads, i, which), which)
			}
		}
	}
	add(crowd.Scenery, insideTexels)
	add(crowd.Floor, sealedTexels)
	add(crowd.Decal, allTexels)
	add(crowd.Shade, allTexels)
	if sparse {
		add(crowd.Actor, insideTexels)
	}
	for i := range quads {
		switch role := s.solids[i].Role; {
		case role == crowd.Scenery || role == crowd.Actor && sparse:
			s.batch.add(i, s.solidVariant(quads, i, edgeTexels), edgeTexels)
		case role == crowd.Actor || role == crowd.InTurn:
			s.batch.add(i, s.solidVariant(quads, i, allTexels), allTexels)
		}
	}
	add(crowd.Hidden, hiddenTexels)
}

func (s *screen) solidVariant(quads []crowd.Quad, i int, which texels) variant {
	v, solid := variantOf(&quads[i]), &s.solids[i]
	switch {
	case v >= smoothCells:
		return v
	case s.leveler.Perspective && solid.Step == 0:
		return smoothCells
	case which != allTexels || solid.Shift != [2]int16{}:
		return tintedCells
	}
	return v
}

// encodeSolid fills in the attributes of a placed quad.
func (s *screen) encodeSolid(v *[4]ebiten.Vertex, q *crowd.Quad, e entry, origin image.Point) {
	solid := &s.solids[e.quad]
	a := solidAttributes{style: styleOf(q), texels: e.texels, shift: solid.Shift, faceted: q.Facet != 0}
	var w weights
	if a.faceted {
		w, a.weights = placeFacet(v, q.Source, &s.list.Facets[q.Facet-1], origin), &w
	} else if s.leveler.Perspective && solid.Step == 0 && q.Kind != crowd.BlobQuad {
		w, a.weights = weightsOf(solid.Depths), &w
	}
	s.leveler.level(&a, v, solid)
	a.encode(v)
}

// writeDepth adds what a segment has that hides others to the buffer.
func (s *screen) writeDepth(segment *crowd.Segment, quads []crowd.Quad) {
	bounds := s.dst.Bounds()
	coarse := s.coarse.fit(bounds)
	if !segment.Depth.Fine {
		s.writeDigit(coarse, &depthPass, "depth-import", segment, quads)
		return
	}
	fine := s.fine.fit(bounds)
	if !segment.Opens {
		// A nearer coarse digit outdates the fine one, so an earlier round's buffer is drawn again.
		s.options.Images = [4]*ebiten.Image{2: coarse, fine}
		s.export(s.carried.fit(bounds), wholeBuffer.inverse())
		s.options.Images = [4]*ebiten.Image{}
	}
	s.writeDigit(coarse, &depthPass, "depth-import", segment, quads)
	s.options.Images[2] = coarse
	s.writeDigit(fine, &fineDepthPass, "depth-fine-import", segment, quads)
}

func (s *screen) writeDigit(dst *ebiten.Image, p *pass, importer string, segment *crowd.Segment, quads []crowd.Quad) {
	s.options.Images[1] = s.atlas.shape()
	switch {
	case segment.Opens:
		s.clear(dst)
		for _, in := range s.queue.DepthInputs {
			if in.Layer == segment.Layer {
				s.cover(dst, s.frame.Depths[in.Source], s.toLevels(in).encode(), importer, blendMax)
			}
		}
	case segment.Depth.Fine:
		s.cover(dst, s.carried.image, wholeBuffer.encode(), importer, ebiten.BlendCopy)
	}
	s.flushUnordered(dst, p, quads, func(i int) variant {
		solid, v := &s.solids[i], s.solidVariant(quads, i, allTexels)
		switch {
		case !solid.Hides:
			return marker
		case v >= smoothCells:
			return v
		case solid.Step == 0 || solid.Cut:
			return tintedCells // only its colors say what it covers
		}
		return plainCells
	})
}

// linear is the attributes of kage/import.kage and export.kage: x goes to scale*x + offset.
type linear struct {
	scale, offset float32
}

func (l linear) encode() *attributes { return &attributes{l.scale, l.offset} }

func (l linear) inverse() linear { return linear{1 / l.scale, -l.offset / l.scale} }

// wholeBuffer takes the values of an image, from 0 to 1, to all levels.
var wholeBuffer = linear{scale: crowd.DepthLevels}

// toLevels takes the values of a game's image to the levels that they stand for.
func (s *screen) toLevels(img crowd.DepthImage) linear {
	l := &s.leveler
	return linear{(img.Near - img.Far) * l.perMeter, (l.Far - img.Near) * l.perMeter}
}

// export writes the buffer, which is images 2 and 3, into an image of any size.
func (s *screen) export(dst *ebiten.Image, fromLevels linear) {
	s.cover(dst, s.coarse.image, fromLevels.encode(), "depth-export", ebiten.BlendCopy)
}

// clearUnwritten empties the game's depth images whose layers had nothing in view.
func (s *screen) clearUnwritten(segments []crowd.Segment) {
	for _, out := range s.queue.DepthOutputs {
		if !slices.ContainsFunc(segments, func(s crowd.Segment) bool { return s.Layer == out.Layer }) {
			s.clear(s.frame.Depths[out.Source])
		}
	}
}
