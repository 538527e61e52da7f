// Package compose turns a frame's choices into the quads that show them, in their order and
// with their depths, lights and shadows. It changes nothing in the frame, and renders nothing.
package compose

import (
	"image"
	"math"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Composer composes one frame after another. Its zero value is ready for use. It remembers
// what the kept scenery's images hold, so it must be replaced when those are freed.
type Composer struct {
	f      *frame.Frame
	list   List
	sorter sorter
	room   room
	grid   grid
	slots  [Slots]slot
	// The last frame had so many shadows, and so many lit characters, that it made them coarser.
	denseShadows, denseLights bool

	// So many sprites have been drawn in this frame, and were in the last.
	sprites, lastSprites int

	round int // the next to render
	// Of the copies, stages and quads, so many have their steps. asides wait for theirs.
	copied, staged, drawn int
	asides                []Step

	// The layer in hand.
	layer *Layer
	traits
	hiders geom.Rect // around all in its depth buffer
	// inTurn says that a callback has had its turn, so that nothing more may be drawn early.
	inTurn      bool
	pieces      []piece // of the character in hand
	silhouettes []piece
}

// Room returns how many pixels of the atlas the last frame wanted for sprites and staged cells.
func (c *Composer) Room() int { return c.room.wanted }

// Compose returns the list for a frame that has been sorted, and whose choices have their parts.
func (c *Composer) Compose(f *frame.Frame) *List {
	c.f, c.round, c.copied, c.staged, c.drawn = f, 1, 0, 0, 0
	c.list.reset()
	c.room.begin(f)
	c.lastSprites, c.sprites = c.sprites, 0
	c.gatherLights()
	c.step(Step{Op: Render})
	tested := 0
	for number := math.MinInt8; number <= math.MaxInt8; number++ {
		if c.beginLayer(int8(number), tested) {
			c.composeLayer()
			if c.layer.Tested {
				tested++
			}
		}
	}
	return &c.list
}

func hasLayer(images []frame.DepthImage, number int8) bool {
	return slices.ContainsFunc(images, func(d frame.DepthImage) bool { return d.Layer == number })
}

// beginLayer reports false for a layer that has nothing to do. It follows some tested ones.
func (c *Composer) beginLayer(number int8, tested int) bool {
	q, empty := c.f.Queue, len(c.sorter.strata(number, shadowStratum, standingStratum)) == 0
	ground := slices.IndexFunc(q.Grounds, func(g frame.GroundLight) bool { return g.Layer == number })
	exchanges := hasLayer(q.DepthInputs, number) || hasLayer(q.DepthOutputs, number)
	if empty && !exchanges && ground < 0 || !(c.f.Lens.Scale > 0) || c.f.Camera.Viewport.Empty() {
		return false
	}
	c.list.Layers = append(c.list.Layers, Layer{Number: number})
	c.layer, c.hiders, c.inTurn = &c.list.Layers[len(c.list.Layers)-1], geom.Nowhere, false
	c.traits = *c.sorter.traits(number)
	c.depthTest = c.depthTest || c.f.DepthTest
	if c.layer.Tested = c.depthTest || exchanges || c.scenery; c.layer.Tested {
		c.layer.Slot = min(tested, Slots-1)
	}
	if ground >= 0 {
		c.layer.Ground = &q.Grounds[ground]
	}
	c.layOut()
	return true
}

func (c *Composer) composeLayer() {
	c.castShadows()
	if c.layer.Tested {
		c.keepScenery()
	}
	if c.layer.Ground != nil {
		c.lightGround()
	} else if !c.layer.Shadows.Screen.Empty() {
		c.step(Step{Op: ShadeGround})
	}
	if len(c.sorter.strata(c.layer.Number, floorStratum, sceneryStratum)) > 0 {
		c.layScenery()
	}
	c.drawAll(decalStratum)
	c.flush(false)
	if c.blobs {
		c.dropBlobs()
		c.flush(false)
	}
	c.drawAll(standingStratum)
	c.flush(true)
}

func (c *Composer) drawAll(stratum int) {
	for choice, item := range c.each(stratum, stratum) {
		switch item.Kind {
		case frame.Character:
			c.character(choice, item)
		case frame.Sprite:
			c.sprite(choice, item)
		case frame.Callback:
			c.list.Quads, c.inTurn = append(c.list.Quads, Quad{Kind: CallQuad, Index: int32(item.Index)}), true
		}
	}
}

func (c *Composer) step(s Step) {
	s.Layer = len(c.list.Layers) - 1
	c.list.Steps = append(c.list.Steps, s)
}

// since returns the span that has been added to a slice, and counts it as done.
func since[T any](done *int, items []T) (added Span) {
	added, *done = Span{*done, len(items)}, len(items)
	return added
}

// stepIfAny adds a step unless it has nothing to do.
func (c *Composer) stepIfAny(op Op, s Span) {
	if s.From < s.To {
		c.step(Step{Op: op, Span: s})
	}
}

// waits reports whether a part's round is still to be rendered. That will overwrite the pictures of earlier ones.
func (c *Composer) waits(p *frame.Part) bool { return int(p.Round) >= c.round }

// render renders the rounds up to a part's. All that shows earlier ones must have its steps.
func (c *Composer) render(p *frame.Part) {
	for ; c.waits(p); c.round++ {
		c.step(Step{Op: Render, Span: Span{From: c.round}})
	}
}

// flush adds the steps for the quads that wait. last says that their cells will then be gone.
func (c *Composer) flush(last bool) {
	if last {
		for i := range c.silhouettes {
			c.add(&c.silhouettes[i])
		}
		c.silhouettes = c.silhouettes[:0]
	}
	c.stepIfAny(CopySprites, since(&c.copied, c.list.Copies))
	c.stepIfAny(StageCells, since(&c.staged, c.list.Stages))
	quads := since(&c.drawn, c.list.Quads)
	early := c.layer.Tested && c.addDepth(quads)
	if len(c.list.Lights) > 0 && c.f.Lens.Upright {
		c.sumLights(c.list.Quads[quads.From:quads.To])
	}
	for _, s := range c.asides {
		c.step(s)
	}
	if c.asides = c.asides[:0]; early {
		c.stepIfAny(DrawInsides, quads)
	}
	c.stepIfAny(Draw, quads)
}

// shelves packs rectangles into a larger one, row by row.
type shelves struct {
	image.Rectangle
	used image.Point // of the top row
}

func (s *shelves) take(size image.Point) (at image.Point, ok bool) {
	if s.used.X+size.X > s.Dx() {
		s.Min.Y, s.used = s.Min.Y+s.used.Y, image.Point{}
	}
	if size.X > s.Dx() || size.Y > s.Dy() {
		return at, false
	}
	at, s.used = s.Min.Add(image.Pt(s.used.X, 0)), image.Pt(s.used.X+size.X, max(s.used.Y, size.Y))
	return at, true
}
