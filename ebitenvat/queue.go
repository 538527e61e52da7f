package ebitenvat

import (
	"errors"
	"log/slog"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
)

// queue is what has been added for one Draw.
type queue struct {
	frame.Queue
	frame   gpu.Frame
	models  []*Model
	sprites map[*ebiten.Image]int
	bearers []*Animator // scratch for attach
}

func newQueue() *queue { return &queue{sprites: map[*ebiten.Image]int{}} }

func (q *queue) reset() {
	q.Reset()
	f := &q.frame
	clear(q.sprites)
	q.models, f.Models, f.Sprites, f.Callbacks = emptied(q.models), emptied(f.Models), emptied(f.Sprites), emptied(f.Callbacks)
	f.Effects, f.Depths = emptied(f.Effects), emptied(f.Depths)
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

var errTooManyModels = errors.New("ebitenvat: more than 65,536 different models in one Draw; share each Model among its animators")

// Add queues a character for the next Draw. It copies the options and the
// animator's pose, so both may change afterwards.
func (r *Renderer) Add(animator *Animator, options *DrawOptions) {
	q := r.queue
	q.Items = append(q.Items, frame.Item{})
	item := &q.Items[len(q.Items)-1]
	o := options
	if o == nil {
		o = &DrawOptions{}
	}
	if !r.describeBody(&item.Body, animator, o.Body, o.Skin) {
		q.Items = q.Items[:len(q.Items)-1]
		return
	}
	item.Identity, item.Position, item.Yaw, item.ID = animator.identity, o.Position, float32(o.Yaw), o.ID
	if item.Scale = 1; o.Scale != 0 {
		item.Scale = float32(o.Scale)
	}
	item.Quality, item.Layer, item.Bias = o.Quality.planned(), layerOf(o.Layer), float32(o.DepthBias)
	item.Style.Color, item.Style.Team = channels(&o.ColorScale), o.TeamColor
	if o.Flash > 0 {
		item.Style.Flash = float32(min(o.Flash, 1))
	}
	item.Flip, item.NoPick, item.NoShadow = o.Flip, o.NoPick, o.NoCastShadow
	item.Outline, item.Shadow, item.Ground = o.Outline, float32(o.Shadow), float32(o.GroundHeight)
	if item.LOD = frame.AutoLOD; o.LOD > 0 || o.FixedLOD {
		item.LOD = int8(min(max(o.LOD, 0), math.MaxInt8))
	}
	if o.Transform != nil || o.Clip || o.Effect != nil || o.Silhouette.A != 0 {
		r.addExtra(item, o)
	}
	if len(o.Attachments) > 0 {
		r.attach(item, animator, o.Attachments)
	}
}

func (r *Renderer) addExtra(item *frame.Item, o *DrawOptions) {
	q := r.queue
	extra := frame.Extra{Clipped: o.Clip, ClipHeight: float32(o.ClipHeight), Silhouette: o.Silhouette, Values: o.EffectValues}
	if o.Transform != nil {
		item.Position = o.world().Col(3).Vec3()
		extra.Transform, extra.Transformed = o.Transform.Mat3(), true
	}
	if o.Effect != nil && o.Effect.gpu != nil {
		i := slices.Index(q.frame.Effects, o.Effect.gpu)
		if i < 0 {
			i, q.frame.Effects = len(q.frame.Effects), append(q.frame.Effects, o.Effect.gpu)
		}
		extra.Effect = uint32(i + 1)
	}
	q.Extras = append(q.Extras, extra)
	item.Extra = uint32(len(q.Extras))
}

// describeBody queues an animator's model and pose, and reports whether it has any.
func (r *Renderer) describeBody(b *frame.Body, a *Animator, joints *body.Body, skin Skin) bool {
	if a == nil || !a.pose(&r.pose) {
		if a != nil && a.model != nil {
			r.fail(errOtherClips)
		}
		return false
	}
	if joints != nil {
		if !a.model.owns(joints) {
			r.fail(a.model.refusal(r.err, errOtherBody))
			return false
		}
		r.pose = *joints.Pose()
	}
	slot := slices.Index(r.queue.models, a.model)
	if slot < 0 {
		if slot = r.addModel(a.model); slot < 0 {
			return false
		}
	}
	b.Pose, b.Model, b.Parts = r.queue.Keep(&r.pose), uint16(slot), a.parts
	if skin != 0 {
		b.Skin = r.skinOf(a.model, skin)
	}
	return true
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

func layerOf(layer int) int8 { return int8(min(max(layer, math.MinInt8), math.MaxInt8)) }

func channels(c *ebiten.ColorScale) [4]float32 { return [4]float32{c.R(), c.G(), c.B(), c.A()} }
