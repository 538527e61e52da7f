package game

import (
	"image/color"

	"github.com/ebitenvat/vat/examples/internal/wardrobe"
)

// The paces, in meters a second at scale 1, at which the monsters' feet do not slide.
const walk, run = 0.9, 2.5

// breed is a kind of monster.
type breed struct {
	wardrobe.Outfit
	pace   float64
	health int
	corpse bool    // it lies where it falls for a good while before it dissolves
	cold   float32 // the color in which it dissolves, from fire at 0 to frost at 1
	share  int     // of every hundred monsters
}

var (
	crimson = color.RGBA{0xd8, 0x30, 0x38, 0xff}
	ochre   = color.RGBA{0xe8, 0xa0, 0x30, 0xff}
	violet  = color.RGBA{0x98, 0x58, 0xf0, 0xff}
	teal    = color.RGBA{0x20, 0xa8, 0xa0, 0xff}
	slate   = color.RGBA{0x50, 0x48, 0x68, 0xff}
)

var breeds = []breed{{
	Outfit: wardrobe.Outfit{Model: "goblin", Right: "club", Color: crimson, Scale: 0.9},
	pace:   run, health: 1, corpse: true, share: 26,
}, {
	Outfit: wardrobe.Outfit{Model: "goblin", Skin: "Ember", Right: "spear", Color: slate, Scale: 0.75},
	pace:   run, health: 1, share: 16,
}, {
	Outfit: wardrobe.Outfit{Model: "goblin", Skin: "Frost", Right: "axe", Head: "horns", Hide: []string{"Crest"}, Color: ochre, Scale: 1.7},
	pace:   walk, health: 5, corpse: true, share: 2,
}, {
	Outfit: wardrobe.Outfit{Model: "bones", Right: "spear", Left: "buckler", Color: teal, Scale: 1},
	pace:   walk, health: 2, corpse: true, share: 27,
}, {
	Outfit: wardrobe.Outfit{Model: "bones", Skin: "Soot", Right: "axe", Head: "horns", Color: crimson, Scale: 1.25},
	pace:   walk, health: 3, share: 6,
}, {
	Outfit: wardrobe.Outfit{Model: "wraith", Right: "staff", Color: violet, Scale: 1.1},
	pace:   walk, health: 2, cold: 1, share: 13,
}, {
	Outfit: wardrobe.Outfit{Model: "bat", Scale: 1.1},
	pace:   run, health: 1, share: 10,
}}

// kind is a breed with its models loaded.
type kind struct {
	breed
	wardrobe.Character
}

// newKinds returns the kinds, each as many times as its share.
func newKinds(models *wardrobe.Wardrobe) (kinds []*kind) {
	for _, b := range breeds {
		k := &kind{b, models.Dress(b.Outfit)}
		for range b.share {
			kinds = append(kinds, k)
		}
	}
	return kinds
}
