package mip

import "math"

// atLeast returns, for each alpha, how many texels have that much or more.
func (l level) atLeast() (counts [257]int) {
	for i := 3; i < len(l.pix); i += 4 {
		counts[l.pix[i]]++
	}
	for alpha := 255; alpha >= 0; alpha-- {
		counts[alpha] += counts[alpha+1]
	}
	return counts
}

// coverage returns the share of texels with an alpha of least or more.
func (l level) coverage(least int) float64 {
	return float64(l.atLeast()[min(least, 256)]) / float64(l.size.X*l.size.Y)
}

// keepCoverage scales alpha so that the given share of texels shows. Plain
// averages would make hair and leaves thin out, or thicken, with distance.
func (l level) keepCoverage(least int, coverage float64) {
	if least > 255 {
		return
	}
	counts, want := l.atLeast(), coverage*float64(l.size.X*l.size.Y)
	miss := func(threshold int) float64 { return math.Abs(float64(counts[threshold]) - want) }
	threshold := least
	for distance := 1; distance < 255; distance++ {
		for _, t := range []int{least - distance, least + distance} {
			if t >= 1 && t <= 255 && miss(t) < miss(threshold) {
				threshold = t
			}
		}
	}
	for i := 3; i < len(l.pix); i += 4 {
		l.pix[i] = uint8(min(int(l.pix[i])*least/threshold, 255))
	}
}

// bleed gives each transparent texel the color of its visible neighbors, so that
// filtering draws no fringe around a cut-out.
func (l level) bleed() {
	for y := range l.size.Y {
		for x := range l.size.X {
			texel := l.pix[4*(y*l.size.X+x):][:4]
			if texel[3] != 0 {
				continue
			}
			var r, g, b, total int
			for n := range 9 {
				nx, ny := (x+n%3-1+l.size.X)%l.size.X, (y+n/3-1+l.size.Y)%l.size.Y
				p := l.pix[4*(ny*l.size.X+nx):][:4]
				a := int(p[3])
				r, g, b, total = r+a*int(p[0]), g+a*int(p[1]), b+a*int(p[2]), total+a
			}
			if total > 0 {
				texel[0], texel[1], texel[2] = uint8(r/total), uint8(g/total), uint8(b/total)
			}
		}
	}
}
