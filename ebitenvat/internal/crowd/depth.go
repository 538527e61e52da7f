package crowd

import "github.com/go-gl/mathgl/mgl32"

// DepthLevels is how many depths one image can tell apart: its four channels
// are filled one after another, so that blending by maximum keeps the nearest.
const DepthLevels = 1020

// DepthRange says how a layer's depths are spread over those levels.
type DepthRange struct {
	// What is measured is a depth less Slope·pixel, which lies from Near to Far.
	// With the slope of the ground that spans a character, and not the world.
	Near, Far float32
	Slope     mgl32.Vec2
	// Fine says that the levels are too coarse, and each is divided again in a second image.
	Fine bool
	// Slack is how many meters behind the nearest surface another still shows.
	// Surfaces that coincide then keep their order.
	Slack float32
	// Sparse says that the layer covers few enough pixels for its actors to be drawn twice.
	Sparse bool

	// Ground·(x, y, 1) is the depth at a pixel of the plane that takes shadows or,
	// in perspective, its inverse.
	Ground      mgl32.Vec3
	Perspective bool
}

const (
	// coarsestLevel is the most pixels of depth in a level that needs no second image.
	coarsestLevel = 0.3
	// slackPixels covers the rounding of a cell's own depths.
	slackPixels = 0.1
	// sparseArea is how many screens a layer's actors may cover for it to be sparse.
	sparseArea = 1
)

// depthRangeOf measures the quads of a layer.
func depthRangeOf(f *frame, layer int8, quads []Quad, solids []Solid) DepthRange {
	l := &f.lens
	// The height of what is seen at a pixel is up·(x, y, depth) + eye.
	up, eye := l.fromScreen.Row(1), l.eye[1]
	r := DepthRange{Perspective: l.perspective, Ground: up.Mul(1 / (shadowLift - eye))}
	var slope mgl32.Vec2
	if !l.perspective && abs(up[2]) > edgeOn {
		r.Ground = mgl32.Vec3{-up[0], -up[1], shadowLift - eye}.Mul(1 / up[2])
		r.Ground[2] -= l.groundSlope() / 2 // as far as a floor may be drawn from its place
		slope = r.Ground.Vec2()
	}

	plain, sloped := interval{far, -far}, interval{far, -far}
	var area float32
	for i := range quads {
		q, s := &quads[i], &solids[i]
		if q.Kind >= CallQuad {
			continue
		}
		at, x, y := slope.Dot(q.At), slope.Dot(q.X), slope.Dot(q.Y)
		thickness := s.Step * (depthLevels / 2)
		for k, depth := range s.Depths {
			plain.include(depth, thickness)
			sloped.include(depth-at-float32(k&1)*x-float32(k>>1)*y, thickness)
		}
		if s.Role == Actor {
			area += abs(q.X[0]*q.Y[1] - q.X[1]*q.Y[0])
		}
	}
	exchanged := false
	for _, images := range [...][]DepthImage{f.queue.DepthInputs, f.queue.DepthOutputs} {
		for _, image := range images {
			if image.Layer == layer {
				exchanged = true
				plain.include((image.Near+image.Far)/2, abs(image.Far-image.Near)/2)
			}
		}
	}

	scale := l.scale
	if l.perspective {
		scale /= max(plain.lo, l.near, plain.hi/16)
	}
	r.Sparse = !(area > sparseArea*float32(f.camera.Viewport.Dx()*f.camera.Viewport.Dy()))
	best := plain
	if !r.Sparse && !exchanged && sloped.hi-sloped.lo < plain.hi-plain.lo {
		best, r.Slope = sloped, slope
	}
	margin := max((best.hi-best.lo)/DepthLevels*2, 1/scale)
	r.Near, r.Far, r.Slack = best.lo-margin, best.hi+margin, slackPixels/scale
	r.Fine = r.Sparse || exchanged || (r.Far-r.Near)*scale > coarsestLevel*DepthLevels
	return r
}

// depthBias returns an item's bias in the depth test. One that is meant as
// endless must not spread the buffer's levels too thin for everything else.
func (item *Item) depthBias() float32 {
	const most = 1000
	if item.Bias == 0 {
		return 0
	}
	return min(max(item.Bias, -most), most)
}

// approach brings a quad some meters nearer.
func (s *Solid) approach(meters float32) {
	for i := range s.Depths {
		s.Depths[i] -= meters
	}
}

// groundSlope returns how many meters deeper the ground is with each pixel, without perspective.
func (l *lens) groundSlope() float32 {
	sin := max(abs(l.toward[1]), edgeOn)
	return sqrt(max(1-sin*sin, 0)) / (sin * l.scale)
}

// pixelsPerMeter returns the scale of the world at a depth.
func (l *lens) pixelsPerMeter(depth float32) float32 {
	if l.perspective {
		return l.scale / max(depth, l.near)
	}
	return l.scale
}

type interval struct {
	lo, hi float32
}

// include ignores NaN, and what is too far for any game to mean it.
func (v *interval) include(middle, spread float32) {
	const farthest = 1e6
	if lo := middle - spread; lo < v.lo && lo > -farthest {
		v.lo = lo
	}
	if hi := middle + spread; hi > v.hi && hi < farthest {
		v.hi = hi
	}
}
