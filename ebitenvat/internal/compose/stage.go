package compose

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Stage makes a cell for one character of one that may be shared: with its team's color,
// its point lights and its effect, and without what is too low or is hidden by its bearer.
type Stage struct {
	// Quad and Solid show the cell that it is made of.
	Quad  Quad
	Solid Solid
	// It is made at Work on a bench that is BenchWidth wide, and then goes to the atlas at To.
	Work, To image.Point
	Floor    float32     // the height below which it is hidden
	Bearer   *frame.Part // or nil
	Shadow   bool

	Effect uint32 // as in frame.Extra
	Values mgl32.Vec3
	Model  frame.Slab // places the cell in its model's space
}

// BenchWidth holds the largest cell. Three benches side by side fit an image on any device.
const BenchWidth, benchHeight = 512, 2048

// room gives out the places of all that lasts only until it has been drawn.
type room struct {
	squares              []image.Rectangle // of the atlas, which are still empty
	square, bench, sheet shelves
	sprites              map[int]frame.Source
	wanted               int
}

func (r *room) begin(f *frame.Frame) {
	if r.sprites == nil {
		r.sprites = map[int]frame.Source{}
	}
	r.wanted, r.sheet = 0, shelves{Rectangle: image.Rectangle{Max: f.Camera.Viewport.Size()}}
	r.release(f)
}

func (r *room) release(f *frame.Frame) {
	r.squares, r.square, r.bench = f.Room, shelves{}, shelves{Rectangle: image.Rect(0, 0, BenchWidth, benchHeight)}
	clear(r.sprites)
}

// gap keeps cells apart, so that filtering finds a clear border.
var gap = image.Pt(1, 1)

func (r room) full(size image.Point) bool {
	_, inSquare := r.square.take(size.Add(gap))
	_, onBench := r.bench.take(size)
	return size != image.Point{} && (!inSquare && len(r.squares) == 0 || !onBench)
}

// take reports false if the frame has no room at all.
func (r *room) take(size image.Point) (at image.Point, ok bool) {
	r.wanted += 3 * (size.X + 1) * (size.Y + 1) / 2 // rows of mixed heights waste about a third
	if at, ok = r.square.take(size.Add(gap)); ok || len(r.squares) == 0 {
		return at, ok
	}
	r.square, r.squares = shelves{Rectangle: r.squares[0]}, r.squares[1:]
	return r.square.take(size.Add(gap))
}

// makeRoom draws all that waits, so that its room is free again.
func (c *Composer) makeRoom() {
	c.flush(true)
	c.room.release(c.f)
}

// sizeOf returns the room that a part may take.
func (c *Composer) sizeOf(part *frame.Part) image.Point {
	if part.Card != 0 {
		return c.sizeOfCopy(&c.f.Queue.Cards[part.Card-1])
	}
	return readOf(part).Size()
}

// readOf returns the texels that drawing a part reads, besides a clear border.
func readOf(part *frame.Part) image.Rectangle {
	if part.Apron && part.Filter != frame.Nearest {
		return part.Source.Rect().Inset(-1)
	}
	return part.Source.Rect()
}

// stage gives the piece of the last of some parts a cell of its own, if it needs one. A cell
// that lacks the planes for that is about to be replaced, and goes without.
func (c *Composer) stage(p *piece, choice *frame.Choice, parts []frame.Part) {
	item, part := c.f.ItemOf(choice), &parts[len(parts)-1]
	extra := c.f.Queue.Extra(item)
	if item.Extra == 0 && !part.Loose {
		return
	}
	s := Stage{Quad: p.Quad, Solid: p.solid, Floor: -geom.Far, Shadow: choice.Shadow, Values: extra.Values}
	if extra.Clipped && part.Planes >= frame.WithDepth && extra.ClipHeight > s.Floor {
		s.Floor = min(extra.ClipHeight, geom.Far)
	}
	if extra.Effect != 0 && (choice.Shadow || part.Planes >= frame.WithBase) {
		s.Effect, s.Model = extra.Effect, c.inModel(choice, part)
	}
	for i := len(parts) - 2; part.Loose && i >= 0; i-- {
		if bearer := &parts[i]; !bearer.Loose && bearer.Card == 0 {
			if bearer.Bounds().Overlaps(part.Bounds()) && (bearer.Round == part.Round || choice.Use != frame.UseExact) {
				s.Bearer = bearer
			}
			break
		}
	}
	if s.Effect == 0 && s.Floor == -geom.Far && s.Bearer == nil {
		return
	}
	from := readOf(part)
	to, ok := c.room.take(from.Size())
	if !ok {
		return
	}
	s.Quad.Source, s.To = frame.SourceOf(from), to
	s.Work, _ = c.room.bench.take(from.Size())
	c.list.Stages = append(c.list.Stages, s)
	p.Source, p.Masked = frame.SourceOf(part.Source.Rect().Add(s.To.Sub(from.Min))), false
	p.solid.unlit()
}

// inModel places a part in the space of its model, as that is before any flip.
func (c *Composer) inModel(choice *frame.Choice, part *frame.Part) frame.Slab {
	item, l, on := c.f.ItemOf(choice), &c.f.Lens, part.Affine
	var s frame.Slab
	if choice.Shadow {
		s = c.f.Slabs[part.Slab]
	} else {
		if item.Flip {
			on.Mirror(choice.At[0])
		}
		middle, depth := on.Apply(0.5, 0.5), part.Depths[0]
		s.At = l.Unproject(on.At, depth)
		s.X, s.Y = l.Unproject(on.Apply(1, 0), part.Depths[1]).Sub(s.At), l.Unproject(on.Apply(0, 1), part.Depths[2]).Sub(s.At)
		s.Z = l.Unproject(middle, depth+1).Sub(l.Unproject(middle, depth)).Mul(part.Step)
	}
	m := geom.Inverse(c.f.Queue.World(item, choice.Yaw).Mat3())
	return frame.Slab{At: m.Mul3x1(s.At.Sub(item.Position)), X: m.Mul3x1(s.X), Y: m.Mul3x1(s.Y), Z: m.Mul3x1(s.Z)}
}
