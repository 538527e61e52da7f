package gltf

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/meshopt"
)

func (im *importer) buffer(index int) ([]byte, error) {
	if data, ok := im.buffers[index]; ok {
		return data, nil
	}
	b, err := element("buffer", im.doc.Buffers, index)
	if err != nil {
		return nil, err
	}
	name, data := fmt.Sprintf("buffer %d", index), im.bin
	if b.URI != "" && !isData(b.URI) {
		name = fmt.Sprintf("buffer %.200q", unescape(b.URI))
	}
	if b.URI != "" {
		if data, err = im.readURI(b.URI); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	} else if index != 0 || im.bin == nil {
		return nil, damaged("%s has no data", name)
	}
	if b.ByteLength < 0 || b.ByteLength > len(data) {
		return nil, fmt.Errorf("%s: %w", name, cutOff(len(data), int64(b.ByteLength)))
	}
	im.buffers[index] = data[:b.ByteLength]
	return im.buffers[index], nil
}

func (im *importer) slice(buffer, offset, length int) ([]byte, error) {
	data, err := im.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if offset < 0 || length < 0 || length > len(data)-offset {
		return nil, damaged("a view of %d bytes at %d is out of range for buffer %d, which has %d", length, offset, buffer, len(data))
	}
	return data[offset:][:length], nil
}

// view returns a buffer view's bytes, decompressed, and its stride or 0.
func (im *importer) view(index int) (data []byte, stride int, err error) {
	v, err := element("buffer view", im.doc.BufferViews, index)
	if err != nil {
		return nil, 0, err
	}
	data, ok := im.views[index]
	if !ok {
		if data, err = im.readView(index, v); err != nil {
			return nil, 0, err
		}
		im.views[index] = data
	}
	return data, v.ByteStride, nil
}

// packedView is a view's meshopt extension.
type packedView struct {
	Buffer, ByteOffset, ByteLength, ByteStride, Count int
	Mode, Filter                                      string
}

// planBuffers counts all that the buffers would inflate to before any of it does,
// since any number of views and accessors may share the same few bytes.
func (im *importer) planBuffers() error {
	for i, v := range im.doc.BufferViews {
		for _, name := range []string{extMeshopt, extMeshoptKHR} {
			var p packedView
			ok, err := extension(v.Extensions, name, &p)
			if ok {
				im.packed[i], err = p, im.spend(max(p.Count, 0), max(p.ByteStride, 0))
			}
			if err != nil {
				return fmt.Errorf("buffer view %d: %w", i, err)
			}
		}
	}
	for i, a := range im.doc.Accessors {
		if a.Sparse == nil {
			continue
		}
		if err := im.spend(max(a.Sparse.Count, 0), 4); err != nil {
			return fmt.Errorf("sparse accessor %d: %w", i, err)
		}
	}
	return nil
}

func (im *importer) readView(index int, v *gltf.BufferView) ([]byte, error) {
	p, ok := im.packed[index]
	if !ok {
		return im.slice(v.Buffer, v.ByteOffset, v.ByteLength)
	}
	packed, err := im.slice(p.Buffer, p.ByteOffset, p.ByteLength)
	if err != nil {
		return nil, err
	}
	data, err := meshopt.Decode(packed, meshopt.Format{Mode: p.Mode, Filter: p.Filter, Count: p.Count, Stride: p.ByteStride})
	if err != nil {
		return nil, damaged("buffer view %d: meshopt: %w", index, err)
	}
	return data, nil
}
