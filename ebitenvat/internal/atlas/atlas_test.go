package atlas

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// keeper remembers the cells of an atlas.
type keeper struct {
	*Atlas
	cells []image.Rectangle
}

func (k *keeper) keep(size image.Point, urgent bool) bool {
	at, ok := k.Keep(size, urgent)
	if ok {
		k.cells = append(k.cells, image.Rectangle{at, at.Add(size)})
	}
	return ok
}

func (k *keeper) free(chosen func(i int) bool) {
	i := -1
	k.cells = slices.DeleteFunc(k.cells, func(cell image.Rectangle) bool {
		i++
		gone := chosen(i)
		if gone {
			k.Free(cell)
		}
		return gone
	})
}

// compact moves the cells that Vacate leaves without room, and returns how many there were.
func (k *keeper) compact() int {
	k.Vacate()
	movers := slices.DeleteFunc(slices.Clone(k.cells), k.Holds)
	k.free(func(i int) bool { return !k.Holds(k.cells[i]) })
	for _, cell := range movers {
		k.keep(cell.Size(), true)
	}
	return len(movers)
}

func TestRectanglesNeverTouchAndTheImageStaysUnderItsCap(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		bytes, planes := random.Int64N(4<<20), 1
		k := keeper{Atlas: New(bytes)}
		size := func() image.Point { return image.Pt(1+random.IntN(k.Largest()), 1+random.IntN(k.Largest())) }
		for frame := range 30 {
			if frame%10 == 9 {
				planes++
			}
			if k.Begin(planes, 2048, true) {
				k.free(func(i int) bool { return !k.Holds(k.cells[i]) })
			}
			k.free(func(int) bool { return random.IntN(8) == 0 })
			k.compact()
			for range 8 {
				k.keep(size(), random.IntN(2) == 0)
			}
			squares, borrowed := k.Lend(nil, random.IntN(1<<16)), size()
			at, ok := k.Borrow(borrowed)
			if !ok || len(squares) == 0 {
				t.Fatalf("seed %d: kept cells have left no room to borrow or to lend", seed)
			}
			all := []image.Rectangle{{at, at.Add(borrowed).Add(image.Pt(1, 1))}}
			for _, cell := range k.cells {
				all = append(all, image.Rectangle{cell.Min, cell.Max.Add(image.Pt(1, 1))})
			}
			all = append(all, squares...)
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

// filled returns an atlas of 16 cells to a square, with no room for another ordinary one.
func filled() *keeper {
	k := &keeper{Atlas: New(4 << 20)}
	for k.Begin(1, 2048, false); !k.Full; {
		k.keep(image.Pt(60, 60), false)
	}
	return k
}

func TestAFullAtlasStillHasRoomForUrgentCells(t *testing.T) {
	if k := filled(); k.Filled() != 1 || !k.keep(image.Pt(60, 60), true) || k.keep(image.Pt(60, 60), false) {
		t.Errorf("it is filled to %v with %d cells", k.Filled(), len(k.cells))
	}
}

func TestCompactingGathersScatteredRoomAndLosesNoCell(t *testing.T) {
	k := filled()
	full := len(k.cells)
	if moved := k.compact(); moved != 0 {
		t.Fatalf("%d cells moved, although none was freed", moved)
	}
	k.free(func(i int) bool { return i%2 == 0 })
	k.compact()
	if len(k.cells) != full/2 || k.Filled() > 0.55 {
		t.Errorf("of %d cells %d are left, which fill it to %v", full, len(k.cells), k.Filled())
	}
}

func TestFreedCellsMakeWayBeforeTheImageGrows(t *testing.T) {
	k := keeper{Atlas: New(64 << 20)}
	for range 1000 {
		k.Begin(1, 8192, false)
		k.keep(image.Pt(100, 100), false)
		k.free(func(i int) bool { return i == 0 && len(k.cells) > 10 })
	}
	if size := k.Size(); size.X > 512 {
		t.Errorf("the image has grown to %v", size)
	}
}
