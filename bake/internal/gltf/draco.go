package gltf

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/draco"
)

// unpack gives p the indices and attributes in its Draco data, unless it has none or
// has them plainly too. Their counts are the data's: exporters often get the accessors' wrong.
func (r *partReader) unpack(p *primitive, source *gltf.Primitive) {
	var ext struct {
		BufferView int
		Attributes map[string]uint32
	}
	if !extension(source.Extensions, extDraco, &ext) || element("accessor", r.doc.Accessors, source.Attributes[gltf.POSITION]).BufferView != nil {
		return
	}
	m := r.decodeDraco(ext.BufferView)
	r.spend(len(m.Indices), 4)
	p.mode, p.unpacked = gltf.PrimitiveTriangles, map[string]*accessor{}
	p.indices = &accessor{component: gltf.ComponentUint, count: len(m.Indices), width: 1, size: 4, stride: 4}
	p.indices.data, _ = binary.Append(nil, binary.LittleEndian, m.Indices) // numbers always can be
	for _, name := range slices.Sorted(maps.Keys(source.Attributes)) {
		id, packed := ext.Attributes[name]
		if !packed && name != gltf.POSITION {
			continue
		}
		values, ok := m.Attributes[id]
		if !ok || !packed {
			damaged("its Draco data lacks %.40s", name)
		}
		p.unpacked[name] = r.dracoAccessor(source.Attributes[name], values)
	}
}

func (r *partReader) decodeDraco(view int) *draco.Mesh {
	checkTriangles := func(count int) { abort.If(r.src.Limits.CheckTriangles(r.triangles + int64(count))) }
	m, err := draco.Decode(r.view(view), draco.Limits{Triangles: checkTriangles, Spend: r.spend})
	switch {
	case errors.Is(err, draco.ErrDamaged):
		damaged("buffer view %d: %w", view, err)
	case errors.Is(err, draco.ErrUnsupported):
		abort.Errorf("buffer view %d: %w; convert the file with `gltf-transform copy in.glb out.glb`", view, err)
	}
	abort.If(err)
	return m
}

// dracoAccessor returns decoded values as floats, in place of one of the file's accessors.
func (r *partReader) dracoAccessor(index int, from draco.Attribute) *accessor {
	declared := element("accessor", r.doc.Accessors, index)
	r.spend(len(from.Values), 4)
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
	return a
}
