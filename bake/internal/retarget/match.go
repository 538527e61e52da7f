// Package retarget binds the clips and meshes of other files to a model's
// skeleton, by the names of the joints.
package retarget

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/names"
)

// Match pairs the nodes of a model with those of another file. A model node's
// world matrix is size * the other's * axes.
type Match struct {
	Warnings []string

	model, other     *scene.Scene
	inOther, inModel []int // the partner of each node, or -1
	size, axes       mgl64.Mat4
}

// New pairs nodes whose names are the same, or else the same but for case and namespace.
func New(model, other *scene.Scene) *Match {
	m := &Match{
		model: model, other: other,
		inOther: slices.Repeat([]int{-1}, len(model.Nodes)), inModel: slices.Repeat([]int{-1}, len(other.Nodes)),
	}
	for _, key := range []func(string) string{func(name string) string { return name }, bare} {
		free := map[string]int{}
		for node, n := range slices.Backward(other.Nodes) {
			if m.inModel[node] < 0 {
				free[key(n.Name)] = node
			}
		}
		for node, n := range model.Nodes {
			if partner, ok := free[key(n.Name)]; ok && m.inOther[node] < 0 && m.inModel[partner] < 0 {
				m.inOther[node], m.inModel[partner] = partner, node
			}
		}
	}
	m.measure()
	return m
}

// namespace also matches Mixamo's after an exporter has replaced or dropped its colon.
var namespace = regexp.MustCompile(`^(.*[:|]|mixamorig\d*_?)`)

func bare(name string) string { return namespace.ReplaceAllString(strings.ToLower(name), "") }

// measure finds what differs when the same skeleton is exported in other units.
func (m *Match) measure() {
	var lengths, scales []float64
	for node, partner := range m.inOther {
		if partner < 0 {
			continue
		}
		a, b := m.model.Rest.World, m.other.Rest.World
		scales = appendRatio(scales, math.Cbrt(math.Abs(a[node].Det())), math.Cbrt(math.Abs(b[partner].Det())))
		if parent := m.model.Nodes[node].Parent; parent >= 0 && m.inOther[parent] >= 0 {
			lengths = appendRatio(lengths, a[node].Col(3).Sub(a[parent].Col(3)).Len(), b[partner].Col(3).Sub(b[m.inOther[parent]].Col(3)).Len())
		}
	}
	size := unitChange(lengths)
	if size != 1 {
		m.Warnings = append(m.Warnings, fmt.Sprintf("its skeleton is scaled by %.4g to match the model's", size))
	}
	axes := unitChange(scales) / size
	m.size, m.axes = mgl64.Scale3D(size, size, size), mgl64.Scale3D(axes, axes, axes)
}

func appendRatio(ratios []float64, a, b float64) []float64 {
	if a > 1e-9 && b > 1e-9 {
		return append(ratios, a/b)
	}
	return ratios
}

// unitChange returns the median ratio, or 1 if that is too near 1 to be a change of unit.
func unitChange(ratios []float64) float64 {
	slices.Sort(ratios)
	if len(ratios) == 0 || math.Abs(math.Log2(ratios[len(ratios)/2])) < 1 {
		return 1
	}
	return ratios[len(ratios)/2]
}

// checkJoints refuses a file that lacks most of the joints of s, and warns of any that it lacks.
func (m *Match) checkJoints(s, in *scene.Scene, partners []int, lack, consequence string) error {
	wanted := motion.Joints(s)
	for _, part := range s.Parts {
		isChild := func(joint int) bool { return s.Nodes[joint].Parent == part.Node }
		if len(s.Skins) == 0 {
			wanted[part.Node] = true
		} else if part.Skin >= 0 && !slices.ContainsFunc(s.Skins[part.Skin].Joints, isChild) {
			wanted[part.Node] = false // it is in the skin only to hold vertices without weights
		}
	}
	var missing, valid []string
	total := 0
	for node, want := range wanted {
		if !want {
			continue
		}
		if total++; partners[node] < 0 {
			missing = append(missing, s.Nodes[node].Name)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	for _, n := range in.Nodes {
		valid = append(valid, n.Name)
	}
	what := fmt.Sprintf(lack+", such as %q", len(missing), total, missing[0])
	// An exporter may leave out fingers and the tips of limbs, which can be most of the joints.
	if 4*len(missing) > 3*total {
		return fmt.Errorf("%s%s; both files need the same skeleton, with the same names", what, names.Hint(missing[0], valid))
	}
	m.Warnings = append(m.Warnings, what+"; "+consequence)
	return nil
}
