package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/effects"
)

const (
	earshot = 13 // squares, within which a monster comes for the hero

	// These are in seconds.
	riseTime, frozenTime   = 1.2, 3.5
	fallTime, dissolveTime = 0.3, 1.3
	corpseTime             = 20
)

type monster struct {
	kind     *kind
	animator ebitenvat.Animator

	at, shove   mgl32.Vec3 // shove is the velocity that a blow has given it
	yaw, course float64    // the way it faces, and the way it wants to
	speed       float64
	health      int
	strolling   bool

	// These count down, in seconds.
	flash, wait, frozen, rising float64
	remains                     float64 // until it is gone, once it is dead
}

func (m *monster) alive() bool { return m.health > 0 }

func (m *monster) radius() float32 { return float32(0.15 + 0.35*m.kind.Scale) }

func (m *monster) hurt(from mgl32.Vec3) {
	m.flash, m.frozen, m.wait = 0.9, min(m.frozen, 0.2), 0.4
	m.shove = forward(heading(m.at.Sub(from))).Mul(float32(7 / m.kind.Scale))
	if m.health--; m.alive() {
		return
	}
	m.animator.SetBool("dead", true)
	if m.remains = fallTime + dissolveTime; m.kind.corpse {
		m.remains += corpseTime
	}
}

func (m *monster) step(w *world) {
	m.flash, m.wait, m.frozen = ease(m.flash, 0, 5), ease(m.wait, 0, 1), ease(m.frozen, 0, 1)
	m.rising, m.remains = ease(m.rising, 0, 1), ease(m.remains, 0, 1)
	if m.frozen > 0 {
		return
	}
	if m.shove = m.shove.Mul(0.88); m.shove.Len() < 0.05 {
		m.shove = mgl32.Vec3{}
	}
	velocity := m.shove
	if m.alive() {
		push, blocked := w.jostle(m)
		m.speed = ease(m.speed, m.decide(w, blocked), 9)
		m.yaw = turn(m.yaw, m.course, 6)
		m.animator.SetFloat("speed", m.speed)
		velocity = velocity.Add(push).Add(forward(m.yaw).Mul(float32(m.speed * m.kind.Scale)))
	}
	if velocity.Len() > 0 {
		m.at = w.level.slide(m.at, velocity.Mul(tick), min(m.radius(), tile/3))
	}
	if w.advance(&m.animator) && m.alive() && m.reaches(w.hero) {
		w.hero.hurt(0.06 * m.kind.Scale)
	}
}

func (m *monster) reaches(h *hero) bool { return distance(m.at, h.at) < heroRadius+m.radius()+0.7 }

// decide sets the monster's course, and returns the pace that it wants.
func (m *monster) decide(w *world, blocked bool) float64 {
	square := squareAt(m.at)
	switch steps := w.level.stepsFrom(square); {
	case steps > earshot:
		return m.stroll(w, blocked)
	case steps > 2:
		m.course = heading(middleOf(w.level.next(square)).Sub(middleOf(square)))
	default:
		m.course = heading(w.hero.at.Sub(m.at))
	}
	switch {
	case m.wait > 0:
	case !w.hero.alive() || blocked:
		m.wait = w.between(0.6, 1.6)
		m.animator.SetBool("cheer", !w.hero.alive() || w.rand.IntN(5) == 0)
	case m.reaches(w.hero):
		m.wait = w.between(1.2, 2)
		m.animator.SetBool("cheer", false)
		m.animator.SetTrigger("attack")
	default:
		m.animator.SetBool("cheer", false)
		return m.kind.pace
	}
	return 0
}

// stroll has a monster that has not heard the hero walk and stand by turns.
func (m *monster) stroll(w *world, blocked bool) float64 {
	if m.wait == 0 {
		m.wait, m.strolling = w.between(1.5, 4), w.rand.IntN(3) > 0
		m.course += w.between(-math.Pi/2, math.Pi/2)
		m.animator.SetBool("cheer", false)
	}
	if m.strolling = m.strolling && !blocked && w.level.open(squareAt(m.at.Add(forward(m.course)))); m.strolling {
		return walk
	}
	return 0
}

func (m *monster) options() ebitenvat.DrawOptions {
	op := m.kind.Options
	op.Position, op.Yaw, op.Flash = m.at, m.yaw, m.flash
	switch {
	case !m.alive() && m.remains < dissolveTime:
		op.Effect, op.EffectValues = effects.Dissolve(), mgl32.Vec3{float32(1 - m.remains/dissolveTime), m.kind.cold}
	case m.frozen > 0:
		op.Effect, op.EffectValues = effects.Freeze(), mgl32.Vec3{float32(min(0.9, 3*m.frozen))}
	case m.rising > 0:
		op.Position[1], op.Clip = float32(-1.8*m.kind.Scale*m.rising/riseTime), true
	}
	return op
}
