package retarget

import (
	"math"
	"regexp"
)

// Body names the nodes that a game most often attaches things to. Any may be empty.
type Body struct {
	Head, LeftHand, RightHand string
	// Yaw is the turn about +Y, a multiple of a quarter, that makes a humanoid face +Z.
	Yaw float64
}

// Body also reports whether the rig is a humanoid's.
func (r *Rig) Body() (Body, bool) {
	h := findHumanoid(r, r.labels)
	if h == nil || !h.erect(r.neutral) {
		f := newFinder(r, r.labels)
		return r.body(f.anywhere(noSide, wordHead), f.anywhere(leftSide, wordHand), f.anywhere(rightSide, wordHand)), false
	}
	head := -1
	if len(h.neck) > 1 {
		head = h.neck[len(h.neck)-1]
	}
	b := r.body(head, h.limbs[leftSide][arm][hand], h.limbs[rightSide][arm][hand])
	// A body that lies down faces no way along the ground.
	if front := squared(h.facing(r.neutral)).Rotate(forward); math.Abs(front.Y()) < 0.5 {
		b.Yaw = math.Mod(4-math.Round(math.Atan2(front.X(), front.Z())/(math.Pi/2)), 4) * math.Pi / 2
	}
	return b, true
}

// grip matches the joint that some rigs have in a hand for what it holds.
var grip = regexp.MustCompile(`(?i)slot|socket|grip|weapon`)

func (r *Rig) body(head, leftHand, rightHand int) Body {
	name := func(node int) string {
		if node < 0 {
			return ""
		}
		return r.name(node)
	}
	holder := func(hand int) int {
		for node, n := range r.scene.Nodes {
			if hand >= 0 && n.Parent == hand && !r.props[node] && grip.MatchString(n.Name) {
				return node
			}
		}
		return hand
	}
	return Body{Head: name(head), LeftHand: name(holder(leftHand)), RightHand: name(holder(rightHand))}
}
