package likeness_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/likeness"
	"github.com/ebitenvat/vat/internal/baked"
)

// face is a white card 2 m wide, with a square eye a millimeter off each side that
// LOD 1 lacks. If covered, a second part hides it all, as a helmet might.
func face(eyeWidth float32, eyeColor uint8, covered bool) *likeness.Model {
	material := baked.DefaultMaterial()
	material.DoubleSided = true
	d := &baked.Data{Parts: make([]baked.Part, 2), LODs: make([]baked.LOD, 3), Materials: []baked.Material{material}}
	m := &likeness.Model{Data: d, Poses: make([][]mgl32.Vec3, 1)}
	card := func(part uint16, width, z float32, gray uint8, lods ...int) {
		first := uint32(len(d.Points))
		for i, corner := range []mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			m.Poses[0], d.Points = append(m.Poses[0], corner.Mul(width/2).Vec3(z)), append(d.Points, baked.Point{Part: part})
			d.Vertices = append(d.Vertices, baked.Vertex{Point: first + uint32(i), Color: [4]uint8{gray, gray, gray, 255}})
		}
		for _, lod := range lods {
			d.LODs[lod].Triangles = append(d.LODs[lod].Triangles, [3]uint32{first, first + 1, first + 2}, [3]uint32{first, first + 2, first + 3})
		}
	}
	card(0, 2, 0, 255, 0, 1, 2)
	for _, side := range []float32{1, -1} {
		if card(0, eyeWidth, 0.001*side, eyeColor, 0, 2); covered {
			card(1, 2, 0.002*side, 255, 0, 1, 2)
		}
	}
	return m
}

func TestALostEyeShowsUntilItIsUnderAPixel(t *testing.T) {
	for _, covered := range []bool{false, true} {
		for _, width := range []float32{0.03, 0.06, 0.12} {
			pixels, err := face(width, 0, covered).Pixels(t.Context())
			if err != nil || pixels[1] < width*0.8 || pixels[1] > 2.5*width || pixels[2] != 0 {
				t.Errorf("an eye of %g m, covered %v: pixels of %v m, %v", width, covered, pixels, err)
			}
		}
	}
	if pixels, err := face(0.12, 240, false).Pixels(t.Context()); err != nil || pixels[1] != 0 {
		t.Errorf("a faint mark: pixels of %v m, %v", pixels, err)
	}
}

func TestADarkEyeOutweighsAFaintMark(t *testing.T) {
	const width, eye = 0.05, 2 // the number of one of its triangles
	dark, err := face(width, 0, true).Detail(t.Context())
	faint, _ := face(width, 240, true).Detail(t.Context())
	if err != nil || dark[eye] < 100*width*width || faint[eye] > width*width {
		t.Errorf("the details are %v and %v, %v", dark, faint, err)
	}
}
