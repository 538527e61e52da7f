package oracle_test

import (
	"image"
	"path"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// portrait draws a character who is a meter tall at a height in pixels, from near the front.
func portrait(d *baked.Data, lod, height int, yaw float64) *image.RGBA {
	size, turn := float64(height), mgl64.HomogRotate3DX(0.2).Mul4(mgl64.HomogRotate3DY(yaw))
	view := oracle.View{
		Matrix: mgl64.Translate3D(0.6*size, 1.1*size, 0).Mul4(mgl64.Scale3D(size, -size, -0.1)).Mul4(turn),
		Eye:    turn.Transpose().Col(2), Bounds: image.Rect(0, 0, height*6/5, height*6/5), Samples: 3,
	}
	gray := mgl64.Vec3{0.5, 0.5, 0.5}
	lighting := oracle.Lighting{Sky: gray, Ground: gray, Lights: []oracle.Light{{Direction: mgl64.Vec3{0, 0.6, 0.8}, Color: gray}}}
	return oracle.Render(&oracle.Character{
		Data: d, LOD: lod, Pose: graph.ClipPose(0, 0), World: mgl64.Ident4(), Hidden: make([]bool, len(d.Parts)), Materials: d.Materials,
	}, view, &lighting)
}

// darkSpots counts the pixels of want that are much darker than those on both sides,
// as eyes are, and how many of them have no pixel nearby in got that is a third as dark.
func darkSpots(got, want *image.RGBA) (spots, lost int) {
	for p := range oracle.Pixels(want.Rect) {
		around := int(min(want.RGBAAt(p.X-2, p.Y).R, want.RGBAAt(p.X+2, p.Y).R))
		depth := around - int(want.RGBAAt(p.X, p.Y).R)
		if depth < 100 || !oracle.Inside(want, p, 1) {
			continue
		}
		darkest := 255
		for q := range oracle.Pixels(image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2)) {
			darkest = min(darkest, int(got.RGBAAt(q.X, q.Y).R))
		}
		if spots++; around-darkest < depth/3 {
			lost++
		}
	}
	return spots, lost
}

func TestTheLODForASizeLooksLikeLOD0(t *testing.T) {
	for _, name := range []string{"gltf/KayKit_Knight.glb", "game/Rogue.glb", "game/Mage.glb", "game/Barbarian.glb", "gltf/RobotExpressive.glb", "squire.glb"} {
		t.Run(path.Base(name), func(t *testing.T) {
			file, clip := "../../../testdata/squire.glb", "0"
			if name != "squire.glb" {
				file, clip = shared.Path(t, "models/"+name), "Idle"
			}
			m, err := bake.Open(file, nil)
			if err != nil {
				t.Fatal(err)
			}
			a, _, err := m.Bake(t.Context(), &bake.Options{Height: 1, Rate: 1, Clips: []bake.Clip{{Source: clip}}})
			if err != nil {
				t.Fatal(err)
			}
			d := baked.Of(a)
			for _, height := range []int{24, 32, 40, 48, 64, 96} {
				lod := len(d.LODs) - 1
				for d.LODs[lod].Error*float32(height) > 0.75 {
					lod--
				}
				if kept := len(d.LODs[lod].Triangles); height <= 48 && 100*kept > 55*len(d.LODs[0].Triangles) {
					t.Errorf("%d px: %d of %d triangles are kept", height, kept, len(d.LODs[0].Triangles))
				}
				for _, yaw := range []float64{-0.5, 0, 0.3} {
					got, want := portrait(d, lod, height, yaw), portrait(d, 0, height, yaw)
					if spots, lost := darkSpots(got, want); lost > 0 {
						t.Errorf("%d px, yaw %g: LOD %d loses %d of %d dark spots", height, yaw, lod, lost, spots)
					}
					if difference := oracle.Compare(got, want, 96); difference.Share() > 0.08 {
						t.Errorf("%d px, yaw %g, LOD %d: %v", height, yaw, lod, difference)
					}
				}
			}
		})
	}
}
