package bake

import (
	"context"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// These bound what a skeleton may lose without a warning, as shares of the model's size.
var (
	// stillness is the rounding of an exporter: a channel that moves less stays at rest, and takes no room.
	stillness = [...]float64{PrecisionHalf: 2e-5, PrecisionFloat: 2e-6}
	// slightShear is the shear that may be dropped: a few times what vertex mode would round off.
	slightShear = [...]float64{PrecisionHalf: 1e-3, PrecisionFloat: 5e-5}
)

// joints is the skeleton that bone mode would have.
type joints struct {
	survey   *frames.Survey
	tree     *rig.Tree
	morphs   []rig.Morph
	skeleton *pose.Skeleton // without what binding adds
	// flaw, if not empty, completes "the model ..." with why there can be no skeleton.
	flaw string
	// idle counts the morph targets that are left out, as no clip moves them and there is no room.
	idle int
}

// skeletonUse names what the options ask for that needs a skeleton, or is empty.
func (o *Options) skeletonUse() string {
	switch {
	case o.Graph != nil && len(o.Graph.Layers) > 0:
		return "its graph has layers"
	case slices.ContainsFunc(o.Springs, func(s Spring) bool { return !s.Off }):
		return "it has springs"
	case slices.ContainsFunc(o.Capsules, func(c Capsule) bool { return !c.Off }):
		return "it has capsules"
	}
	return ""
}

// findJoints looks over every frame, unless a few show that the bake will be refused.
func findJoints(ctx context.Context, f *figure, t *frames.Timeline, m *mesh, b budget, o *Options) (*joints, error) {
	if o.Mode == ModeBone && len(m.rig.Bones) > baked.MaxBones {
		return nil, fmt.Errorf("has %d bones, but the limit is %d; use --mode vertex", len(m.rig.Bones), baked.MaxBones)
	}
	tree, flaw := m.rig.NewTree(f.rest(), slices.Concat(f.socketNodes(), bodyNodes(f.scene, o)))
	if flaw == nil && t.Len() > pose.MaxFrames {
		tree, flaw = nil, fmt.Errorf("has %d frames, and a skeleton at most %d", t.Len(), pose.MaxFrames)
	}
	format := &baked.Data{Precision: storedPrecisions[o.Precision], Normals: storedNormals[m.normals], PageSize: b.pageSize}
	look := func(count int) (*joints, error) {
		watch, flaw := frames.Watch{Scene: f.scene, Tree: tree, Size: f.size, Stillness: stillness[o.Precision]}, flaw
		survey, err := t.Survey(ctx, watch, t.Spread(count))
		if err == nil && survey.Shear > slightShear[o.Precision]*f.size {
			if watch.Tree, flaw = tree.Split(survey.Uneven); flaw == nil {
				survey, err = t.Survey(ctx, watch, t.Spread(count))
			}
		}
		if err != nil {
			return nil, err
		}
		if flaw != nil {
			return &joints{survey: survey, flaw: flaw.Error()}, nil //nolint:nilerr // such a model is baked without a skeleton
		}
		return draftSkeleton(watch.Tree, m.rig.Morphs(), survey, f, format.MaxOffsets(), o), nil
	}
	mayFit := func(j *joints) bool {
		s := storageOf(format, m, t, j)
		return o.Mode != ModeBone && b.fits(s.in(baked.VertexMode)) || o.Mode != ModeVertex && b.fits(s.in(baked.BoneMode))
	}
	if !mayFit(&joints{}) {
		const few = 1000
		if j, err := look(few); err != nil || !mayFit(j) {
			return j, err
		}
	}
	return look(t.Len())
}

// draftSkeleton returns the skeleton, or the flaw, from how the joints were seen to move.
func draftSkeleton(tree *rig.Tree, morphs []rig.Morph, survey *frames.Survey, f *figure, maxOffsets int, o *Options) *joints {
	j, rest := &joints{survey: survey, tree: tree, morphs: morphs}, f.scene.Rest.Weights
	moves := func(m rig.Morph) bool {
		return slices.ContainsFunc(survey.Morphed, func(morphed []bool) bool { return morphed[m.Weight] })
	}
	// Without room for all, those that no clip moves are left out, and an avatar's expressions last.
	for _, expressions := range []bool{false, true} {
		if !morphsFit(j.morphs, maxOffsets) {
			j.morphs = slices.DeleteFunc(j.morphs, func(m rig.Morph) bool { return !moves(m) && m.Expression == expressions })
			j.idle = len(morphs) - len(j.morphs)
		}
	}
	if !morphsFit(j.morphs, maxOffsets) {
		j.flaw = fmt.Sprintf("moves %d morph targets, which are more than this profile has room for", len(j.morphs))
		return j
	}
	j.skeleton = &pose.Skeleton{Joints: slices.Clone(tree.Joints), Fine: o.Precision == PrecisionFloat}
	for i := range j.skeleton.Joints {
		j.skeleton.Joints[i].Moves = survey.Moves[i]
	}
	for _, m := range j.morphs {
		j.skeleton.Morphs = append(j.skeleton.Morphs, pose.Morph{
			Name: m.Name, Joint: max(tree.JointOf[m.Node], 0), Rest: float32(rest[m.Weight]), Moves: moves(m),
		})
	}
	return j
}

// morphsFit leaves half of the mesh table to the mesh.
func morphsFit(morphs []rig.Morph, maxOffsets int) bool {
	offsets := 0
	for _, m := range morphs {
		offsets += m.Offsets
	}
	return len(morphs) <= pose.MaxMorphs && offsets <= maxOffsets/2
}

// bind returns the complete skeleton of a rig that is bound, and ties d's points and vertices to its morph targets.
func (j *joints) bind(d *baked.Data, r *rig.Rig, sockets []socket) *pose.Skeleton {
	s := *j.skeleton
	s.Bones = lists.Map(r.Bones, j.tree.Attach)
	for _, socket := range sockets {
		s.Sockets = append(s.Sockets, pose.Socket{Name: socket.name, Bone: j.tree.Attach(socket.Bone)})
	}
	r.BindMorphs(j.morphs, &s, d.Points, d.Vertices)
	return &s
}

// unkeyedMorphs names the moving morph targets that a clip leaves alone. glTF gives all of a mesh's
// targets one track, so where a clip moves some of a part's, it leaves alone those that stay at rest.
func (j *joints) unkeyedMorphs(s *scene.Scene, c *scene.Clip, morphed []bool) (names []string) {
	keyed := slices.Clone(morphed)
	for _, part := range s.Parts {
		own := keyed[part.FirstWeight:][:len(part.Mesh.Targets)]
		if slices.Contains(own, true) {
			continue
		}
		for i := range own {
			own[i] = c.HasTrack(part.FirstWeight + i)
		}
	}
	set := map[string]bool{}
	for _, m := range j.morphs {
		set[m.Name] = set[m.Name] || keyed[m.Weight]
	}
	for _, m := range j.skeleton.Morphs {
		if m.Moves && !set[m.Name] {
			names, set[m.Name] = append(names, m.Name), true
		}
	}
	return names
}
