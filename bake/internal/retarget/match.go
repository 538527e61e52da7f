// Package retarget binds the clips and meshes of other files to a model's skeleton.
//
// [New] pairs the joints: by hand, by their roles in a humanoid, and by name. If
// the two files then prove to have the same rig, matrices are copied. Otherwise
// each file gets a neutral pose, the model's is turned bone by bone to agree
// with the other's, and a clip turns each joint as far from there as its partner turns.
package retarget

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/names"
)

// By says how a joint found its partner.
type By string

// The ways to find a partner.
const (
	Unmatched By = ""
	ByName    By = "name"
	ByRole    By = "role"
	ByHand    By = "map"
)

// Pair says by hand that a joint of the model follows one of another file's, or none if From is empty.
type Pair struct {
	Joint, From string
}

// link is what one of the model's nodes follows.
type link struct {
	from int // or -1
	by   By
	// Where the spines have different counts, a joint turns by a share of the way toward a second partner.
	toward int
	share  float64
}

// figure is one side of a match.
type figure struct {
	*Rig
	body *humanoid // nil unless both are humanoids
	// reference is the pose that turns are measured from, in the model's orientation.
	reference pose
}

// Match pairs the nodes of a model with those of another file.
type Match struct {
	Warnings []string
	// Corrected is false if both have the same rig. A model node's world matrix
	// is then Scale * the other's * axes.
	Corrected bool
	// Scale multiplies the other file's distances.
	Scale float64

	model, other figure
	links        []link // of each of the model's nodes
	inModel      []int  // the partner of each of the other's nodes, or -1
	axes         float64

	// The rest is for a corrected match.
	parents, order []int        // the model's tree as its anatomy has it, and its nodes with parents first
	heading        mgl64.Quat   // turns the other file to face as the model does
	turns          []mgl64.Quat // take each of the model's nodes from its reference to the other's
	size           float64      // of a typical bone of the model over its partner, by which meshes are scaled
	aims           map[int]aim  // of the bones that are turned
	guessed        bool         // whether the other file's reference is a guess
	doubts         map[int]string
}

// New matches two rigs. A pair whose From is not in the other file is ignored, as it may be meant for a third.
func New(model, other *Rig, pairs []Pair) *Match {
	// Try names alone first. A file of the same rig may lack some joints, and roles would then pair the wrong ones.
	if m := begin(model, other, pairs); m.model.body != nil {
		m.pairByName()
		if !slices.ContainsFunc(m.other.body.joints(), func(from int) bool { return m.inModel[from] < 0 }) {
			if m.compare(); !m.Corrected {
				return m
			}
		}
	}
	m := begin(model, other, pairs)
	m.pairByRole()
	m.pairByName()
	m.compare()
	return m
}

// begin makes the pairs that are given, and looks for a humanoid on each side.
func begin(model, other *Rig, pairs []Pair) *Match {
	m := &Match{
		model: figure{Rig: model, reference: model.neutral}, other: figure{Rig: other, reference: other.neutral},
		links: slices.Repeat([]link{{from: -1}}, len(model.scene.Nodes)), inModel: slices.Repeat([]int{-1}, len(other.scene.Nodes)),
	}
	m.pairByHand(pairs)
	m.findBodies()
	return m
}

// CheckPair refuses a pair whose joint the model lacks, or whose From none of the other files has.
func CheckPair(pair Pair, model *Rig, others []*Rig) error {
	if model.find(pair.Joint) < 0 {
		return fmt.Errorf("the model has no joint %q%s", pair.Joint, names.Hint(pair.Joint, model.scene.NodeNames()))
	}
	if pair.From == "" || len(others) == 0 || slices.ContainsFunc(others, func(r *Rig) bool { return r.find(pair.From) >= 0 }) {
		return nil
	}
	return fmt.Errorf("no other file has a joint %q%s", pair.From, names.Hint(pair.From, others[0].scene.NodeNames()))
}

func (m *Match) link(node, from int, by By) {
	if m.links[node] = (link{from: from, by: by}); from >= 0 && m.inModel[from] < 0 {
		m.inModel[from] = node
	}
}

func (m *Match) pairByHand(pairs []Pair) {
	// A pair that names a partner outranks one that names none, wherever they stand.
	for _, pair := range pairs {
		switch node := m.model.find(pair.Joint); {
		case node < 0 || m.links[node].from >= 0:
		case pair.From == "":
			m.link(node, -1, ByHand)
		default:
			if from := m.other.find(pair.From); from >= 0 {
				m.link(node, from, ByHand)
			}
		}
	}
}

func (m *Match) findBodies() {
	ours, theirs := slices.Clone(m.model.labels), slices.Clone(m.other.labels)
	// A joint with an unknown name takes the role of the one that it is paired with by hand.
	for node, l := range m.links {
		if l.from >= 0 && ours[node].word == noWord {
			ours[node] = theirs[l.from]
		} else if l.from >= 0 && theirs[l.from].word == noWord {
			theirs[l.from] = ours[node]
		}
	}
	a, b := findHumanoid(m.model.Rig, ours), findHumanoid(m.other.Rig, theirs)
	if a == nil || b == nil || !a.erect(m.model.neutral) || m.other.bound && !b.erect(m.other.neutral) {
		return
	}
	m.model.body, m.other.body = a, b
}

func (m *Match) pairByRole() {
	a, b := m.model.body, m.other.body
	if a == nil {
		return
	}
	m.pairRole(a.root, b.root)
	m.pairRuns(a.spine, b.spine)
	if len(b.neck) > 1 {
		m.pairRuns(a.neck, b.neck)
	}
	for s := range noSide {
		for i, l := range a.limbs[s] {
			for j, node := range l {
				m.pairRole(node, b.limbs[s][i][j])
			}
		}
	}
}

// pairRole reports whether it made a pair.
func (m *Match) pairRole(node, from int) bool {
	if node < 0 || from < 0 || m.links[node].by != Unmatched {
		return false
	}
	if m.link(node, from, ByRole); sameName(m.model.ownNames[node], m.other.ownNames[from]) {
		m.links[node].by = ByName
	}
	return true
}

// pairRuns pairs the ends of two runs of joints, and spreads the model's others evenly between.
func (m *Match) pairRuns(ours, theirs []int) {
	last := len(ours) - 1
	m.pairRole(ours[0], theirs[0])
	m.pairRole(ours[last], theirs[len(theirs)-1])
	for i := 1; i < last; i++ {
		place := float64(i*(len(theirs)-1)) / float64(last)
		near := math.Round(place)
		if m.pairRole(ours[i], theirs[int(near)]) && place != near {
			l := &m.links[ours[i]]
			l.toward, l.share = theirs[int(near+math.Copysign(1, place-near))], math.Abs(place-near)
		}
	}
}

// Joint describes what became of one of the model's nodes.
type Joint struct {
	Joint, From string
	By          By
	// Turn is how far its neutral pose was turned from its parent's, in radians.
	Turn  float64
	Doubt string
}

// Joints describes the model's nodes that have a partner or should have one, parents first.
func (m *Match) Joints() (joints []Joint) {
	for node, wanted := range wantedNodes(m.model.scene) {
		l := m.links[node]
		if !wanted && l.by == Unmatched {
			continue
		}
		j := Joint{Joint: m.model.name(node), By: l.by, Doubt: m.doubts[node]}
		if l.from >= 0 {
			j.From = m.other.name(l.from)
		}
		if m.Corrected && l.from >= 0 && m.swings(node) {
			j.Turn = m.ownTurn(node)
		}
		joints = append(joints, j)
	}
	return joints
}

func (m *Match) warn(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
}
