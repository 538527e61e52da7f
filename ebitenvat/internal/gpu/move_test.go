package gpu

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

func TestMovedCellsKeepEveryPlaneAndGetAClearBorder(t *testing.T) {
	c, whole, random := NewCanvas(), image.Rect(0, 0, 128, 64), rand.NewChaCha8([32]byte{})
	defer c.Deallocate()
	c.atlas.resize(whole.Size(), frame.WithBase)
	var before [3]*image.RGBA
	for plane := range before {
		before[plane] = image.NewRGBA(whole)
		_, _ = random.Read(before[plane].Pix) // it never fails
		c.atlas[plane].WritePixels(before[plane].Pix)
	}
	// The first two change places, and the third overlaps where it was.
	moves := []frame.Move{
		{Cell: image.Rect(0, 0, 21, 30), To: image.Pt(40, 4)}, {Cell: image.Rect(40, 4, 59, 33), To: image.Pt(0, 0)},
		{Cell: image.Rect(80, 8, 120, 60), To: image.Pt(76, 4)},
	}
	c.passes.move(&c.atlas, moves)
	for plane, was := range before {
		got := image.NewRGBA(whole)
		c.atlas[plane].ReadPixels(got.Pix)
		for p := range oracle.Pixels(whole) {
			want := was.RGBAAt(p.X, p.Y)
			for _, m := range moves {
				if from := p.Add(m.Cell.Min.Sub(m.To)); from.In(m.Cell) {
					want = was.RGBAAt(from.X, from.Y)
				} else if from.In(m.Cell.Inset(-1)) && plane == colorPlane {
					want = color.RGBA{}
				}
			}
			if got.RGBAAt(p.X, p.Y) != want {
				t.Fatalf("plane %d has %v at %v, want %v", plane, got.RGBAAt(p.X, p.Y), p, want)
			}
		}
	}
}
