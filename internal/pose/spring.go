package pose

import (
	"math"
	"slices"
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

// weight is the state of a spring.
type weight struct {
	animated quaternion // the joint's rotation without the spring
	home     Vector     // where the weight would be without any spring
	offset   Vector     // from home
	velocity Vector     // in the world

	drift, pivot Vector // for the step under way: home's velocity, and where the joint would be
}

// motion is how the character has moved.
type motion struct {
	started bool
	world   Matrix
	// measured is the last tick's move over its time. velocity is the same, except that it ignores teleports.
	measured, velocity Vector
}

// chains is what stepping needs to know of a rig's springs.
type chains struct {
	springOf []int // for each joint, or -1
	joints   int   // how many joints, from the first, hold the springs and their colliders
	// swinging holds the joints that have springs, and those between them, in order.
	swinging []int
	links    []link // for each spring
	// floored says that the model stands on y = 0, so that is a floor for its springs to lie on.
	floored bool
}

type link struct {
	above int // the nearest spring above, or -1
	// room is, for each collider, the share of the usual distance that the weight keeps from its axis.
	room []float32
}

func newChains(r *Rig) *chains {
	c := &chains{springOf: slices.Repeat([]int{-1}, len(r.Joints))}
	rest := make([]Placed, len(r.Joints))
	r.Place(rest, r.rests)
	var lowest, highest float32
	for i := range rest {
		lowest, highest = min(lowest, rest[i].Origin.Y), max(highest, rest[i].Origin.Y)
	}
	for i := range r.Springs {
		s := &r.Springs[i]
		c.springOf[s.Joint], c.joints = i, max(c.joints, s.Joint+1)
		l, between := link{above: -1}, []int{s.Joint}
		for joint := r.Joints[s.Joint].Parent; joint >= 0 && l.above < 0; joint = r.Joints[joint].Parent {
			l.above, between = c.springOf[joint], append(between, joint)
		}
		if l.above < 0 {
			between = between[:1]
		}
		c.swinging = append(c.swinging, between...)
		tail := rest[s.Joint].Point(VectorOf(s.Tail))
		lowest = min(lowest, tail.Y)
		for _, k := range s.Colliders {
			capsule := &r.Capsules[k]
			// A fitted capsule may hold a weight at rest, as a chest does the top of a cape. That weight only gets no deeper.
			solid, room := capsule.place(&rest[capsule.Joint].Matrix), float32(1)
			if !capsule.SpringsOnly {
				room = clamp01(solid.nearest(tail).minus(tail).length() / (solid.Radius + s.Radius))
			}
			l.room, c.joints = append(l.room, room), max(c.joints, capsule.Joint+1)
		}
		c.links = append(c.links, l)
	}
	c.floored = lowest > -highest/20 // a toe's joint may be a little under the floor
	slices.Sort(c.swinging)
	c.swinging = slices.Compact(c.swinging)
	return c
}

// ResetSprings makes the springs start again from the animated pose.
func (b *Body) ResetSprings() {
	b.motion = motion{}
	for i := range b.weights {
		b.weights[i] = weight{animated: b.weights[i].animated}
		b.locals[b.rig.Springs[i].Joint].Rotation, b.stale = b.weights[i].animated.array(), 0
	}
}

// Advance moves the springs on, for a character that a matrix places in the world.
// With no time, they keep their shape.
func (b *Body) Advance(seconds float64, world *Matrix) {
	if len(b.weights) == 0 {
		return
	}
	if !(seconds >= 1e-6) {
		seconds = 0
	}
	c, around := b.rig.chains(), centered(world)
	b.findHomes(c, &around, float32(seconds), b.motion.follow(world, float32(seconds)))
	steps := min(max(math.Ceil(seconds/longestStep-1e-3), 1), mostSteps)
	for range int(steps) {
		b.step(c, &around, float32(min(seconds/steps, 1e3)))
	}
	b.stale = min(b.stale, c.swinging[0])
	// Only a scale or a position near the limits of a float32 overflows.
	for i := range b.weights {
		if w := &b.weights[i]; !(w.offset.Largest() <= largest && w.velocity.Largest() <= largest && w.home.Largest() <= largest) {
			b.ResetSprings()
		}
	}
}

// follow notes the character's new place.
func (m *motion) follow(world *Matrix, seconds float32) carrier {
	was, started := m.world, m.started
	if m.world, m.started = *world, true; !started {
		return carrier{fresh: true}
	}
	if seconds > 0 {
		measured := world.Origin.minus(was.Origin).times(1 / seconds)
		if !(measured.Largest() <= largest) {
			measured = Vector{}
		}
		if measured.minus(m.measured).length() <= jolt*world.stretch() {
			m.velocity = measured
		}
		m.measured = measured
	}
	least := min(world.X.unit().dot(was.X.unit()), world.Y.unit().dot(was.Y.unit()), world.Z.unit().dot(was.Z.unit()))
	if seconds == 0 || least < snapTurn {
		turn := was.pullMatrix(unitMatrix)
		return carrier{turn: world.child(turn), turns: world.X != was.X || world.Y != was.Y || world.Z != was.Z}
	}
	return carrier{}
}

// carrier says how the weights come to a character's new place.
type carrier struct {
	fresh bool // they start at home, at rest
	turns bool // they turn with the character at once
	turn  Matrix
}

// findHomes places the joints without their springs, and measures how the homes have moved.
func (b *Body) findHomes(c *chains, around *Matrix, seconds float32, carry carrier) {
	r := b.rig
	for i := range b.weights {
		b.locals[r.Springs[i].Joint].Rotation = b.weights[i].animated.array()
	}
	for i := range b.around {
		b.around[i] = b.locals[i].Matrix()
		b.around[i].follow(b.parent(i, around))
	}
	for i := range b.colliders {
		if capsule := &r.Capsules[i]; capsule.Joint < c.joints {
			b.colliders[i] = capsule.place(&b.around[capsule.Joint])
		}
	}
	fastest := float32(jolt * around.stretch())
	for i := range b.weights {
		w, m := &b.weights[i], &b.around[r.Springs[i].Joint]
		if carry.turns {
			w.home, w.offset = carry.turn.Direction(w.home), carry.turn.Direction(w.offset)
			w.velocity = b.motion.velocity.add(carry.turn.Direction(w.velocity.minus(b.motion.velocity)))
		}
		home, own := m.Point(VectorOf(r.Springs[i].Tail)), Vector{}
		if seconds > 0 && !carry.fresh {
			if own = home.minus(w.home).times(1 / seconds); own.length() > fastest {
				own = own.unit().times(fastest)
			}
		}
		w.home, w.pivot, w.drift = home, m.Origin, b.motion.velocity.add(own)
	}
}

func (b *Body) parent(joint int, around *Matrix) *Matrix {
	if parent := b.rig.Joints[joint].Parent; parent >= 0 {
		return &b.around[parent]
	}
	return around
}

// step moves each weight, and turns its joint. It works in the pose that the tick
// ends in, where a weight that stands still in the world moves against its drift.
func (b *Body) step(c *chains, around *Matrix, seconds float32) {
	scale := around.stretch()
	var up Vector
	if c.floored {
		up = around.Y.unit()
	}
	for _, joint := range c.swinging {
		local, above := &b.locals[joint], b.parent(joint, around)
		if i := c.springOf[joint]; i >= 0 {
			s, w := &b.rig.Springs[i], &b.weights[i]
			pivot := above.Point(VectorOf(local.Translation))
			at := b.move(i, &c.links[i], pivot, up, seconds, scale)
			size := VectorOf(local.Scale)
			tail := w.animated.rotate(Vector{float32(s.Tail[0] * size.X), float32(s.Tail[1] * size.Y), float32(s.Tail[2] * size.Z)})
			local.Rotation = swing(tail.unit(), above.pull(at.minus(pivot)).unit()).after(w.animated).array()
		}
		b.around[joint] = local.Matrix()
		b.around[joint].follow(above)
	}
}

// move steps one weight by the implicit Euler method, and returns where it is.
// up leads away from the floor, and is zero if there is none.
func (b *Body) move(spring int, l *link, pivot, up Vector, h, scale float32) Vector {
	s, w := &b.rig.Springs[spring], &b.weights[spring]
	bone, start, gravity := w.home.minus(w.pivot), w.home.add(w.offset), VectorOf(s.Gravity)
	length := bone.length()
	if !(length > 1e-9) {
		w.offset, w.velocity = Vector{}, w.drift
		return pivot
	}
	// The method itself damps a swing by the stiffness times the step, which counts toward the damping.
	drag := max(s.Damping, float32(s.Stiffness*h))
	pull := gravity.plus(pivot.add(bone).minus(start), s.Stiffness).plus(w.drift, drag-s.Damping)
	if l.above >= 0 {
		// Friction with the weight above keeps a swing from growing on its way down a chain.
		friction := sqrt(s.Stiffness + gravity.length()/length)
		pull, drag = pull.plus(b.weights[l.above].velocity, friction), drag+friction
	}
	velocity := w.velocity.plus(pull, h).times(1 / (1 + float32(drag*h)))
	direction := start.plus(velocity.minus(w.drift), h).minus(pivot).unit()
	if direction == (Vector{}) {
		direction = bone.unit()
	}
	at := pivot.plus(direction, length)
	pushed := b.collide(at, pivot, length, s, l, scale)
	if height, margin := pivot.dot(up), float32(s.Radius*scale); height > -1e-3*length && pushed.dot(up) < margin && up != (Vector{}) {
		pushed = onCircle(pushed, pivot, up, length, margin-height)
	}
	if w.offset = flushed(pushed.minus(w.home)); h > 0 {
		// A push stops a weight, and carries it along, but does not throw it.
		moved := at.minus(start)
		if out := pushed.minus(at).unit(); moved.dot(out) < 0 {
			moved = moved.across(out)
		}
		w.velocity = flushed(w.drift.plus(moved, 1/h))
	}
	return pushed
}

// flushed rounds off what is below about 1e-13, so that a dying swing never reaches the slow, subnormal numbers.
func flushed(v Vector) Vector {
	small := Vector{1e-6, 1e-6, 1e-6}
	return v.add(small).minus(small)
}

// collide moves a weight out of its colliders, at the same distance from its pivot.
func (b *Body) collide(at, pivot Vector, length float32, s *Spring, l *link, scale float32) Vector {
	const rounds = 3 // as leaving one collider may enter another
	margin := float32(s.Radius * scale)
	for round, touched := 0, true; touched && round < rounds; round++ {
		touched = false
		for i, k := range s.Colliders {
			solid := &b.colliders[k]
			core, apart := solid.nearest(at), float32((solid.Radius+margin)*l.room[i])
			if away := at.minus(core); away.dot(away) >= 0.9999*apart*apart {
				continue
			}
			// The weight goes to the nearest point of the circle where its own sphere meets the collider's.
			distance := core.minus(pivot).length()
			if !(distance > 1e-9) {
				continue
			}
			along := (float32(length*length) - float32(apart*apart) + float32(distance*distance)) / (2 * distance)
			at, touched = onCircle(at, pivot, core.minus(pivot).times(1/distance), length, along), true
		}
	}
	return at
}

// onCircle returns the point nearest to p that is at a length from a pivot, and so far along a unit axis from there.
func onCircle(p, pivot, axis Vector, length, along float32) Vector {
	along = min(max(along, -length), length)
	aside := p.minus(pivot).across(axis).unit()
	if aside == (Vector{}) {
		aside = axis.perpendicular()
	}
	return pivot.plus(axis, along).plus(aside, sqrt((length-along)*(length+along)))
}

// EachSpring visits the joints that swing, from the joint to its weight, in model space.
func (b *Body) EachSpring(visit func(joint int, solid Solid)) {
	for i := range b.rig.Springs {
		s := &b.rig.Springs[i]
		m := b.place(s.Joint)
		visit(s.Joint, Solid{m.Origin, m.Point(VectorOf(s.Tail)), s.Radius})
	}
}
