package ebitenvat

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
)

// PrewarmOptions are options for [Renderer.Prewarm] and [Renderer.PrewarmStep].
type PrewarmOptions struct {
	// Clips names more clips to render, for each model that has them.
	Clips []string
	// MovingLight says that [Renderer.SetLighting] will be called often, so that
	// cells must keep their surfaces from now on.
	MovingLight bool
}

// Prewarm is Draw for a loading screen: it leaves dst as it is, and takes as long
// as it needs so that later frames do not. It compiles the shaders, uploads the
// models, and renders the cells that the queued characters would need in any
// direction, through the clips that they are playing and those of their model's graph.
//
// Queue the crowd, or a sample of it, as it will first be seen: with its
// attachments and effects, and with a point light if there will be any.
func (r *Renderer) Prewarm(dst *ebiten.Image, camera Camera, options *PrewarmOptions) {
	r.prewarm(dst, camera, options, unlimited)
}

const unlimited = 1e12

// PrewarmStep is [Renderer.Prewarm] a few frames' budget at a time, so that a loading
// screen stays alive. Queue the same characters and call it on each frame, until
// the progress that it returns has gone from 0 to 1.
func (r *Renderer) PrewarmStep(dst *ebiten.Image, camera Camera, options *PrewarmOptions) (progress float64) {
	const budgets = 4 // a loading screen has little else to draw
	return r.prewarm(dst, camera, options, budgets)
}

func (r *Renderer) prewarm(dst *ebiten.Image, camera Camera, options *PrewarmOptions, budgets float32) (progress float64) {
	q := r.begin(dst, camera)
	clips := make([][]int, len(q.models))
	for i, m := range q.models {
		clips[i] = append(clips[i], m.graphClips...)
	}
	if options != nil {
		r.now.Lighting.Moving = r.now.Lighting.Moving || options.MovingLight
		for _, name := range options.Clips {
			r.findClip(name, clips)
		}
	}
	r.now.Budget = budgets * max(r.now.Budget, firstBudget())
	f, done := r.planner.Prewarm(&q.Queue, &r.now, clips)
	// A full atlas makes room between two calls.
	for r.canvas.Render(f); done < 1 && budgets == unlimited; r.canvas.Render(f) {
		f, done = r.planner.Prewarm(&q.Queue, &r.now, clips)
	}
	if done == 1 {
		r.canvas.Warm(f)
		r.canvas.FreeWork()
		r.composer = compose.Composer{} // the scenery that it kept is gone
	}
	r.end()
	return float64(done)
}

// findClip appends a clip to the lists of the drawn models that have it.
func (r *Renderer) findClip(name string, clips [][]int) {
	found := false
	for i, m := range r.drawn.models {
		if clip := m.clipIndex(name); clip >= 0 {
			clips[i], found = append(clips[i], clip), true
		}
	}
	if !found && len(clips) > 0 {
		r.fail(r.drawn.models[0].unknown(r.err, "clip", name))
	}
}
