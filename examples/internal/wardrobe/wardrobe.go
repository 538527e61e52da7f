// Package wardrobe puts the examples' models, skins and props together into characters.
package wardrobe

import (
	"errors"
	"image/color"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

// Outfit says how a character looks. Models go by their names in package assets, without ".vat".
type Outfit struct {
	Model, Skin       string
	Right, Left, Head string   // the models on those sockets
	Hide              []string // parts of Model
	Color             color.RGBA
	Scale             float64
}

// Character is an Outfit that is ready to draw. Copy it for each one who wears that.
type Character struct {
	Animator ebitenvat.Animator
	Options  ebitenvat.DrawOptions
}

// Wardrobe loads each model once, so that all who use it share it. The zero value is empty.
type Wardrobe struct {
	models map[string]*ebitenvat.Model
	err    error
}

// Dress returns a character in an outfit. After an error, it may be incomplete.
func (w *Wardrobe) Dress(o Outfit) Character {
	c := Character{w.animator(o.Model), ebitenvat.DrawOptions{Scale: o.Scale, TeamColor: o.Color}}
	if w.err != nil {
		return c
	}
	if o.Skin != "" {
		c.Options.Skin, w.err = c.Animator.Model().Skin(o.Skin)
	}
	for _, slot := range []struct{ socket, prop string }{{"hand.r", o.Right}, {"hand.l", o.Left}, {"head", o.Head}} {
		if slot.prop != "" {
			c.Options.Attachments = append(c.Options.Attachments, ebitenvat.Attachment{Socket: slot.socket, Animator: new(w.animator(slot.prop))})
		}
	}
	for _, part := range o.Hide {
		c.Animator.SetPartVisible(part, false)
	}
	w.err = errors.Join(w.err, c.Animator.Err())
	return c
}

// Err returns what has gone wrong so far, or nil.
func (w *Wardrobe) Err() error { return w.err }

func (w *Wardrobe) animator(name string) ebitenvat.Animator {
	if w.models == nil {
		w.models = map[string]*ebitenvat.Model{}
	}
	if w.models[name] == nil {
		model, err := ebitenvat.Load(assets.FS, name+".vat")
		if err != nil {
			w.err = errors.Join(w.err, err)
			return ebitenvat.Animator{}
		}
		w.models[name] = model
	}
	return ebitenvat.NewAnimator(w.models[name], nil)
}
