package frame

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Culler finds what is in view. Its zero value is ready for use.
type Culler struct {
	pose  graph.Pose
	shape bounds.Shape
}

const (
	// maxStretch is how many pixels of a Transform's stretch a shared cell may ignore.
	maxStretch = 0.5
	// tooClose is the size, over its distance, from which no flat picture can stand for a body.
	tooClose = 1.3
	// FloorHeight is how far in meters above the ground a floor may be, and cast no shadow.
	FloorHeight = 0.08
)

// Cull lists the choices of a frame that has begun.
func (v *Culler) Cull(f *Frame) {
	q := f.Queue
	for i := range q.Items {
		item := &q.Items[i]
		c := f.add(i, &item.Position)
		if item.Kind != Character {
			c.Use = Foreign
			continue
		}
		radius := placedRadius(q, item, v.reach(q, &item.Body))
		seen := f.Lens.Sees(&item.Position, &c.Spot, radius) || item.Props > 0 && f.Lens.Sees(&item.Position, &c.Spot, v.Radius(f, item))
		if seen {
			v.describe(f, c, item)
		} else {
			f.Choices, f.Culled = f.Choices[:len(f.Choices)-1], f.Culled+1
		}
		if f.Sun[1] > 0 && !item.NoShadow {
			v.addShadow(f, i, radius, seen)
		}
	}
}

// add appends a choice for the ith item. Here and wherever else a crowd passes,
// a struct is filled in place: copying one that was just written stalls the processor.
func (f *Frame) add(i int, position *mgl32.Vec3) *Choice {
	f.Choices = append(f.Choices, Choice{})
	c, item := &f.Choices[len(f.Choices)-1], &f.Queue.Items[i]
	c.Item, c.Layer, c.Yaw = int32(i), item.Layer, item.Yaw
	c.locate(&f.Lens, position)
	return c
}

// describe completes the choice of a character.
func (v *Culler) describe(f *Frame, c *Choice, item *Item) {
	q := f.Queue
	c.Rigid = q.Rigid(&item.Body)
	for i := 0; c.Rigid && i < int(item.Props); i++ {
		prop := &q.PropsOf(item)[i]
		c.Rigid = prop.Card != 0 || q.Rigid(&prop.Body)
	}
	if f.PixelArt {
		c.At = mgl32.Vec2{geom.Round(c.At[0]), geom.Round(c.At[1])}
	}
	if q.Upright(item) {
		c.Scale *= item.Scale
	} else {
		scale, uneven := geom.Stretch(q.World(item, 0).Mat3())
		c.Scale *= scale
		c.Unshareable = !(uneven*c.Scale*v.reach(q, &item.Body) <= maxStretch)
	}
	if f.Lens.Perspective && !c.Shadow && (c.Depth < f.Lens.Near || c.Scale*f.ModelOf(item).Extent > tooClose*f.Lens.Scale) {
		c.Unshareable = true
	}
}

// IsFloor reports whether a character is flat and does not move.
func (f *Frame) IsFloor(item *Item) bool {
	const flatness = 16 // times its height, it reaches from its middle
	m := f.ModelOf(item)
	return m.Top*flatness < m.Span && item.Props == 0 && f.Queue.Upright(item) && f.Queue.Rigid(&item.Body)
}

// addShadow adds the shadow of a character that reaches a radius from its position.
func (v *Culler) addShadow(f *Frame, i int, radius float32, casterSeen bool) {
	item := &f.Queue.Items[i]
	height := item.Position[1] - item.Ground
	if geom.Abs(height) < FloorHeight && f.IsFloor(item) {
		return
	}
	foot := item.Position.Sub(f.Sun.Mul(height / f.Sun[1]))
	if casterSeen {
		foot = item.Position
	} else if at := f.Lens.Locate(&foot); !f.Lens.Sees(&foot, &at, radius/f.Sun[1]) {
		return
	}
	c := f.add(i, &foot)
	c.Shadow = true
	v.describe(f, c, item)
}

// reach returns how far a body gets from its origin, in its own units.
func (v *Culler) reach(q *Queue, b *Body) float32 {
	m := q.Models[b.Model]
	if b.Pose.count == 1 && b.Pose.whole == 0 {
		return m.Reach[q.entries[b.Pose.first].Clip]
	}
	p := q.Pose(b.Pose, &v.pose)
	if pose.Of(p).Joints() == nil {
		return m.ReachOf(p)
	}
	v.shape.Set(&m.Model, p, m.Hidden(b.Parts))
	return v.shape.Reach()
}

// Radius returns how far a character, its blob shadow and all that it carries may reach from
// its position. Posing the sockets would take longer than drawing the few more that this lets in.
func (v *Culler) Radius(f *Frame, item *Item) float32 {
	q := f.Queue
	body, props := v.reach(q, &item.Body), q.PropsOf(item)
	// chain and scale hold for the origin of any prop so far, on which the next may be mounted.
	reach, chain, scale := body, float32(0), float32(1)
	for i := range props {
		prop := &props[i]
		socketReach, socketScale := prop.Socket.Extent()
		from, grown := max(socketReach, body), max(socketScale, 1)
		if prop.On > 0 {
			from, grown = chain+scale*max(socketReach, v.reach(q, &props[prop.On-1].Body)), scale*grown
		}
		if prop.Offset != identity {
			stretch, _ := geom.Stretch(prop.Offset.Mat3())
			from, grown = from+grown*prop.Offset.Col(3).Vec3().Len(), grown*stretch
		}
		// A prop with a wild offset must not take its bearer with it.
		if far := from + grown*v.carriedReach(f, prop, body); far < geom.Far {
			reach, chain, scale = max(reach, far), max(chain, from), max(scale, grown)
		}
	}
	return placedRadius(q, item, reach)
}

// carriedReach returns how far a prop gets from its socket. A sprite that keeps
// its size on screen is taken to be no larger than its bearer's body.
func (v *Culler) carriedReach(f *Frame, prop *Prop, body float32) float32 {
	if prop.Card == 0 {
		return v.reach(f.Queue, &prop.Body)
	}
	if card := &f.Queue.Cards[prop.Card-1]; f.Density(card) > 0 {
		g := &card.GeoM
		return (g.At.Len() + g.X.Len()*float32(card.Size.X) + g.Y.Len()*float32(card.Size.Y)) / f.Density(card)
	}
	return body
}

func placedRadius(q *Queue, item *Item, reach float32) float32 {
	if extra := q.Extra(item); extra.Transformed {
		scale, _ := geom.Stretch(extra.Transform)
		reach *= scale
	}
	if reach *= geom.Abs(item.Scale); reach < item.Shadow {
		return item.Shadow
	}
	return reach
}
