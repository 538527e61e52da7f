package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

const (
	maxBlockElements = 256
	groupSize        = 16
)

// planes holds the deltas of the four bytes of a channel, for one block.
type planes [4][maxBlockElements]byte

func decodeAttributes(src []byte, count, stride int) ([]byte, error) {
	if src[0]&^1 != 0xa0 {
		return nil, headerError(src[0])
	}
	controlled, channels := src[0] == 0xa1, stride/4
	blockElements := min(8192/stride&^(groupSize-1), maxBlockElements)
	// least is the size of a full block that never changes.
	tail, padded, least := stride, max(stride, 32), stride*((blockElements+63)/64)
	if controlled {
		tail, padded, least = stride+channels, max(stride+channels, 24), channels
	}
	if len(src) < 1+padded || count/blockElements > (len(src)-1-padded)/least {
		return nil, errShort
	}
	previous, modes := src[len(src)-tail:][:stride], zeros[:channels]
	if controlled {
		modes = src[len(src)-channels:]
	}
	for _, mode := range modes {
		if mode > 1 && mode&15 != 2 {
			return nil, fmt.Errorf("the compressed data has the unknown channel mode %#02x", mode)
		}
	}

	s, dst := stream{data: src[1 : len(src)-padded]}, make([]byte, count*stride)
	var deltas planes
	for rest := dst; len(rest) > 0 && !s.short; {
		n := min(len(rest)/stride, blockElements)
		var controls []byte
		if controlled {
			controls = s.take(channels)
		}
		for c, mode := range modes {
			for b := range deltas {
				if controlled {
					s.controlledPlane(&deltas[b], n, controls[c]>>(2*b)&3)
				} else {
					s.plane(&deltas[b], n, [4]int{0, 2, 4, 8})
				}
			}
			deltas.integrate(rest[4*c:], n, stride, binary.LittleEndian.Uint32(previous[4*c:]), mode)
		}
		previous, rest = rest[(n-1)*stride:], rest[n*stride:]
	}
	return s.finish(dst)
}

func (s *stream) controlledPlane(dst *[maxBlockElements]byte, n int, control byte) {
	switch control {
	case 0:
		s.plane(dst, n, [4]int{0, 1, 2, 4})
	case 1:
		s.plane(dst, n, [4]int{1, 2, 4, 8})
	case 2:
		clear(dst[:n])
	default:
		copy(dst[:], s.take(n))
	}
}

// plane reads n deltas in groups, each of which picks one of four bit widths.
func (s *stream) plane(dst *[maxBlockElements]byte, n int, widths [4]int) {
	groups := (n + groupSize - 1) / groupSize
	header := s.take((groups + 3) / 4)
	for g := range groups {
		s.group(dst[g*groupSize:][:groupSize], widths[header[g/4]>>(g%4*2)&3])
	}
}

func (s *stream) group(dst []byte, width int) {
	packed := s.take(width * groupSize / 8)
	if width%8 == 0 {
		clear(dst[copy(dst, packed):])
		return
	}
	sentinel := byte(1)<<width - 1
	for i := range dst {
		shift := i * width % 8
		if width > 1 { // only single bits start at the low end of a byte
			shift = 8 - width - shift
		}
		if dst[i] = packed[i*width/8] >> shift & sentinel; dst[i] == sentinel {
			dst[i] = s.take(1)[0]
		}
	}
}

// integrate writes one channel of n elements, of which v is the one before.
func (p *planes) integrate(dst []byte, n, stride int, v uint32, mode byte) {
	for i := range n {
		d := [4]byte{p[0][i], p[1][i], p[2][i], p[3][i]}
		out := dst[i*stride:][:4]
		switch mode {
		case 0:
			for b := range d {
				out[b] = byte(v>>(8*b)) + unzigzag(d[b])
			}
		case 1:
			binary.LittleEndian.PutUint16(out, uint16(v)+unzigzag(binary.LittleEndian.Uint16(d[:])))
			binary.LittleEndian.PutUint16(out[2:], uint16(v>>16)+unzigzag(binary.LittleEndian.Uint16(d[2:])))
		default:
			binary.LittleEndian.PutUint32(out, v^bits.RotateLeft32(binary.LittleEndian.Uint32(d[:]), -int(mode>>4)))
		}
		v = binary.LittleEndian.Uint32(out)
	}
}
