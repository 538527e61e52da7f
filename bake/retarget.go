package bake

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake/internal/retarget"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
)

// JointPair says by hand which joint of another file one of the model's follows.
// It holds for each file that has From. An empty From leaves the joint without a partner.
type JointPair struct {
	Joint, From string
}

// Retarget says how another file's skeleton was matched to the model's.
type Retarget struct {
	File string
	// Corrected is false if both have the same rig, so that poses are copied as they
	// are. Otherwise the model keeps its own bone lengths, joint axes and facing.
	Corrected bool
	// Scale multiplies the file's distances, such as the hips' travel.
	Scale float64
	// Joints are the model's joints, and its other nodes that have a partner, parents first.
	Joints []JointMatch
	// Nodes are the file's, any of which a [JointPair] may name.
	Nodes []string
	// Parents gives for each of Nodes the index of its parent, or -1.
	Parents []int
}

// JointMatch says what one of the model's joints follows.
type JointMatch struct {
	Joint string
	From  string // empty if it has no partner, and so follows its parent
	By    MatchKind
	// Turn is how far its bone was turned to agree with the file's neutral pose,
	// as from an A-pose to a T-pose, in radians.
	Turn float64
	// Doubt, unless empty, says what is odd about From.
	Doubt string
}

// MatchKind says how a joint found its partner. It is empty if the joint found none.
type MatchKind string

// The ways to find a partner.
const (
	MatchByName MatchKind = "name" // the names are alike
	MatchByRole MatchKind = "role" // they are the same joint of a humanoid
	MatchByMap  MatchKind = "map"  // a JointPair says so
)

// RetargetError says that too few of a file's joints match the model's.
type RetargetError struct {
	// Retarget holds the joints that did match, for an editor to complete.
	Retarget Retarget

	message string
}

// Error names both files, the cause and the remedy.
func (e *RetargetError) Error() string { return e.message }

// WithJointMap returns m with pairs of joints that override the automatic matches. They apply to
// later calls of [Model.WithAnimations] and [Model.WithParts], and to artists' LODs. Pass the
// files that will be added, so that a misspelled name is an error.
func (m *Model) WithJointMap(pairs []JointPair, files ...*Model) (*Model, error) {
	// Each pair is looked up in each file, and no rig needs this many.
	const maxPairs = 1000
	if len(pairs) > maxPairs {
		return nil, fmt.Errorf("%s: the joint map has %d pairs, but the limit is %d; list only the joints that are matched wrongly", m.name, len(pairs), maxPairs)
	}
	result := *m
	result.pairs = lists.Map(pairs, func(p JointPair) retarget.Pair { return retarget.Pair(p) })
	for _, pair := range result.pairs {
		if err := retarget.CheckPair(pair, m.rig(), lists.Map(files, func(f *Model) *retarget.Rig { return f.rig() })); err != nil {
			return nil, fmt.Errorf("%s: joint map: %w", m.name, err)
		}
	}
	return &result, nil
}

// WithAnimations returns m with the clips of other files after its own. Joints are
// matched by their names or by their roles in a humanoid, and a clip made for another
// rig is fitted to this one; [Info.Retargets] tells how. If too few joints match, the error
// is a [*RetargetError].
//
// A clip is named after its file if its name is taken, or is an exporter's, such as "mixamo.com" or "Unreal Take".
func (m *Model) WithAnimations(files ...*Model) (*Model, error) {
	result := m.extended()
	s := result.scene
	for _, file := range files {
		if len(file.scene.Clips) == 0 {
			return nil, fmt.Errorf("%s: has no clips to add to %s; export it with its animation", file.name, m.name)
		}
		match := retarget.New(m.rig(), file.rig(), m.pairs)
		clips, err := match.Clips(m.scene)
		if err != nil {
			return nil, &RetargetError{file.describe(match), fmt.Sprintf("%s: its clips cannot move %s: %v", file.name, m.name, err)}
		}
		mixamo := slices.Contains(clipNames(file.scene.Clips), mixamoClip)
		if i := slices.Index(clipNames(clips), "Take 001"); mixamo && i >= 0 && clips[i].KeyRate == 0 {
			clips = slices.Delete(clips, i, i+1) // Mixamo leaves it without keys
		}
		generic := lists.Filter(clipNames(clips), isGeneric)
		for _, c := range clips {
			taken := slices.Concat(clipNames(s.Clips), lists.Map(result.origins, func(o origin) string { return o.alias }))
			from := origin{file.name, c.Name, file.clipName(c.Name, taken)}
			if c.Name = from.alias; len(generic) == 1 && generic[0] == from.given && !mixamo && c.Name != stem(file.name) {
				c.Name = names.Free(stem(file.name), clipNames(s.Clips))
			}
			s.Clips, result.origins = append(s.Clips, c), append(result.origins, from)
		}
		s.Files = slices.Concat(s.Files, file.scene.Files)
		result.warnings = append(result.warnings, file.namedWarnings(match)...)
		result.retargets = append(result.retargets, file.describe(match))
	}
	return result, nil
}

// extended returns a copy of m whose lists may be appended to.
func (m *Model) extended() *Model {
	result, s := *m, *m.scene
	s.Clips, s.Parts, s.Skins = slices.Clip(s.Clips), slices.Clip(s.Parts), slices.Clip(s.Skins)
	s.Materials, s.Images, s.Rest.Weights = slices.Clone(s.Materials), slices.Clip(s.Images), slices.Clip(s.Rest.Weights)
	result.scene, result.warnings = &s, slices.Clip(m.warnings)
	result.retargets, result.origins = slices.Clip(m.retargets), slices.Clip(m.origins)
	return &result
}

// mixamoClip is the name of every clip from Mixamo.
const mixamoClip = "mixamo.com"

// stem returns a file's name without its folder and extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// clipName returns what to call one of m's clips beside those that are taken.
func (m *Model) clipName(name string, taken []string) string {
	switch {
	case strings.Contains(name, mixamoClip), len(m.scene.Clips) == 1 && slices.Contains(taken, name):
		name = stem(m.name)
	case slices.Contains(taken, name):
		name = stem(m.name) + "_" + name
	}
	return names.Free(name, taken)
}

// describe reports the match of m, as the other file, to a model.
func (m *Model) describe(match *retarget.Match) Retarget {
	return Retarget{
		File: m.name, Corrected: match.Corrected, Scale: match.Scale, Nodes: m.scene.NodeNames(), Parents: m.scene.Parents(),
		Joints: lists.Map(match.Joints(), func(j retarget.Joint) JointMatch {
			return JointMatch{Joint: j.Joint, From: j.From, By: MatchKind(j.By), Turn: j.Turn, Doubt: j.Doubt}
		}),
	}
}

// cloneRetargets keeps a caller from changing a model.
func cloneRetargets(retargets []Retarget) (clones []Retarget) {
	for _, r := range retargets {
		r.Joints, r.Nodes, r.Parents = slices.Clone(r.Joints), slices.Clone(r.Nodes), slices.Clone(r.Parents)
		clones = append(clones, r)
	}
	return clones
}

// namedWarnings returns the warnings of m, which is being added to another model, each after m's name.
func (m *Model) namedWarnings(match *retarget.Match) []Warning {
	return lists.Map(slices.Concat(m.warnings, warningsOf(WarningRetarget, match.Warnings)), func(w Warning) Warning {
		w.Subject, w.Message = m.name, m.name+": "+w.Message
		return w
	})
}
