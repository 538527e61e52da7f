package baked

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

func TestOnlyAClosedSurfaceFacingOutwardIsEnclosed(t *testing.T) {
	outward := [][3]uint32{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}
	inward := [][3]uint32{{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}}
	for name, c := range map[string]struct {
		triangles [][3]uint32
		want      bool
	}{"closed": {outward, true}, "open": {outward[1:], false}, "inside out": {inward, false}} {
		d := &Data{
			Clips: []graph.Clip{{Rate: 30}}, Frames: []Frame{{Scale: 1}}, Materials: []Material{{DoubleSided: true}},
			Points: make([]Point, 4), LODs: []LOD{{Triangles: c.triangles}}, Texels: make([]byte, 4*8),
		}
		for i, corner := range []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			d.Vertices = append(d.Vertices, Vertex{Point: uint32(i)})
			Half.Put(d.Texels[8*i:], corner)
		}
		for point, got := range d.enclosed(0) {
			if got != c.want {
				t.Errorf("%s: point %d is enclosed: %v", name, point, got)
			}
		}
	}
}

func TestSurfaceThatAClipMirrorsIsNotEnclosed(t *testing.T) {
	d := &Data{
		Clips: []graph.Clip{{Rate: 30}, {Rate: 30}}, Frames: []Frame{{Scale: 1}, {Scale: 1}}, Materials: []Material{{DoubleSided: true}},
		Points: make([]Point, 4), LODs: []LOD{{Triangles: [][3]uint32{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}}}, Texels: make([]byte, 8*8),
	}
	for i, corner := range []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
		d.Vertices = append(d.Vertices, Vertex{Point: uint32(i)})
		Half.Put(d.Texels[8*i:], corner)
		Half.Put(d.Texels[8*(4+i):], corner.Mul(-1))
	}
	if d.enclosed(0)[0] {
		t.Error("its backs would be dropped, though the second clip shows them")
	}
}
