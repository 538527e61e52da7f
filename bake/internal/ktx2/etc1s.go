package ktx2

import (
	"encoding/binary"
	"image"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

// codebook is what the blocks of an ETC1S texture choose from. It follows "BasisLZ/ETC1S Bitstream Specification" in KTX 2.0.
type codebook struct {
	palettes  [][4][3]byte // the four colors of each endpoint
	selectors []uint32     // two bits for each texel, which choose among those

	predictions, deltas, choices, runs *huffman
	historySize                        int
}

// modifiers are ETC1's small and large steps from a block's base color.
var modifiers = [8][2]int{{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}

func decodeETC1S(f *file) *image.NRGBA {
	var h struct {
		Endpoints, Selectors                                  uint16
		EndpointsLength, SelectorsLength, TablesLength, _     uint32
		_, ColorOffset, ColorLength, AlphaOffset, AlphaLength uint32 // of the first image
	}
	if _, err := binary.Decode(f.global, binary.LittleEndian, &h); err != nil {
		abort.If(errCutOff)
	}
	const entrySize = 20 // of the header, and of each image after it
	at := entrySize * (1 + uint64(max(f.Levels, 1)))
	endpoints := section(f.global, at, uint64(h.EndpointsLength))
	selectors := section(f.global, at+uint64(len(endpoints)), uint64(h.SelectorsLength))
	tables := section(f.global, at+uint64(len(endpoints)+len(selectors)), uint64(h.TablesLength))
	color := section(f.level, uint64(h.ColorOffset), uint64(h.ColorLength))
	alpha := section(f.level, uint64(h.AlphaOffset), uint64(h.AlphaLength))
	var c codebook
	c.readEndpoints(endpoints, int(h.Endpoints))
	c.readSelectors(selectors, int(h.Selectors))
	c.readTables(tables)
	img := image.NewNRGBA(image.Rectangle{Max: f.size()})
	c.decodeSlice(color, img, func(pixel []byte, c [3]byte) { pixel[0], pixel[1], pixel[2], pixel[3] = c[0], c[1], c[2], 255 })
	if len(alpha) > 0 {
		c.decodeSlice(alpha, img, func(pixel []byte, c [3]byte) { pixel[3] = c[1] })
	}
	return img
}

func (c *codebook) readEndpoints(data []byte, count int) {
	r := bitReader{data: data}
	dark, middle, bright, steps := r.readHuffman(), r.readHuffman(), r.readHuffman(), r.readHuffman()
	gray := r.read(1) == 1
	base, step := [3]int{16, 16, 16}, 0
	for range count {
		step = (step + r.readSymbol(steps)) & 7
		small, large := modifiers[step][0], modifiers[step][1]
		var palette [4][3]byte
		for channel, was := range base {
			switch {
			case gray && channel > 0:
				base[channel] = base[0]
			case was <= 9:
				base[channel] = (was + r.readSymbol(dark)) & 31
			case was <= 21:
				base[channel] = (was + r.readSymbol(middle)) & 31
			default:
				base[channel] = (was + r.readSymbol(bright)) & 31
			}
			for i, modifier := range [4]int{-large, -small, small, large} {
				palette[i][channel] = byte(min(max((base[channel]<<3|base[channel]>>2)+modifier, 0), 255))
			}
		}
		c.palettes = append(c.palettes, palette)
	}
}

func (c *codebook) readSelectors(data []byte, count int) {
	r := bitReader{data: data}
	if r.read(2) != 0 {
		abort.Errorf("it needs a codebook that is not in the file")
	}
	var changes *huffman
	if r.read(1) == 0 {
		changes = r.readHuffman()
	}
	var selector uint32
	for i := range count {
		if i == 0 || changes == nil {
			selector = uint32(r.read(32))
		} else {
			for row := range 4 {
				selector ^= uint32(r.readSymbol(changes)&0xff) << (8 * row)
			}
		}
		c.selectors = append(c.selectors, selector)
	}
}

func (c *codebook) readTables(data []byte) {
	r := bitReader{data: data}
	c.predictions, c.deltas, c.choices, c.runs = r.readHuffman(), r.readHuffman(), r.readHuffman(), r.readHuffman()
	c.historySize = int(r.read(13))
}

// decodeSlice gives put each pixel of the image with its color.
func (c *codebook) decodeSlice(data []byte, img *image.NRGBA, put func(pixel []byte, color [3]byte)) {
	blocks := blocksOf(img.Rect.Size())
	s := slice{
		codebook: c, bitReader: bitReader{data: data}, groups: make([]byte, (blocks.X+1)/2),
		row: make([]int, blocks.X), above: make([]int, blocks.X), history: make([]int, c.historySize), rover: c.historySize / 2,
	}
	for y := range blocks.Y {
		for x := range blocks.X {
			endpoint, selector := s.nextEndpoint(x, y), s.nextSelector()
			if endpoint >= len(c.palettes) || selector >= len(c.selectors) {
				abort.If(errCode)
			}
			palette, choices := &c.palettes[endpoint], c.selectors[selector]
			eachTexel(img, image.Pt(x, y), func(texel int, pixel []byte) { put(pixel, palette[choices>>(2*texel)&3]) })
		}
		s.row, s.above = s.above, s.row
	}
}

// slice reads the blocks of one image in order.
type slice struct {
	*codebook
	bitReader

	// groups says for each two by two blocks where each takes its endpoint from, in two bits.
	groups          []byte
	group           byte // the last that was read
	groupRun        int
	row, above      []int // endpoints
	endpoint        int   // the last one
	history         []int // recent selectors, the most used first
	rover, frontRun int   // where the next new selector goes, and how many more blocks take the first
}

// shortestRun holds for both groups and selectors.
const shortestRun = 3

func (s *slice) nextEndpoint(x, y int) int {
	const fromLeft, fromAbove, fromAboveLeft, runSymbol = 0, 1, 2, 256
	if x%2 == 0 && y%2 == 0 {
		if s.groupRun > 0 {
			s.groupRun--
		} else if symbol := s.readSymbol(s.predictions); symbol == runSymbol {
			s.groupRun = s.readChunks(4) + shortestRun - 1
		} else {
			s.group = byte(symbol)
		}
		s.groups[x/2] = s.group
	}
	switch s.groups[x/2] >> (4*(y%2) + 2*(x%2)) & 3 {
	case fromLeft:
	case fromAbove:
		s.endpoint = s.above[x]
	case fromAboveLeft:
		s.endpoint = s.above[max(x-1, 0)]
	default:
		if s.endpoint += s.readSymbol(s.deltas); s.endpoint >= len(s.palettes) {
			s.endpoint -= len(s.palettes)
		}
	}
	s.row[x] = s.endpoint
	return s.endpoint
}

// nextSelector reads a symbol that is a selector, or beyond those a place in the history, or beyond those a run.
func (s *slice) nextSelector() int {
	const longRun = 63
	place := 0
	if s.frontRun > 0 {
		s.frontRun--
	} else if place = s.readSymbol(s.choices) - len(s.selectors); place == len(s.history) {
		if place, s.frontRun = 0, s.readSymbol(s.runs); s.frontRun == longRun {
			s.frontRun = s.readChunks(7)
		}
		s.frontRun += shortestRun - 1
	}
	if place >= len(s.history) {
		abort.If(errCode)
	}
	if place >= 0 {
		s.history[place], s.history[place/2] = s.history[place/2], s.history[place]
		return s.history[place/2]
	}
	selector := place + len(s.selectors)
	if len(s.history) > 0 {
		s.history[s.rover] = selector
		if s.rover++; s.rover == len(s.history) {
			s.rover = len(s.history) / 2
		}
	}
	return selector
}
