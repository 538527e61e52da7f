package viewer

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat"
)

// Prop is an asset on a socket.
type Prop struct {
	Socket string
	Asset  *asset.Asset
	Offset mgl32.Mat4 // in the socket's space
}

// SetProps says what the character holds. It does nothing if that has not changed.
func (v *Viewer) SetProps(props []Prop) error {
	if slices.Equal(v.props, props) {
		return nil
	}
	v.props = props
	v.changes++
	for a, animator := range v.held {
		if !slices.ContainsFunc(props, func(p Prop) bool { return p.Asset == a }) {
			animator.Model().Deallocate()
			delete(v.held, a)
		}
	}
	for _, p := range props {
		if v.held[p.Asset] == nil {
			model, err := ebitenvat.NewModel(p.Asset)
			if err != nil {
				return err
			}
			v.held[p.Asset] = new(ebitenvat.NewAnimator(model, nil))
		}
	}
	return nil
}

// attachments leaves out a prop whose socket is still being baked.
func (v *Viewer) attachments() (list []ebitenvat.Attachment) {
	for _, p := range v.props {
		if v.held[p.Asset] != nil && slices.Contains(v.Info.Sockets, p.Socket) {
			list = append(list, ebitenvat.Attachment{Socket: p.Socket, Animator: v.held[p.Asset], Offset: &p.Offset})
		}
	}
	return list
}
