// Package mobile is the horde for "ebitenmobile bind". docs/platforms.md has the steps.
package mobile

import (
	"github.com/hajimehoshi/ebiten/v2/mobile"

	"github.com/ebitenvat/vat/examples/horde/battle"
)

func init() {
	game, err := battle.New(battle.Options{Count: battle.DefaultCount, Seed: 1})
	if err != nil {
		panic(err) // everything is embedded, so only a broken build fails
	}
	mobile.SetGame(game)
}

// Dummy does nothing. A package that exports nothing cannot be bound.
func Dummy() {}
