package gltf_test

import (
	"math"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/scene/scenetest"
)

func TestAStepOnAFrameComesOnThatFrame(t *testing.T) {
	for name, time := range map[string]func(k float32) float32{
		"divided":    func(k float32) float32 { return k / 30 },
		"multiplied": func(k float32) float32 { return k * (1.0 / 30) },
	} {
		f := triangle()
		var times, values []float32
		for k := float32(0); k < 292; k++ {
			times, values = append(times, time(k)), append(values, k, 0, 0)
		}
		f.animate("translation", "STEP", times, f.floats("VEC3", values...))
		s := f.load(t)
		if d := s.Clips[0].Duration; d != 9.7 {
			t.Errorf("%s: duration %v, want 9.7", name, d)
		}
		for k := range times {
			for _, late := range []float64{0, 0.99} {
				if x := scenetest.Pose(s, 0, (float64(k)+late)/30).Positions[0][0]; x != float64(k) {
					t.Fatalf("%s: frame %d shows key %v", name, k, x)
				}
			}
		}
	}
}

func TestCubicTangentsScaleWithTheInterval(t *testing.T) {
	f := triangle() // x is t cubed, from 1 to 3
	f.animate("translation", "CUBICSPLINE", []float32{1, 3}, f.floats("VEC3", 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0))
	s := f.load(t)
	for seconds, x := range map[float64]float64{0: 1, 1.5: 3.375, 2: 8, 3: 27} {
		wantCorners(t, s, 0, seconds, x, 0, 0, x+1, 0, 0, x, 1, 0)
	}
}

func TestRotationTurnsEvenlyTheShortWay(t *testing.T) {
	f := triangle()
	f.at("nodes", 0)["matrix"] = list{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 5, 1}
	f.animate("rotation", "LINEAR", []float32{0, 3}, f.normalized(f.accessor("VEC4", signedShort, 2, []int16{0, 0, 0, 32767, 0, 0, -23170, -23170})))
	wantCorners(t, f.load(t), 0, 1, 0, 0, 5, math.Sqrt(3), 1, 5, -1, math.Sqrt(3), 5)
}

func TestPointersToNodesAnimateAndOthersWarn(t *testing.T) {
	f := triangle()
	f.primitive()["targets"] = list{object{"POSITION": 0}}
	pointer := func(to string) object {
		return object{"sampler": 0, "target": object{"path": "pointer", "extensions": object{"KHR_animation_pointer": object{"pointer": to}}}}
	}
	f.animate("weights", "LINEAR", []float32{0, 1}, f.floats("SCALAR", 0, 2))["channels"] = list{pointer("/nodes/0/weights"), pointer("/cameras/0/perspective/yfov")}
	s := f.load(t)
	wantCorners(t, s, 0, 0.5, 0, 0, 0, 2, 0, 0, 0, 2, 0)
	wantWarning(t, s, "anything but nodes")
}

func TestSampleLeavesNothingOfAnotherClipAndDoesNotAllocate(t *testing.T) {
	f := triangle()
	f.primitive()["targets"] = list{object{"POSITION": 0}}
	f.animate("weights", "STEP", []float32{0}, f.floats("SCALAR", 1))
	f.animate("rotation", "LINEAR", []float32{0, 1}, f.floats("VEC4", 0, 0, 0, 1, 1, 0, 0, 0))
	s := f.load(t)
	pose := s.NewPose()
	n := testing.AllocsPerRun(1, func() {
		s.Clips[0].Motion.Sample(0, pose)
		s.Clips[1].Motion.Sample(0.5, pose)
	})
	if n != 0 || pose.Weights[0] != 0 {
		t.Errorf("%v allocations, and weight %v; want 0 and 0", n, pose.Weights[0])
	}
}
