package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

// run is a bake of all the recipe's models.
type run struct {
	cancel context.CancelFunc // nil while it waits for the estimates

	mu    sync.Mutex
	stage string
	done  float64
}

func (r *run) report(stage string, done float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stage, r.done = stage, done
}

// Progress returns what the bake is doing and how much of it is done, from 0 to
// 1. It reports false if none is running.
func (s *Session) Progress() (stage string, done float64, ok bool) {
	if s.run == nil {
		return "", 0, false
	}
	s.run.mu.Lock()
	defer s.run.mu.Unlock()
	return s.run.stage, s.run.done, true
}

// CanBake returns why a bake cannot start, or nil.
func (s *Session) CanBake() error {
	sources := s.sources()
	switch {
	case len(s.models) == 0:
		return errors.New("no model is open")
	case len(sources) == 0:
		return errors.New("a .vat is already baked; open its model or recipe")
	}
	writers := map[string]*Model{}
	for _, m := range sources {
		if m.Estimating() {
			continue
		}
		if m.Err != nil {
			return m.Err
		}
		for _, path := range m.outputs {
			if other := writers[path]; other != nil {
				return fmt.Errorf("%s and %s are both baked to %s; change one's output", other.Name(), m.Name(), filepath.Base(path))
			}
			writers[path] = m
		}
	}
	return nil
}

// Bake bakes every model of the recipe in the background, once the latest edits
// have been estimated. It asks before replacing a file that it does not know.
func (s *Session) Bake() {
	if s.run != nil {
		return
	}
	s.run = &run{stage: "estimating"}
	for _, m := range s.sources() {
		if m.files.stale() {
			s.reimport(m)
		}
	}
}

// Cancel stops the bake. Files are written last, each whole or not at all.
func (s *Session) Cancel() {
	switch {
	case s.run == nil:
	case s.run.cancel == nil:
		s.finishBake(nil, context.Canceled)
	default:
		s.run.cancel()
	}
}

// output is one model's share of a run.
type output struct {
	model    *Model
	job      *recipe.Job
	paths    []string
	asset    *asset.Asset
	report   *bake.Report
	warnings []string
	written  bool
}

func (s *Session) startBake() {
	r := s.run
	if r == nil || r.cancel != nil || s.question != nil || s.Opening() || slices.ContainsFunc(s.sources(), (*Model).Estimating) {
		return
	}
	if err := s.CanBake(); err != nil {
		s.finishBake(nil, fmt.Errorf("cannot bake: %w", err))
		return
	}
	if s.askToReplace() {
		s.run = nil
		return
	}
	var outputs []*output
	for _, m := range s.sources() {
		outputs = append(outputs, &output{model: m, job: m.job, paths: m.outputs})
	}
	ctx, cancel := context.WithCancel(s.ctx)
	r.cancel = cancel
	s.writing.Add(1)
	s.background(s.ctx, func() error {
		defer s.writing.Done()
		defer cancel()
		return r.bake(ctx, outputs)
	}, func(err error) { s.finishBake(outputs, err) })
}

func (s *Session) askToReplace() bool {
	var paths, names []string
	for _, m := range s.sources() {
		for _, path := range m.outputs {
			if !s.own[path] && exists(path) {
				paths, names = append(paths, path), append(names, filepath.Base(path))
			}
		}
	}
	if len(paths) == 0 {
		return false
	}
	s.question = &Question{"Baking would replace " + strings.Join(names, ", ") + ".", "Replace", func() {
		for _, path := range paths {
			s.own[path] = true
		}
		s.Bake()
	}}
	return true
}

// bake writes nothing until every model is baked.
func (r *run) bake(ctx context.Context, outputs []*output) (err error) {
	for i, o := range outputs {
		job := *o.job // the preview shares it
		job.Options.Progress = func(stage string, done float64) {
			r.report(filepath.Base(o.paths[0])+": "+stage, (float64(i)+done)/float64(len(outputs)))
		}
		if o.asset, o.report, err = job.Bake(ctx); err != nil {
			return err
		}
	}
	for _, o := range outputs {
		r.report(filepath.Base(o.paths[0])+": writing", 1)
		if o.warnings, err = o.job.Save(ctx, o.asset); err != nil {
			return err
		}
		o.written = true
	}
	return nil
}

func (s *Session) finishBake(outputs []*output, err error) {
	s.run = nil
	for _, o := range outputs {
		if !o.written {
			continue
		}
		for _, path := range o.paths {
			s.own[path] = true
		}
		if m := o.model; m.job == o.job && m.stage == needsPreview && m.cancel == nil {
			m.Preview, m.stage = o.asset, upToDate
		}
		s.warn(o.model, slices.Concat(o.report.Warnings, o.warnings))
		worst := slices.MaxFunc(o.report.Clips, func(a, b bake.ClipReport) int { return cmp.Compare(a.Error, b.Error) })
		s.logf(Info, "baked %s: %s, %s on disk, largest error %.2f mm in %s",
			o.paths[0], Count(len(o.report.Clips), "clip"), Bytes(stampOf(o.paths[0]).size), 1000*worst.Error, worst.Name)
	}
	if errors.Is(err, context.Canceled) {
		s.logf(Info, "bake canceled")
	} else {
		s.Report(err)
	}
}
