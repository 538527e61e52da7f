package main

import (
	"errors"
	"image/color"

	"github.com/ebitenvat/vat/ebitenvat"
)

// The paces, in meters a second at scale 1, at which the monsters' feet do not slide.
const walk, run = 0.9, 2.5

// breed describes a kind of monster.
type breed struct {
	model, skin       string
	right, left, head string // the models on those sockets
	cloth             color.RGBA
	scale, pace       float64
	health            int
	corpse            bool    // it stays where it falls, and does not dissolve
	frost             float32 // the color in which it dissolves, from fire at 0 to frost at 1
	share             int     // of every hundred monsters
}

var (
	crimson = color.RGBA{0xd8, 0x30, 0x38, 0xff}
	ochre   = color.RGBA{0xe8, 0xa0, 0x30, 0xff}
	violet  = color.RGBA{0x98, 0x58, 0xf0, 0xff}
	teal    = color.RGBA{0x20, 0xa8, 0xa0, 0xff}
	slate   = color.RGBA{0x50, 0x48, 0x68, 0xff}
)

var breeds = []breed{
	{model: "goblin", right: "club", cloth: crimson, scale: 0.9, pace: run, health: 1, corpse: true, share: 26},
	{model: "goblin", skin: "Ember", right: "spear", cloth: slate, scale: 0.75, pace: run, health: 1, share: 15},
	{model: "goblin", skin: "Frost", right: "axe", head: "horns", cloth: ochre, scale: 1.7, pace: walk, health: 5, corpse: true, share: 3},
	{model: "bones", right: "spear", left: "buckler", cloth: teal, scale: 1, pace: walk, health: 2, corpse: true, share: 26},
	{model: "bones", skin: "Soot", right: "axe", head: "horns", cloth: crimson, scale: 1.25, pace: walk, health: 3, share: 7},
	{model: "wraith", right: "staff", cloth: violet, scale: 1.1, pace: walk, health: 2, frost: 1, share: 13},
	{model: "bat", scale: 1.1, pace: run, health: 1, share: 10},
}

// kind is a breed with its models loaded. Each monster starts from a copy of its animator and options.
type kind struct {
	breed
	animator ebitenvat.Animator
	options  ebitenvat.DrawOptions
}

// newKinds returns the kinds, each as many times as its share.
func newKinds(models *library) ([]*kind, error) {
	var kinds []*kind
	for _, b := range breeds {
		k, err := newKind(models, b)
		if err != nil {
			return nil, err
		}
		for range b.share {
			kinds = append(kinds, k)
		}
	}
	return kinds, nil
}

func newKind(models *library, b breed) (k *kind, err error) {
	k = &kind{breed: b, animator: *models.animator(b.model), options: ebitenvat.DrawOptions{Scale: b.scale, TeamColor: b.cloth}}
	for _, slot := range []struct{ socket, prop string }{{"hand.r", b.right}, {"hand.l", b.left}, {"head", b.head}} {
		if slot.prop != "" {
			k.options.Attachments = append(k.options.Attachments, ebitenvat.Attachment{Socket: slot.socket, Animator: models.animator(slot.prop)})
		}
	}
	if models.err != nil {
		return nil, models.err
	}
	if b.model == "goblin" {
		k.animator.SetPartVisible("Crest", b.head == "")
	}
	if b.skin != "" {
		k.options.Skin, err = k.animator.Model().Skin(b.skin)
	}
	return k, errors.Join(err, k.animator.Err())
}
