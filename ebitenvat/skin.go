package ebitenvat

import "fmt"

// Skin is one of a model's sets of base color maps. The zero value is the
// model's own, and the others count from 1 in the order of [Model.Skins].
type Skin int

// skinOf returns the number by which the planner knows a skin. One that the
// model lacks is reported, and gives way to the model's own.
func (r *Renderer) skinOf(m *Model, skin Skin) uint8 {
	if uint(skin) > uint(len(m.skins)) {
		r.failSkin(m, skin)
		return 0
	}
	return uint8(skin)
}

// failSkin makes its error once, since it may be called for every character of every frame.
func (r *Renderer) failSkin(m *Model, skin Skin) {
	if last, ok := r.err.(*skinError); !ok || last.model != m { //nolint:errorlint // It is never wrapped.
		r.fail(&skinError{m, skin, len(m.skins)})
	}
}

type skinError struct {
	model *Model
	skin  Skin
	count int
}

func (e *skinError) Error() string {
	return fmt.Sprintf("%s: no skin %d, as it has %d beside its own; get one from its Skin or AddSkin", e.model.name, e.skin, e.count)
}
