package atlas

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"
)

// keeper keeps cells that hold their own rectangles, and values each as it is told.
type keeper struct {
	*Atlas[image.Rectangle]
	worth map[int32]float32
}

func (k keeper) Worth(cell int32) float32 { return k.worth[cell] }
func (k keeper) Lose(cell int32)          { delete(k.worth, cell) }

func (k keeper) keep(key Key, u Use, size image.Point, worth float32) int32 {
	i, at := k.Keep(key, u, size)
	if i != 0 {
		k.Items[i], k.worth[i] = image.Rectangle{at, at.Add(size)}, worth
	}
	return i
}

func TestRectanglesNeverTouchAndTheImageStaysUnderItsCap(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		bytes, planes := random.Int64N(4<<20), 1
		k := keeper{New[image.Rectangle](bytes), map[int32]float32{}}
		size := func() image.Point { return image.Pt(1+random.IntN(k.Largest()), 1+random.IntN(k.Largest())) }
		for frame := range 30 {
			if frame%10 == 9 {
				planes++
			}
			k.Begin(planes, 2048, true, k)
			for range 8 {
				k.keep(Key(random.Uint64()), Shared+Use(random.IntN(2)), size(), random.Float32())
			}
			slabs, borrowed := k.Lend(nil, random.IntN(1<<16)), size()
			at, ok := k.Borrow(borrowed)
			if !ok || len(slabs) == 0 {
				t.Fatalf("seed %d: kept cells have left no room to borrow or to lend", seed)
			}
			all := []image.Rectangle{{at, at.Add(borrowed).Add(image.Pt(1, 1))}}
			for i := range k.worth {
				all = append(all, image.Rectangle{k.Items[i].Min, k.Items[i].Max.Add(image.Pt(1, 1))})
			}
			all = append(all, slabs...)
			for i, r := range all {
				for _, other := range all[:i] {
					if r.Overlaps(other) || !r.In(image.Rectangle{Max: k.Size()}) {
						t.Fatalf("seed %d: %v is outside %v, or touches %v", seed, r, k.Size(), other)
					}
				}
			}
			if used := int64(4 * planes * k.Size().X * k.Size().Y); used > max(bytes, 32<<10) {
				t.Fatalf("seed %d: %d bytes are in use, of %d", seed, used, bytes)
			}
		}
	}
}

func TestAFullAtlasGivesUpOnlyWhatIsWorthLittle(t *testing.T) {
	k := keeper{New[image.Rectangle](4 << 20), map[int32]float32{}}
	k.Begin(1, 2048, false, k)
	for key := Key(1); k.keep(key.With(0), Shared, image.Pt(60, 60), 1) != 0; {
		key++
	}
	full := len(k.worth)
	if k.Begin(1, 2048, false, k) || len(k.worth) != full || k.Filled() != 1 {
		t.Fatalf("of %d cells that are all wanted, %d are left", full, len(k.worth))
	}
	k.keep(0, Shared, image.Pt(60, 60), 1)
	for i := int32(1); i <= 16; i++ {
		k.worth[i] = 0.1
	}
	if !k.Begin(1, 2048, false, k) || len(k.worth) != full-16 || k.Find(Key(1).With(0)) != 0 || k.Find(Key(17).With(0)) != 17 {
		t.Errorf("of %d cells, of which a slab of 16 are spare, %d are left", full, len(k.worth))
	}
}

func TestWorthlessCellsMakeWayBeforeTheImageGrows(t *testing.T) {
	k := keeper{New[image.Rectangle](64 << 20), map[int32]float32{}}
	for frame := range 1000 {
		k.Begin(1, 8192, false, k)
		k.keep(Key(frame).With(0), Stills, image.Pt(100, 100), 0)
	}
	if size := k.Size(); size.X > 1024 {
		t.Errorf("the image has grown to %v", size)
	}
}

func TestAnIndexAgreesWithAMap(t *testing.T) {
	random, want := rand.New(rand.NewPCG(1, 2)), map[Key]int32{}
	var index Index
	for n := range int32(20_000) {
		// These keys crowd together.
		key := Key(random.IntN(300)<<8 | random.IntN(3))
		if random.IntN(2) == 0 {
			index.Put(key, n+1)
			want[key] = n + 1
		} else {
			index.Delete(key)
			delete(want, key)
		}
		if other := Key(random.IntN(300) << 8); index.Get(key) != want[key] || index.Get(other) != want[other] {
			t.Fatalf("after %d changes, it has %d and %d, want %d and %d", n, index.Get(key), index.Get(other), want[key], want[other])
		}
	}
	for key := range maps.Keys(want) {
		if index.Clear(); index.Get(key) != 0 {
			t.Fatal("a key has outlasted Clear")
		}
	}
}
