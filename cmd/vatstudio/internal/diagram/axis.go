package diagram

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// Axis maps the values of a blend tree's parameter to pixels.
type Axis struct {
	Low, High float64
	// From and To are the pixels of Low and High.
	From, To int
}

// NewAxis returns an axis that holds some values, with room to drag them further.
func NewAxis(values []float64, from, to int) Axis {
	const room, farthest = 0.15, 1e30
	low, high := 0.0, 0.0
	if len(values) > 0 {
		low, high = min(max(slices.Min(values), -farthest), farthest), min(max(slices.Max(values), -farthest), farthest)
	}
	margin := room * (high - low)
	if margin < 1/farthest {
		margin = max(1, room*math.Abs(low))
	}
	return Axis{low - margin, high + margin, from, to}
}

// Pixel returns where a value is. One that is off the axis is at its end.
func (a Axis) Pixel(value float64) int {
	return a.From + int(math.Round(min(max((value-a.Low)/(a.High-a.Low), 0), 1)*float64(a.To-a.From)))
}

// Value returns the round number nearest to a pixel.
func (a Axis) Value(pixel int) float64 {
	const steps = 100 // at most, along the axis
	share := float64(pixel-a.From) / float64(cmp.Or(a.To-a.From, 1))
	return snap(a.Low+share*(a.High-a.Low), a.step(steps))
}

// Ticks returns round numbers along the axis, at least some pixels apart.
func (a Axis) Ticks(apart int) (values []float64) {
	most := max(1, max(a.To-a.From, a.From-a.To)/apart)
	step := a.step(most)
	for i := range most + 1 {
		if value := snap(step*(math.Ceil(a.Low/step)+float64(i)), step); value <= a.High {
			values = append(values, value)
		}
	}
	return values
}

// step returns the least round number that cuts the axis into at most n.
func (a Axis) step(n int) float64 { return RoundStep((a.High - a.Low) / float64(n)) }

// RoundStep returns the smallest of 1, 2 or 5 times a power of ten that is at least a number.
func RoundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, times := range []float64{1, 2, 5} {
		if times*power >= least {
			return times * power
		}
	}
	return 10 * power
}

// snap goes through text, so that three steps of 0.1 are saved as 0.3.
func snap(value, step float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(math.Round(value/step)*step, 'g', 10, 64), 64)
	return cmp.Or(rounded, 0) // and not -0
}
