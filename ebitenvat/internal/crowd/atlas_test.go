package crowd

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAtlasRectanglesNeverTouch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bytes := rapid.Int64Range(0, 4<<20).Draw(t, "bytes")
		a := newAtlas(bytes)
		a.setLimit(bytes, Planes(rapid.IntRange(0, 2).Draw(t, "planes")), 2048)
		var live []image.Rectangle
		for range 200 {
			side := rapid.IntRange(1, a.largest())
			r, ok := a.allocate(rapid.SampledFrom([]use{forShared, forStills, forOneRound}).Draw(t, "use"), image.Pt(side.Draw(t, "width"), side.Draw(t, "height")))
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
