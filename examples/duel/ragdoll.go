package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// A ragdoll is balls on some joints, held apart by sticks, and moved by Verlet
// integration. A game with a physics engine would use that, and keep only pose.
type ragdoll struct {
	now, last [len(balls)]mgl32.Vec3
	lengths   [len(sticks)]float32
	// trunk takes the frame of the trunk's balls to the hips.
	trunk mgl32.Mat4
}

// The balls of the trunk come first.
const (
	thighL = iota
	thighR
	neck
	armL
	armR
	skull
	elbowL
	elbowR
	handL
	handR
	kneeL
	kneeR
	footL
	footR
	swordTip
)

// balls gives each one's joint and radius, and the ball whose joint turns to point at it, if any.
var balls = [...]struct {
	joint  string
	radius float32
	from   int
}{
	{"thigh.l", 0.2, -1}, {"thigh.r", 0.2, -1}, {"head", 0.2, -1}, {"arm.l", 0.18, -1}, {"arm.r", 0.18, -1}, {"helmet", 0.38, neck},
	{"forearm.l", 0.07, armL}, {"forearm.r", 0.07, armR}, {"hand.l", 0.15, elbowL}, {"hand.r", 0.08, elbowR},
	{"shin.l", 0.09, thighL}, {"shin.r", 0.09, thighR}, {"foot.l", 0.1, kneeL}, {"foot.r", 0.1, kneeR}, {"sword.tip", 0.02, handR},
}

// sticks keep two balls at their distance. One with some give limits how far a joint bends.
var sticks = [...]struct {
	a, b int
	give float32
}{
	{thighL, thighR, 0}, {armL, armR, 0}, {thighL, armL, 0}, {thighR, armR, 0}, {thighL, armR, 0}, {thighR, armL, 0},
	{neck, armL, 0}, {neck, armR, 0}, {neck, thighL, 0}, {neck, thighR, 0},
	{skull, neck, 0}, {skull, armL, 0.08}, {skull, armR, 0.08}, {skull, thighL, 0.03}, {skull, thighR, 0.03},
	{elbowL, armL, 0}, {handL, elbowL, 0}, {handL, armL, 0.3}, {handL, armR, 0.3},
	{elbowR, armR, 0}, {handR, elbowR, 0}, {handR, armR, 0.3}, {handR, armL, 0.3}, {swordTip, handR, 0}, {swordTip, elbowR, 0.15},
	{kneeL, thighL, 0}, {footL, kneeL, 0}, {footL, thighL, 0.15}, {kneeL, neck, 0.1},
	{kneeR, thighR, 0}, {footR, kneeR, 0}, {footR, thighR, 0.15}, {kneeR, neck, 0.1}, {kneeL, kneeR, 0.3},
}

// start takes a fighter's pose, and throws him with a velocity that is greatest where he was hit.
func (r *ragdoll) start(f *fighter, hit, velocity mgl32.Vec3) {
	for i, ball := range balls {
		r.now[i] = f.at(ball.joint)
		r.last[i] = r.now[i].Sub(velocity.Mul(tick / (1 + r.now[i].Sub(hit).Len()/2)))
	}
	r.last[skull][0] -= velocity[0] * tick // he falls over backward
	for i, s := range sticks {
		r.lengths[i] = r.now[s.a].Sub(r.now[s.b]).Len()
	}
	hips, _ := f.animator.WorldSocket("hips", &f.options)
	r.trunk = r.frame().Inv().Mul4(hips)
}

// frame returns a matrix that moves and turns with the trunk.
func (r *ragdoll) frame() mgl32.Mat4 {
	middle := r.now[thighL].Add(r.now[thighR]).Mul(0.5)
	return mgl32.LookAtV(middle, r.now[neck], r.now[armL].Sub(r.now[armR])).Inv()
}

func (r *ragdoll) step(f *fighter) {
	const gravity, friction, rounds = 9.8, 0.25, 12
	for i, p := range r.now {
		moved := p.Sub(r.last[i])
		if p.Y() <= balls[i].radius {
			moved = moved.Mul(1 - friction)
		}
		r.last[i], r.now[i] = p, p.Add(moved).Sub(mgl32.Vec3{0, gravity * tick * tick, 0})
	}
	for range rounds {
		for i, s := range sticks {
			apart := r.now[s.b].Sub(r.now[s.a])
			length := max(apart.Len(), 1e-6)
			pull := apart.Mul((1 - mgl32.Clamp(length, r.lengths[i]*(1-s.give), r.lengths[i]*(1+s.give))/length) / 2)
			r.now[s.a], r.now[s.b] = r.now[s.a].Add(pull), r.now[s.b].Sub(pull)
		}
		for i, ball := range balls {
			r.now[i][1] = max(r.now[i][1], ball.radius)
		}
	}
	r.pose(f)
}

// pose starts from the pose of the knockout, and turns the joints to follow the balls.
func (r *ragdoll) pose(f *fighter) {
	b, world := f.options.Body, f.options.World()
	var p graph.Pose
	f.animator.Pose(&p)
	b.SetPose(&p)
	hips, _ := b.Find("hips") // SetModel reports a joint that was not found
	b.SetModel(hips, world.Inv().Mul4(r.frame()).Mul4(r.trunk))
	for i, ball := range balls {
		if ball.from < 0 {
			continue
		}
		joint, _ := b.Find(balls[ball.from].joint)
		m := b.Model(joint)
		inJoint := world.Mul4(m).Inv()
		is, wanted := mgl32.TransformCoordinate(f.at(ball.joint), inJoint), mgl32.TransformCoordinate(r.now[i], inJoint)
		b.SetModel(joint, m.Mul4(mgl32.QuatBetweenVectors(is, wanted).Mat4()))
	}
	b.Advance(tick, world) // the cloak falls with him
}
