package bake

import (
	"context"
	"fmt"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/internal/baked"
)

// Bake bakes m on every core. On one architecture, the same model and options give the same asset.
// A bake that would not fit its profile is refused before any frame is made.
func (m *Model) Bake(ctx context.Context, options *Options) (*asset.Asset, *Report, error) {
	p := m.newPlan(options)
	err := p.run(ctx, p.checkOptions, p.assemble, p.chooseClips, p.chooseMaterials, p.weld, p.chooseMode, p.checkPages,
		p.makeLODs, p.checkTables, p.decodeTextures, p.arrange, p.findSteps, p.markEmptyClips, p.bakeFrames, p.bakeTracks, p.validate)
	if err != nil {
		return nil, nil, err
	}
	p.progress.report("done", 1)
	return baked.New[asset.Asset](p.data), p.report(), nil
}

// Estimate returns what [Model.Bake] would report, apart from the clips'
// errors, without making frames. It refuses what Bake would refuse; if that is
// for want of pages, it returns the report as well as the error.
func (m *Model) Estimate(ctx context.Context, options *Options) (*Report, error) {
	p := m.newPlan(options)
	p.progress.tell = nil
	err := p.run(ctx, p.checkOptions, p.assemble, p.chooseClips, p.chooseMaterials, p.weld, p.chooseMode, p.checkBytes,
		p.makeLODs, p.checkTables)
	if err != nil {
		return nil, err
	}
	return p.report(), p.run(ctx, p.checkPages)
}

func (p *plan) decodeTextures(ctx context.Context) error {
	if len(p.materials.Textures) > 0 && p.materials.Textures[0].Pix != nil {
		return nil // the LODs needed them first
	}
	p.progress.report("textures", 0.15)
	err := p.materials.Decode(ctx)
	p.data.Textures = p.materials.Textures
	return err
}

func (p *plan) bakeFrames(ctx context.Context) (err error) {
	const start, share = 0.3, 0.68
	p.job.Progress = func(done float64) { p.progress.report("frames", start+share*done) }
	if p.errors, err = p.job.Bake(ctx); p.lossCause != "" {
		for _, e := range p.errors {
			p.loss = max(p.loss, e.OnFrames)
		}
	}
	return err
}

// validate keeps a model with numbers out of range from becoming a file that will not load.
func (p *plan) validate(context.Context) error {
	if err := p.data.Validate(); err != nil {
		return fmt.Errorf("cannot be baked: %w", err)
	}
	return nil
}

// newJob returns a job that makes frames in d's mode and precision, with the mesh in the pool's order.
func (p *plan) newJob(d *baked.Data) *frames.Job {
	return &frames.Job{
		Timeline: p.timeline, Pool: p.pool, Data: d, Bones: p.rig.Bones, Tree: p.joints.tree, Morphs: p.joints.morphs,
		PointAt: counting(p.pool.Points), VertexAt: counting(len(d.Vertices)), Copies: p.copies,
	}
}

func counting(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}
