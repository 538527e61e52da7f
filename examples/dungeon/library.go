package main

import (
	"errors"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

// library loads each model once. It keeps its errors, for one check at the end.
type library struct {
	models map[string]*ebitenvat.Model
	err    error
}

// animator returns a new animator of the named model, or the zero one after an error.
func (l *library) animator(name string) *ebitenvat.Animator {
	model, ok := l.models[name]
	if !ok {
		var err error
		if model, err = ebitenvat.Load(assets.FS, name+".vat"); err != nil {
			l.err = errors.Join(l.err, err)
			return &ebitenvat.Animator{}
		}
		l.models[name] = model
	}
	return new(ebitenvat.NewAnimator(model, nil))
}
