package scene

import (
	"math"
	"testing"
)

func TestTheRateOfKeysIsFound(t *testing.T) {
	every := func(from, rate float64, count int) (times []float32) {
		for i := range count {
			times = append(times, float32(from+float64(i)/rate))
		}
		return times
	}
	rounded := every(0, 30, 100)
	for i, t := range rounded {
		rounded[i] = float32(math.Round(float64(t)*1000) / 1000)
	}
	for name, c := range map[string]struct {
		tracks [][]float32
		want   float64
	}{
		"film":                {[][]float32{every(0, 24, 49), {0, 2}}, 24},
		"late and long":       {[][]float32{every(8.01, 60, 5000)}, 60},
		"on twos":             {[][]float32{every(0, 12, 13)}, 12},
		"NTSC":                {[][]float32{every(0, 30/1.001, 200)}, 30 / 1.001},
		"to the millisecond":  {[][]float32{rounded}, 30},
		"a few frames at 24":  {[][]float32{{0, 2.0 / 24, 1}, {0, 0.5}}, 24},
		"on any usual rate":   {[][]float32{{0, 0.5, 1}}, 30},
		"tracks of two rates": {[][]float32{every(0, 24, 25), every(0, 30, 31)}, 120},
		"on no frames":        {[][]float32{{0, 0.1234, 0.777}}, 0},
		"a pose":              {[][]float32{{0}}, 0},
	} {
		var keys KeyTimes
		for _, track := range c.tracks {
			AddKeys(&keys, track, 0, 1)
		}
		if got := keys.Rate(float64(c.tracks[0][0])); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
