package graph

type motionKind uint8

const (
	oneClip motionKind = iota
	tree1D
	tree2D
	treeDirect
	noClip // a layer's state that lets what is underneath show
)

// motion is a compiled Motion.
type motion struct {
	kind  motionKind
	x, y  uint8  // the slots of a tree's parameters
	leaf  uint8  // a clip's index in its node's leaves
	knots []knot // 1D: one for each child, in ascending order

	weighted   bool // in a direct parent, by the parameter in weightSlot
	weightSlot uint8
	at         point  // in a 1D or 2D parent
	bands      []band // in a 2D parent: one for each sibling, nearest first
	children   []motion
}

type point struct{ x, y float64 }

// knot is a child's place in a 1D tree.
type knot struct {
	at    float64
	slope float64 // 1 over the distance to the next knot
	leaf          // set only if the node is a line
	child int
}

// band is the offset to a sibling, divided by its squared length, so that a dot
// product with it rises from 0 at the motion to 1 at the sibling.
type band point

// leafWeights holds a weight for each of a node's leaves.
type leafWeights [maxTreeClips]float32

// weigh shares weight among the leaves under m. It leaves the others at zero.
func (m *motion) weigh(dst *leafWeights, v *numbers, weight float64) {
	if weight == 0 {
		return
	}
	switch m.kind {
	case oneClip:
		dst[m.leaf] = float32(weight)
	case tree1D:
		a, b, t := between(m.knots, v.float(m.x))
		m.children[a.child].weigh(dst, v, weight*(1-t))
		m.children[b.child].weigh(dst, v, weight*t)
	case tree2D:
		m.weighBands(dst, v, weight)
	case treeDirect:
		m.weighDirect(dst, v, weight)
	}
}

// between returns the knots on each side of x, and how far x is from a to b.
// Beyond the ends, both are the same knot and t is 0.
func between(knots []knot, x float64) (a, b *knot, t float64) {
	a = &knots[0]
	if x > a.at {
		for i := 1; i < len(knots); i++ {
			if b = &knots[i]; x < b.at {
				return a, b, float64((x - a.at) * a.slope)
			}
			a = b
		}
	}
	return a, a, 0
}

// weighBands is gradient-band interpolation: a motion's influence is the least
// that any sibling leaves it. The nearest motion always keeps half or more.
func (m *motion) weighBands(dst *leafWeights, v *numbers, weight float64) {
	var influences [maxTreeClips]float32
	var total float64
	p := point{v.float(m.x), v.float(m.y)}
	for i := range m.children {
		influences[i] = m.children[i].influence(p)
		total += float64(influences[i])
	}
	if total == 0 { // so far outside that rounding has lost the positions
		influences[0], total = 1, 1
	}
	for i := range m.children {
		if h := influences[i]; h > 0 {
			m.children[i].weigh(dst, v, weight*(float64(h)/total))
		}
	}
}

func (m *motion) influence(p point) float32 {
	x, y := p.x-m.at.x, p.y-m.at.y
	most := 0.0
	for _, b := range m.bands {
		along := float64(x*b.x) + float64(y*b.y)
		// The margin makes the weight exactly 0 at the sibling's own position.
		if along > 1-1e-12 {
			return 0
		}
		if along > most {
			most = along
		}
	}
	return float32(1 - most)
}

// weighDirect gives what the parameters leave of 1 to the first motion. Scaling
// small weights up instead would jump as they left zero.
func (m *motion) weighDirect(dst *leafWeights, v *numbers, weight float64) {
	var total float64
	for i := range m.children {
		total += m.children[i].directWeight(v)
	}
	rest, scale := max(1-total, 0), max(total, 1)
	for i := range m.children {
		child := &m.children[i]
		child.weigh(dst, v, weight*((child.directWeight(v)+rest)/scale))
		rest = 0
	}
}

func (m *motion) directWeight(v *numbers) float64 {
	if !m.weighted {
		return 0
	}
	return max(v.float(m.weightSlot), 0)
}
