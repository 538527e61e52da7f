// Package cluster finds triangles and points that stay near each other in motion.
package cluster

import "math"

// features holds a row of numbers for each item: where it is in each of several poses.
type features struct {
	values []float32
	width  int
}

func (f *features) row(item uint32) []float32 { return f.values[int(item)*f.width:][:f.width] }

// principal writes to axis the direction, among the columns from first on, along
// which the items are most spread.
func (f *features) principal(items []uint32, first int, axis []float32) {
	var meanSpace, nextSpace [maxColumns]float32
	mean, next := meanSpace[:len(axis)], nextSpace[:len(axis)]
	for _, item := range items {
		for i, x := range f.row(item)[first:][:len(mean)] {
			mean[i] += x / float32(len(items))
		}
	}
	// Power iteration, from the item farthest from the mean.
	clear(axis)
	var farthest float32
	for _, item := range items {
		var square float32
		for i, x := range f.row(item)[first:][:len(mean)] {
			next[i] = x - mean[i]
			square += next[i] * next[i]
		}
		if square > farthest {
			farthest = square
			copy(axis, next)
		}
	}
	for range 2 {
		normalize(axis)
		clear(next)
		offset := dot(mean, axis)
		for _, item := range items {
			row := f.row(item)[first:][:len(next)]
			along := dot(row, axis) - offset
			for i, x := range row {
				next[i] += along * (x - mean[i])
			}
		}
		copy(axis, next)
	}
	normalize(axis)
}

func dot(a, b []float32) (sum float32) {
	b = b[:len(a)]
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func normalize(v []float32) {
	if length := float32(math.Sqrt(float64(dot(v, v)))); length > 0 {
		for i := range v {
			v[i] /= length
		}
	}
}

// sortKey packs a value above an item, so that keys sort as their values do, with no ties.
func sortKey(value float32, item uint32) uint64 {
	bits := math.Float32bits(value)
	bits ^= uint32(int32(bits)>>31) | 1<<31
	return uint64(bits)<<32 | uint64(item)
}

// selectFirst moves the n smallest of distinct keys to the front.
func selectFirst(keys []uint64, n int) {
	for seed := uint64(len(keys)); n > 0 && n < len(keys); {
		seed = seed*6364136223846793005 + 1442695040888963407
		last, below := len(keys)-1, 0
		at := int((seed >> 33) % uint64(len(keys)))
		keys[at], keys[last] = keys[last], keys[at]
		for i, pivot := 0, keys[last]; i < last; i++ {
			if keys[i] < pivot {
				keys[i], keys[below] = keys[below], keys[i]
				below++
			}
		}
		keys[below], keys[last] = keys[last], keys[below]
		if n <= below {
			keys = keys[:below]
		} else {
			keys, n = keys[below+1:], n-below-1
		}
	}
}

// sample returns at most maxSample of the items, evenly spread.
func sample(items []uint32) []uint32 {
	if len(items) <= maxSample {
		return items
	}
	sampled := make([]uint32, maxSample)
	for i := range sampled {
		sampled[i] = items[int64(2*i+1)*int64(len(items))/(2*maxSample)]
	}
	return sampled
}
