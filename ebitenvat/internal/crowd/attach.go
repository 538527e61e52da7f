package crowd

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
)

// extendedReach takes the reach of item i's own pose through its transform,
// and out to the ends of what it carries.
func (p *Planner) extendedReach(i int, reach float32) float32 {
	q := p.queue
	item := &q.Items[i]
	for n := 1; n <= int(item.Attached); n++ {
		extra := &q.Extras[q.Items[i+n].Extra-1]
		carried := reach // a sprite that keeps its size on screen is taken to be no larger than its bearer
		if q.Items[i+n].Kind == Character {
			carried = p.radius(i + n)
		} else if density := p.density(extra); density > 0 {
			g := &extra.GeoM
			pixels := g.At.Len() + g.X.Len()*float32(extra.Size.X) + g.Y.Len()*float32(extra.Size.Y)
			carried = extra.Transform.Col(3).Vec3().Len() + pixels/density
		}
		reach = max(reach, reachThrough(&extra.Posed, carried))
	}
	if item.Extra == 0 {
		return reach
	}
	return reachThrough(&q.Extras[item.Extra-1].Transform, reach)
}

func reachThrough(m *mgl32.Mat4, reach float32) float32 {
	scale, _ := evenScale(m.Mat3())
	return m.Col(3).Vec3().Len() + scale*reach
}

// placeAttachments puts what characters carry on the pose that they are drawn
// in, and lists the models among it in p.attached.
func (p *Planner) placeAttachments() {
	p.attached = p.attached[:0]
	for _, parent := range p.parents {
		item, pl := &p.queue.Items[parent], &p.placings[parent]
		world := p.queue.World(item)
		var pose graph.Pose
		if pl.outcome != exact {
			world, pose = p.drawnAs(item, pl)
		}
		for i := int(parent) + 1; i <= int(parent)+int(item.Attached); i++ {
			extra := &p.queue.Extras[p.queue.Items[i].Extra-1]
			if pl.outcome != exact {
				if posed, ok := extra.Socket.Mount(&pose); ok {
					extra.Posed = posed
				}
			}
			p.placeAttachment(i, extra, &world, int(parent))
		}
	}
}

// drawnAs returns the world matrix and the pose that a character's cell shows.
func (p *Planner) drawnAs(item *Item, pl *placing) (mgl32.Mat4, graph.Pose) {
	key := &p.cache.cells[pl.cell].key
	azimuth := p.lens.azimuth
	if p.lens.perspective {
		azimuth, _ = angles(p.lens.eye.Sub(p.pivot(item)))
	}
	scale, _ := evenScale(p.queue.World(item).Mat3())
	world := Place(item.Position, azimuth, scale).Mul4(key.turn.matrix(p.options.Directions).Mat4())
	return world, graph.ClipPose(int(key.clip), float64(p.secondsOf(key)))
}

// drawnAt returns the pixel at which character i shows a point of its model, which is truly seen at another.
func (p *Planner) drawnAt(i int, point mgl32.Vec3, truly mgl32.Vec2) mgl32.Vec2 {
	pl := &p.placings[i]
	c := &p.cache.cells[pl.cell]
	if pl.outcome == exact || c.source.Width == 0 {
		return truly.Add(pl.at.Sub(p.lens.locate(&p.queue.Items[i].Position).at))
	}
	v := p.cellView(&c.key, c.scale)
	p.cellQuad(&p.quad, i)
	return p.quad.apply((apply(&v.x, &point)-c.corner[0])/float32(c.source.Width), (apply(&v.y, &point)-c.corner[1])/float32(c.source.Height))
}

func (p *Planner) placeAttachment(i int, extra *Extra, parent *mgl32.Mat4, root int) {
	item, pl, bearer := &p.queue.Items[i], &p.placings[i], &p.placings[root]
	mount := extra.Posed.Mul4(extra.Transform)
	world := parent.Mul4(mount)
	item.Position = world.Col(3).Vec3()
	pl.spot = p.lens.locate(&item.Position)
	pl.at = p.drawnAt(root, mount.Col(3).Vec3(), pl.at)

	var front bool
	if item.Kind == Sprite {
		anchor := sockets.View{Matrix: p.camera.Matrix}.Anchor(*parent, mount)
		front, pl.outcome = anchor.InFront, foreign
		extra.GeoM = p.onAnchor(&anchor, extra)
	} else {
		// A hat is above the body's center, and so nearer to a camera that looks down.
		m, body := p.using[item.Model], p.using[bearer.model]
		center := world.Mul4x1(m.center.Vec4(1)).Vec3()
		middle := parent.Mul4x1(mgl32.Vec4{0, body.center[1], 0, 1}).Vec3()
		margin := 0.05 * body.extent * parent.Col(1).Len()
		front = apply(&p.lens.depth, &center) < apply(&p.lens.depth, &middle)+margin

		extra.Transform = world.Mat3().Mat4()
		p.enter(i)
		if bearer.outcome == exact {
			pl.outcome = exact
		}
		p.attached = append(p.attached, int32(i))
	}
	if extra.Side == BySocket {
		extra.Side = Behind
		if front {
			extra.Side = InFront
		}
	}
}

// onAnchor returns the map from an attached sprite's pixels to the screen's,
// around its anchor.
func (p *Planner) onAnchor(a *sockets.Anchor, extra *Extra) Affine {
	scale := float32(1)
	if density := p.density(extra); density > 0 {
		scale = float32(a.Scale) / density
	}
	if !a.Visible {
		return Affine{}
	}
	sin, cos := float32(0), float32(1)
	if extra.Turns {
		sin, cos = sincos(float32(a.Angle))
	}
	turned := Affine{X: mgl32.Vec2{cos * scale, sin * scale}, Y: mgl32.Vec2{-sin * scale, cos * scale}}
	return turned.after(extra.GeoM)
}

// density returns a sprite's pixels to the metre, or 0 if it keeps its size on screen.
func (p *Planner) density(extra *Extra) float32 {
	if extra.PixelsPerMeter > 0 {
		return extra.PixelsPerMeter
	}
	return p.camera.PixelsPerMeter
}
