package field

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The paces, in meters a second, at which the squire's feet do not slide.
const (
	Walk = 0.9
	Run  = 2.5
)

const (
	acceleration = 6    // meters a second, each second
	turnRate     = 9    // radians a second
	swingSeconds = 0.37 // until a blow lands
	lieSeconds   = 5    // until one who fell has faded away
)

// Duty is what a soldier is busy with.
type Duty uint8

// The duties, in the order in which they come.
const (
	InRank Duty = iota
	Charging
	Guarding
	Swinging
	Fallen
	Celebrating
	Returning
)

// Soldier is one of either army.
type Soldier struct {
	At         mgl32.Vec2 // x and z
	Yaw, Speed float32
	// Flash is 1 when he is hit. Alpha fades the fallen out and their replacements in.
	Flash, Alpha float32
	// Since is how many seconds ago his Duty began.
	Since    float32
	Army     uint8 // 0 in the west, 1 in the east
	Duty     Duty
	Cheering bool
	// Changed is set with Speed, Duty or Cheering, and Swung when a blow starts.
	// Whoever animates him clears both.
	Changed, Swung bool

	health     int8
	place      uint16 // of his company in the queue
	wait       float32
	home, spot mgl32.Vec2 // where he stands in rank, and where he fights
	guard      float32    // the yaw that faces his foe
	aisle      float32    // the z along which he returns
}

func (s *Soldier) side() float32    { return 2*float32(s.Army) - 1 }
func (s *Soldier) forward() float32 { return -s.side() * math.Pi / 2 }

func (s *Soldier) begin(duty Duty, wait float32) {
	s.Duty, s.wait, s.Since = duty, wait, 0
	s.Cheering, s.Changed = duty == Celebrating, true
}

func (s *Soldier) setCheering(cheering bool) {
	s.Changed = s.Changed || cheering != s.Cheering
	s.Cheering = cheering
}

func (f *Field) act(i int, dt float32) {
	s := &f.Soldiers[i]
	s.Since += dt
	if s.Flash > 0 {
		s.Flash = max(0, s.Flash-5*dt)
	}
	if s.Duty == Fallen {
		s.Alpha = mgl32.Clamp(lieSeconds-s.Since, 0, 1)
	} else if s.Alpha < 1 {
		s.Alpha = min(1, s.Alpha+dt)
	}
	if s.wait -= dt; s.wait > 0 {
		s.pace(0, dt)
		return
	}

	switch s.Duty {
	case InRank:
		// He stands turned a little toward the viewer, to show his face.
		if s.approach(s.home, Walk, dt) && s.turn(0.6*s.forward(), dt) {
			// Those who are next urge the others on.
			s.setCheering(s.place == 0 && f.rand.IntN(3) == 0)
			s.wait = f.between(1, 3)
		}
	case Charging:
		if s.approach(s.spot, Run, dt) && s.turn(s.guard, dt) {
			s.begin(Guarding, f.between(0, 0.5))
		}
	case Guarding, Swinging:
		f.fight(s, f.foe(i))
	case Fallen:
		s.At, s.Yaw = s.home.Add(mgl32.Vec2{s.side() * 5, 0}), s.forward()
		s.begin(InRank, 0)
	case Celebrating:
		s.begin(Returning, 0.2)
	case Returning:
		s.withdraw(dt)
	}
}

func (f *Field) fight(s, foe *Soldier) {
	switch {
	case foe == s || foe.Duty == Fallen:
		s.begin(Celebrating, f.between(1.5, 3))
	case foe.Duty == Charging:
		s.wait = f.between(0, 0.3)
	case s.Duty == Guarding:
		s.begin(Swinging, swingSeconds)
		s.Swung = true
	default:
		s.begin(Guarding, f.between(0.5, 1.2))
		foe.Flash = 1
		if foe.health--; foe.health <= 0 {
			foe.begin(Fallen, lieSeconds)
		}
	}
}

// withdraw runs out to the aisle, back along it, and in to his place.
func (s *Soldier) withdraw(dt float32) {
	switch {
	case s.side()*(s.home[0]-s.At[0]) < 1:
		s.begin(InRank, 0)
	case mgl32.Abs(s.aisle-s.At[1]) > 0.3:
		s.approach(mgl32.Vec2{s.At[0] + s.side(), s.aisle}, Run, dt)
	default:
		s.approach(mgl32.Vec2{s.home[0], s.At[1]}, Run, dt)
	}
}

// approach moves toward a point, and reports whether he has stopped on it.
func (s *Soldier) approach(to mgl32.Vec2, top, dt float32) bool {
	dx, dz := to[0]-s.At[0], to[1]-s.At[1]
	distance := float32(math.Sqrt(float64(dx*dx + dz*dz)))
	if distance <= s.Speed*dt+0.01 {
		s.At = to
		s.pace(0, dt)
		return s.Speed == 0
	}
	if distance > 1.2*companyGap {
		top = Run // he has fallen behind
	}
	s.pace(top, dt)
	if distance > 0.3 { // a last shuffle is not worth turning for
		s.turn(heading(dx, dz), dt)
	}
	step := min(1, s.Speed*dt/distance)
	s.At[0] += dx * step
	s.At[1] += dz * step
	return false
}

func (s *Soldier) pace(speed, dt float32) {
	if s.Speed != speed {
		s.Speed = mgl32.Clamp(speed, s.Speed-2*acceleration*dt, s.Speed+acceleration*dt)
		s.Changed = true
	}
}

// turn turns the short way toward yaw, and reports whether he faces it.
func (s *Soldier) turn(yaw, dt float32) bool {
	if yaw-s.Yaw > math.Pi {
		s.Yaw += 2 * math.Pi
	} else if s.Yaw-yaw > math.Pi {
		s.Yaw -= 2 * math.Pi
	}
	s.Yaw = mgl32.Clamp(yaw, s.Yaw-turnRate*dt, s.Yaw+turnRate*dt)
	return s.Yaw == yaw
}

// heading is math.Atan2(dx, dz) to within 0.08 radians, at a fraction of the cost.
func heading(dx, dz float32) float32 {
	yaw := math.Pi / 2 * (1 - dz/(mgl32.Abs(dx)+mgl32.Abs(dz)))
	if dx < 0 {
		return -yaw
	}
	return yaw
}
