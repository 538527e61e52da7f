// Package effects has ready-made effects for [ebitenvat.DrawOptions]. They use
// only what a game's own can, so their .kage files are also a place to start from.
package effects

import (
	_ "embed"
	"sync"

	"github.com/ebitenvat/vat/ebitenvat"
)

var (
	//go:embed dissolve.kage
	dissolveSource []byte
	//go:embed freeze.kage
	freezeSource []byte
	//go:embed rimlight.kage
	rimLightSource []byte

	dissolve, freeze, rimLight = compileOnce(dissolveSource), compileOnce(freezeSource), compileOnce(rimLightSource)
)

func compileOnce(source []byte) func() *ebitenvat.Effect {
	return sync.OnceValue(func() *ebitenvat.Effect {
		effect, err := ebitenvat.NewEffect(source)
		if err != nil {
			panic(err) // the sources are constants, and a test compiles them
		}
		return effect
	})
}

// Dissolve burns a character away, behind a glowing edge. The first of
// EffectValues is how much is gone, from 0 to 1, and the second turns the edge
// from fire at 0 to frost at 1.
func Dissolve() *ebitenvat.Effect { return dissolve() }

// Freeze turns a character to ice. The first of EffectValues is how far that has gone, from 0 to 1.
func Freeze() *ebitenvat.Effect { return freeze() }

// RimLight makes a character's edges glow. EffectValues are the red, green and blue that it adds.
func RimLight() *ebitenvat.Effect { return rimLight() }
