package baked_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
)

func BenchmarkPositions(b *testing.B) {
	for mode, name := range []string{"vertex", "bone"} {
		b.Run(name, func(b *testing.B) {
			d := bakedtest.Model(baked.Mode(mode), baked.Half, baked.NoNormals)
			d.Points, d.Texels = slices.Repeat(d.Points, 1000), slices.Repeat(d.Texels, 1000)
			dec, pose := baked.NewDecoder(d), graph.ClipPose(bakedtest.Turn, 0.3)
			var positions []mgl32.Vec3
			for b.Loop() {
				positions = dec.AppendPositions(positions[:0], &pose)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(len(positions)), "ns/point")
		})
	}
}
