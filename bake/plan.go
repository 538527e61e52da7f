package bake

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/unicode/norm"

	"github.com/ebitenvat/vat/bake/internal/cluster"
	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/material"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/names"
)

// plan is a bake under way. Its steps fill in the fields, from top to bottom.
type plan struct {
	Options
	model    *Model
	data     *baked.Data
	warnings []Warning
	progress progress

	// scene is the model's, with what the artist's LODs add. It is not scaled or turned.
	scene     *scene.Scene
	parts     []part     // those of data.Parts, and then those of the artist's LODs
	placement mgl64.Mat4 // the corrections of size and facing
	size      float64    // the diagonal of the bounds at rest, once placed
	extent    mgl64.Vec3 // the sides of those bounds, before they are turned
	sockets   []socket

	timeline *frames.Timeline
	travels  []func(seconds float64) mgl64.Vec3 // of each clip whose root motion is extracted
	trimmed  []float64                          // the seconds cut from the start of each clip

	materials   *material.Set
	pool        *surface.Pool
	rig         *rig.Rig
	joints      joints
	vertexCause string  // why ModeAuto left bone mode, if it did
	loss        float64 // what bone mode costs in meters, if anything
	lossCause   string
	moving      cluster.Mesh // the pool in typical poses
	copies      []uint32     // the pool's vertex that each one added by the simplifier is a copy of

	job    *frames.Job
	errors []frames.Error
}

func (m *Model) newPlan(options *Options) *plan {
	p := &plan{model: m, data: &baked.Data{}}
	if options != nil {
		p.Options = *options
	}
	p.progress.tell = p.Progress
	return p
}

// run takes steps until one fails. Its errors begin with the model's name.
func (p *plan) run(ctx context.Context, steps ...func(context.Context) error) error {
	for _, step := range steps {
		err := ctx.Err()
		if err == nil {
			err = step(ctx)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", p.model.name, err)
		}
	}
	return nil
}

// progress passes on reports from any goroutine, in order and not too often.
type progress struct {
	tell  func(stage string, done float64)
	mu    sync.Mutex
	stage string
	done  float64
}

func (p *progress) report(stage string, done float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.tell != nil && (stage != p.stage || done >= p.done+0.005) {
		p.stage, p.done = stage, done
		p.tell(stage, done)
	}
}

// indexOf is slices.Index for names. An accented letter may be one character or two, as macOS writes it.
func indexOf(list []string, name string) int {
	if i := slices.Index(list, name); i >= 0 {
		return i
	}
	name = norm.NFC.String(name)
	return slices.IndexFunc(list, func(other string) bool { return norm.NFC.String(other) == name })
}

func listed(list []string, name string) bool { return indexOf(list, name) >= 0 }

// find returns the index of a name. Its error suggests the nearest valid one.
func find(kind, name string, valid []string) (int, error) {
	if i := indexOf(valid, name); i >= 0 {
		return i, nil
	}
	if len(valid) == 0 {
		return 0, fmt.Errorf("no such %s; the model has none", kind)
	}
	return 0, fmt.Errorf("no such %s%s", kind, names.Hint(name, valid))
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func clipNames(s *scene.Scene) []string {
	return mapped(s.Clips, func(c scene.Clip) string { return c.Name })
}

func nodeNames(s *scene.Scene) []string {
	return mapped(s.Nodes, func(n scene.Node) string { return n.Name })
}

func materialNames(s *scene.Scene) []string {
	return mapped(s.Materials, func(m scene.Material) string { return m.Name })
}
