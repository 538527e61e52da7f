package texture

import (
	"bytes"
	"encoding/binary"
	"io"
)

func isTIFF(data []byte) bool {
	return bytes.HasPrefix(data, []byte("II*\x00")) || bytes.HasPrefix(data, []byte("MM\x00*"))
}

// withAlpha lets a TIFF decoder read a fourth channel that the file gives no meaning, as
// Photoshop saves an alpha channel. The library refuses one, so a copy of the file calls it alpha.
func withAlpha[T any](decode func(io.Reader) (T, error)) func(io.Reader) (T, error) {
	return func(r io.Reader) (none T, err error) {
		data, err := io.ReadAll(r)
		if err != nil {
			return none, err
		}
		nameAlpha(data)
		return decode(bytes.NewReader(data))
	}
}

func nameAlpha(data []byte) {
	const header, entrySize, extraSamples, unspecified, straightAlpha = 8, 12, 338, 0, 2
	if len(data) < header {
		return
	}
	var order binary.ByteOrder = binary.LittleEndian
	if data[0] == 'M' {
		order = binary.BigEndian
	}
	directory := data[min(uint64(order.Uint32(data[4:])), uint64(len(data)-2)):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		// An entry is a tag, a type, a count and the value.
		if order.Uint16(entries) == extraSamples && order.Uint32(entries[4:]) == 1 && order.Uint16(entries[8:]) == unspecified {
			order.PutUint16(entries[8:], straightAlpha)
		}
		entries = entries[entrySize:]
	}
}
