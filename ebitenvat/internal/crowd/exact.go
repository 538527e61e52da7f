package crowd

import "math"

// candidate is a character that could be rendered in its own pose.
type candidate struct {
	subject int32
	height  float32 // in pixels
	// work is at the LOD that its size allows, and finestWork at LOD 0.
	work, finestWork float32
	was              bool // exact in the last frame
	// must says that no shared cell can show it at full sharpness.
	must bool

	chosen bool
}

// verdict is what holds for all chosen candidates.
type verdict struct {
	work   float32 // of them all
	finest bool    // there is room for LOD 0
	// resolution is the share of their size at which those that must be exact are rendered.
	resolution float32
}

const (
	// fullHeight is the height in pixels at which characters may take a whole budget.
	// Smaller ones may take less, since a cell is harder to tell from their own pose.
	fullHeight = 128
	// leastShare and mostShare bound that, in budgets.
	leastShare, mostShare = 0.25, 2.5
	// favor keeps a character that is exact so, while its size or its rivals waver.
	favor = 1.25
	// Heights are compared in classes, four to the octave, which needs no sorting.
	heightClasses = 64
	// rivalClasses below a character's own are of about its size: two thirds of it.
	rivalClasses = 2
)

func heightClass(height float32) int {
	// The high bits of a float are close to its logarithm.
	return min(max(int(math.Float32bits(height)>>21)-127*4, 0), heightClasses-1)
}

// tally sums the work of characters by their height.
type tally [heightClasses]float32

// quotas returns how much work each class of heights may have done exactly.
//
// The largest come first. Characters that fit their allowance are all exact. The
// more rivals they have beyond that, the more sharing gains, and the less they
// get: so one more character never changes many others.
func (t *tally) quotas(budget float32) (quotas tally) {
	var spent, larger float32
	for class := heightClasses - 1; class >= 0; class-- {
		if t[class] == 0 {
			continue
		}
		larger += t[class]
		rivals := larger
		for _, work := range t[max(class-rivalClasses, 0):class] {
			rivals += work
		}
		height := math.Float32frombits(uint32(class+127*4)<<21 | 1<<20)
		allowance := budget * min(max(height*height/(fullHeight*fullHeight), leastShare), mostShare)
		quotas[class] = min(max(allowance*min(allowance/rivals, 1)-spent, 0), t[class])
		spent += quotas[class]
	}
	return quotas
}

// chooseExact marks the candidates that get their own pose. others is the work
// of characters that compete with them but are too small to be listed.
func chooseExact(candidates []candidate, others tally, budget float32) verdict {
	var must float32
	all := others
	for i := range candidates {
		if c := &candidates[i]; c.must {
			must += c.work
		} else {
			all[heightClass(c.favoredHeight())] += c.favoredWork()
		}
	}
	v := verdict{work: min(must, mostShare*budget), resolution: 1}
	if must > v.work {
		v.resolution = sqrt(v.work / must)
	}

	quotas := all.quotas(max(budget-v.work/mostShare, budget/2))
	var finest float32
	everyone := others == tally{}
	for i := range candidates {
		c := &candidates[i]
		quota := &quotas[heightClass(c.favoredHeight())]
		// Sums of floats fall a little short.
		if c.chosen = c.must || *quota >= 0.99*c.favoredWork(); !c.chosen {
			everyone = false
			continue
		}
		if !c.must {
			*quota -= c.favoredWork()
			v.work += c.work
		}
		finest += c.finestWork
	}
	// While others share cells, they need half of the budget more.
	if v.finest = v.resolution == 1 && (finest <= budget/2 || everyone && finest <= budget); v.finest {
		v.work = finest
	}
	return v
}

func (c *candidate) favoredHeight() float32 {
	if c.was {
		return c.height * favor
	}
	return c.height
}

func (c *candidate) favoredWork() float32 {
	if c.was {
		return c.work / favor
	}
	return c.work
}
