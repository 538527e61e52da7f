package bake

import (
	"fmt"
	"math"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// These bound what a skeleton may lose without a warning, as shares of the model's size.
var (
	// stillness is the rounding of an exporter: a channel that moves less stays at rest, and takes no room.
	stillness = [...]float64{PrecisionHalf: 2e-5, PrecisionFloat: 2e-6}
	// slightShear is the shear that may be dropped: a few times what vertex mode would round off.
	slightShear = [...]float64{PrecisionHalf: 1e-3, PrecisionFloat: 5e-5}
)

// stillWeight is a change of a morph target's weight that counts as none.
const stillWeight = 1e-5

// joints is the skeleton that bone mode would have.
type joints struct {
	tree     *rig.Tree
	morphs   []rig.Morph
	skeleton *pose.Skeleton // without what binding adds
	// flaw, if not empty, completes "the model ..." with why there can be no skeleton.
	flaw string
	// sheared says that the clips shear a joint. A skeleton is then kept only if the graph has layers.
	sheared bool
	// idle counts the morph targets that are left out, as no clip moves them and there is no room.
	idle int
}

// placedRest returns the rest pose in the baked model's space.
func (p *plan) placedRest() *scene.Pose {
	rest := p.scene.NewPose()
	motion.Place(rest, p.placement)
	return rest
}

func (p *plan) hasLayers() bool { return p.Graph != nil && len(p.Graph.Layers) > 0 }

// findJoints fills in the tree, or the flaw.
func (p *plan) findJoints() {
	tree, err := p.rig.NewTree(p.placedRest(), mapped(p.sockets, func(s socket) int { return s.node }))
	switch {
	case err != nil:
		p.joints.flaw = err.Error()
	case p.timeline.Len() > pose.MaxFrames:
		p.joints.flaw = fmt.Sprintf("has %d frames, and a skeleton at most %d", p.timeline.Len(), pose.MaxFrames)
	default:
		p.joints.tree = tree
	}
}

// draftSkeleton fills in the skeleton, or the flaw, from how the joints were seen to move.
func (p *plan) draftSkeleton(survey *frames.Survey) {
	if p.joints.tree == nil {
		return
	}
	j := joints{tree: p.joints.tree, morphs: p.rig.Morphs()}
	defer func() { p.joints = j }()
	if j.sheared = survey.Shear.Meters > slightShear[p.Precision]*p.size; j.sheared && !p.hasLayers() {
		clip, _ := p.timeline.Locate(survey.Shear.Frame)
		j.flaw = fmt.Sprintf("is sheared at joint %q in clip %q", j.tree.Joints[survey.Shear.Joint].Name, p.timeline.Clips[clip].Name)
		return
	}
	moves := func(m rig.Morph) bool {
		span, rest := survey.Weights[m.Weight], p.scene.Rest.Weights[m.Weight]
		return max(math.Abs(span.Min-rest), math.Abs(span.Max-rest)) > stillWeight
	}
	if all := len(j.morphs); !p.morphsFit(j.morphs) {
		j.morphs = slices.DeleteFunc(j.morphs, func(m rig.Morph) bool { return !moves(m) })
		j.idle = all - len(j.morphs)
	}
	if !p.morphsFit(j.morphs) {
		j.flaw = fmt.Sprintf("moves %d morph targets, which are more than this profile has room for", len(j.morphs))
		return
	}
	j.skeleton = &pose.Skeleton{Joints: slices.Clone(j.tree.Joints), Fine: p.Precision == PrecisionFloat}
	for i := range j.skeleton.Joints {
		j.skeleton.Joints[i].Moves = survey.Moves[i]
	}
	for _, m := range j.morphs {
		j.skeleton.Morphs = append(j.skeleton.Morphs, pose.Morph{
			Name: m.Name, Joint: max(j.tree.JointOf[m.Node], 0), Rest: float32(p.scene.Rest.Weights[m.Weight]), Moves: moves(m),
		})
	}
}

// morphsFit leaves half of the mesh table to the mesh.
func (p *plan) morphsFit(morphs []rig.Morph) bool {
	offsets := 0
	for _, m := range morphs {
		offsets += m.Offsets
	}
	return len(morphs) <= pose.MaxMorphs && offsets <= p.data.MaxOffsets()/2
}

// keyTexels returns the size of a skeleton's frame at each precision, or zeros if there can be none.
func (j *joints) keyTexels() (texels [2]int) {
	if j.skeleton != nil {
		s := *j.skeleton
		for _, precision := range []baked.Precision{baked.Half, baked.Float} {
			s.Fine = precision == baked.Float
			texels[precision] = s.FrameTexels()
		}
	}
	return texels
}

// bindSkeleton completes the skeleton, once the rig is bound.
func (p *plan) bindSkeleton() *pose.Skeleton {
	s, tree := *p.joints.skeleton, p.joints.tree
	s.Bones = mapped(p.rig.Bones, func(b rig.Bone) pose.Bone { return tree.Attach(b.Node, b.Bind) })
	for _, socket := range p.sockets {
		s.Sockets = append(s.Sockets, pose.Socket{Name: socket.name, Bone: tree.Attach(socket.node, socket.offset)})
	}
	p.rig.BindMorphs(p.joints.morphs, &s, p.data.Points, p.data.Vertices)
	return &s
}
