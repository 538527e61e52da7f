package main

import "math"

func motions() []motion {
	return []motion{
		{"idle", 60, true, idle},
		{"walk", walkGait.frames, true, walk},
		{"run", runGait.frames, true, run},
		attack(),
		death(),
		{"cheer", 30, true, cheer},
	}
}

// ready is the stance that every clip varies. The chin is up, for a camera above.
var ready = pose{
	hipsMove:   {0, -0.015, 0},
	headTurn:   {-7, 0, 0},
	shieldMove: {0.13, -0.18, 0.17},
	shieldTurn: {-6, 38, 0},
	swordMove:  {-0.17, -0.2, 0.14},
	swordTurn:  {28, -22, 14},
	leftMove:   {0.14, 0, 0.02},
	leftTurn:   {0, 12, 0},
	rightMove:  {-0.14, 0, -0.02},
	rightTurn:  {0, -14, 0},
}

// idle breathes twice while the weight shifts once; the extremities lag the hips.
func idle(t float64) pose {
	return ready.plus(controls{
		hipsMove:   {0.016 * sin(t), 0.011 * (cos(2*t) - 1), 0},
		hipsTurn:   {0, 3 * sin(t), 1.5 * sin(t)},
		chestTurn:  {-2 * cos(2*t-0.1), 0, -2.5 * sin(t-0.05)},
		headTurn:   {-2 * cos(2*t-0.22), 8 * sin(t-0.08), -2 * sin(t-0.15)},
		capeTurn:   {3 + 2*sin(2*t), 0, 0},
		hemTurn:    {4 * sin(2*t-0.2), 0, 3 * sin(t-0.2)},
		shieldMove: {0, 0.012 * cos(2*t-0.18), 0},
		swordMove:  {0, 0.014 * cos(2*t-0.18), 0},
		swordTurn:  {-4 * cos(2*t-0.3), 0, 0},
	})
}

// gait describes a foot's cycle, which starts as it lands.
type gait struct {
	frames  int
	speed   float64 // of the ground under a planted foot, in meters a second
	planted float64 // share of the cycle
	landing float64 // how far ahead of the hips the foot lands
	lift    float64
	push    float64 // degrees that the foot has rolled when it leaves the ground
}

var (
	walkGait = gait{frames: 24, speed: 0.9, planted: 0.55, landing: 0.17, lift: 0.075, push: 35}
	runGait  = gait{frames: 18, speed: 2.5, planted: 0.3, landing: 0.16, lift: 0.17, push: 55}
)

func (g gait) foot(x, phase float64) (move, turn vec) {
	phase = fract(phase)
	stride := g.speed * float64(g.frames) / frameRate
	const heelStrike = -20
	if phase < g.planted {
		t := phase / g.planted
		return vec{x, 0, g.landing - stride*phase}, vec{heelStrike*ramp(0.3, 0, t) + g.push*ramp(0.5, 1, t), 0, 0}
	}
	t := (phase - g.planted) / (1 - g.planted)
	drift := -0.5 * stride * (1 - g.planted)
	z := hermite(g.landing-stride*g.planted, g.landing, drift, drift, t)
	return vec{x, g.lift * math.Pow(sin(t/2), 1.3), z}, vec{lerp(g.push, heelStrike, ramp(0.2, 0.9, t)), 0, 0}
}

// stepping lands the left foot at phase 0 in every gait, so that gaits blend.
func (g gait) stepping(phase float64) pose {
	p := ready
	p[leftMove], p[leftTurn] = g.foot(0.118, phase)
	p[rightMove], p[rightTurn] = g.foot(-0.118, phase+0.5)
	return p
}

func walk(t float64) pose {
	swing := cos(t - 0.04)
	return walkGait.stepping(t).plus(controls{
		hipsMove:   {0.018 * sin(t), -0.016 - 0.02*cos(2*t-0.08), 0},
		hipsTurn:   {2, -8 * cos(t), 3 * sin(t)},
		chestTurn:  {2 + 2*cos(2*t-0.2), 17 * swing, -5 * sin(t-0.04)},
		headTurn:   {-2 + 2.5*cos(2*t-0.32), -7 * swing, 3 * sin(t-0.14)},
		helmetTurn: {1.5 * cos(2*t-0.45), 0, 0},
		capeTurn:   {10 + 4*sin(2*t-0.2), -6 * swing, 4 * sin(t-0.2)},
		hemTurn:    {5 + 8*sin(2*t-0.42), 0, 5 * sin(t-0.35)},
		shieldMove: {0.01, -0.01, -0.04 - 0.07*swing},
		shieldTurn: {0, 10 + 8*swing, 0},
		swordMove:  {0, 0.025 * swing, -0.04 + 0.12*swing},
		swordTurn:  {4 - 13*cos(t-0.14), 0, 0},
	})
}

func run(t float64) pose {
	swing := cos(t + 0.04)
	return runGait.stepping(t).plus(controls{
		hipsMove:   {0.012 * sin(t), -0.012 - 0.042*cos(2*t-0.26), 0.02},
		hipsTurn:   {11, -11 * swing, 3 * sin(t)},
		chestTurn:  {7 + 3*cos(2*t-0.36), 26 * swing, -4 * sin(t)},
		headTurn:   {-13 + 3*cos(2*t-0.5), -12 * swing, 2 * sin(t-0.1)},
		helmetTurn: {3 * cos(2*t-0.62), 0, 0},
		capeTurn:   {30 + 8*sin(2*t-0.3), -9 * swing, 5 * sin(t-0.2)},
		hemTurn:    {14 + 17*sin(2*t-0.55), 0, 7 * sin(t-0.35)},
		shieldMove: {0, 0.04 - 0.02*swing, -0.01 - 0.08*swing},
		shieldTurn: {-12, 4 + 10*swing, 0},
		swordMove:  {-0.03, 0.08 + 0.055*swing, -0.04 + 0.14*swing},
		swordTurn:  {2 - 20*cos(t-0.08), 0, 10},
	})
}

// cheer crouches, then jumps on a parabola with the sword held high.
func cheer(t float64) pose {
	const takeOff, landing = 0.25, 0.75
	const flight = landing - takeOff
	air := max(0, 4*(t-takeOff)*(landing-t)/(flight*flight))
	grounded := fract(t-landing) / (1 - flight)
	crouch := max(0, sin(grounded/2))
	up := 0.5 - 0.5*cos(t-0.03)
	return ready.plus(controls{
		hipsMove:   {0, 0.26*air - 0.11*crouch, -0.03 * crouch},
		hipsTurn:   {8*crouch - 4*air, 0, 0},
		chestTurn:  {lerp(8, -7, up), 6 * up, -9 * up},
		headTurn:   {-6 + 8*cos(t-0.1), -6 * up, -6 * up},
		helmetTurn: {-2 + 4*cos(t-0.9), 0, 0},
		capeTurn:   {20 + 18*cos(t-0.72), 0, 0},
		hemTurn:    {12 + 20*cos(t-0.85), 0, 0},
		leftMove:   {0.05 * air, 0.31 * air, -0.06 * air},
		leftTurn:   {30 * air, 0, 0},
		rightMove:  {-0.05 * air, 0.28 * air, -0.03 * air},
		rightTurn:  {25 * air, 0, 0},
	}).with(controls{
		swordMove:  mix(vec{-0.22, -0.05, 0.16}, vec{-0.27, 0.21, 0.12}, up),
		swordTurn:  {lerp(25, 5, up), 0, lerp(22, 24, up)},
		shieldMove: mix(vec{0.18, -0.13, 0.15}, vec{0.32, 0.08, 0.1}, up),
		shieldTurn: {lerp(-5, -22, up), 50, 0},
	})
}
