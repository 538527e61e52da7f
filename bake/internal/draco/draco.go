// Package draco decodes triangle meshes in version 2.2 of the Draco bitstream,
// which is the one that KHR_draco_mesh_compression holds.
//
// The specification is at https://google.github.io/draco/spec/.
package draco

import (
	"errors"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

// Mesh is a list of triangles. A point is what glTF calls a vertex: one value of every attribute.
type Mesh struct {
	Points     int
	Indices    []uint32             // three points for each triangle
	Attributes map[uint32]Attribute // by their unique IDs
}

// Attribute has Components values for each point.
type Attribute struct {
	Components int
	Values     []float32
	// Full is the largest value of the attribute's type if that is an integer, and otherwise 1.
	Full float32
	// Normalized says that the values stand for shares of Full.
	Normalized bool
}

// Limits are told before anything large is made, since a few bytes can claim any
// amount. They refuse by aborting, and Decode returns their errors as they are.
type Limits struct {
	Triangles func(count int)
	// Spend is told of count more things, of size bytes each.
	Spend func(count, size int)
}

var (
	// ErrDamaged marks data that breaks the specification.
	ErrDamaged = errors.New("damaged Draco data")
	// ErrUnsupported marks data that is not a mesh of version 2.2.
	ErrUnsupported = errors.New("unsupported Draco data")
)

// The methods that connectivity is stored by.
const (
	sequentialMethod = iota
	edgebreakerMethod
)

// Decode returns the mesh in data. Its points are numbered as Draco's own decoder
// numbers them, which morph targets stored beside the data rely on.
func Decode(data []byte, limits Limits) (_ *Mesh, err error) {
	defer abort.Catch(&err)
	r := &reader{data: data, limits: limits}
	var c *connectivity
	switch method := r.header(); method {
	case sequentialMethod:
		c = r.sequential()
	case edgebreakerMethod:
		c = r.edgebreaker()
	default:
		damaged("connectivity method %d", method)
	}
	return &Mesh{Points: c.points, Indices: c.indices, Attributes: r.attributes(c)}, nil
}

// header returns the connectivity method.
func (r *reader) header() byte {
	const triangleMesh, hasMetadata = 1, 0x80
	h := r.bytes(11)
	switch {
	case string(h[:5]) != "DRACO":
		damaged("it does not begin with DRACO")
	case h[5] != 2 || h[6] != 2:
		abort.Errorf("%w: version %d.%d, where glTF takes 2.2", ErrUnsupported, h[5], h[6])
	case h[7] != triangleMesh:
		abort.Errorf("%w: a point cloud", ErrUnsupported)
	case h[10]&hasMetadata != 0:
		for range r.count() {
			r.count() // the attribute that it is about
			r.skipMetadata()
		}
		r.skipMetadata()
	}
	return h[8]
}

// skipMetadata passes over a tree of named values.
func (r *reader) skipMetadata() {
	for waiting := int64(1); ; r.bytes(int(r.byte())) { // the next branch's name
		for range r.count() {
			r.bytes(int(r.byte()))
			r.bytes(r.count())
		}
		if waiting += int64(r.count()) - 1; waiting == 0 {
			return
		}
	}
}
