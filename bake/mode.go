package bake

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// Shares of the model's size that ModeAuto gives up, with a warning.
const (
	// slightLoss is accepted to keep a skeleton. It is under a pixel on a character that fills the screen.
	slightLoss = 1e-3
	// tolerableLoss is given up rather than refuse a bake.
	tolerableLoss = 5e-3
)

// withoutSkeleton is what a model then lacks.
const withoutSkeleton = "so clips blend in straight lines, and there are no layers, aims or morph weights"

// chooseMode settles the mode, and completes the mesh for it.
func (p *plan) chooseMode(ctx context.Context) error {
	if p.Mode == ModeBone && len(p.rig.Bones) > baked.MaxBones {
		return fmt.Errorf("has %d bones, but the limit is %d; use --mode vertex", len(p.rig.Bones), baked.MaxBones)
	}
	p.data.Stance = p.rig.Stance(p.placedRest(), p.Yaw)
	p.findJoints()
	survey, err := p.survey(ctx)
	if err != nil {
		return err
	}
	if err := p.wind(survey.Hands); err != nil {
		return err
	}
	if p.Mode == ModeVertex || p.Mode == ModeAuto && p.isProp() {
		p.useVertices()
	} else if p.vertexCause, err = p.tryBones(ctx, survey); err != nil {
		return err
	} else if p.vertexCause != "" {
		p.useVertices()
	}
	if p.hasLayers() && p.Mode != ModeVertex && p.data.Skeleton == nil {
		return fmt.Errorf("its graph has layers, which need a skeleton, but the model %s", p.joints.flaw)
	}
	if p.hasLayers() {
		_, err = graph.NewWithSkeleton(p.Graph, p.data.Clips, p.data.GraphSkeleton())
	}
	return err
}

// isProp reports whether nothing could ever move the model, which vertex mode then draws fastest.
func (p *plan) isProp() bool {
	return len(p.model.scene.Clips) == 0 && !p.hasLayers() &&
		!slices.ContainsFunc(p.pool.Pieces, func(piece *surface.Piece) bool { return piece.Skin >= 0 || len(piece.Mesh.Targets) > 0 })
}

// survey looks over every frame, unless a few show that the bake will be refused.
func (p *plan) survey(ctx context.Context) (*frames.Survey, error) {
	const few = 1000
	look := func(count int) (*frames.Survey, error) {
		watch := frames.Watch{Scene: p.scene, Tree: p.joints.tree, Size: p.size, Stillness: stillness[p.Precision]}
		survey, err := p.timeline.Survey(ctx, watch, p.timeline.Spread(count))
		if err == nil {
			p.draftSkeleton(survey)
		}
		return survey, err
	}
	mayFit := func() bool {
		return p.Mode != ModeBone && p.fits(p.storage(baked.VertexMode)) || p.Mode != ModeVertex && p.fits(p.storage(baked.BoneMode))
	}
	if !mayFit() {
		if survey, err := look(few); err != nil || !mayFit() {
			return survey, err
		}
	}
	return look(p.timeline.Len())
}

// tryBones switches to bone mode. If ModeAuto should not keep that, it returns why.
func (p *plan) tryBones(ctx context.Context, survey *frames.Survey) (against string, err error) {
	vertex, bone := p.storage(baked.VertexMode), p.storage(baked.BoneMode)
	insist, jointed := p.Mode == ModeBone || p.hasLayers(), p.joints.skeleton != nil
	switch larger := bone.frameTexels() >= vertex.frameTexels(); {
	case bone.bones > baked.MaxBones, !insist && larger && !jointed:
		return "the model " + p.joints.flaw, nil
	case !insist && larger && !p.fits(bone):
		return "its joints take more pages than the profile allows", nil
	}
	weights, extremes := p.scene.Rest.Weights, []int(nil)
	if !jointed {
		weights, extremes = p.freeze(survey)
	}
	d := p.data
	d.Mode, d.Bones = baked.BoneMode, len(p.rig.Bones)
	if p.rig.Bind(weights, d.Normals, d.Points, d.Vertices); jointed {
		d.Skeleton = p.bindSkeleton()
	}
	causes := p.lossCauses(len(extremes) > 0)
	if causes == "" {
		return "", nil
	}
	loss, err := p.newJob(d).Probe(ctx, slices.Concat(p.timeline.Spread(128), extremes, []int{survey.Shear.Frame}))
	if err != nil {
		return "", err
	}
	if insist || jointed && loss <= slightLoss*p.size || !p.fits(vertex) && loss <= tolerableLoss*p.size {
		p.loss, p.lossCause = loss, causes
		return "", nil
	}
	if against = fmt.Sprintf("bone mode %s, an error of up to %s", causes, p.length(loss)); !jointed {
		against = fmt.Sprintf("the model %s, and so %s", p.joints.flaw, against)
	}
	return against, nil
}

// useVertices switches to vertex mode. The points keep only their rest positions, which identify the mesh.
func (p *plan) useVertices() {
	d := p.data
	d.Mode, d.Bones, d.Skeleton = baked.VertexMode, 0, nil
	p.rig.Bind(p.scene.Rest.Weights, baked.NoNormals, d.Points, d.Vertices)
	for i, point := range d.Points {
		d.Points[i] = baked.Point{Part: point.Part, Rest: point.Rest}
	}
	for i := range d.Vertices {
		clear(d.Vertices[i].Basis[:])
	}
}

// freeze is for bone mode without a skeleton, where morph targets cannot move. It returns the weights
// to fix them at, and the frames where the moving ones are at their extremes.
func (p *plan) freeze(survey *frames.Survey) (weights []float64, extremes []int) {
	weights = slices.Clone(p.scene.Rest.Weights)
	for _, m := range p.rig.Morphs() {
		span := survey.Weights[m.Weight]
		weights[m.Weight] = min(max(weights[m.Weight], span.Min), span.Max)
		if span.Max-span.Min > stillWeight {
			extremes = append(extremes, span.MinFrame, span.MaxFrame)
		}
	}
	slices.Sort(extremes)
	return weights, slices.Compact(extremes)
}

// lossCauses names what bone mode cannot carry, if anything.
func (p *plan) lossCauses(frozen bool) string {
	var causes []string
	if p.rig.MostInfluences > baked.Influences {
		causes = append(causes, fmt.Sprintf("keeps %d of up to %d influences", baked.Influences, p.rig.MostInfluences))
	}
	if frozen {
		causes = append(causes, "freezes animated morph targets")
	}
	if p.rig.DualQuaternion {
		causes = append(causes, "skins linearly instead of by dual quaternions")
	}
	if p.joints.sheared && p.joints.skeleton != nil {
		causes = append(causes, "drops shear so that the graph can have layers")
	}
	return strings.Join(causes, " and ")
}

// modeWarnings say what the mode loses, and why it was chosen all the same.
func (p *plan) modeWarnings() (warnings []string) {
	switch {
	case p.vertexCause != "":
		return []string{fmt.Sprintf("vertex mode was chosen because %s. %s, and it has no skeleton, %s", p.vertexCause, p.vertexCost(), withoutSkeleton)}
	case p.data.Mode == baked.VertexMode:
		return nil
	case p.data.Skeleton == nil:
		warnings = append(warnings, fmt.Sprintf("there is no skeleton because the model %s, %s", p.joints.flaw, withoutSkeleton))
	case p.joints.idle > 0:
		warnings = append(warnings, fmt.Sprintf("%d morph targets that no clip moves are left out, for want of room; a larger --max-size keeps them", p.joints.idle))
	}
	if p.lossCause == "" {
		return warnings
	}
	remedy := "--mode vertex is exact"
	if p.Mode == ModeAuto && !p.fits(p.storage(baked.VertexMode)) {
		remedy = "it was chosen because vertex mode, which is exact, does not fit the profile"
	}
	return append(warnings, fmt.Sprintf("bone mode %s, an error of up to %s; %s", p.lossCause, p.length(p.loss), remedy))
}

func (p *plan) vertexCost() string {
	size := func(mode baked.Mode) string {
		bytes := 4 * float64(p.storage(mode).texels())
		if bytes < 1<<20 {
			return fmt.Sprintf("%.1f KiB", bytes/(1<<10))
		}
		return fmt.Sprintf("%.1f MiB", bytes/(1<<20))
	}
	if len(p.rig.Bones) > baked.MaxBones {
		return "Its frames take " + size(baked.VertexMode)
	}
	return fmt.Sprintf("Its frames take %s where those of --mode bone would take %s", size(baked.VertexMode), size(baked.BoneMode))
}

// length words a distance beside the model's size.
func (p *plan) length(meters float64) string {
	if p.size == 0 {
		return fmt.Sprintf("%.3g m", meters)
	}
	return fmt.Sprintf("%.3g m (%.3g%% of the model's size)", meters, 100*meters/p.size)
}
