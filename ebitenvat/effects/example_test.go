package effects_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/effects"
)

func ExampleDissolve() {
	// A character burns away in the two seconds after its death.
	const secondsDead = 0.5
	options := &ebitenvat.DrawOptions{Effect: effects.Dissolve(), EffectValues: mgl32.Vec3{secondsDead / 2}}
	fmt.Println(options.EffectValues)
	// Output: [0.25 0 0]
}
