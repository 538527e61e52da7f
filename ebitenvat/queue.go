package ebitenvat

import (
	"errors"
	"log/slog"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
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

var errTooManyModels = errors.New("ebitenvat: more than 65,536 different models in one Draw; share each Model among its animators")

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

func layerOf(layer int) int8 { return int8(min(max(layer, math.MinInt8), math.MaxInt8)) }

func channels(c *ebiten.ColorScale) [4]float32 { return [4]float32{c.R(), c.G(), c.B(), c.A()} }
