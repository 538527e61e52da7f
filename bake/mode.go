package bake

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/surface"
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
const withoutSkeleton = "so clips blend in straight lines, and there are no layers, aims, morph weights, springs or hits"

// modeChoice says what the mode that was chosen loses, and why.
type modeChoice struct {
	vertexCause string  // why ModeAuto left bone mode, if it did
	loss        float64 // what bone mode costs in meters, if anything
	lossCause   string
}

// chooseMode settles d's mode, and completes its points and vertices for that.
func chooseMode(ctx context.Context, d *baked.Data, f *figure, t *frames.Timeline, m *mesh, j *joints, b budget, o *Options) (choice modeChoice, err error) {
	use := o.skeletonUse()
	if use != "" && o.Mode == ModeVertex {
		return choice, fmt.Errorf("%s, which need a skeleton, but vertex mode has none; bake it with --mode bone", use)
	}
	vertices := o.Mode == ModeVertex || o.Mode == ModeAuto && use == "" && isProp(m.pool)
	if !vertices {
		if choice, err = tryBones(ctx, d, f, t, m, j, b, o); err != nil {
			return choice, err
		}
	}
	if vertices || choice.vertexCause != "" {
		useVertices(d, m.rig, f.scene.Rest.Weights)
	}
	if use != "" && d.Skeleton == nil {
		return choice, fmt.Errorf("%s, which need a skeleton, but the model %s", use, j.flaw)
	}
	return choice, nil
}

// isProp reports whether nothing could ever move the model, which vertex mode then draws fastest.
func isProp(pool *surface.Pool) bool {
	return len(pool.Scene.Clips)+len(pool.Scene.Springs) == 0 &&
		!slices.ContainsFunc(pool.Pieces, func(piece *surface.Piece) bool { return piece.Skin >= 0 || len(piece.Mesh.Targets) > 0 })
}

// tryBones switches d to bone mode. If ModeAuto should not keep that, the choice has a vertexCause.
func tryBones(ctx context.Context, d *baked.Data, f *figure, t *frames.Timeline, m *mesh, j *joints, b budget, o *Options) (modeChoice, error) {
	s := storageOf(d, m, t, j)
	vertex, bone := s.in(baked.VertexMode), s.in(baked.BoneMode)
	insist, jointed := o.Mode == ModeBone || o.skeletonUse() != "", j.skeleton != nil
	switch larger := bone.frameTexels() >= vertex.frameTexels(); {
	case bone.bones > baked.MaxBones, !insist && larger && !jointed:
		return modeChoice{vertexCause: "the model " + j.flaw}, nil
	case !insist && larger && !b.fits(bone):
		return modeChoice{vertexCause: "its joints take more pages than the profile allows"}, nil
	}
	weights, extremes := f.scene.Rest.Weights, []int(nil)
	if !jointed {
		weights, extremes = freeze(weights, m.rig.Morphs(), j.survey)
	}
	d.Mode, d.Bones = baked.BoneMode, len(m.rig.Bones)
	if m.rig.Bind(weights, d.Normals, d.Points, d.Vertices); jointed {
		d.Skeleton = j.bind(d, m.rig, f.sockets)
	}
	causes := lossCauses(m.rig, len(extremes) > 0)
	if causes == "" {
		return modeChoice{}, nil
	}
	loss, err := newJob(d, t, m, j).Probe(ctx, slices.Concat(t.Spread(128), extremes))
	if err != nil {
		return modeChoice{}, err
	}
	if insist || jointed && loss <= slightLoss*f.size || !b.fits(vertex) && loss <= tolerableLoss*f.size {
		return modeChoice{loss: loss, lossCause: causes}, nil
	}
	against := fmt.Sprintf("bone mode %s, an error of up to %s", causes, f.length(loss))
	if !jointed {
		against = fmt.Sprintf("the model %s, and so %s", j.flaw, against)
	}
	return modeChoice{vertexCause: against}, nil
}

// useVertices switches d to vertex mode. The points keep only their rest positions, which identify the mesh.
func useVertices(d *baked.Data, r *rig.Rig, weights []float64) {
	d.Mode, d.Bones, d.Skeleton = baked.VertexMode, 0, nil
	r.Bind(weights, baked.NoNormals, d.Points, d.Vertices)
	for i, point := range d.Points {
		d.Points[i] = baked.Point{Part: point.Part, Rest: point.Rest}
	}
	for i := range d.Vertices {
		clear(d.Vertices[i].Basis[:])
	}
}

// freeze is for bone mode without a skeleton, where morph targets cannot move. It returns the weights
// to fix them at, and the frames where the moving ones are at their extremes.
func freeze(rest []float64, morphs []rig.Morph, survey *frames.Survey) (weights []float64, extremes []int) {
	weights = slices.Clone(rest)
	for _, m := range morphs {
		span := survey.Weights[m.Weight]
		weights[m.Weight] = min(max(weights[m.Weight], span.Min), span.Max)
		if span.Max-span.Min > frames.StillWeight {
			extremes = append(extremes, span.MinFrame, span.MaxFrame)
		}
	}
	slices.Sort(extremes)
	return weights, slices.Compact(extremes)
}

// lossCauses names what bone mode cannot carry, if anything.
func lossCauses(r *rig.Rig, frozen bool) string {
	var causes []string
	if r.MostInfluences > baked.Influences {
		causes = append(causes, fmt.Sprintf("keeps %d of up to %d influences", baked.Influences, r.MostInfluences))
	}
	if frozen {
		causes = append(causes, "freezes animated morph targets")
	}
	if r.DualQuaternion {
		causes = append(causes, "skins linearly instead of by dual quaternions")
	}
	return strings.Join(causes, " and ")
}

// warnings say what the mode loses, and why it was chosen all the same.
func (c modeChoice) warnings(s storage, f *figure, j *joints, b budget, o *Options) (warnings []string) {
	switch {
	case c.vertexCause != "":
		return []string{fmt.Sprintf("vertex mode was chosen because %s. %s, and it has no skeleton, %s", c.vertexCause, vertexCost(s), withoutSkeleton)}
	case s.mode == baked.VertexMode:
		return nil
	case j.skeleton == nil:
		warnings = append(warnings, fmt.Sprintf("there is no skeleton because the model %s, %s", j.flaw, withoutSkeleton))
	case j.idle > 0:
		warnings = append(warnings, fmt.Sprintf("%d morph targets that no clip moves are left out, for want of room; a larger --max-size keeps them", j.idle))
	}
	if c.lossCause == "" {
		return warnings
	}
	remedy := "--mode vertex is exact"
	if o.Mode == ModeAuto && !b.fits(s.in(baked.VertexMode)) {
		remedy = "it was chosen because vertex mode, which is exact, does not fit the profile"
	}
	return append(warnings, fmt.Sprintf("bone mode %s, an error of up to %s; %s", c.lossCause, f.length(c.loss), remedy))
}

func vertexCost(s storage) string {
	size := func(mode baked.Mode) string {
		bytes := 4 * float64(s.in(mode).texels())
		if bytes < 1<<20 {
			return fmt.Sprintf("%.1f KiB", bytes/(1<<10))
		}
		return fmt.Sprintf("%.1f MiB", bytes/(1<<20))
	}
	if s.bones > baked.MaxBones {
		return "Its frames take " + size(baked.VertexMode)
	}
	return fmt.Sprintf("Its frames take %s where those of --mode bone would take %s", size(baked.VertexMode), size(baked.BoneMode))
}
