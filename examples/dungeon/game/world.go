package game

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/internal/wardrobe"
	"github.com/ebitenvat/vat/graph"
)

// tick is the length of a step in seconds.
const tick = 1.0 / 60

// world is the game without its picture. The same orders give the same game.
type world struct {
	models   wardrobe.Wardrobe
	kinds    []*kind
	level    *level
	hero     *hero
	monsters []monster // the living and the fallen
	count    int       // of the living, which is kept up
	slain    int
	seconds  float64

	slash, frost burst

	rand      *rand.Rand
	occupants [][]*monster // the living on each square
	events    []graph.FiredEvent
}

// burst is the place and time of the hero's last blow or spell.
type burst struct {
	at        mgl32.Vec3
	yaw, when float64
}

func newWorld(count int) (w *world, err error) {
	w = &world{
		level: newLevel(), count: count,
		slash: burst{when: math.Inf(-1)}, frost: burst{when: math.Inf(-1)}, rand: rand.New(rand.NewPCG(1, 0)),
	}
	w.occupants = make([][]*monster, len(w.level.steps))
	if w.hero, err = newHero(&w.models, middleOf(w.level.start)); err != nil {
		return nil, err
	}
	if w.kinds = newKinds(&w.models); w.models.Err() != nil {
		return nil, w.models.Err()
	}
	for range count {
		w.spawn(0)
	}
	return w, nil
}

func (w *world) between(low, high float64) float64 { return low + (high-low)*w.rand.Float64() }

// spawn adds a monster away from the hero, which takes some seconds to rise from the ground.
func (w *world) spawn(rising float64) {
	square := w.level.goal
	for w.level.stepsFrom(square) < earshot/2 {
		square = w.level.floor[w.rand.IntN(len(w.level.floor))]
	}
	k, yaw := w.kinds[w.rand.IntN(len(w.kinds))], w.between(-math.Pi, math.Pi)
	at := middleOf(square).Add(forward(yaw).Mul(float32(w.between(0, tile/3))))
	m := monster{kind: k, animator: k.Animator, at: at, yaw: yaw, course: yaw, health: k.health, rising: rising}
	m.animator.SetProgress(w.rand.Float64())
	w.monsters = append(w.monsters, m)
}

func (w *world) step(o orders) {
	w.seconds += tick
	w.hero.step(w, o)
	if square := squareAt(w.hero.at); square != w.level.goal {
		w.level.chart(square)
	}

	w.monsters = slices.DeleteFunc(w.monsters, func(m monster) bool { return !m.alive() && m.remains == 0 })
	for i := range w.occupants {
		w.occupants[i] = w.occupants[i][:0]
	}
	living := 0
	for i := range w.monsters {
		if m := &w.monsters[i]; m.alive() {
			square := w.level.index(squareAt(m.at))
			w.occupants[square], living = append(w.occupants[square], m), living+1
		}
	}
	for i := range w.monsters {
		w.monsters[i].step(w)
	}
	for range w.count - living {
		w.spawn(riseTime)
	}
}

// advance moves an animator on by a tick, and reports whether its blow lands.
func (w *world) advance(a *ebitenvat.Animator) bool {
	a.Advance(tick)
	w.events = a.AppendEvents(w.events[:0])
	return slices.ContainsFunc(w.events, func(e graph.FiredEvent) bool { return e.Name == "hit" })
}

// jostle returns the velocity with which the others push a monster away, and
// whether one of them is in its way.
func (w *world) jostle(m *monster) (push mgl32.Vec3, blocked bool) {
	repel := func(from mgl32.Vec3, radius float32) {
		if gap := distance(m.at, from); gap < m.radius()+radius {
			push = push.Add(forward(heading(m.at.Sub(from))).Mul(8 * (m.radius() + radius - gap)))
		}
	}
	repel(w.hero.at, heroRadius)
	ahead := m.at.Add(forward(m.course).Mul(m.radius() + 0.35))
	for _, d := range around {
		for _, other := range w.occupants[w.level.index(squareAt(m.at).Add(d))] {
			if other != m {
				repel(other.at, other.radius())
				blocked = blocked || other.speed < walk && distance(ahead, other.at) < other.radius()+0.15
			}
		}
	}
	return push, blocked
}

// cut hurts the monsters in the arc of the hero's sword.
func (w *world) cut(from mgl32.Vec3, yaw float64) {
	w.slash = burst{from, yaw, w.seconds}
	for i := range w.monsters {
		m := &w.monsters[i]
		if m.alive() && distance(m.at, from) < swordReach+m.radius() && math.Abs(angle(yaw, heading(m.at.Sub(from)))) < swordArc {
			if m.hurt(from); !m.alive() {
				w.slain++
			}
		}
	}
}

func (w *world) freezeAround(center mgl32.Vec3) {
	w.frost = burst{at: center, when: w.seconds}
	for i := range w.monsters {
		if m := &w.monsters[i]; m.alive() && distance(m.at, center) < frostReach {
			m.frozen, m.speed, m.shove = frozenTime, 0, mgl32.Vec3{}
		}
	}
}
