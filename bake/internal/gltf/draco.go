package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/draco"
)

// dracoLimits holds Draco data to the import's limits.
type dracoLimits struct{ *partReader }

func (l dracoLimits) Triangles(count int) error {
	return l.src.Limits.CheckTriangles(l.triangles + int64(count))
}

func (l dracoLimits) Spend(count, size int) error { return l.spend(count, size) }

// unpack gives p the indices and attributes in its Draco data, unless it has none or
// has them plainly too. Their counts are the data's: exporters often get the accessors' wrong.
func (r *partReader) unpack(p *primitive, source *gltf.Primitive) error {
	var ext struct {
		BufferView int
		Attributes map[string]uint32
	}
	if found, err := extension(source.Extensions, extDraco, &ext); !found {
		return err
	}
	position, err := element("accessor", r.doc.Accessors, source.Attributes[gltf.POSITION])
	if err != nil || position.BufferView != nil {
		return err
	}
	m, err := r.decodeDraco(ext.BufferView)
	if err != nil {
		return err
	}
	if err := r.spend(len(m.Indices), 4); err != nil {
		return err
	}
	p.mode, p.unpacked = gltf.PrimitiveTriangles, map[string]*accessor{}
	p.indices = &accessor{component: gltf.ComponentUint, count: len(m.Indices), width: 1, size: 4, stride: 4, data: make([]byte, 0, 4*len(m.Indices))}
	for _, index := range m.Indices {
		p.indices.data = binary.LittleEndian.AppendUint32(p.indices.data, index)
	}
	for _, name := range slices.Sorted(maps.Keys(source.Attributes)) {
		id, packed := ext.Attributes[name]
		if !packed && name != gltf.POSITION {
			continue
		}
		values, ok := m.Attributes[id]
		if !ok || !packed {
			return damaged("its Draco data lacks %.40s", name)
		}
		if p.unpacked[name], err = r.dracoAccessor(source.Attributes[name], values); err != nil {
			return err
		}
	}
	return nil
}

func (r *partReader) decodeDraco(view int) (*draco.Mesh, error) {
	data, _, err := r.view(view)
	if err != nil {
		return nil, err
	}
	m, err := draco.Decode(data, dracoLimits{r})
	switch {
	case errors.Is(err, draco.ErrDamaged):
		return nil, damaged("buffer view %d: %w", view, err)
	case errors.Is(err, draco.ErrUnsupported):
		return nil, fmt.Errorf("buffer view %d: %w; convert the file with `gltf-transform copy in.glb out.glb`", view, err)
	}
	return m, err
}

// dracoAccessor returns decoded values as floats, in place of one of the file's accessors.
func (r *partReader) dracoAccessor(index int, from draco.Attribute) (*accessor, error) {
	declared, err := element("accessor", r.doc.Accessors, index)
	if err == nil {
		err = r.spend(len(from.Values), 4)
	}
	if err != nil {
		return nil, err
	}
	a := &accessor{
		index: index, component: gltf.ComponentFloat, count: len(from.Values) / from.Components,
		width: from.Components, size: 4, stride: 4 * from.Components, data: make([]byte, 0, 4*len(from.Values)),
	}
	shares := from.Full > 1 && (declared.Normalized || from.Normalized && declared.ComponentType == gltf.ComponentFloat)
	for _, v := range from.Values {
		if shares {
			v = max(v/from.Full, -1)
		}
		a.data = binary.LittleEndian.AppendUint32(a.data, math.Float32bits(v))
	}
	return a, nil
}
