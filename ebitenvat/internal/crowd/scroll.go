package crowd

import "github.com/go-gl/mathgl/mgl32"

// scroll tells a camera that only scrolls from one that changes in any other way.
//
// Stills are drawn on whole pixels. So that neighboring walls and floors neither
// part nor overlap, they all follow the camera's movement rounded alike.
type scroll struct {
	// version changes whenever scrolling cannot account for the camera.
	version uint32
	turned  uint32 // the last frame in which it did
	moved   uint32 // the last in which it moved by anything but whole pixels
	// lag takes a true position on screen to where stills have it.
	lag mgl32.Vec2

	x, y, depth mgl32.Vec4 // of the lens of that version
	light       float32
	last        mgl32.Vec2
}

// sameLens is the relative difference that rounding errors leave between two
// cameras that a game made alike.
const sameLens = 2e-6

func (s *scroll) follow(l *lens, lightAzimuth float32, frame uint32) {
	differs := func(a, b *mgl32.Vec4) bool {
		return !(a.Vec3().Sub(b.Vec3()).Len() <= sameLens*a.Vec3().Len()) || l.perspective && a[3] != b[3]
	}
	if differs(&l.x, &s.x) || differs(&l.y, &s.y) || differs(&l.depth, &s.depth) || abs(lightAzimuth-s.light) > 1e-4 {
		*s = scroll{version: s.version + 1, turned: frame, moved: frame, x: l.x, y: l.y, depth: l.depth, light: lightAzimuth}
		return
	}
	if l.perspective {
		return
	}
	dx, dy := l.x[3]-s.x[3], l.y[3]-s.y[3]
	s.lag = mgl32.Vec2{round(dx) - dx, round(dy) - dy}
	if s.lag.Sub(s.last).Len() > 1.0/precisePhases {
		s.last, s.moved = s.lag, frame
	}
}
