package paint

import (
	"image"
	"iter"
)

// Tiling cuts a picture into tiles that each fit a cell.
type Tiling struct {
	Whole image.Rectangle
	Side  int
	// Aprons says that each tile is rendered with a pixel of its neighbors all
	// round, so that filtering leaves no seam.
	Aprons bool
}

// NewTiling returns the tiling of a picture that may be filtered.
func NewTiling(whole image.Rectangle, largest int) Tiling {
	if whole.Dx() <= largest && whole.Dy() <= largest {
		return Tiling{whole, largest, false}
	}
	return Tiling{whole, largest - 2, true}
}

// Within yields the pixels of the cells whose tiles reach into r.
func (t Tiling) Within(r image.Rectangle) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		if r = r.Intersect(t.Whole); r.Empty() {
			return
		}
		first := r.Min.Sub(t.Whole.Min).Div(t.Side).Mul(t.Side).Add(t.Whole.Min)
		for y := first.Y; y < r.Max.Y; y += t.Side {
			for x := first.X; x < r.Max.X; x += t.Side {
				tile := image.Rect(x, y, x+t.Side, y+t.Side).Intersect(t.Whole)
				if t.Aprons {
					tile = tile.Inset(-1)
				}
				if !yield(tile) {
					return
				}
			}
		}
	}
}
