package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// restFrames is how long something must stay as it is to count as at rest: a tenth of a second.
const restFrames = 6

// view follows the camera and the lights from frame to frame.
type view struct {
	// camera and sun are how shared cells and shared shadows are rendered, without perspective.
	camera, sun lagged
	scroll      scroll
	light       light
	// stamp stands for all that decides the series of a plain character, but for the character itself.
	stamp uint32

	// planes is what the kept cells of all models hold, and needs has more for each of the queue's.
	planes frame.Planes
	needs  []frame.Planes
	needed atlas.Index // by the IDs of the models that have had an effect or been clipped
}

// aspect is how a cell sees its model.
type aspect struct {
	scale     float32 // pixels per meter
	elevation angle
	// azimuth is that of the view in the lights' space or, for the sun, in the world.
	azimuth angle
}

func (a aspect) key() atlas.Key {
	return atlas.Key(0).WithPair(math.Float32bits(a.scale), uint32(uint16(a.elevation))<<16|uint32(uint16(a.azimuth)))
}

func (a aspect) near(b aspect, magnify, shrink float32, elevation, azimuth int) bool {
	return b.scale <= a.scale*magnify && b.scale*shrink >= a.scale && a.elevation.from(b.elevation) <= elevation && a.azimuth.from(b.azimuth) <= azimuth
}

// same is == but for the rounding errors of an orbiting camera.
func (a aspect) same(b aspect) bool {
	return a.near(b, 1+paint.SameScale/2, 1+paint.SameScale/2, degree/10, degree/10)
}

// lagged is an aspect that follows the true one by steps while that moves, and
// takes it when it rests. Each step needs new cells.
type lagged struct {
	aspect
	truth, anchor aspect // the true one has been about anchor for so many frames
	rested        int
}

// A cell is magnified by a quarter at most, and shrunk by no more than its filter can take.
const maxMagnify, maxShrink = 1.25, 1.6

func (l *lagged) follow(truth aspect, elevationLag, azimuthLag int) {
	if l.truth, l.rested = truth, l.rested+1; !l.anchor.same(truth) {
		l.anchor, l.rested = truth, 0
	}
	if !l.near(truth, maxMagnify, maxShrink, elevationLag, azimuthLag) || l.rested >= restFrames-1 && !l.same(truth) {
		l.aspect = truth
	}
}

func (v *view) follow(f *frame.Frame, now *Conditions) {
	l := &f.Lens
	v.light.follow(&now.Lighting, f.Number)
	v.scroll.follow(l, l.Azimuth-f.LightAzimuth, f.Number)
	// At these lags a character of 64 px is out by about a pixel, and its light by a tenth.
	v.camera.follow(aspect{l.Scale, angleOf(l.Elevation), angleOf(l.Azimuth - f.LightAzimuth)}, 5*degree, 20*degree)
	if f.Sun[1] > 0 {
		azimuth, elevation := geom.Angles(f.Sun)
		v.sun.follow(aspect{1, angleOf(elevation), angleOf(azimuth)}, 5*degree, 2*degree)
	}
}

// scenePlanes returns what any picture must hold for the scenery and the lights of a frame.
func scenePlanes(f *frame.Frame) frame.Planes {
	switch q := f.Queue; {
	case len(q.Lights) > 0:
		return frame.WithBase
	case f.DepthTest || f.HasScenery || len(q.DepthInputs)+len(q.DepthOutputs) > 0:
		return frame.WithDepth
	}
	return frame.ColorOnly
}

// planesFor returns what a picture must hold for a character's effect or clipping to show.
func planesFor(e *frame.Extra) frame.Planes {
	switch {
	case e.Effect != 0:
		return frame.WithBase
	case e.Clipped:
		return frame.WithDepth
	}
	return frame.ColorOnly
}

// choosePlanes finds what kept cells must hold, and returns what the atlas must. A feature that
// has been used keeps its planes, since a game that has torches will soon have them again.
func (v *view) choosePlanes(f *frame.Frame) frame.Planes {
	q := f.Queue
	if v.planes = max(v.planes, scenePlanes(f)); v.light.moving {
		v.planes = frame.WithSurface
	}
	all := v.planes
	v.needs = v.needs[:0]
	for _, m := range q.Models {
		v.needs = append(v.needs, max(v.planes, frame.Planes(v.needed.Get(atlas.Key(m.ID).With(0)))))
	}
	for i := 0; i < len(q.Items) && len(q.Extras) > 0; i++ {
		if item := &q.Items[i]; item.Extra != 0 && planesFor(q.Extra(item)) > v.needs[item.Model] {
			v.needs[item.Model] = planesFor(q.Extra(item))
			v.needed.Put(atlas.Key(q.Models[item.Model].ID).With(0), int32(v.needs[item.Model]))
			all = max(all, v.needs[item.Model])
		}
	}
	for i := 0; i < len(q.Props) && all == frame.ColorOnly; i++ {
		if q.Props[i].Card == 0 {
			all = frame.WithDepth
		}
	}
	return all
}

// planesOf returns what the kept pictures of a choice hold.
func (v *view) planesOf(c *frame.Choice, item *frame.Item) frame.Planes {
	if c.Shadow {
		return frame.ColorOnly
	}
	return v.needs[item.Model]
}

// epochOf returns a number that grows with each change that makes a picture of
// some models wrong: to the lights, to their materials, or to the planes.
func (v *view) epochOf(q *frame.Queue, c *frame.Choice, body *frame.Body, props []frame.Prop, joined paint.Joined) uint32 {
	epoch := q.Models[body.Model].Changes
	for i := range props {
		if props[i].Card == 0 && joined.Has(i) {
			epoch += q.Models[props[i].Model].Changes
		}
	}
	if c.Shadow {
		return epoch
	}
	return epoch + v.light.version + uint32(v.needs[q.Items[c.Item].Model])
}

// light follows the directional lights.
type light struct {
	travel  float64
	changed uint32 // the last frame in which they did
	// version counts the changes that cells cannot follow without being rendered again.
	version uint32
	// moving says that they have changed often enough for cells to keep their surfaces.
	moving bool
}

// movingFrames is how soon a second change must follow for the light to count as moving: two seconds.
const movingFrames = 120

func (l *light) follow(now *frame.Lighting, number uint32) {
	l.moving = l.moving || now.Moving
	if now.Travel != l.travel && number > 1 {
		l.version += bit(!l.moving)
		l.moving, l.changed = l.moving || l.changed != 0 && number-l.changed < movingFrames, number
	}
	l.travel = now.Travel
}

func (l *light) rests(number uint32) bool { return number-l.changed >= restFrames }

// scroll tells a camera that only scrolls from one that changes in any other way.
//
// Stills are drawn on whole pixels. So that neighboring walls and floors neither
// part nor overlap, they all follow the camera's movement rounded alike.
type scroll struct {
	// version changes whenever scrolling cannot account for the camera.
	version uint32
	turned  uint32 // the last frame in which it did, but for the first
	moved   uint32 // the last in which it moved by anything but whole pixels
	// lag takes a true position on screen to where stills have it.
	lag, last mgl32.Vec2

	lens  geom.Projection // of that version
	light float32
}

func (s *scroll) follow(l *frame.Lens, lightAzimuth float32, number uint32) {
	// Rounding errors leave this much between two cameras that a game made alike.
	const noise = 2e-6
	differs := func(a, b *mgl32.Vec4) bool {
		return !(a.Vec3().Sub(b.Vec3()).Len() <= noise*a.Vec3().Len()) || l.Perspective && a[3] != b[3]
	}
	if differs(&l.X, &s.lens.X) || differs(&l.Y, &s.lens.Y) || differs(&l.Depth, &s.lens.Depth) || geom.Abs(lightAzimuth-s.light) > 1e-4 {
		*s = scroll{version: s.version + 1, turned: number * bit(number > 1), moved: number, lens: l.Projection, light: lightAzimuth}
		return
	}
	if l.Perspective {
		return
	}
	dx, dy := l.X[3]-s.lens.X[3], l.Y[3]-s.lens.Y[3]
	s.lag = mgl32.Vec2{geom.Round(dx) - dx, geom.Round(dy) - dy}
	if s.lag.Sub(s.last).Len() > 1.0/precisePhases {
		s.last, s.moved = s.lag, number
	}
}
