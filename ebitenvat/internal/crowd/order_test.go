package crowd

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestOrderIsThatOfAStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		depth := rapid.OneOf(rapid.Float32(), rapid.Float32Range(-1, 1), rapid.SampledFrom([]float32{0, 1, -1}))
		depths := rapid.SliceOf(depth).Draw(t, "depths")
		q, subjects, want := &Queue{Items: make([]Item, len(depths))}, make([]subject, len(depths)), make([]int, len(depths))
		for i, d := range depths {
			s := &subjects[i]
			s.item, s.depth, s.layer, want[i] = int32(i), d, rapid.SampledFrom([]int8{0, 0, 0, -128, 1, 127}).Draw(t, "layer"), i
		}
		var o order
		o.sort(q, subjects)
		slices.SortStableFunc(want, func(a, b int) int {
			return cmp.Or(cmp.Compare(subjects[a].layer, subjects[b].layer), cmp.Compare(depths[b], depths[a]))
		})
		for n := range want {
			if o.item(n) != want[n] {
				t.Fatalf("item %d is in place %d, want %v", o.item(n), n, want)
			}
		}
	})
}
