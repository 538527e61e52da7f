package viewer

import (
	"errors"
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat"
)

// Prop is an asset on a socket.
type Prop struct {
	Socket string
	Asset  *asset.Asset
}

type prop struct {
	Prop
	animator ebitenvat.Animator
}

// SetProps says what the character holds. It does nothing if that has not changed.
func (v *Viewer) SetProps(props []Prop) (err error) {
	if slices.EqualFunc(v.props, props, func(a prop, b Prop) bool { return a.Prop == b }) {
		return nil
	}
	for i := range v.props {
		if model := v.props[i].animator.Model(); model != nil {
			model.Deallocate()
		}
	}
	v.props = nil
	v.changes++
	for _, p := range props {
		model, modelErr := ebitenvat.NewModel(p.Asset)
		v.props, err = append(v.props, prop{p, ebitenvat.NewAnimator(model, nil)}), errors.Join(err, modelErr)
	}
	return err
}

// attachments leaves out a prop whose socket is still being baked.
func (v *Viewer) attachments() (list []ebitenvat.Attachment) {
	for i := range v.props {
		if p := &v.props[i]; p.animator.Model() != nil && slices.Contains(v.Info.Sockets, p.Socket) {
			list = append(list, ebitenvat.Attachment{Socket: p.Socket, Animator: &p.animator})
		}
	}
	return list
}
