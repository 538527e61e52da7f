package baked

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// MeshTable returns the texels of a LOD's mesh table, filling ImageSize(l.Texels).
func (d *Data) MeshTable(lod int, l *MeshLayout) []byte {
	t := newTable(l.Texels)
	point, vertex := renumber(l.points, len(d.Points)), renumber(l.vertices, len(d.Vertices))
	enclosed := d.enclosed(lod)
	for i, corners := range d.LODs[lod].Triangles {
		var points, vertices [3]uint32
		for k, v := range corners {
			points[k], vertices[k] = point[d.Vertices[v].Point], vertex[v]
		}
		first := &d.Vertices[corners[0]]
		t.putIndices(4*i, points, bit(d.Materials[first.Material].DoubleSided)<<12|bit(enclosed[first.Point])<<13)
		t.putIndices(4*i+2, vertices, uint32(first.Material)*bit(!l.Large()))
	}
	for i, index := range l.points {
		d.putPoint(t[4*(l.PointsAt+i*l.PointStride):], index)
	}
	sheets := d.sheets(lod)
	for i, index := range l.vertices {
		v := &d.Vertices[index]
		t.put(l.MaterialsAt+i, uint32(v.Material)|sheets.root(v.Point)<<16)
		if at := l.BasesAt + i*l.BasisStride; l.BasisStride == 1 {
			t.put(at, index)
		} else if l.BasisStride > 1 {
			t.put(at, point[v.Point])
			copy(t[4*(at+1):], v.Basis[:4*d.Normals.Texels()])
		}
		if l.ColorsAt > 0 {
			copy(t[4*(l.ColorsAt+i):], v.Color[:])
		}
	}
	d.eachUV(l, func(vertex, kind int, uv mgl32.Vec2) {
		t.putUV(l, l.UVsAt+l.Channels[kind]*l.UVWords*l.Vertices+vertex, uv)
	})
	d.putSkeleton(t, l)
	return t
}

// sheets joins the points of each connected piece of a LOD's blended surfaces.
func (d *Data) sheets(lod int) forest {
	f := newForest(len(d.Points))
	for _, t := range d.LODs[lod].Triangles {
		if first := &d.Vertices[t[0]]; d.Materials[first.Material].Blended {
			f[f.root(d.Vertices[t[1]].Point)] = f.root(first.Point)
			f[f.root(d.Vertices[t[2]].Point)] = f.root(first.Point)
		}
	}
	return f
}

func (d *Data) putPoint(t table, index uint32) {
	p := &d.Points[index]
	t.put(1, uint32(p.Rest[2])|uint32(p.Part)<<16)
	if d.Mode == VertexMode {
		t.put(0, index)
		return
	}
	t.put(0, uint32(p.Rest[0])|uint32(p.Rest[1])<<16)
	for k := range p.influences() {
		t.put(2+k, uint32(p.Bones[k])|uint32(p.Weights[k])<<16)
	}
}

func renumber(order []uint32, pool int) []uint32 {
	numbers := make([]uint32, pool)
	for i, index := range order {
		numbers[index] = uint32(i)
	}
	return numbers
}

// table is the pixels of an image, addressed by texel.
type table []byte

func newTable(texels int) table {
	size := ImageSize(texels)
	return make(table, 4*size.X*size.Y)
}

func (t table) put(at int, word uint32) { binary.LittleEndian.PutUint32(t[4*at:], word) }

func (t table) putIndices(at int, i [3]uint32, rest uint32) {
	t.put(at, i[0]&0xffff|i[1]<<16)
	t.put(at+1, i[2]&0xffff|(i[0]>>16|i[1]>>16<<4|i[2]>>16<<8|rest)<<16)
}

func (t table) putUV(l *MeshLayout, at int, uv mgl32.Vec2) {
	var high, low uint32
	for i := range uv {
		x := float64(uv[i]-l.UVMin[i]) / float64(l.UVSize[i]) * 65535
		whole := math.Round(x)
		high |= uint32(whole) << (16 * i)
		low |= uint32(math.Round((x-whole+0.5)*65535)) << (16 * i)
	}
	t.put(at, high)
	if l.UVWords == 2 {
		t.put(at+l.Vertices, low)
	}
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
