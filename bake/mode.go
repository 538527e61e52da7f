package bake

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/internal/baked"
)

// tolerableLoss is the share of the model's size that ModeAuto gives up rather than refuse a bake.
const tolerableLoss = 5e-3

// chooseMode settles the mode, and completes the mesh for it.
func (p *plan) chooseMode(ctx context.Context) error {
	vertex, bone := p.storage(baked.VertexMode), p.storage(baked.BoneMode)
	if p.Mode == ModeBone && bone.bones > baked.MaxBones {
		return fmt.Errorf("has %d bones, but the limit is %d; use --mode vertex", bone.bones, baked.MaxBones)
	}
	surveyed := p.timeline.Len()
	if (p.Mode == ModeBone || !p.fits(vertex)) && (p.Mode == ModeVertex || !p.fits(bone)) {
		surveyed = 1000 // enough to word a quick refusal
	}
	survey, err := p.timeline.Survey(ctx, p.scene, p.timeline.Spread(surveyed))
	if err != nil {
		return err
	}
	if err := p.wind(survey.Hands); err != nil {
		return err
	}
	// Comparing one frame, not the whole bake, gives every pack of clips the same
	// mode. A still has no other packs, and no frames to pay for its mesh's weights.
	still := len(p.model.scene.Clips) == 0
	smaller := bone.bones <= baked.MaxBones && bone.frameTexels() < vertex.frameTexels() && !still
	weights, extremes := p.freeze(survey)
	causes := p.lossCauses(len(extremes) > 0)
	if p.Mode == ModeBone || p.Mode == ModeAuto && smaller && (causes == "" || !p.fits(vertex)) {
		if ok, err := p.tryBones(ctx, weights, extremes, causes); ok || err != nil {
			return err
		}
	}
	p.useVertices()
	return nil
}

// tryBones switches to bone mode, and reports whether that is acceptable.
func (p *plan) tryBones(ctx context.Context, weights []float64, extremes []int, causes string) (bool, error) {
	d := p.data
	d.Mode, d.Bones = baked.BoneMode, len(p.rig.Bones)
	p.rig.Bind(weights, d.Normals, d.Points, d.Vertices)
	if causes == "" {
		return true, nil
	}
	loss, err := p.newJob(d).Probe(ctx, append(p.timeline.Spread(128), extremes...))
	if err != nil || p.Mode == ModeAuto && loss > tolerableLoss*p.size {
		return false, err
	}
	p.loss, p.lossCause = loss, causes
	return true, nil
}

// useVertices leaves the points only their rest positions, by which meshes are told apart.
func (p *plan) useVertices() {
	d := p.data
	d.Mode, d.Bones = baked.VertexMode, 0
	p.rig.Bind(p.scene.Rest.Weights, baked.NoNormals, d.Points, d.Vertices)
	for i, point := range d.Points {
		d.Points[i] = baked.Point{Part: point.Part, Rest: point.Rest}
	}
	for i := range d.Vertices {
		clear(d.Vertices[i].Basis[:])
	}
}

// freeze returns the morph weights for bone mode, which has only one shape, and
// the frames where those that move are at their extremes.
func (p *plan) freeze(survey *frames.Survey) (weights []float64, extremes []int) {
	weights = slices.Clone(p.scene.Rest.Weights)
	moves := func(offsets []mgl32.Vec3) bool {
		return slices.ContainsFunc(offsets, func(v mgl32.Vec3) bool { return v != mgl32.Vec3{} })
	}
	for _, piece := range p.pool.Pieces {
		for i, t := range piece.Mesh.Targets {
			span, weight := survey.Weights[piece.FirstWeight+i], &weights[piece.FirstWeight+i]
			if !moves(t.Positions) && !moves(t.Normals) {
				continue
			}
			*weight = min(max(*weight, span.Min), span.Max)
			if span.Max-span.Min > 1e-5 {
				extremes = append(extremes, span.MinFrame, span.MaxFrame)
			}
		}
	}
	slices.Sort(extremes)
	return weights, slices.Compact(extremes)
}

// lossCauses names what bone mode cannot carry, if anything.
func (p *plan) lossCauses(morphs bool) string {
	var causes []string
	if p.rig.MostInfluences > rig.Influences {
		causes = append(causes, fmt.Sprintf("keeps %d of up to %d influences", rig.Influences, p.rig.MostInfluences))
	}
	if morphs {
		causes = append(causes, "freezes animated morph targets")
	}
	if p.rig.DualQuaternion {
		causes = append(causes, "skins linearly instead of by dual quaternions")
	}
	return strings.Join(causes, " and ")
}

func (p *plan) lossWarning() []string {
	if p.lossCause == "" {
		return nil
	}
	remedy := "--mode vertex is exact"
	if p.Mode == ModeAuto {
		remedy = "it was chosen because vertex mode, which is exact, does not fit the profile"
	}
	return []string{fmt.Sprintf("bone mode %s, an error of up to %s; %s", p.lossCause, p.length(p.loss), remedy)}
}

// length words a distance beside the model's size.
func (p *plan) length(metres float64) string {
	if p.size == 0 {
		return fmt.Sprintf("%.3g m", metres)
	}
	return fmt.Sprintf("%.3g m (%.3g%% of the model's size)", metres, 100*metres/p.size)
}
