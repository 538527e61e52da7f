package crowd

import (
	"image"
	"iter"
)

// tiling cuts a picture into tiles that each fit a cell.
type tiling struct {
	whole image.Rectangle
	side  int
	// several says that each tile is rendered with a pixel of its neighbors all
	// round, so that filtering leaves no seam.
	several bool
}

func newTiling(whole image.Rectangle, largest int) tiling {
	if whole.Dx() <= largest && whole.Dy() <= largest {
		return tiling{whole, largest, false}
	}
	return tiling{whole, largest - 2, true}
}

// within yields the tiles that reach into r.
func (t tiling) within(r image.Rectangle) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		if r = r.Intersect(t.whole); r.Empty() {
			return
		}
		first := r.Min.Sub(t.whole.Min).Div(t.side).Mul(t.side).Add(t.whole.Min)
		for y := first.Y; y < r.Max.Y; y += t.side {
			for x := first.X; x < r.Max.X; x += t.side {
				if !yield(image.Rect(x, y, x+t.side, y+t.side).Intersect(t.whole)) {
					return
				}
			}
		}
	}
}

// rendered returns the pixels of a tile's cell.
func (t tiling) rendered(tile image.Rectangle) image.Rectangle {
	if t.several {
		return tile.Inset(-1)
	}
	return tile
}
