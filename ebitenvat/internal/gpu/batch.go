package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// variant is a kind of shader for quads. Each of the first three draws what
// those before it do, just the same but more slowly.
type variant uint8

const (
	plainCells variant = iota
	tintedCells
	smoothCells
	blobs
	ownSprite
	marker // for a quad that is not drawn from a source
)

// pass says how the quads of a batch are drawn.
type pass struct {
	shaders [marker]string
	blend   ebiten.Blend
	solid   bool // its shaders take solidAttributes
}

// blendMax keeps the greater of each channel.
var blendMax = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorSourceAlpha: ebiten.BlendFactorOne,
	BlendFactorDestinationRGB: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax,
}

var (
	sortedPass = pass{[...]string{"cell", "cell-tinted", "cell-smooth", "blob", "cell-smooth"}, ebiten.BlendSourceOver, false}
	shadowPass = pass{sortedPass.shaders, blendMax, false}

	// The passes of the depth test, for a buffer of one image and of two.
	depthPass      = pass{[...]string{"depth", "depth-tinted", "depth-smooth", "", "depth-smooth"}, blendMax, true}
	fineDepthPass  = pass{[...]string{"depth-fine", "depth-fine-tinted", "depth-fine-smooth", "", "depth-fine-smooth"}, blendMax, true}
	testedPass     = pass{[...]string{"test", "test-tinted", "test-smooth", "test-blob", "test-smooth"}, ebiten.BlendSourceOver, true}
	fineTestedPass = pass{[...]string{"test-fine", "test-fine-tinted", "test-smooth", "test-blob", "test-smooth"}, ebiten.BlendSourceOver, true}
)

// batch is quads to draw in order, cut into runs that one draw can take.
type batch struct {
	entries []entry
	runs    []run
}

type entry struct {
	quad   int32
	texels texels
}

type run struct {
	variant variant
	first   int // of its entries
}

const (
	// leastRun is how many quads make a faster shader worth a draw of its own.
	leastRun = 256
	// chunk is how many quads become vertices at a time. Those then stay in the
	// processor's cache while the engine copies them, and it joins the chunks
	// into one draw call again.
	chunk = 256
)

func variantOf(q *crowd.Quad) variant {
	switch {
	case q.Kind == crowd.SpriteQuad:
		return ownSprite
	case q.Kind == crowd.BlobQuad:
		return blobs
	case q.Kind != crowd.CellQuad:
		return marker
	case q.Filter != crowd.Nearest || q.Facet != 0:
		return smoothCells
	case q.Masked || q.Style.Flash > 0:
		return tintedCells
	}
	return plainCells
}

func (b *batch) add(quad int, v variant, which texels) {
	if n := len(b.runs); n == 0 || b.runs[n-1].variant != v || v >= ownSprite {
		b.runs = append(b.runs, run{v, len(b.entries)})
	}
	b.entries = append(b.entries, entry{int32(quad), which})
}

// joins reports whether run i goes into one draw with r, which ends there.
func (b *batch) joins(r run, i int) bool {
	next := b.runs[i]
	if max(r.variant, next.variant) > smoothCells {
		return false
	}
	faster := next.first - r.first
	if next.variant < r.variant {
		faster = b.runs[i+1].first - next.first
	}
	return next.variant == r.variant || faster < leastRun
}

// flush draws the batch, whose entries index quads, and empties it.
func (s *screen) flush(dst *ebiten.Image, p *pass, quads []crowd.Quad) {
	b := &s.batch
	b.runs = append(b.runs, run{marker, len(b.entries)})
	for i := 0; i < len(b.runs)-1; {
		r := b.runs[i]
		for i++; b.joins(r, i); i++ {
			r.variant = max(r.variant, b.runs[i].variant)
		}
		entries := b.entries[r.first:b.runs[i].first]
		switch q := &quads[entries[0].quad]; q.Kind {
		case crowd.CallQuad:
			s.frame.Callbacks[q.Index](dst)
		case crowd.ShadowsQuad:
			s.layShadows()
		case crowd.OpenGroup:
			dst = s.group.fit(s.dst.Bounds())
		case crowd.CloseGroup:
			dst = s.dst
			s.closeGroup(q)
		default:
			s.drawRun(dst, p, r.variant, quads, entries)
		}
	}
	b.runs, b.entries = b.runs[:0], b.entries[:0]
}

// flushUnordered draws some quads whose order does not matter, each with the quickest shader.
// variantOf returns marker for those to leave out.
func (s *screen) flushUnordered(dst *ebiten.Image, p *pass, quads []crowd.Quad, variantOf func(i int) variant) {
	for wanted, next := plainCells, marker; wanted < marker; wanted, next = next, marker {
		for i := range quads {
			if v := variantOf(i); v == wanted {
				s.batch.add(i, v, allTexels)
			} else if v > wanted {
				next = min(next, v)
			}
		}
		s.flush(dst, p, quads)
	}
}

func (s *screen) drawRun(dst *ebiten.Image, p *pass, v variant, quads []crowd.Quad, entries []entry) {
	source, origin := s.atlas.color(), image.Point{}
	if v == ownSprite {
		source = s.frame.Sprites[quads[entries[0].quad].Index]
		origin = source.Bounds().Min
	} else if v == plainCells && (p == &depthPass || p == &fineDepthPass) {
		source = s.atlas.shape()
	}
	s.options.Images[0] = source
	calls, screen := s.calls+1, dst.Bounds().Min
	for len(entries) > 0 {
		n := min(len(entries), chunk)
		for _, e := range entries[:n] {
			q, corners := &quads[e.quad], s.next()
			placeQuad(corners, q, origin)
			switch {
			case p.solid && v == plainCells:
				a := solidAttributes{shift: s.solids[e.quad].Shift}
				s.leveler.level(&a, corners, &s.solids[e.quad])
				a.encodePlain(corners, screen)
			case p.solid:
				s.encodeSolid(corners, q, e, origin)
			case q.Facet != 0:
				w := placeFacet(corners, q.Source, &s.list.Facets[q.Facet-1], origin)
				drawAttributes{styleOf(q), &w}.encode(corners)
			case v != plainCells:
				drawAttributes{styleOf(q), &evenWeights}.encode(corners)
			}
			if p == &shadowPass && s.list.HalfShadows {
				shrink(corners, screen, s.shadowScale())
			}
		}
		s.quads.draw(dst, p.shaders[v], p.blend)
		entries = entries[n:]
	}
	s.options.Images[0], s.calls = nil, calls
}
