package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
)

const (
	arenaEdge    = 3.1  // meters from the middle
	closest      = 1.05 // that two fighters stand
	hitStopTicks = 7
	rewindTicks  = 8
)

// damage is what each move takes from the foe. A blow to the head takes half as much again.
var damage = map[string]int{"Slash": 6, "Thrust": 8, "Spin": 12}

// match is all that the future depends on, so a copy of it is a point to rewind to.
type match struct {
	fighters [2]fighter
	ticks    int
	hitStop  int // the ticks for which both still stand frozen
	blow     blow
}

// blow is the latest hit.
type blow struct {
	ebitenvat.Hit
	victim, tick, damage int
}

func newMatch(model *ebitenvat.Model) (m match, err error) {
	for i := 0; i < len(m.fighters) && err == nil; i++ {
		m.fighters[i], err = newFighter(model, float32(4*i-2))
	}
	return m, err
}

func (m *match) copyFrom(src *match) {
	for i := range m.fighters {
		m.fighters[i].copyFrom(&src.fighters[i])
	}
	m.ticks, m.hitStop, m.blow = src.ticks, src.hitStop, src.blow
}

func (m *match) step(inputs [2]input) {
	m.ticks++
	for i, in := range inputs {
		m.fighters[i].press(in)
	}
	if m.hitStop > 0 {
		m.hitStop--
		return
	}
	for i, in := range inputs {
		if f := &m.fighters[i]; f.health > 0 {
			f.move(in, &m.fighters[1-i])
		}
	}
	m.keepApart()
	for i := range m.fighters {
		m.fighters[i].pose()
	}

	// Both swords are tested before either hurts, so that a trade is fair.
	var hits [2]ebitenvat.Hit
	var met [2]bool
	for i := range m.fighters {
		hits[i], met[i] = m.fighters[i].strikes(&m.fighters[1-i])
	}
	for i, hit := range hits {
		if met[i] {
			m.land(i, hit)
		}
	}
}

func (m *match) land(attacker int, hit ebitenvat.Hit) {
	f, foe := &m.fighters[attacker], &m.fighters[1-attacker]
	m.blow = blow{hit, 1 - attacker, m.ticks, damage[f.animator.Current()]}
	if hit.Joint == "head" {
		m.blow.damage += m.blow.damage / 2
	}
	f.landed, m.hitStop = true, hitStopTicks
	if foe.suffer(m.blow.damage, hit.Point, f.facing()); foe.health <= 0 {
		m.hitStop *= 3
	}
}

// keepApart keeps the fighters in the arena, and out of each other unless one is in the air or down.
func (m *match) keepApart() {
	a, b := &m.fighters[0], &m.fighters[1]
	apart := float64(b.x() - a.x())
	push := float32(math.Copysign(min(max(closest-math.Abs(apart), 0)/2, 0.06), apart))
	if a.animator.InState("Leap") || b.animator.InState("Leap") || min(a.health, b.health) <= 0 {
		push = 0
	}
	a.options.Position[0] = mgl32.Clamp(a.options.Position[0]-push, -arenaEdge, arenaEdge)
	b.options.Position[0] = mgl32.Clamp(b.options.Position[0]+push, -arenaEdge, arenaEdge)
}

// computer plays a fighter. It goes by the match alone, so it plays the same after a rewind.
func (m *match) computer(i int) (in input) {
	f, foe := &m.fighters[i], &m.fighters[1-i]
	apart := float64(foe.x() - f.x())
	const moods = "a.a-la.a-a.l" // attack, wait, retreat or leap, for 50 ticks each
	switch mood := moods[(m.ticks/50+5*i)%len(moods)]; {
	case f.animator.HasTag("attack"):
		in.attack = f.landed && foe.health > 0 && f.animator.InEvent("cancel")
	case foe.health <= 0 || foe.animator.InState("Hurt"): // it is a sporting opponent
	case mood == '-':
		in.move = -math.Copysign(1, apart)
	case mood != '.' && math.Abs(apart) > 1.2:
		in.move = math.Copysign(1, apart)
	default:
		in.attack, in.leap = mood == 'a', mood == 'l'
	}
	return in
}

// history keeps the matches of the last two seconds.
type history struct {
	saved [15 * rewindTicks]match
	count int
}

// save is called before each step.
func (h *history) save(m *match) {
	h.saved[m.ticks%len(h.saved)].copyFrom(m)
	h.count = min(h.count+1, len(h.saved))
}

// rewind takes a match back by rewindTicks, if that many are kept.
func (h *history) rewind(m *match) {
	if h.count >= rewindTicks {
		h.count -= rewindTicks
		m.copyFrom(&h.saved[(m.ticks-rewindTicks)%len(h.saved)])
	}
}
