package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

const (
	tick                   = 1.0 / 60
	fullHealth             = 100
	runSpeed, retreatSpeed = 2.5, 0.9 // in meters a second, as the clips have them
)

// input is what a player does in one tick.
type input struct {
	move         float64 // -1 is left, and 1 is right
	attack, leap bool
}

// fighter is plain values, except for options.Body.
type fighter struct {
	animator ebitenvat.Animator
	options  ebitenvat.DrawOptions
	ragdoll  ragdoll

	health int
	speed  float64
	gaze   float64 // how much his head follows the foe
	// blade is where the sword is, and lastBlade where it was a tick ago.
	blade, lastBlade body.Blade
	landed           bool // the current move has hit already
}

func newFighter(model *ebitenvat.Model, x float32) (fighter, error) {
	b, err := body.New(model.Asset())
	f := fighter{animator: ebitenvat.NewAnimator(model, nil), health: fullHealth}
	f.options = ebitenvat.DrawOptions{Position: mgl32.Vec3{x, 0, 0}, Yaw: math.Copysign(math.Pi/2, float64(-x)), Body: b}
	f.animator.UpdateBody(&f.options)
	return f, err
}

// copyFrom makes f go on as src would. Only the first call allocates.
func (f *fighter) copyFrom(src *fighter) {
	own := f.options.Body
	if own == nil {
		own = new(body.Body)
	}
	own.CopyFrom(src.options.Body)
	*f = *src
	f.options.Body = own
}

func (f *fighter) x() float32 {
	if f.health <= 0 {
		return f.ragdoll.now[neck].X()
	}
	return f.options.Position.X()
}

// facing is 1 toward the right, and -1 toward the left.
func (f *fighter) facing() float64 { return math.Copysign(1, math.Sin(f.options.Yaw)) }

// at returns where a joint or a socket is in the world.
func (f *fighter) at(name string) mgl32.Vec3 {
	m, _ := f.animator.WorldSocket(name, &f.options)
	return m.Col(3).Vec3()
}

// press takes the buttons. Their triggers wait through a hit-stop, and then expire if no move takes them.
func (f *fighter) press(in input) {
	if in.attack {
		f.animator.SetTrigger("attack")
	}
	if in.leap {
		f.animator.SetTrigger("leap")
	}
}

// move advances the animator by a tick, and follows its root motion.
func (f *fighter) move(in input, foe *fighter) {
	a, o := &f.animator, &f.options
	f.speed += (min(max(in.move*f.facing()*runSpeed, -retreatSpeed), runSpeed) - f.speed) / 5
	a.SetFloat("speed", f.speed)
	a.SetBool("cancel", a.InEvent("cancel"))
	a.SetBool("behind", float64(foe.x()-f.x())*f.facing() < 0)
	a.SetBool("won", foe.health <= 0)
	a.Advance(tick)

	var changes [4]graph.StateChange
	if len(a.AppendStateChanges(changes[:0])) > 0 {
		f.landed = false
	}
	step := a.RootMotion()
	if a.InState("Move") {
		step[2] += float32(f.speed * tick)
	}
	o.Position[0] += o.World().Mat3().Mul3x1(step).X() // the duel keeps to a line
	o.Yaw += a.RootRotation()
	if f.gaze *= 0.7; !a.HasTag("acrobatic") {
		f.gaze += 0.3
		// A blow may have cut a turn short. The winner turns toward the viewer.
		side := math.Pi / 2
		if a.InState("Cheer") {
			side = 0.4
		}
		o.Yaw += math.Remainder(f.facing()*side-o.Yaw, 2*math.Pi) / 5
	}
	// He looks a little past his foe, so that we see his face.
	a.Aim("head", o.ToModel(foe.at("head").Add(mgl32.Vec3{0, 0, 0.8})), f.gaze, &graph.AimOptions{MaxYaw: 0.6, MaxPitch: 0.3})
}

// pose fills the body, once the fighter's place for this tick is settled.
func (f *fighter) pose() {
	if f.health <= 0 {
		f.ragdoll.step(f)
		return
	}
	f.animator.UpdateBody(&f.options)
	hand, _ := f.animator.WorldSocket("hand.r", &f.options)
	f.lastBlade, f.blade = f.blade, body.BladeOn(hand, 0.64, 0.04)
}

// strikes reports whether the sword has met the foe since the last tick. A move hits once.
func (f *fighter) strikes(foe *fighter) (ebitenvat.Hit, bool) {
	if f.landed || f.health <= 0 || foe.health <= 0 || !f.animator.InEvent("strike") {
		return ebitenvat.Hit{}, false
	}
	return foe.animator.Sweep(f.lastBlade, f.blade, &foe.options)
}

// suffer takes a blow, which pushes toward the left if way is -1 and toward the right if it is 1.
func (f *fighter) suffer(damage int, point mgl32.Vec3, way float64) {
	if f.health -= damage; f.health > 0 {
		f.animator.SetTrigger("hurt")
		return
	}
	f.ragdoll.start(f, point, mgl32.Vec3{float32(2.8 * way), 4, 0.4})
}

func (f *fighter) err() error { return errors.Join(f.animator.Err(), f.options.Body.Err()) }
