package ebitenvat

import (
	"errors"
	"image/color"
	"log/slog"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/graph"
)

// queue is what has been added for one Draw.
type queue struct {
	crowd.Queue
	frame   gpu.Frame
	models  []*Model
	sprites map[*ebiten.Image]int
}

func newQueue() *queue { return &queue{sprites: map[*ebiten.Image]int{}} }

func (q *queue) reset() {
	q.Reset()
	f := &q.frame
	clear(q.sprites)
	q.models, f.Models, f.Sprites, f.Callbacks = emptied(q.models), emptied(f.Models), emptied(f.Sprites), emptied(f.Callbacks)
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

var (
	errTooManyModels      = errors.New("ebitenvat: more than 65,536 different models in one Draw; share each Model among its animators")
	errTooManyAttachments = errors.New("ebitenvat: a character has more than 255 attachments; the rest are not drawn")
)

// Add queues a character for the next Draw. It copies the options and the
// animator's pose, so both may change afterwards.
func (r *Renderer) Add(animator *Animator, options *DrawOptions) {
	item := r.addCharacter(animator)
	if item == nil {
		return
	}
	if options == nil {
		options = &DrawOptions{}
	}
	o := options
	item.Position, item.Yaw, item.ID = o.Position, float32(o.Yaw), o.ID
	if o.Scale != 0 {
		item.Scale = float32(o.Scale)
	}
	item.Layer, item.Bias = layerOf(o.Layer), float32(o.DepthBias)
	item.Style = crowd.Style{Color: channels(&o.ColorScale), Team: o.TeamColor}
	if o.Flash > 0 {
		item.Style.Flash = float32(min(o.Flash, 1))
	}
	item.Flip, item.Outline, item.Shadow = o.Flip, o.Outline, float32(o.Shadow)
	if o.LOD > 0 || o.FixedLOD {
		item.LOD = int8(min(max(o.LOD, 0), math.MaxInt8))
	}
	if o.Transform != nil {
		item.Position = o.world().Col(3).Vec3()
		r.queue.Extend(item).Transform = o.Transform.Mat3().Mat4()
	}
	if len(o.Attachments) > 0 {
		r.attach(animator.model, o.Attachments)
	}
}

// addCharacter queues an animator's pose, which it leaves in r.pose.
func (r *Renderer) addCharacter(a *Animator) *crowd.Item {
	if a == nil || !a.pose(&r.pose) {
		if a != nil && a.model != nil {
			r.fail(errOtherClips)
		}
		return nil
	}
	slot := slices.Index(r.queue.models, a.model)
	if slot < 0 {
		if slot = r.addModel(a.model); slot < 0 {
			return nil
		}
	}
	item := r.queue.Add(&r.pose)
	item.Model, item.Identity, item.Parts, item.Scale, item.LOD = uint16(slot), a.identity, a.parts, 1, crowd.AutoLOD
	return item
}

func (r *Renderer) addModel(m *Model) int {
	q := r.queue
	if len(q.models) > math.MaxUint16 {
		r.fail(errTooManyModels)
		return -1
	}
	if err := m.fit(maxImageSize()); err != nil {
		r.fail(err)
		return -1
	}
	q.models, q.Models, q.frame.Models = append(q.models, m), append(q.Models, m.gpu.Model), append(q.frame.Models, m.gpu)
	return len(q.models) - 1
}

// fail keeps an error for Err. The first is also logged, since otherwise all
// that a game which never asks would see is something missing.
func (r *Renderer) fail(err error) {
	if r.err == nil {
		slog.Error("ebitenvat: not drawn", "err", err)
	}
	r.err = err
}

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

// AddSprite queues one of the game's images for the next Draw, which reads its
// pixels. One of up to 255 pixels a side joins the characters' batch; a larger
// one takes a draw call of its own.
func (r *Renderer) AddSprite(img *ebiten.Image, options *SpriteOptions) {
	if options == nil {
		options = &SpriteOptions{}
	}
	o := options
	if item, _ := r.addSprite(img, &o.GeoM, o.PixelsPerMeter, o.Filter); item != nil {
		item.Position, item.Layer, item.Bias = o.Position, layerOf(o.Layer), float32(o.DepthBias)
		item.Style.Color, item.Shadow = channels(&o.ColorScale), float32(o.Shadow)
	}
}

func (r *Renderer) addSprite(img *ebiten.Image, geoM *ebiten.GeoM, pixelsPerMeter float64, filter ebiten.Filter) (*crowd.Item, *crowd.Extra) {
	if img == nil || img.Bounds().Empty() {
		return nil, nil
	}
	q := r.queue
	source, ok := q.sprites[img]
	if !ok {
		source = len(q.frame.Sprites)
		q.sprites[img], q.frame.Sprites = source, append(q.frame.Sprites, img)
	}
	item := q.Add(nil)
	item.Kind = crowd.Sprite
	extra := q.Extend(item)
	extra.Source, extra.Size = source, img.Bounds().Size()
	extra.PixelsPerMeter, extra.Filtered = float32(pixelsPerMeter), filter != ebiten.FilterNearest
	extra.GeoM = affineOf(geoM)
	foot := mgl32.Vec2{float32(extra.Size.X) / 2, float32(extra.Size.Y)}
	extra.GeoM.At = extra.GeoM.At.Sub(extra.GeoM.X.Mul(foot[0])).Sub(extra.GeoM.Y.Mul(foot[1]))
	return item, extra
}

// AddFunc queues a function that the next Draw calls in its turn, whether or not
// its position is in view. Each one ends a batch, so many sprites are better
// added with AddSprite. The function must not call r's Draw, Prewarm or Deallocate.
func (r *Renderer) AddFunc(draw func(dst *ebiten.Image), options *FuncOptions) {
	if draw == nil {
		return
	}
	q := r.queue
	item := q.Add(nil)
	item.Kind = crowd.Callback
	if options != nil {
		item.Position, item.Layer, item.Bias = options.Position, layerOf(options.Layer), float32(options.DepthBias)
	}
	q.Extend(item).Source = len(q.frame.Callbacks)
	q.frame.Callbacks = append(q.frame.Callbacks, draw)
}

func layerOf(layer int) int8 { return int8(min(max(layer, math.MinInt8), math.MaxInt8)) }

func channels(c *ebiten.ColorScale) [4]float32 { return [4]float32{c.R(), c.G(), c.B(), c.A()} }
