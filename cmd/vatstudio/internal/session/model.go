package session

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/paths"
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
	// There are both for a bake that needs too many pages. A .vat's tells what it holds.
	Estimate bake.Report
	Err      error
	// Preview is the latest asset that was baked or loaded, or nil.
	Preview *asset.Asset
	// Report and Previewed are the report and the settings of Preview's bake.
	Report    bake.Report
	Previewed recipe.Model

	vat   string // the path of a .vat; empty for a model of the recipe
	files *imports
	// job was made from the settings that are in imported.
	job      *recipe.Job
	imported recipe.Model
	// previewJob is job, with a stand-in for a graph that has problems.
	previewJob *recipe.Job
	outputs    []string
	graph      *Graph // nil after an edit
	aside

	stage  stage
	due    time.Time
	cancel context.CancelFunc // nil unless work is in progress
}

func newModel(settings recipe.Model) *Model { return &Model{Settings: settings, files: newImports()} }

// stage is what a model needs next.
type stage int

const (
	needsImport stage = iota
	needsEstimate
	needsPreview
	upToDate
)

// Name returns the name of the model's file.
func (m *Model) Name() string { return filepath.Base(cmp.Or(m.vat, m.Settings.Path)) }

// String returns Name, for menus.
func (m *Model) String() string { return m.Name() }

// Path returns the absolute path of the model's file.
func (m *Model) Path() string { return cmp.Or(m.vat, resolve(m.Settings.Dir, m.Settings.Path)) }

// Stem returns Name without its extension.
func (m *Model) Stem() string { return paths.Stem(m.Name()) }

// Baked reports whether m is a .vat, which has no settings.
func (m *Model) Baked() bool { return m.vat != "" }

// Estimating reports whether Estimate and Err are behind the settings.
func (m *Model) Estimating() bool { return m.stage < needsPreview }

// Busy reports whether Preview is behind the settings, and will catch up.
func (m *Model) Busy() bool { return m.stage < upToDate }

// invalidate drops the work in progress, and starts anew once edits rest. So do the models that may take m's scale.
func (s *Session) invalidate(m *Model) {
	if m.cancel != nil {
		m.cancel()
	}
	m.stage, m.due, m.cancel = needsImport, s.now.Add(pause), nil
	if m.isAside || m.Settings.ScaleAs != "" {
		return
	}
	for _, other := range slices.AppendSeq(s.Sources(), maps.Values(s.asides)) {
		if other.Settings.ScaleAs != "" {
			s.invalidate(other)
		}
	}
}

func (s *Session) reimport(m *Model) {
	m.files = newImports()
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
		m.stage, m.Estimate, m.Err, m.outputs = upToDate, bake.Report{}, nil, nil
		s.retract(topic{m, aboutBake})
	case m.stage == needsEstimate:
		s.estimate(m)
	case m.stage == needsPreview && (m == s.Selected || m.isAside) && s.run == nil:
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
			m.stage, m.Err = upToDate, errors.New(s.Reword(err.Error()))
			s.retract(topic{m, aboutBake}, append(s.warn(m, m.Estimate), s.say(topic{m, aboutBake}, Error, m.Err.Error())...)...)
		}
	})
}

// warn leaves out an aside's warnings, which are those of another model or of no bake at all.
// Those of a graph that is being edited show on its nodes, and are logged only by a bake.
func (s *Session) warn(m *Model, report bake.Report) (lines []Line) {
	if m.isAside {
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
	settings, others, files := m.Settings, s.snapshot().settings, m.files
	s.step(m, func(context.Context) (err error) {
		if job, err = files.job(settings, others); err == nil {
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
		if m.job, m.imported = job, settings; job != nil {
			m.Info = &info
		} else {
			m.Estimate = bake.Report{}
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
		m.previewJob, m.Estimate, m.outputs, m.Err = &job, *cmp.Or(report, &bake.Report{}), outputs, nil
		var problems []Line
		if graphErr != nil && report != nil {
			problems = s.say(topic{m, aboutGraph}, Error, graphErr.Error())
		}
		s.retract(topic{m, aboutGraph}, problems...)
		if outputs != nil || m.isAside {
			s.retract(topic{m, aboutBake}, s.warn(m, m.Estimate)...)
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
			m.Preview, m.Report, m.Previewed = a, *report, m.imported
			s.warn(m, *report)
		}
	})
}

func (s *Session) load(m *Model) {
	loaded := &Model{vat: m.vat, files: m.files}
	s.step(m, func(context.Context) error { return loaded.readAsset() }, func() {
		if m.stage, m.Err = upToDate, nil; loaded.Preview != nil {
			m.Preview, m.Info, m.Estimate = loaded.Preview, loaded.Info, loaded.Estimate
			s.retract(topic{m, aboutBake})
		}
	})
}

// readAsset reads a .vat, and describes it as a model and its estimate are.
func (m *Model) readAsset() error {
	m.files.add(m.vat)
	a, err := asset.Load(os.DirFS(filepath.Dir(m.vat)), m.Name(), nil)
	if err != nil {
		return err
	}
	baked := a.Info()
	m.Preview, m.Estimate = a, bake.Report{
		Bones: baked.Bones, Pages: baked.Pages, GPUBytes: baked.GPUBytes,
		Clips: lists.Map(baked.Clips, func(c graph.Clip) bake.ClipReport { return bake.ClipReport{Frames: c.Frames()} }),
		LODs:  lists.Map(baked.LODs, func(l asset.LODInfo) bake.LODReport { return bake.LODReport{Triangles: l.Triangles} }),
	}
	m.Info = &bake.Info{
		Clips: lists.Map(baked.Clips, func(c graph.Clip) bake.ClipInfo { return bake.ClipInfo{Name: c.Name, Duration: c.Duration} }),
		Parts: lists.Map(baked.Parts, func(p asset.PartInfo) bake.PartInfo { return bake.PartInfo{Name: p.Name} }),
	}
	if b, err := body.New(a); err == nil {
		for _, j := range b.Joints() {
			m.Info.Nodes, m.Info.Parents = append(m.Info.Nodes, j.Name), append(m.Info.Parents, j.Parent)
		}
	}
	return errors.Join(m.Estimate.Mode.UnmarshalText([]byte(baked.Mode)), m.Estimate.Precision.UnmarshalText([]byte(baked.Precision)))
}
