package crowd

import (
	"cmp"
	"flag"
	"image"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestOrderIsThatOfAStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		depth := rapid.OneOf(rapid.Float32(), rapid.Float32Range(-1, 1), rapid.SampledFrom([]float32{0, 1, -1}))
		depths := rapid.SliceOf(depth).Draw(t, "depths")
		var o order
		placings, want := make([]placing, len(depths)), make([]int, len(depths))
		for i, d := range depths {
			placings[i].layer, want[i] = rapid.SampledFrom([]int8{0, 0, 0, -128, 1, 127}).Draw(t, "layer"), i
			o.add(i, d, placings[i].layer)
		}
		o.sort(placings)
		slices.SortStableFunc(want, func(a, b int) int {
			return cmp.Or(cmp.Compare(placings[a].layer, placings[b].layer), cmp.Compare(depths[b], depths[a]))
		})
		for n := range want {
			if o.item(n) != want[n] {
				t.Fatalf("item %d is in place %d, want %v", o.item(n), n, want)
			}
		}
	})
}

func TestAtlasRectanglesNeverTouch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := newAtlas(rapid.Int64Range(0, 4<<20).Draw(t, "bytes"), 2048)
		var live []image.Rectangle
		for range 200 {
			side := rapid.IntRange(1, a.largest())
			r, ok := a.allocate(rapid.SampledFrom([]use{cached, pinned, transient}).Draw(t, "use"), image.Pt(side.Draw(t, "width"), side.Draw(t, "height")))
			if !ok {
				if slab := rapid.IntRange(0, len(a.slabs)-1).Draw(t, "slab"); a.slabs[slab] != free {
					a.release(slab)
					live = slices.DeleteFunc(live, func(r image.Rectangle) bool { return a.slabAt(r.Min) == slab })
				}
				continue
			}
			if !r.In(image.Rectangle{Max: a.size()}) || slices.ContainsFunc(live, r.Inset(-1).Overlaps) {
				t.Fatalf("%v is outside %v or touches one of %v", r, a.size(), live)
			}
			live = append(live, r)
		}
	})
}

func TestEqualSetsOfPartsHaveOneNumber(t *testing.T) {
	m := squire(t)
	a, b := m.Hide(m.Hide(0, 1, true), 4, true), m.Hide(m.Hide(0, 4, true), 1, true)
	if a != b || !IsHidden(m.Hidden(a), 4) || IsHidden(m.Hidden(a), 2) || m.Hide(m.Hide(a, 1, false), 4, false) != 0 {
		t.Errorf("sets %d and %d hide %b and %b", a, b, m.Hidden(a), m.Hidden(b))
	}
}
