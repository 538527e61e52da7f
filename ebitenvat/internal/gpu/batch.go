package gpu

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// needs says what a quad's shader must do. One that does more draws it just the same, but more slowly.
type needs uint8

const (
	tinted needs = 1 << iota
	smooth
	bounded // it is a facet, or is filtered and not in the atlas
	tested
	shadowed
	pointLit

	inScene = tested | shadowed | pointLit
)

// pass says how quads are drawn.
type pass uint8

const (
	inTurn pass = iota
	insides
	// The kept scenery takes these three, and the depth buffer the last two.
	keptInsides
	keptEdges
	matte
	firstDigits
	secondDigits
)

var (
	passModes = [...]mode{inTurn: underEdges, insides: underEdges | skipsEdges, keptInsides: skipsEdges, keptEdges: skipsInsides, secondDigits: secondPass}
	showModes = [compose.Under + 1]mode{compose.Sealed: seals, compose.Hidden: showsHidden}
)

// blendMax keeps the greater of each channel.
var blendMax = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorSourceAlpha: ebiten.BlendFactorOne,
	BlendFactorDestinationRGB: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax,
}

// run is some of the picked quads that one draw can take. It begins at first, after so many pixels.
type run struct {
	first  int
	pixels float32
	needs  needs
	runKey
}

// runKey is what quads must have in common to share a draw.
type runKey struct {
	kind   compose.Kind
	shows  compose.Shows
	index  int32
	summed bool
}

const (
	// A faster shader is worth a draw of its own for leastRun pixels, but in no more than about mostRuns places.
	leastRun, mostRuns = 32 << 10, 32
	// chunk is how many quads become vertices at a time. Those then stay in the
	// processor's cache while the engine copies them, and it joins the chunks
	// into one draw call again.
	chunk = 256
)

func (s *screen) needsOf(q *compose.Quad, p pass) (n needs) {
	if q.Masked || q.Style.Flash > 0 {
		n = tinted
	}
	if q.Filter != frame.Nearest {
		n |= smooth
	}
	if q.Facet != 0 || n&smooth != 0 && (q.Kind == compose.OwnSpriteQuad || q.Shows >= compose.Merged) {
		n |= smooth | bounded
	}
	if q.Solid == 0 {
		return n
	}
	solid := &s.list.Solids[q.Solid-1]
	if solid.Tested || q.Shows == compose.Edges {
		n |= tested
	}
	if solid.Takes != 0 {
		n |= shadowed
	}
	// Only the shaders with lights know which surfaces are unlit, and spare those the shadows.
	if solid.Lights[0] != 0 || solid.Takes == compose.FromScenery && len(s.list.Lights) > 0 {
		n |= pointLit
	}
	if n&inScene != 0 && (s.f.Lens.Perspective || q.Aside && p < firstDigits) || p >= keptInsides && p <= matte {
		n |= smooth
	}
	if p >= keptInsides {
		return n&smooth | tested
	}
	return n
}

// shaderFor returns the quickest shader that will do.
func shaderFor(n needs, kind compose.Kind, p pass) string {
	pick := func(flag needs, without, with string) string {
		if n&flag != 0 {
			return with
		}
		return without
	}
	switch {
	case p == matte:
		return "matte"
	case p >= firstDigits:
		return pick(smooth, "depth", "depth-smooth")
	case kind == compose.BlobQuad:
		return "blob"
	case n&inScene == 0:
		return pick(smooth, pick(tinted, "cell", "cell-tinted"), pick(bounded, pick(tinted, "cell-smooth", "cell-smooth-tinted"), "sprite"))
	case n&smooth != 0:
		return pick(pointLit, "actor-smooth", "actor-smooth-lit")
	}
	return pick(pointLit, pick(shadowed, "actor-tested", "actor-shadowed"), "actor-lit")
}

// drawQuads draws the wanted ones of a span, in order.
func (s *screen) drawQuads(span compose.Span, p pass, wanted func(*compose.Quad) bool) {
	s.picked, s.runs = s.picked[:0], s.runs[:0]
	var pixels float32
	for i := span.From; i < span.To; i++ {
		q := &s.list.Quads[i]
		if !wanted(q) {
			continue
		}
		r := run{len(s.picked), pixels, s.needsOf(q, p), runKey{q.Kind, q.Shows, q.Index, q.Summed && p == inTurn}}
		if q.Kind == compose.SpriteQuad {
			r.kind = compose.CellQuad
		}
		if r.summed {
			r.needs = 0 // one shader does it all
		}
		if last := len(s.runs) - 1; last < 0 || s.runs[last].needs != r.needs || s.runs[last].runKey != r.runKey {
			s.runs = append(s.runs, r)
		}
		s.picked, pixels = append(s.picked, int32(i)), pixels+q.Area()
	}
	long := max(leastRun, pixels/mostRuns)
	s.runs = append(s.runs, run{first: len(s.picked), pixels: pixels})
	for i := 0; i < len(s.runs)-1; {
		r := s.runs[i]
		// Two runs join unless the one that would be slowed down is long.
		for i++; i < len(s.runs)-1 && s.runs[i].runKey == r.runKey; i++ {
			next, slowed := s.runs[i], func(n needs) bool { return shaderFor(n, r.kind, p) != shaderFor(r.needs|s.runs[i].needs, r.kind, p) }
			if next.pixels-r.pixels >= long && slowed(r.needs) || s.runs[i+1].pixels-next.pixels >= long && slowed(next.needs) {
				break
			}
			r.needs |= next.needs
		}
		if r.kind == compose.CallQuad {
			s.objects.Callbacks[r.index](s.dst)
		} else {
			s.drawRun(r, p, s.picked[r.first:s.runs[i].first])
		}
	}
}

func (s *screen) drawRun(r run, p pass, picked []int32) {
	u, images, blend := &s.scene, &s.options.Images, ebiten.BlendSourceOver
	images[0], images[1], images[2] = s.atlas[colorPlane], s.atlas[shapePlane], s.atlas[basePlane]
	var origin image.Point
	switch r.kind {
	case compose.OwnSpriteQuad:
		images[0], origin = s.objects.Sprites[r.index], s.objects.Sprites[r.index].Bounds().Min
	case compose.SheetQuad:
		images[0] = s.sheet.image
	}
	if u.shadow = u.shadowOfRay; s.layer.Tested {
		u.levels[0] = s.layer.Levels[0] + s.layer.Slack*one(p < firstDigits)
	}
	u.mode[0] = u.mode[0]&keepsEdges | passModes[p] | showModes[r.shows]
	switch {
	case p == matte:
		blend = ebiten.BlendCopy
	case p >= firstDigits || r.shows == compose.Merged:
		blend = blendMax
	case r.shows == compose.Under:
		blend = ebiten.BlendDestinationOver
	case p == inTurn && r.shows == compose.Edges:
		u.mode[0] |= skipsInsides
	}
	calls, shader := s.calls+1, shaderFor(r.needs, r.kind, p)
	if r.summed {
		shader = "crowd"
	}
	for part := range slices.Chunk(picked, chunk) {
		for _, i := range part {
			q, v, w := &s.list.Quads[i], s.next(), &evenWeights
			if placeQuad(v, q, origin); q.Facet != 0 {
				w = new(placeFacet(v, q.Source, &s.list.Facets[q.Facet-1], origin))
			}
			if q.Lit && (q.Solid == 0 || s.list.Solids[q.Solid-1].Lights[0] == 0) {
				for k := range v {
					v[k].ColorR, v[k].ColorG, v[k].ColorB = v[k].ColorR*u.daylight[0], v[k].ColorG*u.daylight[1], v[k].ColorB*u.daylight[2]
				}
			}
			switch {
			case r.summed:
				s.encodeSummed(v, q, s.solidOf(q))
			case r.needs&inScene != 0:
				s.encodeSolid(v, q, s.solidOf(q), r.needs&smooth != 0)
			case r.needs != 0:
				encodeStyle(v, q, w)
			}
		}
		s.paint(shader, blend)
	}
	s.calls = calls
}
