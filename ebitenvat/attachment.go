package ebitenvat

import (
	"errors"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/graph"
)

// Attachment keeps a model or a sprite on a socket. It follows the pose that its
// bearer is drawn in, also where that is rounded, and takes its colors, flash,
// flip and outline. It is not drawn while the socket is absent.
type Attachment struct {
	Socket string
	// Animator is the model to attach, in its current pose. Any number of
	// characters may carry the same one.
	Animator *Animator
	// Skin is one of that model's skins.
	Skin Skin
	// Image is the sprite to attach if there is no Animator. It points up, along
	// the socket's +Y axis, with the middle of its bottom edge on the socket.
	Image *ebiten.Image

	// Offset, if not nil, moves, turns and scales the attachment in the socket's
	// space, in metres whatever the units of the source file.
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

// Side says where an attachment is drawn. It is sorted whole, not pixel by pixel.
type Side int

// The sides.
const (
	// SideAuto is in front while the attachment is nearer than its bearer's middle.
	SideAuto Side = iota
	SideFront
	SideBehind
)

var errTooManyAttachments = errors.New("ebitenvat: a character has more than 255 attachments; the rest are not drawn")

// attach queues attachments after the last item, whose pose is in r.pose.
func (r *Renderer) attach(bearer *Model, attachments []Attachment) {
	q, pose := r.queue, r.pose
	parent := len(q.Items) - 1
	if len(attachments) > math.MaxUint8 {
		attachments = attachments[:math.MaxUint8]
		r.fail(errTooManyAttachments)
	}
	for i := range attachments {
		r.attachOne(bearer, &pose, parent, &attachments[i])
	}
	q.Items[parent].Attached = uint8(len(q.Items) - 1 - parent)
}

func (r *Renderer) attachOne(bearer *Model, pose *graph.Pose, parent int, a *Attachment) {
	err := r.err
	socket := bearer.socket(a.Socket, &err)
	if socket == nil {
		r.fail(err)
	}
	posed, ok := socket.Mount(pose)
	if !ok {
		return
	}
	var item *crowd.Item
	var extra *crowd.Extra
	if a.Animator == nil {
		item, extra = r.addSprite(a.Image, &a.GeoM, a.PixelsPerMeter, a.Filter)
	} else if item = r.addCharacter(a.Animator); item != nil {
		extra = r.queue.Extend(item)
		// Many may carry one animator, so it is known by its bearer.
		item.Identity = r.queue.Items[parent].Identity + uint32(len(r.queue.Items)-1-parent)*0x9E3779B9
	}
	if item == nil {
		return
	}
	if item.Style = r.queue.Items[parent].Style; item.Kind == crowd.Sprite {
		item.Style.Team = color.RGBA{}
	}
	extra.Socket, extra.Posed, extra.Side, extra.Turns = socket, posed, crowd.BySocket, !a.Upright
	if a.Side == SideFront || a.Side == SideBehind {
		extra.Side = crowd.Side(a.Side)
	}
	if a.Offset != nil {
		extra.Transform = *a.Offset
	}
}
