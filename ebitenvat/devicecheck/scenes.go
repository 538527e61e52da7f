package main

import (
	"math"

	"github.com/ebitenvat/vat/ebitenvat"
)

// scenes lists the scenes. Each adds one thing to the first, so that those
// that fail point to a pass.
func scenes(m *models) []scene {
	exact := ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DisableAntialiasing: true}
	antialiased, shared := exact, exact
	antialiased.DisableAntialiasing = false
	shared.Quality = ebitenvat.QualityShared

	portrait, ball := flatView(128, 160, 80, 146), flatView(128, 128, 56, 64)
	runner := []*actor{posed(m.squire, "run", 0.11, 0.8)}
	bent := func(m *ebitenvat.Model) []*actor { return []*actor{posed(m, "bend", 0.73, 1)} }

	fading := posed(m.squire, "run", 0.11, 0.8)
	fading.Play("attack", &ebitenvat.PlayOptions{Fade: 0.4})
	fading.Advance(0.2)

	small := posed(m.squire, "walk", 0.2, -0.5)
	small.LOD = 2

	const pixelsPerMeter = 40
	group := flatView(256, 128, pixelsPerMeter, 76)
	// These stand on whole pixels, and in poses that a shared cell holds without rounding.
	var rank []*actor
	for i := range 8 {
		a := posed(m.squire, []string{"idle", "run"}[i%2], 0, float64(i)*math.Pi/4)
		a.Position = group.camera.Ground(float64(28*i-98), float64(5*i))
		rank = append(rank, a)
	}

	return []scene{
		{"bones", portrait, exact, runner},
		{"antialiasing", portrait, antialiased, runner},
		{"perspective", perspectiveView(160), exact, runner},
		{"tiles", flatView(256, 360, 190, 336), exact, runner},
		{"a fade", portrait, exact, []*actor{fading}},
		{"a small LOD", flatView(48, 56, 26, 50), exact, []*actor{small}},
		{"vertices in pages", ball, exact, bent(m.paged)},
		{"flat shading", ball, exact, bent(m.flat)},
		{"flat cut-outs", ball, exact, bent(m.flatCutOut)},
		{"vertex colors", ball, exact, bent(m.colored)},
		{"materials", flatView(420, 90, 58, 74), exact, []*actor{posed(m.samples, "", 0.3, 0)}},
		{"a batch", group, exact, rank},
		{"shared cells", group, shared, rank},
	}
}
