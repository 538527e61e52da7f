package sheet

import (
	"image"
	"image/gif"
	"math"
)

// MaxPreviewRate is the most frames a second that browsers play a GIF at. They slow down a faster one.
const MaxPreviewRate = 50

// grid returns how many directions a preview shows across and down.
func (s *Sheet) grid() image.Point {
	n := s.options.Directions
	across := min(n, max(4, int(math.Ceil(math.Sqrt(float64(n))))))
	return image.Pt(across, (n+across-1)/across)
}

func (s *Sheet) previewFits() bool {
	const longestSide, mostPixels = math.MaxUint16, 1 << 29
	canvas, grid := s.canvas(), s.grid()
	width, height := float64(canvas.Dx())*float64(grid.X), float64(canvas.Dy())*float64(grid.Y)
	return max(width, height) <= longestSide && width*height*float64(len(s.frames)) <= mostPixels
}

// preview plays the clips one after another, with the directions side by side.
func (s *Sheet) preview() *gif.GIF {
	const shortestDelay = 100 / MaxPreviewRate
	canvas, grid := s.canvas(), s.grid()
	palette, indices := paletteOf(s.pages)
	movie := &gif.GIF{Config: image.Config{ColorModel: palette, Width: grid.X * canvas.Dx(), Height: grid.Y * canvas.Dy()}}
	for _, f := range s.frames {
		img := image.NewPaletted(image.Rect(0, 0, movie.Config.Width, movie.Config.Height), palette)
		for direction, c := range f.cells {
			to := image.Pt(direction%grid.X*canvas.Dx(), direction/grid.X*canvas.Dy()).Add(c.bounds.Min.Sub(canvas.Min))
			for y := range c.bounds.Dy() {
				for x := range c.bounds.Dx() {
					img.SetColorIndex(to.X+x, to.Y+y, indices[c.page.color.NRGBAAt(c.at.X+x, c.at.Y+y)])
				}
			}
		}
		movie.Image, movie.Delay = append(movie.Image, img), append(movie.Delay, min(max(f.ticks(100), shortestDelay), math.MaxUint16))
	}
	return movie
}
