package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// placement says where a subject shows a picture.
type placement struct {
	// toScreen takes the picture's pixels to the screen's. If flipped, those are
	// then mirrored about the vertical line at mirror.
	toScreen Affine
	mirror   float32
	flipped  bool
	crisp    bool // its texels fall on pixels

	// A depth d of the picture's view, at its pixel p, lies at depth + slope·p + d*depthUnit.
	depth, depthUnit float32
	slope            mgl32.Vec2
}

// sameScale is how much two scales may differ for a cell of one to be drawn unscaled at the other.
const sameScale = 0.004

// seen returns the pixels of the picture that are in view.
func (p *placement) seen(f *frame) image.Rectangle {
	to := p.toScreen
	if p.flipped {
		to.mirror(p.mirror)
	}
	back := to.inverse()
	all := back.after(affineOf(f.lens.viewport))
	return all.bounds().pixels()
}

// unflipped returns where to render a subject so that, once flipped about a whole
// pixel, it is at its true position.
func (f *frame) unflipped(s *subject) mgl32.Vec2 {
	if f.item(s).Flip && !s.shadow {
		return mgl32.Vec2{2*round(s.at[0]) - s.at[0], s.at[1]}
	}
	return s.at
}

// ownPlacement is for a picture from ownView whose pixels are the screen's.
func (f *frame) ownPlacement(s *subject) placement {
	p := placement{
		toScreen: Affine{X: mgl32.Vec2{1, 0}, Y: mgl32.Vec2{0, 1}}, crisp: true,
		mirror: round(s.at[0]), flipped: f.item(s).Flip && !s.shadow, depthUnit: 1,
	}
	if !f.lens.perspective {
		p.depth = s.depth
	}
	return p
}

// ownView returns the view of a subject's own pose, with the given yaw. Its
// position is at the pixel origin, and it has a share of its true size. Without
// perspective, its depths count from its position.
func (f *frame) ownView(s *subject, yaw float32, origin mgl32.Vec2, resolution float32) view {
	item := f.item(s)
	world := f.queue.world(item)
	if yaw != item.Yaw {
		world = place(item.Position, yaw-item.Yaw, 1).Mul4(world.Mat3().Mat4())
	}
	if s.shadow {
		world = f.light.flatten.Mul4(world)
	}
	v := view{projection: f.lens.through(&world), orient: f.light.fromWorld.Mul3(world.Mat3()), eye: f.light.eyeOfPixel}
	if !v.perspective {
		v.x, v.y = v.x.Vec3().Mul(resolution).Vec4(origin[0]), v.y.Vec3().Mul(resolution).Vec4(origin[1])
		v.near, v.depth[3] = v.near-v.depth[3], 0
		return v
	}
	position := world.Col(3).Vec3()
	shift := origin.Sub(f.lens.locate(&position).at.Mul(resolution))
	v.x, v.y = v.x.Mul(resolution), v.y.Mul(resolution)
	v.x, v.y = v.centered(&v.x, -shift[0]), v.centered(&v.y, -shift[1])
	back := 1 / resolution
	v.eye = v.eye.Mul3(mgl32.Mat3{back, 0, 0, 0, back, 0, -shift[0] * back, -shift[1] * back, 1})
	return v
}

// crisp reports whether a shared cell is drawn pixel for pixel.
func (f *frame) crisp(s *subject, c *cell) bool {
	return f.lens.upright && abs(s.scale-c.scale) < sameScale*s.scale
}

// cellPlacement is for a shared cell.
func (f *frame) cellPlacement(s *subject, c *cell) placement {
	item, l := f.item(s), &f.lens
	p := placement{mirror: s.at[0], flipped: item.Flip, depth: s.depth, depthUnit: s.scale / l.scale}
	if p.crisp = f.crisp(s, c); p.crisp {
		// On whole pixels it needs no filtering, and cannot shimmer.
		p.mirror = round(s.at[0])
		p.toScreen = Affine{mgl32.Vec2{p.mirror, round(s.at[1])}, mgl32.Vec2{1, 0}, mgl32.Vec2{0, 1}}
		return p
	}
	if !l.perspective {
		k := p.depthUnit / c.scale
		p.toScreen = Affine{s.at, l.axes.X.Mul(k), l.axes.Y.Mul(k)}
		return p
	}

	// The cell is a card through the pivot that faces the eye.
	size, pivot := p.depthUnit*s.depth, f.pivot(item)
	k, at := size/c.scale, l.locate(&pivot)
	toward := l.eye.Sub(pivot).Normalize()
	right := mgl32.Vec3{toward[2] + 1e-9, 0, -toward[0]}.Normalize()
	down := right.Cross(toward)
	sin, cos := sincos(c.elevation.radians())
	height, axis := pivot[1]-item.Position[1], l.depth.Vec3()
	p.toScreen = l.span(right.Mul(k), down.Mul(k), at.at, max(at.depth, l.near))
	p.toScreen.At = p.toScreen.apply(0, height*cos/k)
	p.slope, p.depthUnit = mgl32.Vec2{k * axis.Dot(right), k * axis.Dot(down)}, -size*axis.Dot(toward)
	p.depth = at.depth + height*(cos*axis.Dot(down)-sin*axis.Dot(toward))
	return p
}

// depthAt returns the depth of a picture's MiddleLevel at one of its pixels.
func (p *placement) depthAt(pic *picture, x, y float32) float32 {
	return p.depth + p.slope[0]*x + p.slope[1]*y + pic.depths.middle*p.depthUnit
}

// slab places the whole of a picture in the world, as it is before any flip or after.
func (p *placement) slab(l *lens, pic *picture, flip bool) Slab {
	to := p.toScreen
	if flip {
		to.mirror(p.mirror)
	}
	at := func(x, y, deeper float32) mgl32.Vec3 {
		x, y = pic.corner[0]+x*float32(pic.source.Width), pic.corner[1]+y*float32(pic.source.Height)
		return l.unproject(to.apply(x, y), p.depthAt(pic, x, y)+deeper)
	}
	corner := at(0, 0, 0)
	return Slab{corner, at(1, 0, 0).Sub(corner), at(0, 1, 0).Sub(corner), at(0.5, 0.5, 1).Sub(at(0.5, 0.5, 0)).Mul(pic.depths.step * p.depthUnit)}
}

// onGround returns where the whole of a picture lies, if it shows the ground. In
// perspective that is true only about its middle.
func (p *placement) onGround(l *lens, pic *picture) patch {
	at := func(x, y float32) mgl32.Vec3 {
		pixel := p.toScreen.apply(pic.corner[0]+x*float32(pic.source.Width), pic.corner[1]+y*float32(pic.source.Height))
		from := l.unproject(pixel, 0)
		along := l.unproject(pixel, 1).Sub(from)
		return from.Sub(along.Mul(from[1] / along[1]))
	}
	x, y := at(1, 0.5).Sub(at(0, 0.5)), at(0.5, 1).Sub(at(0.5, 0))
	return patch{at(0.5, 0.5).Sub(x.Add(y).Mul(0.5)), x, y}
}

func (s Slab) through(m mgl32.Mat3, origin mgl32.Vec3) Slab {
	return Slab{m.Mul3x1(s.At.Sub(origin)), m.Mul3x1(s.X), m.Mul3x1(s.Y), m.Mul3x1(s.Z)}
}
