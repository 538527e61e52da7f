package main

type joint int

// Each limb's joints are consecutive, from the body outward.
const (
	hips joint = iota
	chest
	head
	helmet
	plume
	cape
	capeHem
	armL
	forearmL
	handL
	armR
	forearmR
	handR
	thighL
	shinL
	footL
	thighR
	shinR
	footR
	capeTip // this and the rest are the duelist's alone
	capeL
	hemL
	tipL
	capeR
	hemR
	tipR
	jointCount

	squireJoints = capeTip

	noParent joint = -1
)

// skeleton is the bind pose, in model space. A hand's joint is the middle of
// its fist: +Y runs along a held blade, and +Z is the edge or a shield's face.
var skeleton = [jointCount]struct {
	name   string
	parent joint
	bind   transform
}{
	hips:     {"hips", noParent, at(0, 0.48, 0)},
	chest:    {"chest", hips, at(0, 0.60, 0)},
	head:     {"head", chest, at(0, 0.88, 0)},
	helmet:   {"helmet", head, at(0, 1.16, 0)},
	plume:    {"plume", helmet, at(0, 1.50, -0.02)},
	cape:     {"cape", chest, at(0, 0.84, -0.14)},
	capeHem:  {"cape.hem", cape, at(0, 0.60, -0.22)},
	armL:     {"arm.l", chest, at(0.20, 0.78, 0)},
	forearmL: {"forearm.l", armL, at(0.33, 0.68, -0.02)},
	handL:    {"hand.l", forearmL, at(0.48, 0.55, 0.02).turned(0, 70, 0)},
	armR:     {"arm.r", chest, at(-0.20, 0.78, 0)},
	forearmR: {"forearm.r", armR, at(-0.33, 0.68, -0.02)},
	handR:    {"hand.r", forearmR, at(-0.48, 0.55, 0.02).turned(90, 0, 0)},
	thighL:   {"thigh.l", hips, at(0.115, 0.47, 0)},
	shinL:    {"shin.l", thighL, at(0.115, 0.285, 0.02)},
	footL:    {"foot.l", shinL, at(0.115, 0.10, 0)},
	thighR:   {"thigh.r", hips, at(-0.115, 0.47, 0)},
	shinR:    {"shin.r", thighR, at(-0.115, 0.285, 0.02)},
	footR:    {"foot.r", shinR, at(-0.115, 0.10, 0)},
	capeTip:  {"cape.tip", capeHem, at(0, 0.38, -0.33)},
	capeL:    {"cape.l", chest, at(0.17, 0.84, -0.10)},
	hemL:     {"cape.hem.l", capeL, at(0.25, 0.60, -0.15)},
	tipL:     {"cape.tip.l", hemL, at(0.32, 0.38, -0.19)},
	capeR:    {"cape.r", chest, at(-0.17, 0.84, -0.10)},
	hemR:     {"cape.hem.r", capeR, at(-0.25, 0.60, -0.15)},
	tipR:     {"cape.tip.r", hemR, at(-0.32, 0.38, -0.19)},
}

func (j joint) bind() transform { return skeleton[j].bind }
func (j joint) origin() vec     { return skeleton[j].bind.position }

// weights says how much of a vertex follows each joint.
type weights [jointCount]float64

func (j joint) alone() (w weights) {
	w[j] = 1
	return w
}

// toward hands the share t of w over to j.
func (w weights) toward(j joint, t float64) weights {
	for i := range w {
		w[i] *= 1 - t
	}
	w[j] += t
	return w
}

// rigid makes pieces follow j alone.
func rigid(j joint, pieces []piece) []piece {
	for _, p := range pieces {
		p.shape.skinned(func(vec) weights { return j.alone() })
	}
	return pieces
}

// held puts pieces that were modeled in the space of a joint, such as a hand, onto it.
func held(j joint, pieces []piece) []piece { return rigid(j, placed(j.bind(), pieces)) }
