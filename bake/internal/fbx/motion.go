package fbx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// motion evaluates one take. Time is counted in the file's ticks, so that a
// frame which falls on a stepped key is not rounded to before it.
type motion struct {
	rig            *rig
	start          float64
	ticksPerSecond float64
	layers         []layer // from the bottom up
}

// blendMode is how a layer combines with those below.
type blendMode int

const (
	blendAdd         blendMode = iota
	blendOverride              // whatever its weight
	blendPassthrough           // overrides as far as its weight goes
)

type layer struct {
	mode   blendMode
	weight track // in percent
	// These combine rotations as rotations and scales as factors, rather than
	// component by component.
	composeRotation, composeScale bool
	tracks                        []track
}

// track animates one property.
type track struct {
	slot     int
	constant mgl64.Vec3 // for the components without a curve
	curves   [3]*curve
}

func (t *track) at(time float64) mgl64.Vec3 {
	v := t.constant
	for i, c := range t.curves {
		if c != nil {
			v[i] = c.at(time)
		}
	}
	return v
}

// Sample implements scene.Motion.
func (m *motion) Sample(seconds float64, p *scene.Pose) {
	time := m.start + math.Round(seconds*m.ticksPerSecond)
	w := m.rig.borrow()
	for i := range m.layers {
		m.layers[i].apply(m.rig, time, w.values)
	}
	m.rig.pose(w, p)
	m.rig.scratch.Put(w)
}

func (l *layer) apply(r *rig, time float64, values []mgl64.Vec3) {
	weight := mgl64.Clamp(l.weight.at(time)[0]/100, 0, 1)
	keep := 1.0 // of what is below
	if l.mode == blendPassthrough {
		keep = 1 - weight
	}
	for i := range l.tracks {
		t := &l.tracks[i]
		below, v := &values[t.slot], t.at(time)
		node, slot := t.slot/nodeSlots, t.slot%nodeSlots
		switch ofNode := node < len(r.nodes); {
		case l.mode == blendOverride:
			*below = v
		case ofNode && slot == rotationSlot && l.composeRotation:
			*below = l.blendRotation(r.nodes[node].order, *below, v, weight)
		case ofNode && slot == scalingSlot && l.composeScale:
			*below = times(power(*below, keep), power(v, weight))
		default:
			*below = below.Mul(keep).Add(v.Mul(weight))
		}
	}
}

func (l *layer) blendRotation(order rotationOrder, below, above mgl64.Vec3, weight float64) mgl64.Vec3 {
	base, turn := order.quaternion(below), order.quaternion(above)
	if l.mode == blendPassthrough {
		turn = base.Conjugate().Mul(turn)
	}
	if turn.W < 0 {
		turn = turn.Scale(-1) // the short way round
	}
	return order.angles(base.Mul(mgl64.QuatSlerp(mgl64.QuatIdent(), turn, weight)))
}

// power raises a scale to an exponent from 0 to 1, keeping any mirroring.
func power(scale mgl64.Vec3, exponent float64) mgl64.Vec3 {
	if exponent == 0 {
		return one
	}
	for i, s := range scale {
		scale[i] = math.Copysign(math.Pow(math.Abs(s), exponent), s)
	}
	return scale
}
