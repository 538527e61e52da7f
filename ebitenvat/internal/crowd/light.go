package crowd

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Lighting is what planning needs to know of the directional lights.
type Lighting struct {
	// Travel is the sum of all changes so far, in linear color.
	Travel float64
	// Moving says that the game has announced frequent changes.
	Moving bool
	// Fixed keeps the lights' space still. Otherwise it turns about +Y with the camera.
	Fixed bool
	// Sun is the way to the first light in the lights' space, or zero.
	Sun mgl32.Vec3
}

// light follows the lighting from frame to frame.
type light struct {
	travel  float64
	changed uint32 // the last frame in which it did
	// version counts the changes that cells cannot follow without being rendered again.
	version uint32
	// moving says that it has changed often enough for cells to keep their surfaces.
	moving bool

	fromWorld mgl32.Mat3 // to the lights' space
	azimuth   float32    // of that space's +Z in the world
	// eyeOfPixel takes a pixel to the way to the eye, in the lights' space.
	eyeOfPixel mgl32.Mat3

	// sun is the way to the sun in the world, or zero if nothing casts a shadow.
	sun  mgl32.Vec3
	rays rays
	// flatten casts the world onto the ground. It lags behind a moving sun, so
	// that the shadows of stills outlive a frame.
	flatten     mgl32.Mat4
	flattenedBy mgl32.Vec3
	sunRested   int
}

const (
	// movingFrames is how soon a second change must follow for the light to count as moving.
	movingFrames = 120
	// lowestSun is the sine of the least elevation of shadows, which are then five heights long.
	lowestSun = 0.2
	// sunLag is how far in radians flatten may be behind.
	sunLag = 0.02
	// edgeOn is the sine of the pitch below which the ground cannot be seen.
	edgeOn = 0.01
)

// follow takes the lighting of a frame. kept says that there are cells that it could outdate.
func (l *light) follow(now *Lighting, lens *lens, frame uint32, kept, shadows bool) {
	l.moving = l.moving || now.Moving
	if now.Travel != l.travel {
		soon := l.changed != 0 && frame-l.changed < movingFrames
		if !l.moving && kept {
			l.version++
		}
		l.moving = l.moving || soon
		if l.travel = now.Travel; frame > 1 {
			l.changed = frame
		}
	}
	l.azimuth = lens.azimuth
	if now.Fixed {
		l.azimuth = 0
	}
	l.fromWorld = mgl32.Rotate3DY(-l.azimuth)
	l.eyeOfPixel = mgl32.Mat3FromCols(mgl32.Vec3{}, mgl32.Vec3{}, lens.toward)
	if lens.perspective {
		l.eyeOfPixel = lens.fromScreen.Mul(-1)
	}
	l.eyeOfPixel = l.fromWorld.Mul3(l.eyeOfPixel)

	if !shadows || !(now.Sun[1] > 0) || !lens.perspective && abs(lens.toward[1]) < edgeOn {
		l.sun = mgl32.Vec3{}
		return
	}
	l.followSun(l.fromWorld.Transpose().Mul3x1(now.Sun))
}

func (l *light) followSun(sun mgl32.Vec3) {
	if sun[1] < lowestSun {
		k := float32(math.Sqrt(1-lowestSun*lowestSun) / math.Hypot(float64(sun[0]), float64(sun[2])))
		sun = mgl32.Vec3{k * sun[0], lowestSun, k * sun[2]}
	}
	if l.sunRested++; sun != l.sun {
		l.sun, l.sunRested, l.rays = sun, 0, raysOf(sun)
	}
	if l.sunRested >= restFrames || sun.Sub(l.flattenedBy).Len() > sunLag {
		l.flattenedBy, l.flatten = sun, flattening(sun)
	}
}

// flattening returns the matrix that moves points along the sun's rays to the
// ground. It leaves them a little height, so that it can be inverted.
func flattening(sun mgl32.Vec3) mgl32.Mat4 {
	const height = 1.0 / 8192
	m := mgl32.Ident4()
	m[4], m[5], m[6] = -sun[0]/sun[1], height, -sun[2]/sun[1]
	return m
}
