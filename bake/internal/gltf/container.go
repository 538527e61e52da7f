package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

const glbMagic = "glTF"

// Is reports whether a file that begins with head may be glTF.
func Is(head []byte) bool {
	return bytes.HasPrefix(head, []byte(glbMagic)) || bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n"), []byte("{"))
}

// split returns a file's JSON and, if it is a GLB, its binary chunk.
func split(data []byte) (text, bin []byte) {
	const header, chunkHeader = 12, 8
	if !bytes.HasPrefix(data, []byte(glbMagic)) {
		return data, nil
	}
	if len(data) < header+chunkHeader {
		cutOff(len(data), header+chunkHeader)
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		refuseVersion(fmt.Sprint(version))
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		cutOff(len(data), length)
	}
	for at := int64(header); at+chunkHeader <= length; {
		size, kind := int64(binary.LittleEndian.Uint32(data[at:])), string(data[at+4:at+chunkHeader])
		if at += chunkHeader; size > length-at {
			damaged("GLB chunk %q claims %d bytes, but only %d follow", kind, size, length-at)
		}
		switch chunk := data[at : at+size]; {
		case kind == "JSON" && text == nil:
			text = chunk
		case kind == "BIN\x00" && bin == nil:
			bin = chunk
		}
		at += size
	}
	if text == nil {
		damaged("the GLB has no JSON chunk")
	}
	// Some exporters pad with zeros in place of spaces.
	return bytes.TrimRight(bytes.TrimPrefix(text, []byte("\ufeff")), "\x00"), bin
}

var errCutOff = errors.New("the file is cut off (truncated)")

func cutOff(have int, want int64) {
	abort.Errorf("%w at %d of %d bytes; copy or download it again", errCutOff, have, want)
}

func refuseVersion(version string) {
	abort.Errorf("glTF version %.20q is not supported; export the model as glTF 2.0", version)
}
