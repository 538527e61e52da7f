// Package ktx2 decodes the KTX 2.0 textures of glTF's KHR_texture_basisu: ETC1S
// with BasisLZ, and UASTC with or without Zstandard. It reads only the finest mip level.
package ktx2

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

const identifier = "\xabKTX 20\xbb\r\n\x1a\n"

// Is reports whether data begins as a KTX 2.0 file does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(identifier)) }

// ErrUnsupported marks a sound file of another kind than glTF allows.
var ErrUnsupported = errors.New("of KTX2 textures, only a single ETC1S or UASTC image can be read")

var errCutOff = errors.New("it is cut off")

// header is the start of a file, with the entry of its finest level.
type header struct {
	Identifier                                          [len(identifier)]byte
	Format, TypeSize                                    uint32
	Width, Height, Depth, Layers, Faces, Levels, Scheme uint32
	DescriptorOffset, DescriptorLength                  uint32
	KeysOffset, KeysLength                              uint32
	GlobalOffset, GlobalLength                          uint64
	LevelOffset, LevelLength, LevelUnpackedLength       uint64
}

// The supercompression schemes, and the color models and channels of the data format descriptor.
const (
	schemeNone, schemeBasisLZ, schemeZstandard = 0, 1, 2
	modelETC1S, modelUASTC                     = 163, 166
	etc1sGGG, uastcRRRG, uastcRG               = 4, 5, 6
)

// file is a texture that has been found sound as far as its header goes.
type file struct {
	header
	model, lastChannel byte
	global, level      []byte
}

func parse(data []byte) *file {
	f := new(file)
	if _, err := binary.Decode(data, binary.LittleEndian, &f.header); err != nil || !Is(data) {
		abort.If(errCutOff)
	}
	descriptor := section(data, uint64(f.DescriptorOffset), uint64(f.DescriptorLength))
	f.global, f.level = section(data, f.GlobalOffset, f.GlobalLength), section(data, f.LevelOffset, f.LevelLength)
	// The descriptor is its length, a header of 24 bytes, and 16 bytes for each sample.
	const modelAt, firstSample, sampleSize, channelAt = 12, 28, 16, 3
	if len(descriptor) < firstSample+sampleSize {
		abort.If(errCutOff)
	}
	last := firstSample + min((len(descriptor)-firstSample)/sampleSize-1, 1)*sampleSize
	f.model, f.lastChannel = descriptor[modelAt], descriptor[last+channelAt]&15
	switch {
	case f.Depth > 1 || f.Layers > 1 || f.Faces > 1:
		abort.Errorf("it is a cube map, an array or a volume; %w", ErrUnsupported)
	case f.model == modelETC1S && f.Scheme == schemeBasisLZ:
	case f.model == modelUASTC && (f.Scheme == schemeNone || f.Scheme == schemeZstandard):
	default:
		abort.Errorf("it has color model %d and compression %d; %w", f.model, f.Scheme, ErrUnsupported)
	}
	if min(f.Width, f.Height) == 0 || max(f.Width, f.Height) > 1<<24 {
		abort.Errorf("its size is %dx%d", f.Width, f.Height)
	}
	return f
}

func section(data []byte, offset, length uint64) []byte {
	if size := uint64(len(data)); offset > size || length > size-offset {
		abort.If(errCutOff)
	}
	return data[offset:][:length]
}

func (f *file) size() image.Point { return image.Pt(int(f.Width), int(f.Height)) }

// Size returns a texture's size without decoding it.
func Size(data []byte) (_ image.Point, err error) {
	defer abort.Catch(&err)
	return parse(data).size(), nil
}

// Decode returns a texture's pixels. A small file may hold very many, so the caller checks Size first.
func Decode(data []byte) (_ *image.NRGBA, err error) {
	defer abort.Catch(&err)
	f, decode := parse(data), decodeUASTC
	if f.model == modelETC1S {
		decode = decodeETC1S
	}
	img := decode(f)
	switch {
	case f.model == modelETC1S && f.lastChannel == etc1sGGG, f.model == modelUASTC && f.lastChannel == uastcRRRG:
		completeNormals(img, 3)
	case f.model == modelUASTC && f.lastChannel == uastcRG:
		completeNormals(img, 1)
	}
	return img, nil
}

// completeNormals makes a normal map of a texture with two channels, which is how encoders pack one. y is the channel that holds Y.
func completeNormals(img *image.NRGBA, y int) {
	for p := img.Pix; len(p) > 0; p = p[4:] {
		nx, ny := float64(p[0])/127.5-1, float64(p[y])/127.5-1
		p[1], p[2], p[3] = p[y], uint8(128+127.5*math.Sqrt(max(1-nx*nx-ny*ny, 0))), 255
	}
}

// block is 4 rows of 4 texels.
type block [16][4]byte

func blocksOf(size image.Point) image.Point { return size.Add(image.Pt(3, 3)).Div(4) }

// eachTexel visits the texels of a block that lie within the image.
func eachTexel(img *image.NRGBA, at image.Point, visit func(texel int, pixel []byte)) {
	for y := range min(4, img.Rect.Dy()-4*at.Y) {
		row := img.Pix[img.PixOffset(4*at.X, 4*at.Y+y):]
		for x := range min(4, img.Rect.Dx()-4*at.X) {
			visit(4*y+x, row[4*x:][:4])
		}
	}
}
