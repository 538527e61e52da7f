package report

import (
	"image"
	"image/draw"
)

// sheetWidth fits every device's largest image.
const sheetWidth = 1600

// sheet lays out pairs of pictures in rows.
type sheet struct {
	picture *image.RGBA
	next    image.Point
}

func (s *sheet) add(above, below *image.RGBA) {
	size := above.Rect.Size()
	if s.next.X+size.X > sheetWidth {
		s.next = image.Pt(0, s.picture.Rect.Max.Y)
	}
	upper := image.Rectangle{s.next, s.next.Add(size)}
	lower := upper.Add(image.Pt(0, size.Y))
	grown := image.NewRGBA(s.picture.Rect.Union(upper).Union(lower))
	draw.Draw(grown, s.picture.Rect, s.picture, image.Point{}, draw.Src)
	draw.Draw(grown, upper, above, above.Rect.Min, draw.Src)
	draw.Draw(grown, lower, below, below.Rect.Min, draw.Src)
	s.picture, s.next.X = grown, upper.Max.X
}
