package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// restFrames is how many frames or ticks something must stay as it is to count as at rest: a tenth of a second.
const restFrames = 6

// view follows the camera and the sun from frame to frame.
type view struct {
	// camera and sun are how shared cells and shared shadows are rendered, without perspective.
	camera, sun lagged
	scroll      scroll
}

func (v *view) follow(f *frame.Frame) {
	l := &f.Lens
	v.scroll.follow(l, l.Azimuth-f.LightAzimuth, f.Number)
	// At these lags a character of 64 px is out by about a pixel, and its light by a tenth.
	v.camera.follow(aspect{l.Scale, angleOf(l.Elevation), angleOf(l.Azimuth - f.LightAzimuth)}, 5*degree, 20*degree)
	if f.Sun[1] > 0 {
		azimuth, elevation := geom.Angles(f.Sun)
		v.sun.follow(aspect{1, angleOf(elevation), angleOf(azimuth)}, 5*degree, 2*degree)
	}
}

// aspect is how a cell sees its model.
type aspect struct {
	scale     float32 // pixels per meter
	elevation angle
	// azimuth is that of the view in the lights' space or, for the sun, in the world.
	azimuth angle
}

func (a aspect) key() key {
	return key(0).WithPair(math.Float32bits(a.scale), uint32(uint16(a.elevation))<<16|uint32(uint16(a.azimuth)))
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
