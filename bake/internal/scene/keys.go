package scene

import (
	"math"
	"slices"
	"sort"
)

// KeyTimes collects the times of a clip's keys, to find the rate that it was keyed at.
type KeyTimes struct {
	seconds []float64
	last    []float64 // those of the track before, which most tracks repeat
}

// AddKeys adds a track's ascending times, which count perSecond units to the second and put the clip's time 0 at zero.
func AddKeys[T float32 | float64](k *KeyTimes, times []T, zero, perSecond float64) {
	// These bound the work, since any number of tracks and clips may share one long list.
	const mostOfTrack, mostOfClip = 256, 1 << 13
	if len(times) < 2 || len(k.seconds) > mostOfClip {
		return
	}
	times = times[sort.Search(len(times), func(i int) bool { return float64(times[i]) >= zero }):]
	start := len(k.seconds)
	for _, t := range times[:min(len(times), mostOfTrack)] {
		k.seconds = append(k.seconds, (float64(t)-zero)/perSecond)
	}
	if added := k.seconds[start:]; slices.Equal(added, k.last) {
		k.seconds = k.seconds[:start]
	} else {
		k.last = added
	}
}

// usualRates are tried in this order on keys that are too few to show their rate.
var usualRates = []float64{30, 24, 25, 60, 48, 50, 120, 100}

// Rate returns the frames a second on which all keys lie, counted from a time, or 0 if there is no such rate.
func (k *KeyTimes) Rate(from float64) float64 {
	const (
		slack   = 0.0006 // seconds, as some exporters round times to the millisecond
		slowest = 10     // keys that are farther apart are poses, not frames
		fastest = 240
	)
	keys := slices.CompactFunc(slices.Sorted(slices.Values(k.seconds)), func(a, b float64) bool { return math.Abs(a-b) < slack })
	if len(keys) < 2 {
		return 0
	}
	rates := usualRates
	// Where nearly every frame has a key, their mean distance gives the rate, which may be NTSC's.
	if mean := math.Round(float64(len(keys)-1) / (keys[len(keys)-1] - keys[0])); len(keys) > 3 && mean >= slowest && mean <= fastest {
		rates = slices.Concat([]float64{mean, mean / 1.001}, rates)
	}
	for _, rate := range rates {
		if !slices.ContainsFunc(keys, func(t float64) bool { return math.Abs(math.Remainder(t-from, 1/rate)) > slack }) {
			return rate
		}
	}
	return 0
}
