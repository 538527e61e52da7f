package sheet

import (
	"cmp"
	"image/color"
	"maps"
	"slices"
)

// backdrop is behind a preview, since a GIF's pixels cannot be partly transparent.
var backdrop = [3]int{0x70, 0x74, 0x7c}

func overBackdrop(c color.NRGBA, channel int) int {
	return (int([...]uint8{c.R, c.G, c.B}[channel])*int(c.A) + backdrop[channel]*int(255-c.A)) / 255
}

// colorBox is a set of colors, and the channel in which they differ most.
type colorBox struct {
	colors        []color.NRGBA
	widest, width int
	middle        int // of that channel
	mean          [3]uint8
}

func newColorBox(colors []color.NRGBA) colorBox {
	b := colorBox{colors: colors}
	for channel := range b.mean {
		low, high, sum := 255, 0, int64(0)
		for _, c := range colors {
			value := overBackdrop(c, channel)
			low, high, sum = min(low, value), max(high, value), sum+int64(value)
		}
		if b.mean[channel] = uint8(sum / int64(len(colors))); high-low > b.width {
			b.widest, b.width, b.middle = channel, high-low, (low+high)/2
		}
	}
	return b
}

// paletteOf returns 256 colors, of which the first is the backdrop, and the index of each color that the pages
// have. It halves the widest box of colors again and again, so that a small feature of a rare color is kept.
func paletteOf(pages []*page) (color.Palette, map[color.NRGBA]uint8) {
	indices := map[color.NRGBA]uint8{{}: 0}
	for _, p := range pages {
		for pix := p.color.Pix; len(pix) > 0; pix = pix[4:] {
			if pix[3] > 0 {
				indices[color.NRGBA{pix[0], pix[1], pix[2], pix[3]}] = 0
			}
		}
	}
	boxes := []colorBox{newColorBox(slices.Collect(maps.Keys(indices)))}
	for len(boxes) < 255 && boxes[0].width > 0 {
		var halves [2][]color.NRGBA
		for _, c := range boxes[0].colors {
			side := min(max(overBackdrop(c, boxes[0].widest)-boxes[0].middle, 0), 1)
			halves[side] = append(halves[side], c)
		}
		boxes = append(boxes[1:], newColorBox(halves[0]), newColorBox(halves[1]))
		slices.SortStableFunc(boxes, func(a, b colorBox) int { return cmp.Compare(b.width, a.width) })
	}
	palette := slices.Repeat(color.Palette{color.RGBA{uint8(backdrop[0]), uint8(backdrop[1]), uint8(backdrop[2]), 255}}, 256)
	for i, b := range boxes {
		palette[i+1] = color.RGBA{b.mean[0], b.mean[1], b.mean[2], 255}
		for _, c := range b.colors {
			indices[c] = uint8(i + 1)
		}
	}
	indices[color.NRGBA{}] = 0
	return palette, indices
}
