package bounds

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
	"github.com/ebitenvat/vat/internal/pose"
)

var noneHidden = make([]uint16, 16)

var models = map[string]*Model{}

// bakeRigged bakes a model for the first test that asks.
func bakeRigged(tb testing.TB, name string) *Model {
	tb.Helper()
	if m := models[name]; m != nil {
		return m
	}
	source, err := bake.Open(shared.Path(tb, "models/"+name), nil)
	if err != nil {
		tb.Fatal(err)
	}
	options := &bake.Options{NoLODs: true, Materials: bake.MaterialOptions{Off: true}}
	for i, clip := range source.Info().Clips {
		if i < 12 {
			options.Clips = append(options.Clips, bake.Clip{Source: clip.Name})
		}
	}
	a, _, err := source.Bake(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	models[name] = new(Measure(baked.Of(a)))
	return models[name]
}

func TestShapesHoldEveryPoseOfASkeletonClosely(t *testing.T) {
	for _, name := range []string{"gltf/KayKit_Knight.glb", "gltf/Fox.glb", "gltf/RobotExpressive.glb", "gltf/MorphStressTest.glb", "game/Frog.fbx"} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			m, random := bakeRigged(t, name), rand.New(rand.NewPCG(1, 2))
			decoder := baked.NewDecoder(m.Data)
			var s Shape
			var points []mgl32.Vec3
			const poses = 150
			var slack [2]float32 // of single clips, and of the others
			for i := range 2 * poses {
				p := randomPose(random, m.Data)
				if clip, seconds, _ := p.At(0); i%2 == 0 {
					p = graph.ClipPose(clip, float64(seconds))
				}
				s.Set(m, &p, noneHidden)
				points = decoder.AppendPositions(points[:0], &p)
				row := mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}.Normalize().Vec4(3)
				least, most, reach, side := float32(math.MaxFloat32), float32(-math.MaxFloat32), float32(0), float32(0)
				for k := range points {
					least, most, reach = min(least, geom.Apply(&row, &points[k])), max(most, geom.Apply(&row, &points[k])), max(reach, points[k].Len())
					for _, x := range points[k].Sub(s.Origin) {
						side = max(side, geom.Abs(x))
					}
				}
				lo, hi := s.Span(&row)
				if !(lo <= least && hi >= most && reach <= m.ReachOf(&p) && side <= s.cube.half.X) {
					t.Fatalf("pose %d spans %g to %g, reaches %g and fills a cube of %g, but was given %g to %g, %g and %g",
						i, least, most, reach, side, lo, hi, m.ReachOf(&p), s.cube.half.X)
				}
				slack[i%2] += ((hi-lo)/(most-least) - 1) / poses
			}
			t.Logf("%d hulls on %d joints; spans are too wide by %.3f for clips and %.3f for blends", len(m.rigged.hulls), m.rigged.posed, slack[0], slack[1])
			// A morph target swells a hull on all sides, and these targets are as large as their model.
			if slack[0] > 0.2 || slack[1] > 0.2 && name != "gltf/MorphStressTest.glb" {
				t.Errorf("spans are too wide by %.2f", slack)
			}
		})
	}
}

// BenchmarkShape times what planning does for an exact character that depends on its pose.
func BenchmarkShape(b *testing.B) {
	m := bakeRigged(b, "gltf/KayKit_Knight.glb")
	skeleton := m.Data.Skeleton
	spine := slices.IndexFunc(skeleton.Joints, func(j pose.Joint) bool { return j.Name == "spine" })
	var whole graph.Pose
	layered := pose.Of(&whole)
	layered.Add(pose.Entry{Clip: 1, Seconds: 0.21, Ahead: 0.1, Weight: 0.4})
	layered.Add(pose.Entry{Clip: 2, Seconds: 0.31, Ahead: 0.1, Weight: 0.6, State: 1})
	layered.AddLayer(skeleton.NewMask(spine), 1, false, pose.Entry{Clip: 0, Seconds: 0.41, Weight: 1})
	for name, p := range map[string]graph.Pose{"clip": graph.ClipPose(0, 0.01), "layered": whole} {
		b.Run(name, func(b *testing.B) {
			var s Shape
			view := geom.Projection{X: mgl32.Vec4{8, 0, 6}, Y: mgl32.Vec4{3, -8, -4}}
			b.ReportAllocs()
			for b.Loop() {
				s.Set(m, &p, noneHidden)
				s.Bounds(&view)
			}
		})
	}
}
