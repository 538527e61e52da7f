package paint

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/sockets"
)

// AddSprite appends the part for a sprite that a character carries, if that is on the given side of it.
// The character's picture has this placement, and shows its model in the given view.
func (p *Placement) AddSprite(f *frame.Frame, c *frame.Choice, view *geom.Projection, piece *frame.Piece, number uint32, side frame.Side) {
	item, card := f.ItemOf(c), &f.Queue.Cards[number-1]
	world := f.Queue.World(item, c.Yaw)
	anchor := sockets.View{Matrix: f.Camera.Matrix}.Anchor(world, piece.Matrix)
	if front := piece.Side == frame.InFront || piece.Side == frame.ByDepth && anchor.InFront; !anchor.Visible || front != (side == frame.InFront) {
		return
	}
	scale, _ := geom.Stretch(piece.Matrix.Mat3())
	if density := f.Density(card); density > 0 {
		scale *= float32(anchor.Scale) / density
	}
	sin, cos := float32(0), float32(1)
	if card.Turns {
		sin, cos = geom.Sincos(float32(anchor.Angle))
	}
	point := piece.Matrix.Col(3).Vec3()
	at := mgl32.Vec2{geom.Apply(&view.X, &point), geom.Apply(&view.Y, &point)}
	if view.Perspective {
		at = at.Mul(1 / max(geom.Apply(&view.Depth, &point), view.Near))
	}
	turned := geom.Affine{At: p.ToScreen.Apply(at[0], at[1]), X: mgl32.Vec2{cos, sin}.Mul(scale), Y: mgl32.Vec2{-sin, cos}.Mul(scale)}
	if p.Flipped {
		turned.Mirror(p.Mirror)
	}

	position := world.Mul4x1(point.Vec4(1)).Vec3()
	depth := geom.Apply(&f.Lens.Depth, &position)
	// On a side that is forced, it stands clear of its bearer for a depth test.
	if piece.Side != frame.ByDepth {
		size, _ := geom.Stretch(world.Mat3())
		_, _, away := frame.Basis(f.Lens.Azimuth, 0)
		radius, behind, slant := size*f.ModelOf(item).Span, position.Sub(item.Position).Dot(away), max(-away.Dot(f.Lens.Toward), 0.25)
		if side == frame.Behind {
			depth += max(radius-behind, 0) / slant
		} else {
			depth -= max(radius+behind, 0) / slant
		}
	}
	f.Parts = append(f.Parts, frame.Part{Affine: turned.After(card.GeoM), Card: number, Depths: [4]float32{depth, depth, depth, depth}})
}
