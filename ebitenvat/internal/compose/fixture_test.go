package compose

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/sockets"
)

var (
	screen = image.Rect(0, 0, 640, 360)
	pillar = &frame.Model{Model: bounds.Model{Center: mgl32.Vec3{0, 1, 0}, Half: mgl32.Vec3{0.5, 1, 0.5}, Extent: 2, Top: 2, Span: 0.7}}
)

// thing is an item, with what a planner would make of it: one picture of 30 by 60 pixels.
type thing struct {
	frame.Item
	extra   frame.Extra
	scenery bool
	round   uint16
	stamp   uint32
}

func at(x, y, z float32) thing {
	return thing{Item: frame.Item{Position: mgl32.Vec3{x, y, z}, Scale: 1, Style: frame.Style{Color: [4]float32{1, 1, 1, 1}}}}
}

func wallAt(x, z float32) thing {
	t := at(x, 0, z)
	t.scenery = true
	return t
}

// scene plays frames on a composer.
type scene struct {
	Composer
	frame.Frame
	queue  frame.Queue
	camera frame.Camera
	lights []frame.PointLight
	order  []int32
}

func flatCamera(x, y int) frame.Camera {
	scroll := mgl32.Translate3D(float32(x), float32(y), 0)
	return frame.Camera{Matrix: scroll.Mul4(sockets.View2D(0.6, 30).Matrix), Viewport: screen}
}

func deepCamera(eye mgl32.Vec3) frame.Camera {
	view := sockets.View3D(mgl32.LookAtV(eye, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), mgl32.Perspective(0.8, 16.0/9, 0.1, 500), screen)
	return frame.Camera{Matrix: view.Matrix, Viewport: screen, Clipped: true}
}

func newScene(options frame.Options) *scene {
	s := &scene{camera: flatCamera(320, 180)}
	s.Options, s.MaxImageSize, s.Largest, s.OutlineWidth = options, 4096, 255, 1
	return s
}

// sourceOf is where the ith thing's picture lies in the atlas.
func sourceOf(i int) frame.Source {
	return frame.Source{X: uint16(512 + 32*(i%100)), Y: uint16(64 * (i / 100)), Width: 30, Height: 60}
}

func (s *scene) fill(things []thing) {
	q, f := &s.queue, &s.Frame
	q.Reset()
	q.Models, q.Lights = append(q.Models, pillar), append(q.Lights, s.lights...)
	f.Begin(q, &s.camera, &frame.Lighting{Fixed: true, Sun: mgl32.Vec3{-0.48, 0.8, 0.36}})
	f.Room = append(f.Room, image.Rect(0, 0, 256, 256))
	for i, t := range things {
		if t.extra != (frame.Extra{}) {
			q.Extras = append(q.Extras, t.extra)
			t.Extra = uint32(len(q.Extras))
		}
		q.Items = append(q.Items, t.Item)
		spot := f.Lens.Locate(&t.Position)
		corner := mgl32.Vec2{geom.Round(spot.At[0]) - 15, geom.Round(spot.At[1]) - 55}
		part := frame.Part{
			Affine: geom.AffineOf(geom.Rect{Lo: corner, Hi: corner.Add(mgl32.Vec2{30, 60})}), Source: sourceOf(i), Planes: frame.WithBase,
			Depths: [4]float32{spot.Depth, spot.Depth, spot.Depth, spot.Depth}, Step: 2.0 / frame.DepthLevels, Round: t.round, Stamp: t.stamp,
		}
		if !part.Bounds().Overlaps(f.Lens.Viewport) {
			continue
		}
		choice := frame.Choice{Spot: spot, Item: int32(i), First: int32(len(f.Parts)), Count: 1, Layer: t.Layer, Use: frame.UseShared, Scenery: t.scenery}
		if f.Choices, f.Parts = append(f.Choices, choice), append(f.Parts, part); f.CastShadows {
			right, down, away := frame.Basis(geom.Angles(f.Sun))
			f.Slabs = append(f.Slabs, frame.Slab{At: t.Position.Sub(right.Mul(0.5)).Sub(down.Mul(1.5)), X: right, Y: down.Mul(2), Z: away.Mul(part.Step)})
			choice.Shadow, choice.First, part.Slab = true, int32(len(f.Parts)), int32(len(f.Slabs)-1)
			f.Choices, f.Parts = append(f.Choices, choice), append(f.Parts, part)
		}
	}
}

func (s *scene) play(things ...thing) *List {
	s.fill(things)
	s.order = s.Sort(&s.Frame)
	return s.Compose(&s.Frame)
}

func opsOf(l *List) (ops []Op) {
	for _, s := range l.Steps {
		ops = append(ops, s.Op)
	}
	return slices.Compact(ops)
}

// patchesOf returns those of all steps that do one thing.
func patchesOf(l *List, op Op) (all []Patch) {
	for _, s := range l.Steps {
		if s.Op == op {
			all = append(all, l.Patches[s.Patches.From:s.Patches.To]...)
		}
	}
	return all
}
