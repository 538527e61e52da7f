package main

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// facingOff returns a match in which the fighters stand within a sword's reach.
func facingOff(t *testing.T) *match {
	m := must(newMatch(must(ebitenvat.Load(assets.FS, "duelist.vat"))))
	m.fighters[0].options.Position[0], m.fighters[1].options.Position[0] = -0.5, 0.5
	t.Cleanup(func() {
		if err := errors.Join(m.fighters[0].err(), m.fighters[1].err()); err != nil {
			t.Error(err)
		}
	})
	return &m
}

// play lets the left fighter press the attack button at some ticks, and returns the states that he goes through.
func play(m *match, ticks int, presses ...int) (states []string) {
	for i := range ticks {
		m.step([2]input{{attack: slices.Contains(presses, i)}})
		states = append(states, m.fighters[0].animator.Current())
	}
	return slices.Compact(states)
}

func TestAComboNeedsEachPressNearItsCancelWindow(t *testing.T) {
	m := facingOff(t)
	if states := play(m, 160, 0, 20, 48); !slices.Equal(states, []string{"Slash", "Thrust", "Spin", "Move"}) {
		t.Errorf("the combo goes through %v", states)
	}
	if lost, least := fullHealth-m.fighters[1].health, damage["Slash"]+damage["Thrust"]+damage["Spin"]; lost < least || lost > least*3/2 {
		t.Errorf("three blows take %d, want %d or half as much again", lost, least)
	}
	if states := play(facingOff(t), 80, 0, 2); !slices.Equal(states, []string{"Slash", "Move"}) {
		t.Errorf("a press that comes far too early gives %v", states)
	}
}

func TestABlowFreezesBothAndAStunnedFightersBlowDoesNotLand(t *testing.T) {
	m := facingOff(t)
	for i := 0; m.hitStop == 0 && i < 60; i++ {
		m.step([2]input{{attack: i == 0}, {attack: i == 4}})
	}
	hand, hem := m.fighters[0].at("hand.r"), m.fighters[1].at("cape.tip")
	if play(m, hitStopTicks); m.blow.victim != 1 || m.fighters[0].at("hand.r") != hand || m.fighters[1].at("cape.tip") != hem {
		t.Errorf("they move during the hit-stop of %+v", m.blow)
	}
	if play(m, 60); m.fighters[0].health != fullHealth || m.fighters[0].at("hand.r") == hand {
		t.Errorf("afterwards the quicker one has a health of %d", m.fighters[0].health)
	}
}

func TestBothTurnAfterOneLeapsOverTheOther(t *testing.T) {
	m := facingOff(t)
	m.step([2]input{{leap: true}})
	last := m.fighters[0].options.Yaw
	for range 120 {
		m.step([2]input{})
		yaw := m.fighters[0].options.Yaw
		if math.Abs(yaw-last) > 0.3 {
			t.Fatalf("at tick %d his yaw jumps from %v to %v", m.ticks, last, yaw)
		}
		last = yaw
	}
	if a, b := &m.fighters[0], &m.fighters[1]; a.x() < b.x()+1 || math.Sin(a.options.Yaw) > -0.999 || math.Sin(b.options.Yaw) < 0.999 {
		t.Errorf("they end at %v and %v, with yaws of %v and %v", a.x(), b.x(), a.options.Yaw, b.options.Yaw)
	}
}

func TestAKnockedOutFighterComesToRestOnTheFloor(t *testing.T) {
	m := facingOff(t)
	loser := &m.fighters[1]
	loser.health = 1
	play(m, 300, 0)
	before := loser.at("head")
	if play(m, 30); !m.fighters[0].animator.InState("Cheer") || loser.at("head").Sub(before).Len() > 0.01 || before.X() < 1 {
		t.Errorf("his head goes from %v to %v", before, loser.at("head"))
	}
	for i, ball := range balls {
		if at := loser.at(ball.joint); at.Y() > 0.7 || at.Sub(loser.ragdoll.now[i]).Len() > 0.05 {
			t.Errorf("%s is at %v, and its ball at %v", ball.joint, at, loser.ragdoll.now[i])
		}
	}
	for _, s := range loser.options.Body.AppendSprings(nil) {
		if s.To.Y() < -0.01 {
			t.Errorf("the end of %s is under the floor, at %v", s.Joint, s.To)
		}
	}
}

func TestARewoundMatchPlaysTheSameAgainWithoutAllocating(t *testing.T) {
	m, h := facingOff(t), new(history)
	forward := func() {
		for range rewindTicks {
			h.save(m)
			m.step([2]input{m.computer(0), m.computer(1)})
		}
	}
	for knockedOut := 0; knockedOut < 10; {
		forward()
		var want match
		want.copyFrom(m)
		if h.rewind(m); m.ticks != want.ticks-rewindTicks || m.ticks > 5000 {
			t.Fatalf("it goes back from tick %d to %d", want.ticks, m.ticks)
		}
		forward()
		for i := range m.fighters {
			a, b := &m.fighters[i], &want.fighters[i]
			if a.animator.State() != b.animator.State() || a.health != b.health || a.x() != b.x() || a.ragdoll != b.ragdoll ||
				!bytes.Equal(must(a.options.Body.MarshalBinary()), must(b.options.Body.MarshalBinary())) {
				t.Fatalf("at tick %d fighter %d differs", m.ticks, i)
			}
			if a.health <= 0 {
				knockedOut++
			}
		}
	}
	if allocs := testing.AllocsPerRun(10, forward); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
