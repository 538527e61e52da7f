package crowd

import (
	"math"

	"github.com/ebitenvat/vat/internal/pose"
)

// reach returns how far a body gets from its origin, in its own units.
func (v *viewer) reach(f *frame, b *Body) float32 {
	m := f.queue.Models[b.Model]
	if b.Pose.count == 1 && b.Pose.whole == 0 {
		return m.reach[f.queue.entries[b.Pose.first].Clip]
	}
	f.queue.pose(&v.pose, b.Pose)
	return m.reachOf(&v.pose)
}

// bodyRadius returns how far a character and its blob may reach from its position.
func (v *viewer) bodyRadius(f *frame, item *Item) float32 {
	return placedRadius(f, item, v.reach(f, &item.Body))
}

// seesProps reports whether anything that a character carries may be in view.
// Posing its sockets takes a while, and most are too far out for the pose to matter.
func (v *viewer) seesProps(f *frame, item *Item, at *spot) bool {
	loose := v.looseRadius(f, item)
	return (!(loose < far) || f.lens.sees(&item.Position, at, loose)) && f.lens.sees(&item.Position, at, v.radius(f, item))
}

// looseRadius is radius for wherever the sockets may be.
func (v *viewer) looseRadius(f *frame, item *Item) float32 {
	body, props := v.reach(f, &item.Body), f.queue.props(item)
	reach, scale := body, float32(1)
	for i := range props {
		prop, bearer, bearerReach := &props[i], &item.Body, body
		if prop.On > 0 {
			bearer = &props[prop.On-1].Body
			bearerReach = v.reach(f, bearer)
		}
		mount := f.queue.Models[bearer.Model].mounts[prop.SocketIndex]
		reach += scale * max(mount.reach, bearerReach)
		if scale *= max(mount.scale, 1); prop.Offset != identity {
			stretch, _ := stretchOf(prop.Offset.Mat3())
			reach, scale = reach+scale*prop.Offset.Col(3).Vec3().Len(), scale*max(stretch, 1)
		}
		reach += scale * v.carriedReach(f, prop, body)
	}
	return placedRadius(f, item, reach)
}

// radius is bodyRadius with all that the character carries.
func (v *viewer) radius(f *frame, item *Item) float32 {
	body, props := v.reach(f, &item.Body), f.queue.props(item)
	if len(props) > 0 {
		v.figure.assemble(f.queue, item, nil)
	}
	reach := body
	for i := range props {
		if piece := &v.figure.pieces[1+i]; piece.present {
			scale, _ := stretchOf(piece.matrix.Mat3())
			if far := piece.matrix.Col(3).Vec3().Len() + scale*v.carriedReach(f, &props[i], body); far > reach {
				reach = far
			}
		}
	}
	return placedRadius(f, item, reach)
}

// carriedReach returns how far a prop gets from its socket. A sprite that keeps
// its size on screen is taken to be no larger than its bearer's body.
func (v *viewer) carriedReach(f *frame, prop *Prop, body float32) float32 {
	if prop.Card == 0 {
		return v.reach(f, &prop.Body)
	}
	if card := &f.queue.Cards[prop.Card-1]; f.density(card) > 0 {
		g := &card.GeoM
		return (g.At.Len() + g.X.Len()*float32(card.Size.X) + g.Y.Len()*float32(card.Size.Y)) / f.density(card)
	}
	return body
}

func placedRadius(f *frame, item *Item, reach float32) float32 {
	if extra := f.queue.extra(item); extra.Transformed {
		scale, _ := stretchOf(extra.Transform)
		reach *= scale
	}
	if reach *= abs(item.Scale); reach < item.Shadow {
		return item.Shadow
	}
	return reach
}

// mount is the farthest that a socket gets from the origin, and the most that it enlarges a prop.
type mount struct {
	reach, scale float32
}

func mountOf(track pose.Track) (m mount) {
	least, most := float32(math.MaxFloat32), float32(0)
	for _, frames := range track.Clips {
		for i := range frames {
			if scale, _ := stretchOf(frames[i].Mat3()); scale > 0 {
				least, most = min(least, scale), max(most, scale)
			}
			m.reach = max(m.reach, frames[i].Col(3).Vec3().Len())
		}
	}
	// A prop has its own size at the socket's usual scale, which is no less than the least.
	m.scale = most / least
	return m
}
