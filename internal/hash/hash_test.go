package hash

import "testing"

func TestKeysOfNearbyValuesInAnyOrderDiffer(t *testing.T) {
	seen := map[Key][3]float32{}
	for i := range 64 * 64 * 64 {
		values := [3]float32{float32(i % 64), float32(i / 64 % 64), float32(i / 4096)}
		k := Key(0).WithFloats(values[:]...)
		if other, ok := seen[k]; ok {
			t.Fatalf("%v and %v have one key", values, other)
		}
		seen[k] = values
	}
}
