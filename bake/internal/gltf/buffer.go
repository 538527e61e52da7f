package gltf

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/meshopt"
)

func (im *importer) buffer(index int) []byte {
	if data, ok := im.buffers[index]; ok {
		return data
	}
	b := element("buffer", im.doc.Buffers, index)
	name, data := fmt.Sprintf("buffer %d", index), im.bin
	if b.URI == "" && (index != 0 || im.bin == nil) {
		damaged("%s has no data", name)
	}
	if b.URI != "" && !isData(b.URI) {
		name = fmt.Sprintf("buffer %.200q", unescape(b.URI))
	}
	defer abort.Wrap("%s", name)
	if b.URI != "" {
		data = im.readURI(b.URI)
	}
	if b.ByteLength < 0 || b.ByteLength > len(data) {
		cutOff(len(data), int64(b.ByteLength))
	}
	im.buffers[index] = data[:b.ByteLength]
	return im.buffers[index]
}

func (im *importer) slice(buffer, offset, length int) []byte {
	data := im.buffer(buffer)
	if offset < 0 || length < 0 || length > len(data)-offset {
		damaged("a view of %d bytes at %d is out of range for buffer %d, which has %d", length, offset, buffer, len(data))
	}
	return data[offset:][:length]
}

// view returns a buffer view's bytes, decompressed.
func (im *importer) view(index int) []byte {
	v := element("buffer view", im.doc.BufferViews, index)
	p := im.packed[index]
	if p == nil {
		return im.slice(v.Buffer, v.ByteOffset, v.ByteLength)
	}
	if p.unpacked == nil {
		var err error
		format := meshopt.Format{Mode: p.Mode, Filter: p.Filter, Count: p.Count, Stride: p.ByteStride}
		if p.unpacked, err = meshopt.Decode(im.slice(p.Buffer, p.ByteOffset, p.ByteLength), format); err != nil {
			damaged("buffer view %d: meshopt: %w", index, err)
		}
	}
	return p.unpacked
}

// packedView is a view's meshopt extension.
type packedView struct {
	Buffer, ByteOffset, ByteLength, ByteStride, Count int
	Mode, Filter                                      string
	unpacked                                          []byte // once it has been read
}

// planBuffers counts all that the buffers would inflate to before any of it does,
// since any number of views and accessors may share the same few bytes.
func (im *importer) planBuffers() {
	for i, v := range im.doc.BufferViews {
		im.planView(i, v)
	}
	for i, a := range im.doc.Accessors {
		if a.Sparse != nil {
			im.planSparse(i, a.Sparse)
		}
	}
}

func (im *importer) planView(index int, v *gltf.BufferView) {
	defer abort.Wrap("buffer view %d", index)
	for _, name := range []string{extMeshopt, extMeshoptKHR} {
		if p := new(packedView); extension(v.Extensions, name, p) {
			im.spend(max(p.Count, 0), max(p.ByteStride, 0))
			im.packed[index] = p
		}
	}
}

func (im *importer) planSparse(index int, s *gltf.Sparse) {
	defer abort.Wrap("sparse accessor %d", index)
	im.spend(max(s.Count, 0), 4)
}
