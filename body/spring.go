package body

import (
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/pose"
)

// A spring is a weight on the end of its joint. The weight is pulled toward the
// direction that the animation gives the joint, dragged by the air, kept at the joint's
// length and out of the body, and the joint is then turned to point at it. Everything
// is along the world's axes, and measured from the character's position.

const (
	// longestStep and mostSteps divide a tick. A step of any length is stable, but a long one damps more.
	longestStep = 1.0 / 60
	mostSteps   = 8
	// jolt is the change of speed within a tick, in m/s, beyond which a move is a teleport.
	// It also limits how hard a jump of the animation flicks a spring.
	jolt = 15
	// snapTurn is the cosine of a turn within a tick, 60°, beyond which springs turn with the character at once.
	snapTurn = 0.5
)

// springs is the springs of one body.
type springs struct {
	rig     *pose.Rig
	locals  []pose.Transform // the body's
	weights []weight         // one for each of the rig's springs
	motion

	onJoint []int // the spring of each joint, or -1
	// swinging holds the joints that have springs, and those between them, in order.
	swinging []int
	links    []link // one for each spring
	// floored says that the model stands on y = 0, so that is a floor for its springs to lie on.
	floored bool

	// These are for the tick under way. placed holds the character's axes, and then
	// the joints up to the last that has a spring or a collider.
	placed    []pose.Matrix
	colliders []solid
}

// weight is the state of a spring.
type weight struct {
	animated [4]float32 // the joint's rotation without the spring
	home     vector     // where the weight would be without any spring
	offset   vector     // from home
	velocity vector     // in the world

	drift, pivot vector // for the tick under way: home's velocity, and where the joint would be
}

// motion is how the character has moved.
type motion struct {
	started bool
	world   pose.Matrix
	// measured is the last tick's move over its time. velocity is the same, except that it ignores teleports.
	measured, velocity vector
}

type link struct {
	above int // the nearest spring above, or -1
	// room is, for each collider, the share of the usual distance that the weight keeps from its axis.
	room []float32
}

// newSprings takes a body's joints while they are at rest.
func newSprings(r *pose.Rig, locals []pose.Transform) springs {
	c := springs{
		rig: r, locals: locals, weights: make([]weight, len(r.Springs)), onJoint: slices.Repeat([]int{-1}, len(r.Joints)), colliders: make([]solid, len(r.Capsules)),
	}
	rest := make([]pose.Placed, len(r.Joints))
	r.Place(rest, locals)
	var lowest, highest float32
	for i := range rest {
		lowest, highest = min(lowest, rest[i].Origin.Y), max(highest, rest[i].Origin.Y)
	}
	var last int
	for i := range r.Springs {
		s := &r.Springs[i]
		l, between := link{above: -1}, []int{s.Joint}
		for joint := r.Joints[s.Joint].Parent; joint >= 0 && l.above < 0; joint = r.Joints[joint].Parent {
			l.above, between = c.onJoint[joint], append(between, joint)
		}
		if l.above < 0 {
			between = between[:1]
		}
		tail := rest[s.Joint].Point(pose.VectorOf(s.Tail))
		c.onJoint[s.Joint], c.swinging, last, lowest = i, append(c.swinging, between...), max(last, s.Joint), min(lowest, tail.Y)
		for _, k := range s.Colliders {
			capsule := &r.Capsules[k]
			// A fitted capsule may hold a weight at rest, as a chest does the top of a cape. That weight only gets no deeper.
			collider, room := solidOf(capsule, &rest[capsule.Joint].Matrix), float32(1)
			if !capsule.SpringsOnly {
				room = clamp01(collider.nearest(tail).Minus(tail).Length() / (collider.Radius + s.Radius))
			}
			l.room, last = append(l.room, room), max(last, capsule.Joint)
		}
		c.links = append(c.links, l)
	}
	c.floored = lowest > -highest/20 // a toe's joint may be a little under the floor
	c.swinging, c.placed = slices.Compact(slices.Sorted(slices.Values(c.swinging))), make([]pose.Matrix, last+2)
	c.keepAnimated()
	return c
}

func (c *springs) keepAnimated() {
	for i := range c.weights {
		c.weights[i].animated = c.locals[c.rig.Springs[i].Joint].Rotation
	}
}

func (c *springs) restoreAnimated() {
	for i := range c.weights {
		c.locals[c.rig.Springs[i].Joint].Rotation = c.weights[i].animated
	}
}

func (c *springs) reset() {
	c.restoreAnimated()
	c.motion = motion{}
	clear(c.weights)
	c.keepAnimated()
}

// advance moves the springs on, for a character that a matrix places in the world.
func (c *springs) advance(seconds float64, world pose.Matrix) {
	if !(seconds >= 1e-6) {
		seconds = 0
	}
	timed := float32(0) // the time over which the homes have moved
	if c.started {
		timed = float32(seconds)
		c.follow(&world, timed)
	}
	c.world, c.started, c.placed[0] = world, true, pose.Matrix{X: world.X, Y: world.Y, Z: world.Z}
	c.findHomes(timed)
	steps := min(max(math.Ceil(seconds/longestStep-1e-3), 1), mostSteps)
	for range int(steps) {
		c.step(float32(min(seconds/steps, 1e3)))
	}
	// Only a scale or a position near the limits of a float32 overflows.
	for i := range c.weights {
		if w := &c.weights[i]; !finite.Usable(w.offset.Largest(), w.velocity.Largest(), w.home.Largest()) {
			c.reset()
		}
	}
}

// follow measures the character's move to a new place. After a sudden turn, or in no time, it turns the weights along.
func (c *springs) follow(world *pose.Matrix, seconds float32) {
	was := &c.world
	if seconds > 0 {
		measured := world.Origin.Minus(was.Origin).Times(1 / seconds)
		if !finite.Usable(measured.Largest()) {
			measured = vector{}
		}
		if measured.Minus(c.measured).Length() <= jolt*world.Stretch() {
			c.velocity = measured
		}
		c.measured = measured
	}
	least := min(world.X.Unit().Dot(was.X.Unit()), world.Y.Unit().Dot(was.Y.Unit()), world.Z.Unit().Dot(was.Z.Unit()))
	if turned := world.X != was.X || world.Y != was.Y || world.Z != was.Z; turned && (seconds == 0 || least < snapTurn) {
		turn := world.Child(was.PullMatrix(pose.UnitMatrix))
		for i := range c.weights {
			w := &c.weights[i]
			w.home, w.offset, w.velocity = turn.Direction(w.home), turn.Direction(w.offset), c.velocity.Add(turn.Direction(w.velocity.Minus(c.velocity)))
		}
	}
}

// place places a joint below its parent.
func (c *springs) place(joint int) {
	c.placed[1+joint] = c.placed[1+c.rig.Joints[joint].Parent].Child(c.locals[joint].Matrix())
}

// findHomes places the joints without their springs, and measures how the homes have moved.
func (c *springs) findHomes(seconds float32) {
	c.restoreAnimated()
	for joint := range c.placed[1:] {
		c.place(joint)
	}
	for i := range c.colliders {
		if capsule := &c.rig.Capsules[i]; 1+capsule.Joint < len(c.placed) {
			c.colliders[i] = solidOf(capsule, &c.placed[1+capsule.Joint])
		}
	}
	fastest := float32(jolt * c.world.Stretch())
	for i := range c.weights {
		w, s := &c.weights[i], &c.rig.Springs[i]
		m := &c.placed[1+s.Joint]
		home, own := m.Point(pose.VectorOf(s.Tail)), vector{}
		if seconds > 0 {
			if own = home.Minus(w.home).Times(1 / seconds); own.Length() > fastest {
				own = own.Unit().Times(fastest)
			}
		}
		w.home, w.pivot, w.drift = home, m.Origin, c.velocity.Add(own)
	}
}

// step moves each weight, and turns its joint. It works in the pose that the tick
// ends in, where a weight that stands still in the world moves against its drift.
func (c *springs) step(seconds float32) {
	scale := c.world.Stretch()
	var up vector
	if c.floored {
		up = c.world.Y.Unit()
	}
	for _, joint := range c.swinging {
		if i := c.onJoint[joint]; i >= 0 {
			local, above := &c.locals[joint], &c.placed[1+c.rig.Joints[joint].Parent]
			pivot, animated := above.Point(pose.VectorOf(local.Translation)), pose.QuaternionOf(&c.weights[i].animated)
			at, tail, size := c.move(i, pivot, up, seconds, scale), &c.rig.Springs[i].Tail, &local.Scale
			was := animated.Rotate(vector{X: float32(tail[0] * size[0]), Y: float32(tail[1] * size[1]), Z: float32(tail[2] * size[2])})
			local.Rotation = pose.Swing(was.Unit(), above.Pull(at.Minus(pivot)).Unit()).After(animated).Array()
		}
		c.place(joint)
	}
}

// move steps one weight by the implicit Euler method, and returns where it is.
// up leads away from the floor, and is zero if there is none.
func (c *springs) move(spring int, pivot, up vector, h, scale float32) vector {
	s, w, l := &c.rig.Springs[spring], &c.weights[spring], &c.links[spring]
	bone, start, gravity := w.home.Minus(w.pivot), w.home.Add(w.offset), pose.VectorOf(s.Gravity)
	length := bone.Length()
	if !(length > 1e-9) {
		w.offset, w.velocity = vector{}, w.drift
		return pivot
	}
	// The method itself damps a swing by the stiffness times the step, which counts toward the damping.
	drag := max(s.Damping, float32(s.Stiffness*h))
	pull := gravity.Plus(pivot.Add(bone).Minus(start), s.Stiffness).Plus(w.drift, drag-s.Damping)
	if l.above >= 0 {
		// Friction with the weight above keeps a swing from growing on its way down a chain.
		friction := sqrt(s.Stiffness + gravity.Length()/length)
		pull, drag = pull.Plus(c.weights[l.above].velocity, friction), drag+friction
	}
	velocity := w.velocity.Plus(pull, h).Times(1 / (1 + float32(drag*h)))
	direction := start.Plus(velocity.Minus(w.drift), h).Minus(pivot).Unit()
	if direction == (vector{}) {
		direction = bone.Unit()
	}
	at := pivot.Plus(direction, length)
	pushed := c.collide(at, pivot, length, s, l, scale)
	if height, margin := pivot.Dot(up), float32(s.Radius*scale); height > -1e-3*length && pushed.Dot(up) < margin && up != (vector{}) {
		pushed = onCircle(pushed, pivot, up, length, margin-height)
	}
	if w.offset = flushed(pushed.Minus(w.home)); h > 0 {
		// A push stops a weight, and carries it along, but does not throw it.
		moved := at.Minus(start)
		if out := pushed.Minus(at).Unit(); moved.Dot(out) < 0 {
			moved = moved.Across(out)
		}
		w.velocity = flushed(w.drift.Plus(moved, 1/h))
	}
	return pushed
}

// flushed rounds off what is below about 1e-13, so that a dying swing never reaches the slow, subnormal numbers.
func flushed(v vector) vector {
	small := vector{X: 1e-6, Y: 1e-6, Z: 1e-6}
	return v.Add(small).Minus(small)
}

// collide moves a weight out of its colliders, at the same distance from its pivot.
func (c *springs) collide(at, pivot vector, length float32, s *pose.Spring, l *link, scale float32) vector {
	const rounds = 3 // as leaving one collider may enter another
	margin := float32(s.Radius * scale)
	for round, touched := 0, true; touched && round < rounds; round++ {
		touched = false
		for i, k := range s.Colliders {
			collider := &c.colliders[k]
			core, apart := collider.nearest(at), float32((collider.Radius+margin)*l.room[i])
			if away := at.Minus(core); away.Dot(away) >= 0.9999*apart*apart {
				continue
			}
			// The weight goes to the nearest point of the circle where its own sphere meets the collider's.
			distance := core.Minus(pivot).Length()
			if !(distance > 1e-9) {
				continue
			}
			along := (float32(length*length) - float32(apart*apart) + float32(distance*distance)) / (2 * distance)
			at, touched = onCircle(at, pivot, core.Minus(pivot).Times(1/distance), length, along), true
		}
	}
	return at
}

// onCircle returns the point nearest to p that is at a length from a pivot, and so far along a unit axis from there.
func onCircle(p, pivot, axis vector, length, along float32) vector {
	along = min(max(along, -length), length)
	aside := p.Minus(pivot).Across(axis).Unit()
	if aside == (vector{}) {
		aside = axis.Perpendicular()
	}
	return pivot.Plus(axis, along).Plus(aside, sqrt((length-along)*(length+along)))
}
