package battle

import (
	"image/color"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/horde/internal/field"
	"github.com/ebitenvat/vat/examples/internal/wardrobe"
)

var (
	blue  = color.RGBA{0x2a, 0x6c, 0xff, 0xff}
	sky   = color.RGBA{0x50, 0xc8, 0xf0, 0xff}
	white = color.RGBA{0xf0, 0xf0, 0xff, 0xff}
	gold  = color.RGBA{0xff, 0xc8, 0x30, 0xff}
	red   = color.RGBA{0xf0, 0x28, 0x20, 0xff}
	black = color.RGBA{0x50, 0x40, 0x58, 0xff}
	wine  = color.RGBA{0xa0, 0x18, 0x38, 0xff}
)

// rosters are the kinds of soldier in each army. The last is its champion.
var rosters = [2][]wardrobe.Outfit{{
	{Model: "squire", Color: blue, Scale: 1},
	{Model: "squire", Right: "spear", Hide: []string{"Sword"}, Color: sky, Scale: 1},
	{Model: "squire", Right: "staff", Head: "hat", Hide: []string{"Sword", "Shield", "Helmet"}, Color: white, Scale: 1},
	{Model: "squire", Right: "axe", Left: "buckler", Head: "horns", Hide: []string{"Sword", "Shield", "Helmet"}, Color: blue, Scale: 1},
	{Model: "squire", Head: "helmet", Hide: []string{"Helmet"}, Color: gold, Scale: 1.45},
}, {
	{Model: "goblin", Right: "club", Color: red, Scale: 1},
	{Model: "bones", Right: "spear", Left: "buckler", Color: red, Scale: 1},
	{Model: "wraith", Right: "staff", Color: wine, Scale: 1},
	{Model: "goblin", Skin: "Ember", Right: "spear", Color: black, Scale: 0.85},
	{Model: "goblin", Skin: "Frost", Right: "axe", Head: "horns", Hide: []string{"Crest"}, Color: red, Scale: 1.8},
}}

// squireHeight is in meters, with his plume.
const squireHeight = 1.75

// armies holds the kinds of soldier on each side.
type armies struct {
	kinds [2][]*figure
	// stature is how tall most of them look, in meters of the field.
	stature float64
}

// newArmies makes both armies of one model or, if that is nil, from the rosters.
func newArmies(model *ebitenvat.Model) (*armies, error) {
	if model != nil {
		return armiesOf(model)
	}
	a, models := &armies{stature: squireHeight}, wardrobe.Wardrobe{}
	for side, roster := range rosters {
		for _, outfit := range roster {
			c := models.Dress(outfit)
			if err := models.Err(); err != nil {
				return nil, err
			}
			f, err := newFigure(c, c.Animator.Model().Graph())
			if err != nil {
				return nil, err
			}
			a.kinds[side] = append(a.kinds[side], f)
		}
	}
	return a, nil
}

// kindOf gives each company a champion, and two ranks each of three other kinds.
func (a *armies) kindOf(s *field.Soldier, p field.Post) *figure {
	kinds := a.kinds[s.Army]
	champion := len(kinds) - 1
	if champion == 0 || p.Rank == 0 && p.File == 3 {
		return kinds[champion]
	}
	return kinds[(p.Company+p.Rank/2)%champion]
}
