package game

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEveryFloorSquareCanBeReachedAndNoneIsOnTheEdge(t *testing.T) {
	l := newLevel()
	for y, row := range l.rows {
		if len(row) != l.size.X {
			t.Fatalf("row %d has %d squares, not %d", y, len(row), l.size.X)
		}
	}
	for _, s := range l.floor {
		if l.stepsFrom(s) == math.MaxInt || s.X == 0 || s.Y == 0 || s.X == l.size.X-1 || s.Y == l.size.Y-1 {
			t.Errorf("square %v is shut in, or open to the outside", s)
		}
	}
}

func TestALongFightKeepsAThousandAliveAndOutOfTheWalls(t *testing.T) {
	w := must(newWorld(1000))
	for range 20 * 60 {
		w.step(w.autopilot())
		living := 0
		for i := range w.monsters {
			m := &w.monsters[i]
			if m.alive() {
				living++
			}
			if !w.level.open(squareAt(m.at)) || m.animator.Err() != nil {
				t.Fatalf("after %.2f s, a %s is at %v, with error %v", w.seconds, m.kind.Model, m.at, m.animator.Err())
			}
		}
		if living != 1000 {
			t.Fatalf("after %.2f s, %d are alive", w.seconds, living)
		}
	}
	if w.slain < 20 || w.hero.animator.Err() != nil {
		t.Errorf("the hero has slain %d, with error %v", w.slain, w.hero.animator.Err())
	}
}

func TestTheHeroSwingsOnTheRunAndFacesTheCursor(t *testing.T) {
	w := must(newWorld(0))
	h, start := w.hero, w.hero.at
	// He runs along +Z, with the cursor far ahead and 45° to the side.
	o := orders{move: mgl32.Vec3{0, 0, 1}, target: start.Add(mgl32.Vec3{-1000, 0, 1000})}
	for range 40 {
		w.step(o)
	}
	var sum mgl32.Vec3 // over one stride, in which his shoulders sway
	for range 28 {
		w.step(o)
		head, _ := h.animator.WorldSocket("head", h.options())
		sum = sum.Add(head.Col(2).Vec3())
	}
	if looks := heading(sum); math.Abs(looks+math.Pi/4) > 0.15 || math.Abs(h.yaw) > 0.01 {
		t.Errorf("he looks along yaw %.2f and runs along %.2f, want -0.79 and 0", looks, h.yaw)
	}

	o.swing = true
	for range 20 {
		w.step(o)
	}
	if !h.animator.InState("Move") || !h.animator.Layer("Upper").InState("Swing") || w.slash.when < 0 || h.at[2] < start[2]+5 {
		t.Errorf("he has run to %v from %v, and struck at %v s", h.at, start, w.slash.when)
	}
}

func TestTheSlainDissolveOrStayAsCorpses(t *testing.T) {
	for _, b := range breeds {
		w := must(newWorld(0))
		w.kinds = []*kind{{b, w.models.Dress(b.Outfit)}}
		w.spawn(0)
		w.monsters[0].at = w.hero.at.Add(mgl32.Vec3{0, 0, 2})
		for i := 0; w.slain == 0; i++ {
			if w.step(w.autopilot()); i > 20/tick {
				t.Fatalf("the hero cannot slay one %+v", b)
			}
		}
		for range 5 * 60 {
			w.step(orders{})
		}
		if stays := len(w.monsters) == 1 && w.monsters[0].animator.Finished(); stays != b.corpse {
			t.Errorf("%+v: %d are left", b, len(w.monsters))
		}
	}
}

func TestAFallenHeroRisesInABurstOfFrost(t *testing.T) {
	w := must(newWorld(0))
	w.hero.hurt(1)
	for range 2 * 60 {
		w.step(orders{move: mgl32.Vec3{1, 0, 0}, swing: true, frost: true})
	}
	if !w.hero.animator.InState("Death") || w.hero.at != middleOf(w.level.start) || w.slash.when > 0 || w.frost.when > 0 {
		t.Fatal("the fallen hero takes orders")
	}
	w.spawn(0)
	m := &w.monsters[0]
	m.at = w.hero.at.Add(mgl32.Vec3{0, 0, 2})
	for range 2 * 60 {
		w.step(orders{})
	}
	before := m.animator.State()
	if w.step(orders{}); !w.hero.animator.InState("Move") || m.frozen == 0 || m.animator.State() != before {
		t.Errorf("the hero has health %v, and the monster is frozen for %v s", w.hero.health, m.frozen)
	}
}
