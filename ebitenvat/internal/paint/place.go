package paint

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Placement says where a choice shows a picture.
type Placement struct {
	// ToScreen takes the picture's pixels to the screen's. If Flipped, those are
	// then mirrored about the vertical line at Mirror.
	ToScreen geom.Affine
	Mirror   float32
	Flipped  bool
	Crisp    bool // its texels fall on pixels

	// A depth d of the picture's view, at its pixel p, lies at depth + slope·p + d*depthUnit.
	depth, depthUnit float32
	slope            mgl32.Vec2

	// For a shadow, the screen is a plane that faces the sun, in meters from origin.
	shadow            bool
	origin            mgl32.Vec3
	right, down, away mgl32.Vec3
}

// Scaling returns the map that only scales.
func Scaling(k float32) geom.Affine { return geom.Affine{X: mgl32.Vec2{k, 0}, Y: mgl32.Vec2{0, k}} }

// Unflipped returns where to render a character so that, once flipped about a whole
// pixel, it is at its true position.
func Unflipped(f *frame.Frame, c *frame.Choice) mgl32.Vec2 {
	if f.ItemOf(c).Flip {
		return mgl32.Vec2{2*geom.Round(c.At[0]) - c.At[0], c.At[1]}
	}
	return c.At
}

// OwnPlacement is for a picture from OwnView whose pixels are the screen's, at a share of their size.
func OwnPlacement(f *frame.Frame, c *frame.Choice, resolution float32) Placement {
	p := Placement{ToScreen: Scaling(1 / resolution), Crisp: resolution == 1, Mirror: geom.Round(c.At[0]), Flipped: f.ItemOf(c).Flip, depthUnit: 1}
	if !f.Lens.Perspective {
		p.depth = c.Depth
	}
	return p
}

// Placement is for a picture from the sun of something at a position. A unit of the picture's depths is so many meters.
func (s Sun) Placement(position mgl32.Vec3, depthUnit float32) Placement {
	p := Placement{ToScreen: Scaling(1 / s.Scale), depthUnit: depthUnit, shadow: true, origin: position}
	p.right, p.down, p.away = frame.Basis(s.Azimuth, s.Elevation)
	return p
}

// SameScale is how much two scales may differ for a cell of one to be drawn unscaled at the other.
const SameScale = 0.004

// IsCrisp reports whether a shared cell of some scale is drawn pixel for pixel.
func IsCrisp(f *frame.Frame, c *frame.Choice, scale float32) bool {
	return f.Lens.Upright && geom.Abs(c.Scale-scale) < SameScale*c.Scale
}

// Pivot returns the point of a character at which its cell is true to perspective.
func Pivot(f *frame.Frame, item *frame.Item) mgl32.Vec3 {
	at := item.Position
	if f.Queue.Upright(item) {
		at[1] += item.Scale * f.ModelOf(item).Center[1]
	}
	return at
}

// CellPlacement is for a picture from CellView.
func CellPlacement(f *frame.Frame, c *frame.Choice, scale, elevation float32) Placement {
	item, l := f.ItemOf(c), &f.Lens
	p := Placement{Mirror: c.At[0], Flipped: item.Flip, depth: c.Depth, depthUnit: c.Scale / l.Scale}
	if p.Crisp = IsCrisp(f, c, scale); p.Crisp {
		// On whole pixels it needs no filtering, and cannot shimmer.
		p.Mirror, p.ToScreen = geom.Round(c.At[0]), Scaling(1)
		p.ToScreen.At = mgl32.Vec2{p.Mirror, geom.Round(c.At[1])}
		return p
	}
	if !l.Perspective {
		k := p.depthUnit / scale
		p.ToScreen = geom.Affine{At: c.At, X: l.Axes.X.Mul(k), Y: l.Axes.Y.Mul(k)}
		return p
	}

	// The cell is a card through the pivot that faces the eye.
	size, pivot := p.depthUnit*c.Depth, Pivot(f, item)
	k, at := size/scale, l.Locate(&pivot)
	toward := l.Eye.Sub(pivot).Normalize()
	right := mgl32.Vec3{toward[2] + 1e-9, 0, -toward[0]}.Normalize()
	down := right.Cross(toward)
	sin, cos := geom.Sincos(elevation)
	height, axis := pivot[1]-item.Position[1], l.Depth.Vec3()
	p.ToScreen = l.Span(right.Mul(k), down.Mul(k), at.At, max(at.Depth, l.Near))
	p.ToScreen.At = p.ToScreen.Apply(0, height*cos/k)
	p.slope, p.depthUnit = mgl32.Vec2{k * axis.Dot(right), k * axis.Dot(down)}, -size*axis.Dot(toward)
	p.depth = at.Depth + height*(cos*axis.Dot(down)-sin*axis.Dot(toward))
	return p
}

// Carry returns the placement of a prop's own picture, which was rendered in one
// view of its model, where the bearer's picture would show it in another.
//
// No flat picture can be turned, but it can be skewed. The skew that fits the model's
// box best, by least squares, is exact for a stick or a board.
func (p *Placement) Carry(m *frame.Model, rendered, wanted *geom.Projection, scale float32) Placement {
	var spread mgl32.Mat2
	var x, y, depth mgl32.Vec2
	for i, half := range m.Half {
		// A little thickness keeps a stick that is seen end-on from being blown up.
		weight := half*half/(m.Extent*m.Extent) + 0.004
		from := mgl32.Vec2{rendered.X[i], rendered.Y[i]}
		spread = spread.Add(from.OuterProd2(from).Mul(weight))
		x, y = x.Add(from.Mul(weight*wanted.X[i])), y.Add(from.Mul(weight*wanted.Y[i]))
		depth = depth.Add(from.Mul(weight * (wanted.Depth[i] - scale*rendered.Depth[i])))
	}
	back := mgl32.Mat2{spread[3], -spread[1], -spread[2], spread[0]}.Mul(1 / spread.Det())
	x, y, depth = back.Mul2x1(x), back.Mul2x1(y), back.Mul2x1(depth)

	from := mgl32.Vec2{geom.Apply(&rendered.X, &m.Center), geom.Apply(&rendered.Y, &m.Center)}
	to := mgl32.Vec2{geom.Apply(&wanted.X, &m.Center), geom.Apply(&wanted.Y, &m.Center)}
	skew := geom.Affine{At: to.Sub(mgl32.Vec2{x.Dot(from), y.Dot(from)}), X: mgl32.Vec2{x[0], y[0]}, Y: mgl32.Vec2{x[1], y[1]}}
	carried := *p
	carried.ToScreen, carried.Crisp, carried.depthUnit = p.ToScreen.After(skew), false, p.depthUnit*scale
	carried.slope = mgl32.Vec2{p.slope.Dot(skew.X), p.slope.Dot(skew.Y)}.Add(depth.Mul(p.depthUnit))
	carried.depth = p.DepthAt(to, geom.Apply(&wanted.Depth, &m.Center)) - carried.slope.Dot(from) - carried.depthUnit*geom.Apply(&rendered.Depth, &m.Center)
	return carried
}

// DepthAt returns how deep something lies that the picture's view has at a pixel and a depth.
func (p *Placement) DepthAt(at mgl32.Vec2, depth float32) float32 {
	return p.depth + p.slope.Dot(at) + depth*p.depthUnit
}

// Seen returns the pixels of the picture that are in view.
func (p *Placement) Seen(f *frame.Frame) image.Rectangle {
	if p.shadow {
		const most = 2048 // a prop that is flung far away must not make it endless
		return image.Rect(-most, -most, most, most)
	}
	to := p.ToScreen
	if p.Flipped {
		to.Mirror(p.Mirror)
	}
	back := to.Inverse()
	all := back.After(geom.AffineOf(f.Lens.Viewport))
	return all.Bounds().Pixels()
}

// AddPart appends the part that shows a picture, unless that is empty.
func (p *Placement) AddPart(f *frame.Frame, pic *Picture, apron bool) {
	if pic.Source.Width == 0 {
		return
	}
	f.Parts = append(f.Parts, frame.Part{Source: pic.Source, Planes: pic.Planes, Masked: pic.Masked, Stamp: pic.Stamp, Apron: apron})
	part := &f.Parts[len(f.Parts)-1]
	r := geom.Rect{Lo: pic.Corner, Hi: pic.Corner.Add(mgl32.Vec2{float32(pic.Source.Width), float32(pic.Source.Height)})}
	if apron {
		part.Source = frame.SourceOf(pic.Source.Rect().Inset(1))
		r.Lo, r.Hi = r.Lo.Add(mgl32.Vec2{1, 1}), r.Hi.Sub(mgl32.Vec2{1, 1})
	}
	if !p.Crisp && !f.PixelArt {
		part.Filter, part.Spreads = frame.Sharp, !apron
	}
	if part.Affine = p.ToScreen.After(geom.AffineOf(r)); p.Flipped {
		part.Mirror(p.Mirror)
	}
	depth, dx, dy := p.DepthAt(r.Lo, pic.Middle), p.slope[0]*(r.Hi[0]-r.Lo[0]), p.slope[1]*(r.Hi[1]-r.Lo[1])
	part.Depths, part.Step = [4]float32{depth, depth + dx, depth + dy, depth + dx + dy}, pic.Step*p.depthUnit
	if p.shadow {
		inWorld := func(v mgl32.Vec2, depth float32) mgl32.Vec3 {
			return p.right.Mul(v[0]).Add(p.down.Mul(v[1])).Add(p.away.Mul(depth))
		}
		part.Slab = int32(len(f.Slabs))
		f.Slabs = append(f.Slabs, frame.Slab{At: p.origin.Add(inWorld(part.At, depth)), X: inWorld(part.X, dx), Y: inWorld(part.Y, dy), Z: p.away.Mul(part.Step)})
	}
}

// AddPlainPart is CellPlacement and AddPart for a crisp cell that is not flipped.
// That is most of a crowd, and takes a fraction of the time.
func AddPlainPart(f *frame.Frame, c *frame.Choice, pic *Picture) {
	if pic.Source.Width == 0 {
		return
	}
	f.Parts = append(f.Parts, frame.Part{})
	part, unit := &f.Parts[len(f.Parts)-1], c.Scale/f.Lens.Scale
	part.At[0], part.At[1] = geom.Round(c.At[0])+pic.Corner[0], geom.Round(c.At[1])+pic.Corner[1]
	part.X[0], part.Y[1], part.Source = float32(pic.Source.Width), float32(pic.Source.Height), pic.Source
	depth := c.Depth + pic.Middle*unit
	part.Depths[0], part.Depths[1], part.Depths[2], part.Depths[3], part.Step = depth, depth, depth, depth, pic.Step*unit
	part.Stamp, part.Planes, part.Masked = pic.Stamp, pic.Planes, pic.Masked
}
