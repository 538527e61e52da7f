package retarget

import (
	"math"
	"regexp"
)

// Body names the nodes that a game most often attaches things to. Any may be empty.
type Body struct {
	Head, LeftHand, RightHand string
}

// grip matches the joint that some rigs have in a hand for what it holds.
var grip = regexp.MustCompile(`(?i)slot|socket|grip|weapon`)

// Body finds the head and the hands, by their names alone if the rig is no humanoid's.
func (r *Rig) Body() Body {
	h, ok := r.Humanoid()
	if !ok {
		f := newFinder(r, r.labels)
		h.Head, h.Hands = f.anywhere(noSide, wordHead), [2]int{f.anywhere(leftSide, wordHand), f.anywhere(rightSide, wordHand)}
	}
	name := func(node int) string {
		if node < 0 {
			return ""
		}
		return r.name(node)
	}
	holder := func(hand int) string {
		for node, n := range r.scene.Nodes {
			if hand >= 0 && n.Parent == hand && !r.props[node] && grip.MatchString(n.Name) {
				return n.Name
			}
		}
		return name(hand)
	}
	return Body{name(h.Head), holder(h.Hands[leftSide]), holder(h.Hands[rightSide])}
}

// Humanoid has the nodes at the ends of a body, with -1 for each that is missing.
type Humanoid struct {
	Head                  int
	Forearms, Hands, Feet [2]int // left, right
	// Yaw is the turn about +Y, a multiple of a quarter, that makes it face +Z.
	Yaw float64
	// Height is roughly how tall it stands, judged by its joints alone.
	Height float64
}

// Humanoid reports false unless the rig has two arms and stands on two legs.
func (r *Rig) Humanoid() (Humanoid, bool) {
	h := findHumanoid(r, r.labels)
	if h == nil || !h.erect(r.neutral) {
		return Humanoid{}, false
	}
	out := Humanoid{Head: -1}
	if len(h.neck) > 1 {
		out.Head = h.neck[len(h.neck)-1]
	}
	for s := range noSide {
		out.Forearms[s], out.Hands[s], out.Feet[s] = h.limbs[s][arm][forearm], h.limbs[s][arm][hand], h.limbs[s][leg][foot]
	}
	out.Yaw = h.yaw(r.neutral)
	// These are the shares of an adult's height from hip to shoulder, and from hip to ankle (Drillis and Contini, 1966).
	const torsoShare, legShare = 0.288, 0.491
	torso := h.torso(r.neutral).Len()
	if out.Height = torso / torsoShare; h.hasFeet() {
		out.Height = (torso + h.legLength(r.neutral)) / (torsoShare + legShare)
	}
	return out, true
}

// yaw returns the quarter turns that make a body face +Z, or 0 if that is in doubt.
func (h *humanoid) yaw(p pose) float64 {
	const stance = 60 * degree // the hips of a fighter who faces +Z may be turned this far
	// A body that lies down faces no way along the ground.
	if math.Abs(squared(h.facing(p)).Rotate(forward).Y()) > 0.5 {
		return 0
	}
	// Some rigs name left and right as the viewer sees them. Their toes still point forward.
	front, l, r := h.facing(p).Rotate(forward), h.limbs[leftSide][leg], h.limbs[rightSide][leg]
	if min(l[foot], l[toe], r[foot], r[toe]) >= 0 {
		if toes := p.bone(l[foot], l[toe]).Add(p.bone(r[foot], r[toe])); toes.Dot(front) < -0.5*toes.Len() {
			front = front.Mul(-1)
		}
	}
	if angle := math.Atan2(front.X(), front.Z()); math.Abs(angle) > stance {
		return math.Mod(4-math.Round(angle/(math.Pi/2)), 4) * math.Pi / 2
	}
	return 0
}
