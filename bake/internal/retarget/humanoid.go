package retarget

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// limb is a run of joints from the trunk outward, with -1 for each that is missing.
type limb [4]int

// The limbs of one side, and the joints of the first two.
const (
	arm, leg, thumb, fingers          = 0, 1, 2, 5
	clavicle, upperArm, forearm, hand = 0, 1, 2, 3
	thigh, shin, foot, toe            = 0, 1, 2, 3
)

// half is the limbs of one side.
type half [thumb + fingers]limb

// humanoid gives the nodes of a rig their roles. It has both thighs and both upper arms.
type humanoid struct {
	root  int   // the node on the ground that the hips hang from, or -1
	spine []int // from the hips to the chest
	neck  []int // from the chest to the head
	limbs [2]half
}

func (h *humanoid) hips() int { return h.spine[0] }

func (h *humanoid) chest() int { return h.neck[0] }

// pelvis returns the point between the tops of the legs. Rigs put the hips' own joint anywhere near it.
func (h *humanoid) pelvis(p pose) mgl64.Vec3 {
	return p.between(h.limbs[leftSide][leg][thigh], h.limbs[rightSide][leg][thigh])
}

// torso returns the way from the pelvis to between the arms.
func (h *humanoid) torso(p pose) mgl64.Vec3 {
	return p.between(h.limbs[leftSide][arm][upperArm], h.limbs[rightSide][arm][upperArm]).Sub(h.pelvis(p))
}

// facing returns the rotation from standing upright, facing +Z, to a pose.
func (h *humanoid) facing(p pose) mgl64.Quat {
	width := p.bone(h.limbs[rightSide][leg][thigh], h.limbs[leftSide][leg][thigh])
	return rotationOf(mgl64.Mat3FromCols(width, h.torso(p), mgl64.Vec3{}).Mat4())
}

// hasFeet reports whether both legs have a knee and an ankle.
func (h *humanoid) hasFeet() bool {
	return !slices.Contains(h.limbs[leftSide][leg][:toe], -1) && !slices.Contains(h.limbs[rightSide][leg][:toe], -1)
}

// legLength is the mean of both legs when straight. It needs feet.
func (h *humanoid) legLength(p pose) (length float64) {
	for s := range noSide {
		l := h.limbs[s][leg]
		length += (p.bone(l[thigh], l[shin]).Len() + p.bone(l[shin], l[foot]).Len()) / 2
	}
	return length
}

// ankles returns the point between the ankles. It needs feet.
func (h *humanoid) ankles(p pose) mgl64.Vec3 {
	return p.between(h.limbs[leftSide][leg][foot], h.limbs[rightSide][leg][foot])
}

// erect reports whether the body stands on its legs alone, unlike an animal whose forelegs are named as arms.
func (h *humanoid) erect(p pose) bool {
	const mostStoop = 50 * degree
	return !h.hasFeet() || angleBetween(h.pelvis(p).Sub(h.ankles(p)), h.torso(p)) < mostStoop
}

// finder looks for the roles among a rig's labels.
type finder struct {
	*Rig
	labeled map[label][]int // the likeliest first
	taken   map[int]bool
	ranks   []int
}

func newFinder(r *Rig, labels []label) *finder {
	f := &finder{r, map[label][]int{}, map[int]bool{}, r.ranks()}
	offsets := r.offsetNodes(labels)
	for node, l := range labels {
		if !offsets[node] {
			f.labeled[l] = append(f.labeled[l], node)
		}
	}
	for _, nodes := range f.labeled {
		slices.SortStableFunc(nodes, func(a, b int) int { return f.ranks[b] - f.ranks[a] })
	}
	return f
}

// offsetNodes marks the nodes that control rigs put above a joint, in its place and with
// much its name, such as "OB_foot_l" above "foot_l". They move no vertex, and may lack the joint's motion.
func (r *Rig) offsetNodes(labels []label) []bool {
	const samePlace = 0.01 // of the bone that leads there
	offsets := make([]bool, len(labels))
	for node, l := range labels {
		if above := r.parent(node); above >= 0 && r.parent(above) >= 0 && labels[above] == l && !r.carries[above] {
			offsets[above] = offsets[above] || r.neutral.bone(above, node).Len() < samePlace*r.neutral.bone(r.parent(above), above).Len()
		}
	}
	return offsets
}

// findHumanoid returns nil if the labels do not make one.
func findHumanoid(r *Rig, labels []label) *humanoid {
	f, h := newFinder(r, labels), &humanoid{}
	for s := range noSide {
		f.findLeg(&h.limbs[s][leg], s)
		f.findArm(&h.limbs[s][arm], s)
		if h.limbs[s][leg][thigh] < 0 || h.limbs[s][arm][upperArm] < 0 {
			return nil
		}
		for i := range fingers {
			finger, above := &h.limbs[s][thumb+i], h.limbs[s][arm][upperArm]
			*finger = limb{-1, -1, -1, -1}
			for j := 0; j < 3 && above >= 0; j++ {
				finger[j] = f.below(above, s, wordThumb+word(i))
				above = finger[j]
			}
		}
	}
	if !f.findTrunk(h) {
		return nil
	}
	return h
}

// ranks says how likely each node is to be a joint that deforms, not a mesh or a control with a joint's name.
func (r *Rig) ranks() []int {
	const mesh, deforming, skinned, moving = -1, 1, 2, 4
	ranks := make([]int, len(r.scene.Nodes))
	for _, part := range r.scene.Parts {
		ranks[part.Node] = mesh
	}
	for node, joint := range r.scene.Joints() {
		if joint {
			ranks[node] = skinned
		}
	}
	// A file may hold several copies of a skeleton, of which one moves the vertices.
	moves := slices.Clone(r.carries)
	for node, n := range slices.Backward(r.scene.Nodes) {
		if moves[node] && n.Parent >= 0 {
			moves[n.Parent] = true
		}
		if moves[node] && ranks[node] != mesh {
			ranks[node] += moving
		}
		if strings.HasPrefix(n.Name, "DEF") { // Rigify's mark
			ranks[node] += deforming
		}
	}
	return ranks
}

func (f *finder) take(s side, words []word, fits func(node int) bool) int {
	for _, w := range words {
		for _, node := range f.labeled[label{w, s}] {
			if !f.taken[node] && fits(node) {
				f.taken[node] = true
				return node
			}
		}
	}
	return -1
}

// below takes a node under another, by the first of the words that names one.
func (f *finder) below(above int, s side, words ...word) int {
	return f.take(s, words, func(node int) bool { return f.holds(above, node) })
}

func (f *finder) anywhere(s side, words ...word) int {
	return f.take(s, words, func(int) bool { return true })
}

// next takes the joint below another in a limb. An IK rig may hang that joint from the root instead. Such a
// joint is taken only if it is named by the first of the words, which is the least ambiguous.
func (f *finder) next(above int, s side, words ...word) int {
	if node := f.below(above, s, words...); node >= 0 || above < 0 {
		return node
	}
	return f.take(s, words[:1], func(node int) bool {
		return !f.holds(node, above) && !slices.ContainsFunc(f.scene.Parts, func(p scene.Part) bool { return p.Node == node && p.Skin >= 0 })
	})
}

func (f *finder) findLeg(l *limb, s side) {
	l[thigh] = f.anywhere(s, wordThigh, wordLeg, wordHips)
	l[shin] = f.next(l[thigh], s, wordShin, wordLeg, wordKnee)
	if l[foot] = f.below(l[shin], s, wordAnkle); l[foot] < 0 {
		l[foot] = f.next(l[shin], s, wordFoot, wordLeg)
	}
	if l[toe] = f.below(l[foot], s, wordToe); l[toe] < 0 && slices.Contains(f.labeled[label{wordAnkle, s}], l[foot]) {
		l[toe] = f.below(l[foot], s, wordFoot)
	}
}

// realArm takes the top of one side's arm. Of several arms, the real one has a
// twin on the other side, and else the plainest name: "arm.L", not "robo_arm.L".
func (f *finder) realArm(s side) int {
	single := func(node int) bool { return !f.twins()[node] }
	length := func(node int) int { return len(tokensOf(f.ownNames[node])) }
	best, bestWord := -1, noWord
	for _, w := range []word{wordUpperArm, wordArm, wordShoulder} {
		for _, node := range f.labeled[label{w, s}] {
			switch {
			case f.taken[node]:
			case best < 0:
				best, bestWord = node, w
			case f.holds(best, node) || f.holds(node, best) || f.ranks[node] < f.ranks[best] || w == wordShoulder && bestWord != w:
			case single(best) && !single(node), w == bestWord && single(best) == single(node) && length(node) < length(best):
				best, bestWord = node, w
			}
		}
	}
	f.taken[best] = true
	return best
}

func (f *finder) findArm(l *limb, s side) {
	l[upperArm] = f.realArm(s)
	collar := []word{wordClavicle, wordShoulder}
	l[clavicle] = f.take(s, collar, func(node int) bool { return f.holds(node, l[upperArm]) && f.ranks[node] >= f.ranks[l[upperArm]] })
	if l[clavicle] < 0 {
		l[clavicle] = f.take(s, collar, func(node int) bool {
			return !f.holds(l[upperArm], node) && (f.twins()[node] || !f.twins()[l[upperArm]])
		})
	}
	l[forearm] = f.next(l[upperArm], s, wordForearm, wordElbow, wordArm)
	l[hand] = f.next(l[forearm], s, wordHand, wordWrist, wordArm)
	// Several palms side by side are the roots of fingers.
	if l[hand] < 0 && len(f.labeled[label{wordPalm, s}]) == 1 {
		l[hand] = f.below(l[forearm], s, wordPalm)
	}
}

// findTrunk goes by the shape of the tree, since schemes number the spine in many ways.
func (f *finder) findTrunk(h *humanoid) bool {
	// nearPelvis is how far from the pelvis the hips may be, as a share of the torso.
	const nearPelvis = 0.6
	p, l, r := f.neutral, &h.limbs[leftSide], &h.limbs[rightSide]
	chest := f.fork(l[arm][upperArm], r[arm][upperArm])
	var path []int
	for node := f.top(chest); node >= 0; node = f.parent(node) {
		path = append(path, node)
	}
	slices.Reverse(path)
	reach := nearPelvis * h.torso(p).Len()
	near := func(node int) bool { return p.at(node).Sub(h.pelvis(p)).Len() < reach }
	named := func(w word) func(int) bool {
		nodes := map[int]bool{}
		for _, node := range f.labeled[label{w, noSide}] {
			nodes[node] = true
		}
		return func(node int) bool { return nodes[node] && near(node) }
	}
	hips := slices.IndexFunc(path, named(wordHips))
	if fork := slices.Index(path, f.fork(f.fork(l[leg][thigh], r[leg][thigh]), chest)); fork >= 0 && near(path[fork]) && (hips < 0 || fork < hips) {
		hips = fork
	}
	if hips < 0 {
		hips = slices.IndexFunc(path, named(wordSpine))
	}
	if hips < 0 || slices.ContainsFunc(path, func(node int) bool { return f.taken[node] }) {
		return false
	}
	for h.root = f.parent(path[hips]); h.root >= 0 && near(h.root); {
		h.root = f.parent(h.root)
	}
	path = path[hips:]
	split := slices.Index(path, chest)
	if split < 0 {
		// The arms hang from elsewhere, so the chest is the last joint well below them.
		const belowArms = 0.95
		torso := h.torso(p)
		split = max(0, slices.IndexFunc(append(path, l[arm][upperArm]), func(node int) bool {
			return p.at(node).Sub(h.pelvis(p)).Dot(torso) > belowArms*torso.LenSqr()
		})-1)
	}
	h.spine, h.neck = path[:split+1], path[split:]
	return true
}

// top returns the head, or else the end of the neck or of the spine, as Rigify's head is its last spine joint.
func (f *finder) top(chest int) int {
	for _, w := range []word{wordHead, wordNeck, wordSpine} {
		nodes := f.labeled[label{w, noSide}]
		if len(nodes) == 0 {
			continue
		}
		top := nodes[0]
		for _, node := range nodes {
			if w != wordHead && f.holds(top, node) {
				top = node
			}
		}
		if f.holds(top, chest) {
			return chest
		}
		return top
	}
	return chest
}

// parents returns the rig's own, but with each joint of a limb hung from the one before it.
// A foot that the file moves by itself then follows the leg.
func (h *humanoid) parents(r *Rig) []int {
	parents := r.scene.Parents()
	holds := func(ancestor, node int) bool {
		for node >= 0 && node != ancestor {
			node = parents[node]
		}
		return node >= 0
	}
	for s := range noSide {
		for i, above := range [...]int{arm: h.chest(), leg: h.hips()} {
			for _, node := range h.limbs[s][i] {
				if node < 0 {
					continue
				}
				if !holds(above, node) && !holds(node, above) {
					parents[node] = above
				}
				above = node
			}
		}
	}
	return parents
}
