package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/recipe"
)

// run is a bake of all the recipe's models.
type run struct {
	cancel   context.CancelFunc // nil while it waits for the estimates
	progress atomic.Pointer[Progress]
}

// Progress is what a bake is doing, and how much of it is done, from 0 to 1.
type Progress struct {
	Stage string
	Done  float64
}

// Progress returns nil if no bake is running.
func (s *Session) Progress() *Progress {
	if s.run == nil {
		return nil
	}
	return cmp.Or(s.run.progress.Load(), &Progress{Stage: "estimating"})
}

// CanBake returns why a bake cannot start, or nil.
func (s *Session) CanBake() error {
	sources := s.Sources()
	switch {
	case len(s.Models) == 0:
		return errors.New("no model is open")
	case len(sources) == 0:
		return errors.New("a .vat is already baked; open its model or recipe")
	}
	writers := map[string]*Model{}
	for _, m := range sources {
		if m.ExportsNothing() {
			return fmt.Errorf("%s exports no clip yet; add a state that plays one, or tick Export under Actions", m.Name())
		}
		if problems := m.Graph().Problems; len(problems) > 0 && m.Err == nil {
			return fmt.Errorf("%s: graph: %s", m.Name(), problems[0])
		}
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
	s.retract(topic{kind: aboutAttempt})
	s.run = &run{}
	for _, m := range s.Sources() {
		if m.files.stale() {
			s.reimport(m)
		}
	}
}

// Cancel stops the bake. Files are written last, each whole or not at all.
func (s *Session) Cancel() {
	if s.run != nil && s.run.cancel != nil {
		s.run.cancel()
	} else if s.run != nil {
		s.finishBake(context.Canceled)
	}
}

func (s *Session) startBake() {
	r := s.run
	if r == nil || r.cancel != nil || s.Question != nil || s.Opening() {
		return
	}
	sources := s.Sources()
	for _, m := range sources {
		// An edit of the graph alone has left the job as it was.
		if !m.Estimating() && m.job != nil && m.job.Options.Graph != m.Settings.Graph {
			s.invalidate(m)
		}
	}
	if slices.ContainsFunc(sources, (*Model).Estimating) {
		return
	}
	if err := s.CanBake(); err != nil {
		s.finishBake(fmt.Errorf("cannot bake: %w", err))
		return
	}
	if s.asksAboutOutputs() {
		s.run = nil
		return
	}
	var results []recipe.Result
	jobs := lists.Map(sources, func(m *Model) *recipe.Job { return m.job })
	names := lists.Map(sources, func(m *Model) string { return filepath.Base(m.outputs[0]) })
	ctx, cancel := context.WithCancel(s.ctx)
	r.cancel = cancel
	s.writing.Add(1)
	s.background(s.ctx, func() (err error) {
		defer s.writing.Done()
		defer cancel()
		results, err = recipe.BakeAll(ctx, jobs, func(i int, stage string, done float64) {
			r.progress.Store(&Progress{names[i] + ": " + stage, (float64(i) + done) / float64(len(jobs))})
		})
		return err
	}, func(err error) {
		for i, result := range results {
			if result.Written {
				s.takeResult(sources[i], jobs[i], result)
			}
		}
		s.finishBake(err)
	})
}

func (s *Session) asksAboutOutputs() bool {
	var paths []string
	for _, m := range s.Sources() {
		paths = append(paths, lists.Filter(m.outputs, func(path string) bool { return !s.own[path] && exists(path) })...)
	}
	if len(paths) == 0 {
		return false
	}
	s.askToReplace("Baking would replace "+strings.Join(lists.Map(paths, filepath.Base), ", ")+".", func() {
		for _, path := range paths {
			s.own[path] = true
		}
		s.Bake()
	})
	return true
}

func (s *Session) takeResult(m *Model, job *recipe.Job, r recipe.Result) {
	for _, path := range r.Outputs {
		s.own[path] = true
	}
	if m.job == job && m.stage == needsPreview && m.cancel == nil {
		m.Preview, m.Report, m.Previewed, m.stage = r.Asset, *r.Report, m.imported, upToDate
	}
	s.warn(m, *r.Report)
	worst := slices.MaxFunc(r.Report.Clips, func(a, b bake.ClipReport) int { return cmp.Compare(a.Error, b.Error) })
	s.logf(Info, "baked %s: %s, %s on disk, largest error %.2f mm in %s",
		r.Outputs[0], Count(len(r.Report.Clips), "clip"), Bytes(stampOf(r.Outputs[0]).size), 1000*worst.Error, worst.Name)
}

func (s *Session) finishBake(err error) {
	s.run = nil
	if errors.Is(err, context.Canceled) {
		s.logf(Info, "bake canceled")
	} else {
		s.Report(err)
	}
}
