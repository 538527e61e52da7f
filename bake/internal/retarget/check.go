package retarget

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/names"
)

// ErrTooFew ends the error for a file that has too few joints in common with the model.
var ErrTooFew = errors.New("both files need the same skeleton or a humanoid one; pair joints whose names differ with --joint-map")

// wantedNodes returns those that need a partner: the joints, or without a skin, the nodes of the parts.
func wantedNodes(s *scene.Scene) []bool {
	wanted := s.Joints()
	for _, part := range s.Parts {
		isChild := func(joint int) bool { return s.Nodes[joint].Parent == part.Node }
		if len(s.Skins) == 0 {
			wanted[part.Node] = true
		} else if part.Skin >= 0 && !slices.ContainsFunc(s.Skins[part.Skin].Joints, isChild) {
			wanted[part.Node] = false // it is in the skin only to hold vertices without weights
		}
	}
	return wanted
}

// needed returns the joints whose lack is worth a warning. Between different rigs, those are the ones that move
// vertices; between different humanoids, the head and the joints of the arms and legs.
func (m *Match) needed(f *figure) []bool {
	needed := wantedNodes(f.scene)
	if !m.Corrected {
		return needed
	}
	for node := range needed {
		needed[node] = needed[node] && f.carries[node] && f.body == nil
	}
	if h := f.body; h != nil {
		l, r := &h.limbs[leftSide], &h.limbs[rightSide]
		for _, node := range slices.Concat(h.neck[len(h.neck)-1:], l[arm][upperArm:], r[arm][upperArm:], l[leg][:toe], r[leg][:toe]) {
			if node >= 0 {
				needed[node] = true
			}
		}
	}
	return needed
}

// checkJoints refuses a file that lacks most of the joints of r, and warns of any that it lacks.
func (m *Match) checkJoints(r, in *figure, settled func(node int) bool, lack, consequence string) error {
	var missing []string
	total := 0
	for node, want := range m.needed(r) {
		if !want {
			continue
		}
		if total++; !settled(node) {
			missing = append(missing, r.name(node))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	joints := "joints"
	if m.Corrected && r.body != nil {
		joints = "main joints"
	}
	what := fmt.Sprintf(lack+" %s, such as %q", len(missing), total, joints, missing[0])
	// An exporter may leave out fingers and the tips of limbs, which can be most of the joints.
	if 4*len(missing) > 3*total && m.model.body == nil {
		return fmt.Errorf("%s%s; %w", what, names.Hint(missing[0], in.scene.NodeNames()), ErrTooFew)
	}
	m.warn("%s; %s", what, consequence)
	return nil
}

// warnOfDoubts tells what may make a corrected clip look wrong.
func (m *Match) warnOfDoubts() {
	if m.guessed {
		m.warn("it stores a frame in place of a neutral pose, so the twist of its joints is a guess; export it with its mesh, or in a T-pose")
	}
	if m.model.body == nil {
		_, ours := m.model.Humanoid()
		if _, theirs := m.other.Humanoid(); ours != theirs {
			m.warn("only one of the two is seen to be a humanoid, so joints are matched by name alone; check the result, and pair the limbs with --joint-map")
		}
	}
	if len(m.doubts) > 0 {
		node := slices.Min(slices.Collect(maps.Keys(m.doubts)))
		m.warn("%d of its matches are in doubt: %q follows %q, which %s; correct them with --joint-map",
			len(m.doubts), m.model.name(node), m.other.name(m.links[node].from), m.doubts[node])
	}
}
