package ebitenvat

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// Attachment keeps a model or a sprite on a socket. It follows the pose that its
// bearer is drawn in, also where that is rounded, and takes its colors, flash,
// flip and outline. It is not drawn while the socket is absent.
//
// A model that many carry alike is rendered into their cells. Any other, such as one whose
// Offset moves, has small cells and a quad of its own, and costs its bearer no cells.
type Attachment struct {
	Socket string
	// On, if not nil, is the Animator of an earlier attachment that has the socket:
	// so a mount carries a rider, and the rider a sword.
	On *Animator
	// Animator is the model to attach, in its current pose. Any number of
	// characters may carry the same one.
	Animator *Animator
	// Body, if not nil, gives that model's joints, as in [DrawOptions].
	Body *body.Body
	// Skin is one of that model's skins.
	Skin Skin
	// Image is the sprite to attach if there is no Animator. It points up, along
	// the socket's +Y axis, with the middle of its bottom edge on the socket.
	Image *ebiten.Image

	// Offset, if not nil, moves, turns and scales the attachment in the socket's
	// space, in meters whatever the units of the source file.
	Offset *mgl32.Mat4
	// Side says whether it is drawn over or under its bearer.
	Side Side

	// GeoM, PixelsPerMeter and Filter are for a sprite, as in [SpriteOptions].
	GeoM           ebiten.GeoM
	PixelsPerMeter float64
	Filter         ebiten.Filter
	// Upright keeps a sprite from turning with the socket.
	Upright bool
}

// Side says how an attachment and its bearer hide each other.
type Side int

// The sides.
const (
	// SideAuto shows whichever is nearer at each pixel. A sprite is in front as a
	// whole, while its socket is nearer than its bearer's middle, unless both are
	// opaque and under the depth test.
	SideAuto Side = iota
	// SideFront draws all of it over its bearer.
	SideFront
	// SideBehind draws all of it under its bearer.
	SideBehind
)

var (
	errTooManyAttachments = errors.New("ebitenvat: a character has more than 255 attachments; the rest are not drawn")
	errNoBearer           = errors.New("ebitenvat: an attachment's On is the Animator of no attachment before it; list a bearer before what it carries")
)

// attach queues a character's attachments as the props of its item.
func (r *Renderer) attach(item *frame.Item, character *Animator, attachments []Attachment) {
	if len(attachments) > math.MaxUint8 {
		attachments = attachments[:math.MaxUint8]
		r.fail(errTooManyAttachments)
	}
	q := r.queue
	item.Index = uint32(len(q.Props))
	// bearers are the character, and then the animator of each prop that is queued.
	q.bearers = append(q.bearers, character)
	for i := range attachments {
		a := &attachments[i]
		q.Props = append(q.Props, frame.Prop{})
		if r.describe(&q.Props[len(q.Props)-1], a) {
			q.bearers = append(q.bearers, a.Animator)
		} else {
			q.Props = q.Props[:len(q.Props)-1]
		}
	}
	item.Props, q.bearers = uint8(len(q.bearers)-1), emptied(q.bearers)
}

// describe fills in a prop, and reports whether there is anything to draw.
func (r *Renderer) describe(prop *frame.Prop, a *Attachment) bool {
	on := 0
	if a.On != nil {
		on = len(r.queue.bearers) - 1
		for on >= 0 && r.queue.bearers[on] != a.On {
			on--
		}
		if on < 0 {
			r.fail(errNoBearer)
			return false
		}
	}
	bearer := r.queue.bearers[on].model
	if prop.Socket, prop.On = bearer.mounts.Find(a.Socket), uint8(on); prop.Socket == nil {
		r.fail(bearer.refusal(r.err, bearer.mounts.Unknown(a.Socket)))
		return false
	}
	if prop.Offset = mgl32.Ident4(); a.Offset != nil {
		prop.Offset = *a.Offset
	}
	if a.Side == SideFront || a.Side == SideBehind {
		prop.Side = frame.Side(a.Side)
	}
	if a.Animator != nil {
		return r.describeBody(&prop.Body, a.Animator, a.Body, a.Skin)
	}
	card := r.addCard(a.Image, &a.GeoM, a.PixelsPerMeter, a.Filter, false)
	if card != nil {
		card.Turns, prop.Card = !a.Upright, uint32(len(r.queue.Cards))
	}
	return card != nil
}
