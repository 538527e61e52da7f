package bake

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/material"
	"github.com/ebitenvat/vat/internal/baked"
)

// Bake bakes m on every core. On one architecture, the same model and options give the same asset.
// A bake that would not fit its profile is refused before any frame is made.
func (m *Model) Bake(ctx context.Context, options *Options) (*asset.Asset, *Report, error) {
	o := cmp.Or(options, &Options{})
	tell := &progress{tell: o.Progress}
	d, err := makeDraft(ctx, m, o, budget.checkPages, tell)
	if err == nil {
		tell.report("LODs", 0.05)
		d.levels, err = makeLODs(ctx, d.data, d.figure, d.mesh.pool, d.materials, d.storage(), d.budget, o, d.notes)
	}
	if err != nil {
		return nil, nil, m.named(err)
	}
	errors, err := finish(ctx, d, tell)
	if err != nil {
		return nil, nil, m.named(err)
	}
	tell.report("done", 1)
	return baked.New[asset.Asset](d.data), newReport(m, o, d, errors), nil
}

// Estimate returns what [Model.Bake] would report, apart from the clips'
// errors, without making frames. It refuses what Bake would refuse; if that is
// for want of pages, it returns the report as well as the error.
func (m *Model) Estimate(ctx context.Context, options *Options) (*Report, error) {
	o := cmp.Or(options, &Options{})
	d, err := makeDraft(ctx, m, o, budget.checkCountable, &progress{})
	if err == nil {
		d.levels, err = makeLODs(ctx, d.data, d.figure, d.mesh.pool, d.materials, d.storage(), d.budget, o, d.notes)
	}
	if err != nil {
		return nil, m.named(err)
	}
	return newReport(m, o, d, nil), m.named(d.budget.checkPages(d.storage(), d.timeline))
}

// draft is a bake with everything decided, and no frames yet. It holds the result of each step.
type draft struct {
	budget    budget
	figure    *figure
	clips     *clipSet
	materials *material.Set
	mesh      *mesh
	joints    *joints
	mode      modeChoice
	timeline  *frames.Timeline
	data      *baked.Data
	notes     *notes
	levels    *levels // nil until the LODs are made
}

func (d *draft) storage() storage { return storageOf(d.data, d.mesh, d.timeline, d.joints) }

// makeDraft takes the quick steps. It ends by asking checkSize whether frames of that size are worth going on with.
func makeDraft(ctx context.Context, m *Model, o *Options, checkSize func(budget, storage, *frames.Timeline) error, tell *progress) (*draft, error) {
	tell.report("clips", 0)
	log := &notes{}
	budget, err := checkOptions(o, m.limits)
	if err != nil {
		return nil, err
	}
	figure, err := assemble(m, o, log)
	if err != nil {
		return nil, err
	}
	clips, err := chooseClips(ctx, m, figure, o, log)
	if err != nil {
		return nil, err
	}
	materials, parts, err := chooseMaterials(m, figure, o, log)
	if err != nil {
		return nil, err
	}
	tell.report("mesh", 0.02)
	mesh, err := weld(ctx, figure.scene, parts, materials, o, log)
	if err != nil {
		return nil, err
	}
	joints, err := findJoints(ctx, figure, clips.timeline, mesh, budget, o)
	if err != nil {
		return nil, err
	}
	data, err := newData(figure, clips.timeline, mesh, materials, joints.survey.Hands, budget, o, log)
	if err != nil {
		return nil, err
	}
	mode, err := chooseMode(ctx, data, figure, clips.timeline, mesh, joints, budget, o)
	if err != nil {
		return nil, err
	}
	timeline, err := chooseRates(ctx, data, figure, clips, joints, storageOf(data, mesh, clips.timeline, joints), budget, o, log)
	if err != nil {
		return nil, err
	}
	data.Clips = listClips(data, figure, clips, timeline, joints)
	if err := fitBody(data.Skeleton, figure, joints.tree, o, log); err != nil {
		return nil, err
	}
	if data.Graph, err = checkGraph(o.Graph, data, log); err != nil {
		return nil, err
	}
	d := &draft{budget, figure, clips, materials, mesh, joints, mode, timeline, data, log, nil}
	return d, cmp.Or(checkSize(budget, d.storage(), timeline), ctx.Err())
}

// finish makes a draft's textures, frames and tracks. It returns the error of each clip.
func finish(ctx context.Context, d *draft, tell *progress) ([]frames.Error, error) {
	tell.report("textures", 0.15)
	if err := decodeTextures(ctx, d.data, d.materials); err != nil {
		return nil, err
	}
	tell.report("triangle order", 0.2)
	job := newJob(d.data, d.timeline, d.mesh, d.joints)
	if err := arrange(ctx, job, d.levels); err != nil {
		return nil, err
	}
	if err := sampleTracks(ctx, d.data.Clips, d.timeline, d.clips.edits, d.figure); err != nil {
		return nil, err
	}
	job.Progress = func(done float64) { tell.report("frames", 0.3+0.68*done) }
	errors, err := job.Bake(ctx)
	if err != nil {
		return nil, err
	}
	if d.data.Sockets, err = sampleSockets(ctx, d.figure, d.timeline); err != nil {
		return nil, err
	}
	// A model with numbers out of range must not become a file that will not load.
	if err := d.data.Validate(); err != nil {
		return nil, fmt.Errorf("cannot be baked: %w", err)
	}
	return errors, nil
}

// named puts the model's name before an error.
func (m *Model) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", m.name, err)
}
