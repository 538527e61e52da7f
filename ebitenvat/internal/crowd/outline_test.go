package crowd

import (
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
)

// randomProjection sees a shape from anywhere, some 200 pixels across.
func randomProjection(random *rand.Rand, s *shape, perspective bool) projection {
	turn := mgl32.HomogRotate3DX(random.Float32()).Mul4(mgl32.HomogRotate3DY(2 * math.Pi * random.Float32()))
	k := 1 / s.cube.half.x
	x, y, depth, _ := turn.Mul4(mgl32.Scale3D(k, k, k)).Mul4(mgl32.Translate3D(s.origin.Mul(-1).Elem())).Rows()
	if perspective {
		return projection{x.Mul(300), y.Mul(300), depth.Add(mgl32.Vec4{3: 3}), 0.1, true}
	}
	return projection{x: x.Mul(100), y: y.Mul(100), depth: depth}
}

func TestOutlineHoldsEveryPointAndSparesTheCorners(t *testing.T) {
	for _, name := range []string{"gltf/Fox.glb", "gltf/RobotExpressive.glb"} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			m, random := bakeRigged(t, name), rand.New(rand.NewPCG(1, 2))
			decoder := baked.NewDecoder(m.Data)
			var s shape
			var within, all int
			for i := range 60 {
				pose := bakedtest.RandomPose(random, m.Data.Clips, m.Data.GraphSkeleton())
				if clip, seconds, _ := pose.At(0); i%2 == 0 {
					pose = graph.ClipPose(clip, float64(seconds))
				}
				s.pose(m, &pose, 0)
				p := randomProjection(random, &s, i%3 == 0)
				cell := s.bounds(&p).pixels().Inset(-1)
				o := s.outline(&p, cell)
				if !o.Known {
					continue
				}
				for _, point := range decoder.AppendPositions(nil, &pose) {
					x, y := apply(&p.x, &point), apply(&p.y, &point)
					if p.perspective {
						x, y = x/apply(&p.depth, &point), y/apply(&p.depth, &point)
					}
					at := image.Pt(int(x-float32(cell.Min.X)), int(y-float32(cell.Min.Y)))
					if left, right := o.Span(at.Y, at.Y+1, cell.Dx()); at.X < left || at.X >= right {
						t.Fatalf("pose %d has a point at %v, where the outline spans %d to %d", i, at, left, right)
					}
				}
				for y := range cell.Dy() {
					left, right := o.Span(y, y+1, cell.Dx())
					within, all = within+right-left, all+cell.Dx()
				}
			}
			if share := float64(within) / float64(all); !(share < 0.85) {
				t.Errorf("outlines take %.2f of their cells", share)
			}
		})
	}
}
