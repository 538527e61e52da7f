package bounds

import (
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// randomProjection sees a shape from anywhere, some 200 pixels across.
func randomProjection(random *rand.Rand, s *Shape, perspective bool) geom.Projection {
	turn := mgl32.HomogRotate3DX(random.Float32()).Mul4(mgl32.HomogRotate3DY(2 * math.Pi * random.Float32()))
	k := 1 / s.cube.half.X
	x, y, depth, _ := turn.Mul4(mgl32.Scale3D(k, k, k)).Mul4(mgl32.Translate3D(s.Origin.Mul(-1).Elem())).Rows()
	if perspective {
		return geom.Projection{X: x.Mul(300), Y: y.Mul(300), Depth: depth.Add(mgl32.Vec4{3: 3}), Near: 0.1, Perspective: true}
	}
	return geom.Projection{X: x.Mul(100), Y: y.Mul(100), Depth: depth}
}

func TestOutlineHoldsEveryPointAndSparesTheCorners(t *testing.T) {
	for _, name := range []string{"gltf/Fox.glb", "gltf/RobotExpressive.glb"} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			m, random := bakeRigged(t, name), rand.New(rand.NewPCG(1, 2))
			decoder := baked.NewDecoder(m.Data)
			var s Shape
			var within, all int
			for i := range 60 {
				pose := randomPose(random, m.Data)
				if clip, seconds, _ := pose.At(0); i%2 == 0 {
					pose = graph.ClipPose(clip, float64(seconds))
				}
				s.Set(m, &pose, noneHidden)
				p := randomProjection(random, &s, i%3 == 0)
				cell := s.Bounds(&p).Pixels().Inset(-1)
				o := s.Outline(&p, cell)
				if !o.Known {
					continue
				}
				for _, point := range decoder.AppendPositions(nil, &pose) {
					x, y := geom.Apply(&p.X, &point), geom.Apply(&p.Y, &point)
					if p.Perspective {
						x, y = x/geom.Apply(&p.Depth, &point), y/geom.Apply(&p.Depth, &point)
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
