package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

const (
	hero       = 0 // his entity
	heroHealth = 8
	reach      = 52 // of a blow, in pixels
	tick       = 1.0 / 60
)

type body struct {
	at   mgl64.Vec2 // the feet, in pixels
	push mgl64.Vec2 // from a blow, in pixels a tick
	yaw  float64
}

// intent is what the keys, or a raider's mind, ask for.
type intent struct {
	direction mgl64.Vec2
	speed     float64 // in meters a second
	attack    bool
}

type health struct {
	points    int
	sinceHurt float64
}

// world holds one slice for each component. An entity is an index into them.
type world struct {
	bodies    []body
	intents   []intent
	healths   []health
	animators []ebitenvat.Animator

	model       *ebitenvat.Model
	hearts      []mgl64.Vec2
	wave, score int
	events      []graph.FiredEvent
}

func newWorld(model *ebitenvat.Model) *world {
	w := &world{model: model}
	w.spawn(mgl64.Vec2{width / 2, height / 2}, heroHealth)
	w.animators[hero].SetPartVisible("Sword", false)
	return w
}

func (w *world) spawn(at mgl64.Vec2, points int) {
	w.bodies = append(w.bodies, body{at: at})
	w.intents = append(w.intents, intent{})
	w.healths = append(w.healths, health{points: points, sinceHurt: 1})
	w.animators = append(w.animators, ebitenvat.NewAnimator(w.model, nil))
}

func (w *world) remove(e int) {
	w.bodies = slices.Delete(w.bodies, e, e+1)
	w.intents = slices.Delete(w.intents, e, e+1)
	w.healths = slices.Delete(w.healths, e, e+1)
	w.animators = slices.Delete(w.animators, e, e+1)
}

func (w *world) alive(e int) bool { return w.healths[e].points > 0 }

// update runs the systems.
func (w *world) update() {
	w.reinforce()
	w.think()
	w.move()
	w.animate()
	w.fight()
	w.tidy()
}

// reinforce sends in a larger wave once the last is gone.
func (w *world) reinforce() {
	if len(w.bodies) > 1 {
		return
	}
	w.wave++
	for range 2 + 2*w.wave {
		side := float64(2*rand.IntN(2) - 1)
		w.spawn(mgl64.Vec2{width/2 + side*(width/2+30+100*rand.Float64()), height * rand.Float64()}, 2)
	}
}

// think sends the raiders at the hero.
func (w *world) think() {
	for e := hero + 1; e < len(w.intents); e++ {
		way := w.bodies[hero].at.Sub(w.bodies[e].at)
		switch {
		case !w.alive(hero):
			w.intents[e] = intent{}
		case way.Len() > 0.8*reach:
			w.intents[e] = intent{direction: way, speed: min(0.9+0.2*float64(w.wave), 2.2)}
		default:
			w.intents[e] = intent{direction: way, attack: rand.Float64() < tick}
		}
	}
}

func (w *world) move() {
	for e := range w.bodies {
		b, in := &w.bodies[e], w.intents[e]
		b.at, b.push = b.at.Add(b.push), b.push.Mul(0.85)
		if !w.alive(e) {
			continue
		}
		if in.direction.Len() > 0 {
			b.yaw += 0.25 * math.Remainder(camera.Heading(in.direction.Elem())-b.yaw, 2*math.Pi)
			if w.animators[e].InState("Move") {
				b.at = b.at.Add(in.direction.Normalize().Mul(in.speed * pixelsPerMeter * tick))
			}
		}
		for other := range w.bodies {
			if gap := b.at.Sub(w.bodies[other].at); gap.Len() < 28 && w.alive(other) {
				b.at = b.at.Add(gap.Mul(0.04))
			}
		}
	}
	at := &w.bodies[hero].at
	*at = mgl64.Vec2{mgl64.Clamp(at[0], 20, width-20), mgl64.Clamp(at[1], 70, height-10)}
}

// animate sets each graph's parameters from the other components.
func (w *world) animate() {
	for e := range w.animators {
		a, in := &w.animators[e], w.intents[e]
		a.SetFloat("speed", 0.8*a.Float("speed")+0.2*in.speed)
		a.SetBool("dead", !w.alive(e))
		a.SetBool("cheer", !w.alive(hero))
		if in.attack && a.InState("Move") {
			a.SetTrigger("attack")
		}
		a.Update()
	}
}

// fight lands each blow at the moment that its clip says.
func (w *world) fight() {
	for e := range w.animators {
		w.events = w.animators[e].AppendEvents(w.events[:0])
		for _, event := range w.events {
			if event.Name == "hit" && w.alive(e) {
				w.strike(e)
			}
		}
	}
}

func (w *world) strike(attacker int) {
	for e := range w.bodies {
		way := w.bodies[e].at.Sub(w.bodies[attacker].at)
		foe := (e == hero) != (attacker == hero)
		ahead := math.Cos(camera.Heading(way.Elem())-w.bodies[attacker].yaw) > -0.3
		if !foe || !ahead || !w.alive(e) || way.Len() > reach {
			continue
		}
		w.healths[e] = health{points: w.healths[e].points - 1}
		w.bodies[e].push = way.Mul(0.1)
		if e != hero && !w.alive(e) {
			if w.score++; w.score%3 == 0 {
				w.hearts = append(w.hearts, w.bodies[e].at)
			}
		}
	}
}

// tidy removes raiders who have faded away, and hearts that the hero picks up.
func (w *world) tidy() {
	for e := len(w.healths) - 1; e >= 0; e-- {
		if w.healths[e].sinceHurt += tick; e != hero && w.opacity(e) == 0 {
			w.remove(e)
		}
	}
	near := func(at mgl64.Vec2) bool { return at.Sub(w.bodies[hero].at).Len() < 24 }
	if i := slices.IndexFunc(w.hearts, near); i >= 0 && w.alive(hero) && w.healths[hero].points < heroHealth {
		w.healths[hero].points++
		w.hearts = slices.Delete(w.hearts, i, i+1)
	}
}

func (w *world) opacity(e int) float64 {
	if e == hero || w.alive(e) {
		return 1
	}
	return mgl64.Clamp(2.5-w.healths[e].sinceHurt, 0, 1)
}
