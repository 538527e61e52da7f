package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	dungeon "github.com/ebitenvat/vat/examples/dungeon/game"
	"github.com/ebitenvat/vat/examples/horde/battle"
)

// demo is one of the project's games, with its default options.
type demo interface {
	Step()
	Draw(screen *ebiten.Image)
	// DrawFloor is the game's own drawing, with a plain sprite for each thing in view.
	DrawFloor(screen *ebiten.Image)
	Renderer() *ebitenvat.Renderer
}

var demos = []trial{
	{"demo-horde", func(s *stage) error {
		g, err := battle.New(battle.Options{Count: battle.DefaultCount})
		if err != nil {
			return err
		}
		g.LayoutF(width, height)
		return play(s, g, battle.DefaultCount)
	}},
	{"demo-dungeon", func(s *stage) error {
		const monsters = 1000
		g, err := dungeon.New(monsters, 0)
		if err != nil {
			return err
		}
		return play(s, g, monsters)
	}},
}

// play times a demo beside its floor, in its first second and after ten.
func play(s *stage, d demo, count int) error {
	defer d.Renderer().Deallocate()
	switches := 0
	draw := func(screen *ebiten.Image) {
		d.Step()
		d.Draw(screen)
		switches = max(switches, d.Renderer().Stats().TargetSwitches)
	}
	floor := func(screen *ebiten.Image) {
		d.Step()
		d.DrawFloor(screen)
	}
	for _, wait := range []int{0, settlingFrames} {
		for range wait {
			s.frame(draw)
		}
		t := s.compare(*frames, draw, floor)
		notes := fmt.Sprintf("after %d frames: %s, at most %d switches", wait, describe(d.Renderer(), t[0]), switches)
		s.printRow(&crowd{members: make([]member, count)}, t[0], "floor", t[1], notes)
	}
	return d.Renderer().Err()
}
