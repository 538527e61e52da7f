package gpu

import (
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
	solids     []crowd.Solid
	depthRange *crowd.DepthRange

	uniforms                map[string]any
	fineShare, digit, slack [1]float32
}

// drawTested draws a segment with the depth test.
func (s *screen) drawTested(segment *crowd.Segment, quads []crowd.Quad, solids []crowd.Solid) {
	r := &segment.Depth
	s.solids, s.depthRange = solids, r
	if s.uniforms == nil {
		s.uniforms = map[string]any{"Fine": s.fineShare[:], "Digit": s.digit[:], "Slack": s.slack[:]}
	}
	s.fineShare[0], s.slack[0] = one(r.Fine), max(r.Slack*crowd.DepthLevels/(r.Far-r.Near), leastSlack)
	s.options.Uniforms = s.uniforms
	s.writeDepth(segment, quads)

	coarse, fine := s.coarse.image, s.coarse.image
	if r.Fine {
		fine = s.fine.image
	}
	s.options.Images = [4]*ebiten.Image{1: s.atlas.shape(), coarse, fine}
	for _, out := range s.queue.DepthOutputs {
		if segment.Closes && out.Layer == segment.Layer {
			to := depthMapping(r, out)
			s.export(s.frame.Depths[out.Source], linear{1 / to.scale, -to.offset / to.scale})
		}
	}

	first := allTexels
	if r.Fringes {
		first = solidTexels
	}
	for i := range quads {
		if solids[i].Role == crowd.Opaque {
			s.addSolid(quads, i, first)
		}
	}
	s.flush(s.dst, &testedPass, quads)
	if segment.Closes && s.shaded {
		s.layShadows(r)
	}
	for i := range quads {
		if role := solids[i].Role; role == crowd.Outlined || role == crowd.Translucent {
			s.addSolid(quads, i, allTexels)
		} else if role == crowd.Opaque && r.Fringes {
			s.addSolid(quads, i, fringeTexels)
		}
	}
	for i := range quads {
		if solids[i].Role == crowd.Hidden {
			s.addSolid(quads, i, hiddenTexels)
		}
	}
	s.flush(s.dst, &testedPass, quads)
	s.options.Images, s.options.Uniforms = [4]*ebiten.Image{}, nil
}

// leastSlack, in levels, covers two shaders' rounding one depth differently.
const leastSlack = 0.004

func (s *screen) addSolid(quads []crowd.Quad, i int, which texels) {
	v, solid := variantOf(&quads[i]), &s.solids[i]
	if v < smoothCells && s.depthRange.Fine {
		v = smoothCells
	} else if v == plainCells && (which != allTexels || solid.Shift != [2]int16{}) {
		v = tintedCells
	}
	s.batch.add(i, v, which)
}

// writeDepth adds a segment's opaque quads to the buffer.
func (s *screen) writeDepth(segment *crowd.Segment, quads []crowd.Quad) {
	r, bounds := &segment.Depth, s.dst.Bounds()
	digits := [...]*ebiten.Image{s.coarse.fit(bounds), nil}
	// A nearer coarse digit outdates the fine one, so an earlier round's buffer is drawn again.
	carry := r.Fine && !segment.Opens
	if r.Fine {
		digits[1] = s.fine.fit(bounds)
	}
	if carry {
		s.options.Images = [4]*ebiten.Image{2: digits[0], digits[1]}
		s.export(s.carried.fit(bounds), linear{1.0 / crowd.DepthLevels, 0})
	}
	for digit, img := range digits {
		if img == nil {
			break
		}
		if segment.Opens || carry {
			s.clear(img)
		}
		s.digit[0], s.options.Images = float32(digit), [4]*ebiten.Image{1: s.atlas.shape()}
		if digit == 1 {
			s.options.Images[2] = digits[0]
		}
		if carry {
			s.cover(img, s.carried.image, linear{crowd.DepthLevels, 0}.numbers(), "depth-import", blendMax)
		}
		for _, in := range s.queue.DepthInputs {
			if segment.Opens && in.Layer == segment.Layer {
				s.cover(img, s.frame.Depths[in.Source], depthMapping(r, in).numbers(), "depth-import", blendMax)
			}
		}
		for i := range quads {
			if quads[i].Kind <= crowd.SpriteQuad && s.solids[i].Role <= crowd.Outlined {
				s.addSolid(quads, i, allTexels)
			}
		}
		s.flush(img, &depthPass, quads)
	}
}

// linear is the attributes of kage/import.kage and export.kage: x goes to scale*x + offset.
type linear struct {
	scale, offset float32
}

func (l linear) numbers() *[8]float32 { return &[8]float32{l.scale, l.offset} }

// depthMapping takes the values of a game's image, from 0 to 1, to levels.
func depthMapping(r *crowd.DepthRange, img crowd.DepthImage) linear {
	levels := crowd.DepthLevels / (r.Far - r.Near)
	return linear{(img.Near - img.Far) * levels, (r.Far - img.Near) * levels}
}

// export writes the buffer, which is images 2 and 3, into an image of any size.
func (s *screen) export(dst *ebiten.Image, fromLevels linear) {
	s.cover(dst, s.coarse.image, fromLevels.numbers(), "depth-export", ebiten.BlendCopy)
}

// layShadows darkens what lies on the ground, and nothing that stands on it.
func (s *screen) layShadows(r *crowd.DepthRange) {
	levels := crowd.DepthLevels / (r.Far - r.Near)
	v := s.addCover(s.dst, s.shadows.image, &[8]float32{2: one(r.Perspective), 3: levels})
	for i := range v {
		x, y := v[i].DstX, v[i].DstY
		v[i].ColorR, v[i].ColorG = r.Ground[0]*x+r.Ground[1]*y+r.Ground[2], r.Far+r.Slope[0]*x+r.Slope[1]*y
	}
	s.drawFrom(s.dst, s.shadows.image, "test-shadows", ebiten.BlendSourceOver)
}
