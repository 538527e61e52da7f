package session

import (
	"fmt"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/lists"
)

const ranged = `model = "squire.glb"
lods = ["none"]
clips = [{ clip = "run", events = [{ name = "step", frame = 6, frames = 3 }, { name = "dust", time = 0.1 }] }]
actions = [
  { clip = "idle", name = "part", start = 15, end = 45 },
  { clip = "walk", name = "tail", start = 12, end = 24 },
  { clip = "idle", name = "own", start = 2, end = 4, rate = 5 },
]
`

func TestAChangeOfRateKeepsRangesAndEventsInPlace(t *testing.T) {
	b := newBench(t)
	m := b.openText(ranged)
	seconds := func() string {
		b.settle()
		equal(t, "error", m.Err, nil)
		return fmt.Sprintf("%.3f", lists.Map(m.Estimate.Clips, func(c bake.ClipReport) float64 { return c.Duration }))
	}
	before := seconds()
	b.SetRate(m, 10)
	equal(t, "table at 10", table(m), "part=idle:5-15 own=idle:2-4 tail=walk:4-8 run=run:0-6")
	events := m.Settings.Clips[0].Events
	equal(t, "events at 10", fmt.Sprint(*events[0].Frame, events[0].Frames, events[1].Time), "2 1 0.1")
	equal(t, "seconds baked at 10", seconds(), before)

	b.SetRowRate(rowNamed(t, m, "own"), 20)
	equal(t, "table with a row at 20", table(m), "part=idle:5-15 own=idle:8-16 tail=walk:4-8 run=run:0-6")
	equal(t, "seconds baked with a row at 20", seconds(), before)
	b.Undo()
	b.SetRate(m, 0)
	equal(t, "modified once the rate is the bake's again", b.Modified(), false)
}

// The studio has no defaults of its own.
func TestAModelIsBakedAsWithNoOptions(t *testing.T) {
	b := newBench(t)
	m := b.open("squire.glb")
	model, err := bake.Open(b.at("squire.glb"), nil)
	equal(t, "error", err, nil)
	want, err := model.Estimate(t.Context(), nil)
	equal(t, "error", err, nil)
	equal(t, "estimate", fmt.Sprint(m.Estimate), fmt.Sprint(*want))
}
