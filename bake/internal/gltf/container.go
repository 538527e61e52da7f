package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const glbMagic = "glTF"

// Is reports whether a file that begins with head may be glTF.
func Is(head []byte) bool {
	return bytes.HasPrefix(head, []byte(glbMagic)) || bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n"), []byte("{"))
}

// split returns a file's JSON and, if it is a GLB, its binary chunk.
func split(data []byte) (text, bin []byte, err error) {
	const header, chunkHeader = 12, 8
	if !bytes.HasPrefix(data, []byte(glbMagic)) {
		return data, nil, nil
	}
	if len(data) < header+chunkHeader {
		return nil, nil, cutOff(len(data), header+chunkHeader)
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, versionError(fmt.Sprint(version))
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, cutOff(len(data), length)
	}
	for at := int64(header); at+chunkHeader <= length; {
		size, kind := int64(binary.LittleEndian.Uint32(data[at:])), string(data[at+4:at+chunkHeader])
		if at += chunkHeader; size > length-at {
			return nil, nil, damaged("GLB chunk %q claims %d bytes, but only %d follow", kind, size, length-at)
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
		return nil, nil, damaged("the GLB has no JSON chunk")
	}
	// Some exporters pad with zeros in place of spaces.
	return bytes.TrimRight(bytes.TrimPrefix(text, []byte("\ufeff")), "\x00"), bin, nil
}

var errCutOff = errors.New("the file is cut off (truncated)")

func cutOff(have int, want int64) error {
	return fmt.Errorf("%w at %d of %d bytes; copy or download it again", errCutOff, have, want)
}

func versionError(version string) error {
	return fmt.Errorf("glTF version %.20q is not supported; export the model as glTF 2.0", version)
}
