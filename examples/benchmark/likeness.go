package main

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

var grass = color.RGBA{96, 128, 80, 255}

// picture returns the pixels of a frame that is drawn on grass.
func (s *stage) picture(draw func(*ebiten.Image)) []byte {
	pixels := make([]byte, 4*width*height)
	s.screen.Fill(grass)
	draw(s.screen)
	s.screen.ReadPixels(pixels)
	return pixels
}

// likeness compares a picture with the right one. difference is that of their
// colors, of 255, on average over the pixels that either covers. sharpness is the
// ratio of their sums of squared steps between neighboring pixels.
func likeness(got, want []byte) (difference, sharpness float64) {
	bare, covered := [4]byte{grass.R, grass.G, grass.B, grass.A}, 0
	for i := 0; i < len(got); i += 4 {
		if a, b := [4]byte(got[i:]), [4]byte(want[i:]); a != bare || b != bare {
			covered++
			for c := range 3 {
				difference += math.Abs(float64(a[c]) - float64(b[c]))
			}
		}
	}
	return difference / float64(3*covered), edgeEnergy(got) / edgeEnergy(want)
}

func edgeEnergy(pixels []byte) (sum float64) {
	const right, down = 4, 4 * width
	for i, value := range pixels[:len(pixels)-down] {
		x, y := float64(pixels[i+right])-float64(value), float64(pixels[i+down])-float64(value)
		sum += x*x + y*y
	}
	return sum
}
