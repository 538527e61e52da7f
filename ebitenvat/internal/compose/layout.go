package compose

import (
	"image"
	"math/bits"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Layout says how the images of the depth buffer and the kept scenery are used.
type Layout struct {
	// Ring is the size at which they wrap around, or zero while no layer has needed them.
	// It is whole tiles of Side pixels. Pixel (0, 0) of the ring stands for the screen's pixel Scroll.
	Ring, Scroll image.Point
	Side         int
	// Map is where the shadow map may lie, below the ring in the depth buffer's image.
	Map image.Rectangle
}

const (
	// Slots is how many layers keep their scenery. Any more redraw theirs on every frame.
	Slots = 2
	// BandHeight is how many rows of the ring the depth buffer's first pass holds at a time.
	BandHeight = 1024
)

func powerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

// layOut fits the layout to the layer in hand. The kept scenery is lost if that moves anything.
func (c *Composer) layOut() {
	l, view, was := &c.list.Layout, c.f.Camera.Viewport, c.list.Layout
	size := view.Size()
	limit := max(c.f.MaxImageSize, powerOfTwo(max(size.X, size.Y)))
	// Smaller tiles have fewer lights each, and cost the game's thread more.
	l.Side, l.Scroll = max(32, powerOfTwo(max(size.X, size.Y))/64), view.Min
	if c.layer.Tested || was.Ring.X > 0 {
		l.Ring = size.Add(image.Pt(l.Side-1, l.Side-1)).Div(l.Side).Mul(l.Side)
		// One more tile lets it scroll, in step with the planner's stills.
		x, y := geom.Round(c.f.Lens.X[3]), geom.Round(c.f.Lens.Y[3])
		if more := l.Ring.Add(image.Pt(l.Side, l.Side)); max(more.X, more.Y) <= limit {
			if l.Ring = more; !c.f.Lens.Perspective && max(geom.Abs(x), geom.Abs(y)) < geom.Far {
				l.Scroll = image.Pt(int(x), int(y))
			}
		}
	}
	if c.f.CastShadows {
		// Images are rounded up to powers of two anyway. The map needs a little over half the screen's height.
		l.Map = image.Rect(0, l.Ring.Y, powerOfTwo(max(size.X+size.X/16, l.Ring.X)), powerOfTwo(l.Ring.Y+max(size.Y*5/8, min(2*size.Y, 512))))
		l.Map = l.Map.Intersect(image.Rect(0, 0, limit, limit))
	}
	if l.Ring != was.Ring || l.Map != was.Map {
		c.slots = [Slots]slot{}
	}
}

// farthest is beyond any depth or height that a game means.
const farthest = 1e6

type interval struct{ lo, hi float32 }

var none = interval{geom.Far, -geom.Far}

// include ignores NaN, and what is beyond farthest.
func (v *interval) include(middle, spread float32) {
	if lo := middle - spread; lo < v.lo && lo >= -farthest {
		v.lo = lo
	}
	if hi := middle + spread; hi > v.hi && hi <= farthest {
		v.hi = hi
	}
}

// follow keeps v around what is wanted. It leaves some room, and so seldom changes.
func (v *interval) follow(wanted interval) {
	if span := wanted.hi - wanted.lo; wanted.lo < v.lo || wanted.hi > v.hi || v.hi-v.lo > 4*span {
		*v = interval{wanted.lo - span/4, wanted.hi + span/4}
	}
}
