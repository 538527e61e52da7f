package oracle

import (
	"fmt"
	"image"
	"image/color"
)

// Visible is the most that a channel may differ by, out of 255, and not be seen to.
const Visible = 16

// Difference is how one picture departs from another.
type Difference struct {
	Covered int // pixels, in either picture
	Differ  int // by more than the tolerance
	Cracks  int // pixels that are empty, though they and their neighbors should be opaque
	Largest int // in any channel
	At      image.Point
}

// Compare counts the pixels of got in which some channel is more than tolerance from want's.
func Compare(got, want *image.RGBA, tolerance int) (d Difference) {
	for p := range Pixels(want.Rect) {
		a, b := got.RGBAAt(p.X, p.Y), want.RGBAAt(p.X, p.Y)
		if a.A == 0 && a == b {
			continue
		}
		d.Covered++
		distance := Distance(a, b)
		if distance > tolerance {
			d.Differ++
		}
		if distance > d.Largest {
			d.Largest, d.At = distance, p
		}
		if a.A == 0 && Inside(want, p, 1) {
			d.Cracks++
		}
	}
	return d
}

// Share returns the share of the covered pixels that differ.
func (d Difference) Share() float64 { return float64(d.Differ) / float64(max(d.Covered, 1)) }

func (d Difference) String() string {
	return fmt.Sprintf("%.2f%% of %d pixels differ, by up to %d at %v, with %d cracks", 100*d.Share(), d.Covered, d.Largest, d.At, d.Cracks)
}

// Distance returns the largest difference in any channel.
func Distance(a, b color.RGBA) int {
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return int(max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A)))
}

// Inside reports whether every pixel within a margin of p is opaque.
func Inside(picture *image.RGBA, p image.Point, margin int) bool {
	for q := range Pixels(image.Rect(p.X, p.Y, p.X+1, p.Y+1).Inset(-margin)) {
		if picture.RGBAAt(q.X, q.Y).A != 255 {
			return false
		}
	}
	return true
}

// Extent returns the smallest rectangle around the pixels that are not empty.
func Extent(picture *image.RGBA) (r image.Rectangle) {
	for p := range Pixels(picture.Rect) {
		if picture.RGBAAt(p.X, p.Y).A != 0 {
			r = r.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		}
	}
	return r
}

// Pixels yields the points of r, row by row.
func Pixels(r image.Rectangle) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
