package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

// Model is a model of the recipe, or an open .vat. Its fields are for reading.
type Model struct {
	// Settings are changed with [Session.Edit].
	Settings recipe.Model
	// Info describes the imported files. It is nil until they have been read.
	Info *bake.Info
	// Retargets say how the joints of each animation file were matched, also if that failed.
	Retargets []bake.Retarget
	// Estimate and Err are those of the latest settings that were estimated.
	// There are both for a bake that needs too many pages.
	Estimate *bake.Report
	Err      error
	// Preview is the latest asset that was baked or loaded, or nil.
	Preview *asset.Asset
	// Report is that of Preview's bake, or nil.
	Report *bake.Report

	vat   string // the path of a .vat; empty for a model of the recipe
	files *imports
	job   *recipe.Job
	// previewJob is job, with a stand-in for a graph that has problems.
	previewJob *recipe.Job
	outputs    []string
	graph      *Graph // nil after an edit
	isAside    bool

	stage  stage
	due    time.Time
	cancel context.CancelFunc // nil unless work is in progress
}

func newModel(settings recipe.Model) *Model { return &Model{Settings: settings, files: &imports{}} }

// stage is what a model needs next.
type stage int

const (
	needsImport stage = iota
	needsEstimate
	needsPreview
	upToDate
)

// Name returns the name of the model's file.
func (m *Model) Name() string {
	if m.Baked() {
		return filepath.Base(m.vat)
	}
	return filepath.Base(m.Settings.Path)
}

// Path returns the absolute path of the model's file.
func (m *Model) Path() string {
	if m.Baked() {
		return m.vat
	}
	return resolve(m.Settings.Dir, m.Settings.Path)
}

// Stem returns Name without its extension.
func (m *Model) Stem() string { return stem(m.Name()) }

// Baked reports whether m is a .vat, which has no settings.
func (m *Model) Baked() bool { return m.vat != "" }

// Estimating reports whether Estimate and Err are behind the settings.
func (m *Model) Estimating() bool { return m.stage < needsPreview }

// Busy reports whether Preview is behind the settings, and will catch up.
func (m *Model) Busy() bool { return m.stage < upToDate }

// invalidate drops the work in progress, and starts anew once edits rest.
func (s *Session) invalidate(m *Model) {
	if m.cancel != nil {
		m.cancel()
	}
	m.stage, m.due, m.cancel = needsImport, s.now.Add(pause), nil
}

func (s *Session) reimport(m *Model) {
	m.files = &imports{}
	s.invalidate(m)
}

// refresh starts the next piece of work that m needs.
func (s *Session) refresh(m *Model) {
	switch {
	case m.cancel != nil || s.now.Before(m.due):
	case m.stage == needsImport && m.Baked():
		s.load(m)
	case m.stage == needsImport:
		s.importFiles(m)
	case m.stage == needsEstimate && m.ExportsNothing():
		m.stage, m.Estimate, m.Err, m.outputs = upToDate, nil, nil, nil
		s.retract(topic{m, aboutBake})
	case m.stage == needsEstimate:
		s.estimate(m)
	case m.stage == needsPreview && (m == s.selected || m.isAside) && s.run == nil:
		s.preview(m)
	}
}

// step runs work in the background and then apply, unless m changes meanwhile.
func (s *Session) step(m *Model, work func(context.Context) error, apply func()) {
	ctx, cancel := context.WithCancel(s.ctx)
	m.cancel = cancel
	s.background(ctx, func() error { return work(ctx) }, func(err error) {
		cancel()
		m.cancel = nil
		m.stage++
		apply()
		if err != nil {
			m.stage, m.Err = upToDate, errors.New(s.shorten(err.Error()))
			s.retract(topic{m, aboutBake}, append(s.warn(m, m.Estimate), s.say(topic{m, aboutBake}, Error, m.Err.Error())...)...)
		}
	})
}

// warn leaves out an aside's warnings, which are those of another model or of no bake at all.
// Those of a graph that is being edited show on its nodes, and are logged only by a bake.
func (s *Session) warn(m *Model, report *bake.Report) (lines []Line) {
	if m.isAside || report == nil {
		return nil
	}
	for _, w := range report.Warnings {
		if w.Graph == nil {
			lines = append(lines, s.say(topic{m, aboutBake}, Warning, m.Name()+": "+w.Message)...)
		} else if s.run != nil || !s.Modified() {
			s.say(topic{m, aboutGraph}, Warning, m.Name()+": "+w.Message)
		}
	}
	return lines
}

func (s *Session) importFiles(m *Model) {
	var job *recipe.Job
	var info bake.Info
	var retargets []bake.Retarget
	settings, files := m.Settings, m.files
	s.step(m, func(context.Context) (err error) {
		if job, err = files.job(settings); err == nil {
			info = job.Model.Info()
			retargets = info.Retargets
		} else if mismatch, ok := errors.AsType[*bake.RetargetError](err); ok {
			retargets = []bake.Retarget{mismatch.Retarget}
		}
		return err
	}, func() {
		// Some other error must not hide the map, which may be its cause.
		if job != nil || retargets != nil {
			m.Retargets = retargets
		}
		if m.job = job; job != nil {
			m.Info = &info
		} else {
			m.Estimate = nil
		}
	})
}

func (s *Session) estimate(m *Model) {
	var report *bake.Report
	var outputs []string
	var graphErr error
	job := *m.job
	s.step(m, func(ctx context.Context) (err error) {
		// The rest of a model is still estimated and previewed while its graph is mended.
		if report, err = job.Estimate(ctx); isGraphError(err) {
			graphErr, job.Options.Graph = err, standIn(job.Options.Graph)
			report, err = job.Estimate(ctx)
		}
		if err == nil && !m.isAside {
			outputs, err = job.Outputs()
		}
		return err
	}, func() {
		m.previewJob, m.Estimate, m.outputs, m.Err = &job, report, outputs, nil
		var problems []Line
		if graphErr != nil && report != nil {
			problems = s.say(topic{m, aboutGraph}, Error, graphErr.Error())
		}
		s.retract(topic{m, aboutGraph}, problems...)
		if outputs != nil || m.isAside {
			s.retract(topic{m, aboutBake}, s.warn(m, report)...)
		}
	})
}

func (s *Session) preview(m *Model) {
	var a *asset.Asset
	var report *bake.Report
	job := m.previewJob
	s.step(m, func(ctx context.Context) (err error) {
		a, report, err = job.Bake(ctx)
		return err
	}, func() {
		if a != nil {
			m.Preview, m.Report = a, report
			s.warn(m, report)
		}
	})
}

func (s *Session) load(m *Model) {
	var a *asset.Asset
	var info *bake.Info
	path, files := m.vat, m.files
	s.step(m, func(context.Context) (err error) {
		a, info, err = loadAsset(path, files)
		return err
	}, func() {
		if m.stage, m.Err = upToDate, nil; a != nil {
			m.Preview, m.Info = a, info
			s.retract(topic{m, aboutBake})
		}
	})
}

// loadAsset reads a .vat, and lists its clips and parts as a model's are.
func loadAsset(path string, files *imports) (*asset.Asset, *bake.Info, error) {
	files.add(path)
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = f.Close() }()
	a, err := asset.Decode(f, nil)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	baked, info := a.Info(), &bake.Info{}
	for _, c := range baked.Clips {
		info.Clips = append(info.Clips, bake.ClipInfo{Name: c.Name, Duration: c.Duration})
	}
	for _, p := range baked.Parts {
		info.Parts = append(info.Parts, bake.PartInfo{Name: p.Name})
	}
	return a, info, nil
}
