package bake

import (
	"slices"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func TestTheFirstClipThatMovesPlaysByDefault(t *testing.T) {
	still := func(float64) stance { return stance{bend: 1} }
	m := smallTube().clip("Take 001", 1, still).clip("pose", 0, still).clip("bend", 1, bending).clip("last", 1, still).model()
	for _, c := range []struct {
		options Options
		empty   []bool
	}{
		{Options{}, []bool{true, true, false, false}},
		{Options{Clips: []Clip{{Source: "pose"}, {Source: "bend"}}}, []bool{false, false}},
		{Options{AllClips: true, Clips: []Clip{{Source: "bend", Skip: true}}}, []bool{false, false, false}},
	} {
		d, _ := mustBake(t, m, &c.options)
		if got := mapped(d.Clips, func(c graph.Clip) bool { return c.Empty }); !slices.Equal(got, c.empty) {
			t.Errorf("%+v: the empty clips are %v, want %v", c.options.Clips, got, c.empty)
		}
	}
}
