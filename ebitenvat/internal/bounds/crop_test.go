package bounds

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

func TestACroppedCellHoldsEveryVisiblePointAndLittleElse(t *testing.T) {
	for _, name := range []string{"gltf/KayKit_Knight.glb", "gltf/Fox.glb"} {
		m, random := bakeRigged(t, name), rand.New(rand.NewPCG(1, 2))
		decoder := baked.NewDecoder(m.Data)
		area := func(r geom.Rect) float32 { return (r.Hi[0] - r.Lo[0]) * (r.Hi[1] - r.Lo[1]) }
		const poses = 60
		var before, after float32
		var s Shape
		for i := range poses {
			clip, hidden := i%len(m.Data.Clips), []uint16{0, 0}
			if i%2 == 0 && len(m.Data.Parts) > 1 {
				hidden[0] = 1
			}
			pose := graph.ClipPose(clip, random.Float64()*m.Data.Clips[clip].Duration)
			s.Set(m, &pose, hidden)
			p, tight := randomProjection(random, &s, false), geom.Nowhere
			for k, point := range decoder.AppendPositions(nil, &pose) {
				if at := (mgl32.Vec2{geom.Apply(&p.X, &point), geom.Apply(&p.Y, &point)}); !IsHidden(hidden, int(m.Data.Points[k].Part)) {
					tight = tight.Union(geom.Rect{Lo: at, Hi: at})
				}
			}
			loose := s.Bounds(&p)
			cropped := s.Crop(&p, loose)
			if cropped.Union(tight) != cropped {
				t.Fatalf("%s: points fill %v, but the cell is cropped to %v", name, tight, cropped)
			}
			before, after = before+area(loose)/area(tight)/poses, after+area(cropped)/area(tight)/poses
		}
		if t.Logf("%s: %.3f times the least area, from %.3f", name, after, before); after > 1.1 {
			t.Errorf("%s is not cropped closely", name)
		}
	}
}
