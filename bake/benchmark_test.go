package bake

import (
	"math"
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/ebitenvat/vat/internal/lists"
)

// fastest returns the least time that each bake took, over the benchmark's rounds.
func fastest(b *testing.B, bakes ...func()) []float64 {
	best := lists.Map(bakes, func(func()) float64 { return math.Inf(1) })
	for b.Loop() {
		for i, bake := range bakes {
			runtime.GC()
			start := time.Now()
			bake()
			best[i] = min(best[i], time.Since(start).Seconds())
		}
	}
	return best
}

func baking(b *testing.B, rings, sides int, seconds float64, options *Options) func() {
	model := newTube(rings, sides).clip("bend", seconds, bending)
	triangles := model.Parts[0].Mesh.Triangles
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(triangles), func(i, j int) { triangles[i], triangles[j] = triangles[j], triangles[i] })
	m := model.model()
	return func() { mustBake(b, m, options) }
}

// BenchmarkScaling reports how much longer ten times the frames, or the vertices, take.
func BenchmarkScaling(b *testing.B) {
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		options := &Options{Mode: mode}
		b.Run(mode.String(), func(b *testing.B) {
			t := fastest(b, baking(b, 100, 50, 5, options), baking(b, 100, 50, 50, options), baking(b, 316, 158, 5, options))
			b.ReportMetric(t[1]/t[0], "x-for-10x-frames")
			b.ReportMetric(t[2]/t[0], "x-for-10x-vertices")
		})
	}
}

// BenchmarkLargeMesh bakes 500,000 shuffled triangles, and a tenth of that.
func BenchmarkLargeMesh(b *testing.B) {
	t := fastest(b, baking(b, 250, 100, 1, nil), baking(b, 791, 316, 1, nil))
	b.ReportMetric(t[1], "s")
	b.ReportMetric(t[1]/t[0], "x-for-10x-triangles")
}

// BenchmarkCores reports how much faster the Knight bakes on every core than on one.
func BenchmarkCores(b *testing.B) {
	m, cores := openShared(b, "gltf/KayKit_Knight.glb"), runtime.GOMAXPROCS(0)
	on := func(cores int) func() {
		return func() {
			runtime.GOMAXPROCS(cores)
			mustBake(b, m, nil)
		}
	}
	t := fastest(b, on(1), on(cores))
	b.ReportMetric(t[1], "s")
	b.ReportMetric(t[0]/t[1], "x-speedup")
}

// BenchmarkPeakMemory reports the most that the heap grows beyond the imported
// Knight, garbage included, as a multiple of the bake's pages.
func BenchmarkPeakMemory(b *testing.B) {
	m := openShared(b, "gltf/KayKit_Knight.glb")
	for name, options := range map[string]*Options{
		"vertex":          {Mode: ModeVertex, Profile: ProfileDesktopHigh},
		"bone":            nil,
		"bone-untextured": {Materials: MaterialOptions{Off: true}},
	} {
		b.Run(name, func(b *testing.B) {
			var grown, pages, gpu float64
			for b.Loop() {
				grown = max(grown, heapGrowth(func() {
					d, report := mustBake(b, m, options)
					pages, gpu = float64(len(d.Texels)), float64(report.GPUBytes)
				}))
			}
			b.ReportMetric(grown/(1<<20), "MiB")
			b.ReportMetric(grown/pages, "x-pages")
			b.ReportMetric(grown/gpu, "x-gpuBytes")
		})
	}
}

func heapGrowth(work func()) float64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	heap := func() float64 {
		metrics.Read(sample)
		return float64(sample[0].Value.Uint64())
	}
	runtime.GC()
	before, done, peak := heap(), make(chan struct{}), make(chan float64)
	go func() {
		for most := 0.0; ; {
			select {
			case <-done:
				peak <- max(most, heap())
				return
			case <-time.After(time.Millisecond):
				most = max(most, heap())
			}
		}
	}()
	work()
	close(done)
	return <-peak - before
}
