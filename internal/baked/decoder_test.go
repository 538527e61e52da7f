package baked_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
)

// term is a frame's share of an expected pose.
type term struct {
	clip            int
	seconds, weight float32
}

func checkPositions(t *testing.T, d *baked.Data, pose graph.Pose, terms ...term) {
	t.Helper()
	tolerance := map[baked.Precision]float32{baked.Half: 5e-3, baked.Float: 1e-5}[d.Precision]
	got := baked.NewDecoder(d).AppendPositions(make([]mgl32.Vec3, 1), &pose)[1:]
	for i := range bakedtest.Rest {
		var want mgl32.Vec3
		for _, x := range terms {
			want = want.Add(bakedtest.Position(i, x.clip, x.seconds).Mul(x.weight))
		}
		if !(got[i].Sub(want).Len() <= tolerance) {
			t.Errorf("%v: point %d is at %v, want %v", terms, i, got[i], want)
		}
	}
}

func TestPositionsInterpolateLinearlyBetweenFrames(t *testing.T) {
	const slide, turn, mirror = bakedtest.Slide, bakedtest.Turn, bakedtest.Mirror
	bakedtest.Each(t, func(t *testing.T, d *baked.Data) {
		checkPositions(t, d, graph.Pose{}, term{slide, 0, 1})
		checkPositions(t, d, graph.ClipPose(slide, 0.3), term{slide, 0.3, 1})
		checkPositions(t, d, graph.ClipPose(slide, 9), term{slide, 1, 1})
		checkPositions(t, d, graph.ClipPose(turn, 0.625), term{turn, 0.5, 0.75}, term{turn, 1, 0.25})
		checkPositions(t, d, graph.ClipPose(turn, 1.125), term{turn, 1, 0.5}, term{turn, 1.25, 0.5})
		checkPositions(t, d, graph.ClipPose(mirror, 1), term{mirror, 0, 1})
	})
}

func TestBasesFollowTheSurface(t *testing.T) {
	turn := mgl32.Rotate3DY(0.75)
	bakedtest.Each(t, func(t *testing.T, d *baked.Data) {
		for clip, want := range []baked.Basis{
			bakedtest.Slide: bakedtest.Basis,
			bakedtest.Turn:  {Normal: turn.Mul3x1(bakedtest.Basis.Normal), Tangent: turn.Mul3x1(bakedtest.Basis.Tangent)},
			// Stretching a surface along X turns its normal away from X.
			bakedtest.Mirror: {Normal: mgl32.Vec3{-0.3, 0, 0.8}.Normalize(), Tangent: mgl32.Vec3{-1.6, 0, -0.6}.Normalize(), Mirrored: true},
		} {
			if d.Normals == baked.NoNormals {
				want = baked.Basis{}
			}
			pose := graph.ClipPose(clip, 0.75)
			got := baked.NewDecoder(d).AppendBases(nil, &pose)[4]
			if !(got.Normal.Sub(want.Normal).Len()+got.Tangent.Sub(want.Tangent).Len() < 0.015) || got.Mirrored != want.Mirrored {
				t.Errorf("clip %d: got %v, want %v", clip, got, want)
			}
		}
	})
}

func TestCollapsedBonesStillGiveABasis(t *testing.T) {
	d := bakedtest.Model(baked.BoneMode, baked.Half, baked.PackedNormals)
	clear(d.Texels)
	for _, b := range baked.NewDecoder(d).AppendBases(nil, &graph.Pose{}) {
		if !(mgl32.Abs(b.Normal.Cross(b.Tangent).Len()-1) < 1e-5) {
			t.Fatalf("got %v", b)
		}
	}
}

func TestWarmDecoderAllocatesNothing(t *testing.T) {
	bakedtest.Each(t, func(t *testing.T, d *baked.Data) {
		dec, pose := baked.NewDecoder(d), graph.ClipPose(bakedtest.Turn, 0.3)
		var positions []mgl32.Vec3
		var bases []baked.Basis
		if n := testing.AllocsPerRun(10, func() {
			positions, bases = dec.AppendPositions(positions[:0], &pose), dec.AppendBases(bases[:0], &pose)
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}
