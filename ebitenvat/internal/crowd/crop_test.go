package crowd

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

func TestACroppedCellHoldsEveryVisiblePointAndLittleElse(t *testing.T) {
	for name, m := range map[string]*Model{"squire": squire(t), "Knight": bakeRigged(t, "gltf/KayKit_Knight.glb"), "Fox": bakeRigged(t, "gltf/Fox.glb")} {
		random, decoder := rand.New(rand.NewPCG(1, 2)), baked.NewDecoder(m.Data)
		area := func(r rect) float32 { return (r.hi[0] - r.lo[0]) * (r.hi[1] - r.lo[1]) }
		const poses = 60
		var before, after float32
		for i := range poses {
			clip := i % len(m.Data.Clips)
			pose, q := graph.ClipPose(clip, random.Float64()*m.Data.Clips[clip].Duration), Queue{Models: []*Model{m}}
			item := Item{Body: Body{Pose: q.Keep(&pose), Parts: m.Hide(0, 0, i%2 == 0 && len(m.Data.Parts) > 1)}}
			v := cellView(mgl32.Rotate3DY(7*random.Float32()), 100/m.extent, angleOf(pitch), 0)
			tight := nowhere
			for k, point := range decoder.AppendPositions(nil, &pose) {
				if at := (mgl32.Vec2{apply(&v.x, &point), apply(&v.y, &point)}); !IsHidden(m.Hidden(item.Parts), int(m.Data.Points[k].Part)) {
					tight = tight.union(rect{at, at})
				}
			}
			var g figure
			g.assemble(&q, &item, nil)
			loose, cropped := g.measure(&v), g.crop(&v)
			if cropped.union(tight) != cropped {
				t.Fatalf("%s: points fill %v, but the cell is cropped to %v", name, tight, cropped)
			}
			before, after = before+area(loose)/area(tight)/poses, after+area(cropped)/area(tight)/poses
		}
		if t.Logf("%s: %.3f times the least area, from %.3f", name, after, before); after > 1.1 {
			t.Errorf("%s is not cropped closely", name)
		}
	}
}
